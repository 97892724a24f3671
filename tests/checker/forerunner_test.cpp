// Two operations checked at once.
#include "campaign/forerunner.hpp"
#include "fixtures/faults.hpp"
#include "support/program.hpp"

#include <fstream>

namespace assay::test {
namespace {

bool has_a_child_process() {
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    if (int id = 0; std::ifstream(thread.path() / "children") >> id) return true;
  }
  return false;
}

class TwoAtOnce : public InFolder {
 protected:
  /// What a forerunner finds in the second of two like fields, once it has begun there.
  std::vector<CaseResult> found_ahead() {
    Forerunner forerunner(fields, {.timeout_s = 2});
    while (!has_a_child_process()) std::this_thread::yield();
    EXPECT_THAT(forerunner.take(fields[0]), testing::IsEmpty());
    return forerunner.take(fields[1]);
  }

  void schedule_twice(Fault fault) {
    const auto variants = select(registry, {concat("compact/faulty:fault=", fault)});
    fields.assign(2, schedule(registry, variants, {{"n=10,40,20"}}, Purpose::check)[0]);
  }

  static std::vector<Outcome> outcomes(const std::vector<CaseResult>& results) {
    std::vector<Outcome> all;
    all.reserve(results.size());
    for (const CaseResult& result : results) all.push_back(result.entries.at(0).outcome);
    return all;
  }

  const Registry registry{{tests_folder() + "/plugins"}, 10};
  std::vector<Field> fields;
};

TEST_F(TwoAtOnce, TheForerunnerFindsAFailureOnItsOwnCase) {
  schedule_twice(is_wrong_from_37);
  EXPECT_THAT(outcomes(found_ahead()),
              testing::ElementsAre(Outcome::passed, Outcome::wrong, Outcome::passed));
}

TEST_F(TwoAtOnce, TheForerunnerWaitsForAHangOnce) {
  schedule_twice(hangs);
  EXPECT_THAT(outcomes(found_ahead()),
              testing::ElementsAre(Outcome::timed_out, Outcome::not_run, Outcome::not_run));
}

TEST_F(TwoAtOnce, TheForerunnerLeavesACaseOnWhichTheOperationFails) {
  schedule_twice(takes_its_time);
  fields[1].cases[1].spec.inputs["no such role"] = "no such file";
  EXPECT_THAT(outcomes(found_ahead()), testing::ElementsAre(Outcome::passed));
}

TEST_F(TwoAtOnce, AKilledRunLeavesNeitherWorkerAndResumes) {
  const std::string check = concat("check compact/faulty:fault=", hangs,
                                   " scan/cpu_serial --timeout 3 --results r.json --resume");
  write("run.sh", concat("ASSAY_PLUGIN_PATH='", tests_folder(), "/plugins' assay ", check,
                         R"( >/dev/null & pid=$!
runs() { for worker in $workers; do grep -qs "$1" /proc/$worker/maps && return; done; false; }
until [ -e r.json ] && runs faulty.so && runs cpu_serial.so; do
  sleep 0.02
  workers=$(cat /proc/$pid/task/*/children)
  [ -e /proc/$pid ] || exit 1
done
kill -KILL $pid
for try in $(seq 100); do runs assay-worker || exit 0; sleep 0.05; done
exit 2)"));
  ASSERT_EQ(shell("sh run.sh").status, 0);
  EXPECT_FALSE(results().complete);

  EXPECT_EQ(with_fixtures(check).status, 1);
  const Results both = results();
  EXPECT_EQ(both.cases.at(0).entries.at(0).outcome, Outcome::timed_out);
  ASSERT_EQ(assay("check scan/cpu_serial --results r.json").status, 0);
  const std::vector<CaseResult> alone = results().cases;
  ASSERT_GT(both.cases.size(), alone.size());
  for (std::size_t i = 0; i < alone.size(); ++i) {
    const CaseResult& ahead = both.cases[both.cases.size() - alone.size() + i];
    EXPECT_EQ(ahead.label, alone[i].label);
    EXPECT_EQ(ahead.entries.at(0).outcome, alone[i].entries.at(0).outcome);
    EXPECT_EQ(ahead.entries.at(0).error_share, alone[i].entries.at(0).error_share);
  }
}

}  // namespace
}  // namespace assay::test
