// Input past a limit is refused, and the machine's limits are seen.
#include "base/memory_limit.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

using Limits = InFolder;

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST_F(Limits, DeepFilesAreRefused) {
  write("deep.json", R"({"format": "assay-results", "format_version": )" + repeated("[", 100'000) +
                         repeated("]", 100'000) + "}");
  write("deep.toml", "question = \"a.b.c.d.e.f.g.h.i.j\" # a.b.c.d.e.f.g.h.i'\n" +
                         repeated("a.", 30'000) + "a = 1\n");
  expect_refusals("", {{"report deep.json", "nested over 64 deep"},
                       {"reproduce deep.toml", "line 2: a key has over 8 parts"}});
}

TEST_F(Limits, TooManyCasesAreRefusedBeforeAnyIsMade) {
  const std::string list = repeated("1,", 99) + "2";
  write("many.toml",
        "question = 'q'\nvariants = 'reduce/cpu_serial'\n[[cases]]\nname = 'a'\nset = \"\"\"\n" +
            repeated("n=" + list + " rows=" + list + "\n", 50) + "\"\"\"\n");
  expect_refusals("", {{"reproduce many.toml", "over 100000 cases"}});
}

TEST_F(Limits, ACommaForThousandsIsNotReadAsAnotherNumber) {
  expect_refusals("decide reduce/cpu_serial ", {{"--set n=1,000", "looks like part of a number"},
                                                {"--rounds 1,000", "needs a whole number"},
                                                {"--timeout 1,000", "needs a number"}});
}

TEST_F(Limits, TheLeastLimitOfNestedControlGroupsCounts) {
  EXPECT_EQ(memory_limit(path("")), UINT64_MAX);
  shell("mkdir -p proc/self sys/fs/cgroup/job/step sys/fs/cgroup/memory/job");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n");
  write("proc/self/cgroup", "0::/job/step\n");
  EXPECT_EQ(memory_limit(path("")), 5000);
  write("proc/self/cgroup", "5:cpu,cpuacct:/job\n4:memory:/job/step\n0::/\n");
  EXPECT_EQ(memory_limit(path("")), 7000);
}

}  // namespace
}  // namespace assay::test
