#include "model/sweep.hpp"
#include "base/number.hpp"
#include "support/program.hpp"

#include <assay/operation.hpp>

namespace assay::test {
namespace {

TEST(Sweep, IntegersMayBeWrittenAsPowers) {
  EXPECT_EQ(parse_integer("1e8"), 100'000'000);
  EXPECT_EQ(parse_integer("2.5e3"), 2500);
  EXPECT_EQ(parse_integer("2^31+1"), 2'147'483'649);
  EXPECT_EQ(parse_integer("2^10-1"), 1023);
  EXPECT_EQ(parse_integer("9007199254740993"), 9'007'199'254'740'993);
  for (const char* bad : {"1.5", "1e30", "2^", "nan", "12x", ""})
    EXPECT_FALSE(parse_integer(bad)) << bad;
}

TEST(Sweep, LabelsUseTheShortestNumber) {
  EXPECT_EQ(short_number(1e8), "1e8");
  EXPECT_EQ(short_number(257), "257");
  EXPECT_EQ(short_number(1e-6), "1e-6");
  EXPECT_EQ(short_number(1.25), "1.25");
}

TEST(Sweep, ListsMultiplyAndOverridesReplace) {
  const std::vector<ParameterInfo> parameters{{"a", ASSAY_INTEGER}, {"b", ASSAY_REAL}};
  const auto cases = expand(overridden(parse_sweep({"a=1,2", "b=9"}), parse_sweep({"b=0.5, 0.25"})),
                            parameters, "");
  std::vector<std::pair<std::int64_t, double>> values;
  values.reserve(cases.size());
  for (const auto& settings : cases)
    values.emplace_back(std::get<std::int64_t>(settings.at("a")),
                        std::get<double>(settings.at("b")));
  EXPECT_EQ(values, (decltype(values){{1, 0.5}, {1, 0.25}, {2, 0.5}, {2, 0.25}}));
}

TEST(Sweep, TooManyCombinationsAreRefused) {
  const Sweep sweep{{"a", std::vector<std::string>(101, "1")},
                    {"b", std::vector<std::string>(100, "1")}};
  EXPECT_THAT(refusal([&] { expand(sweep, {{"a"}, {"b"}}, ""); }), HasSubstr("over 10000"));
}

TEST(Filter, MatchesOperationsNamesAndGlobs) {
  EXPECT_TRUE(matches("spread", "spread/a"));
  EXPECT_TRUE(matches("*/cpu_*", "spread/cpu_a"));
  EXPECT_TRUE(matches("spread/a", "spread/a:x=1"));
  EXPECT_FALSE(matches("spread/a:x=2", "spread/a:x=1"));
  EXPECT_FALSE(matches("spread/a", "spread/ab"));
  EXPECT_FALSE(matches("spr", "spread/a"));
}

}  // namespace
}  // namespace assay::test
