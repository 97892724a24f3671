// A crash or a time-out counts only if it happens again, and only against the one that caused it.
#include "fixtures/faults.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

class Blame : public InFolder {
 protected:
  /// Runs `action` while the variant is in a call, with the run in $run and its worker in $worker.
  Finished during_a_call(const std::string& action) const {
    return shell(concat("rm -f go waiting; ASSAY_PLUGIN_PATH='", tests_folder(),
                        "/plugins' assay check compact/faulty:fault=", waits_for_a_file,
                        " --set n=9 --timeout 1 --results r.json & run=$!\n",
                        "until [ -s waiting ]; do sleep 0.01; done; worker=$(cat waiting)\n",
                        action, "\ntouch go; wait $run"));
  }
  VariantResult entry(int index = 0) const { return results().cases.at(0).entries.at(index); }
};

TEST_F(Blame, ASignalFromOutsideIsReportedAndNotCounted) {
  for (const int signal : {9, 15}) {
    const Finished run = during_a_call(concat("kill -", signal, " $worker"));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(entry().outcome, Outcome::passed);
    EXPECT_THAT(entry().unrepeated, HasSubstr(concat("signal ", signal)));
    EXPECT_THAT(run.err, HasSubstr("did not repeat"));
    EXPECT_THAT(assay("report r.json").out, HasSubstr("Failures that did not repeat"));
    EXPECT_THAT(assay("report r.json --format csv").out, HasSubstr("did not repeat"));
  }
}

TEST_F(Blame, SuspendedTimeDoesNotCount) {
  for (const char* stopped : {"$run $worker", "$worker"}) {
    const Finished run = during_a_call(
        concat("kill -STOP ", stopped, "; sleep 1.5; kill -CONT ", stopped, "; sleep 0.1"));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(entry().unrepeated, "");
  }
}

TEST_F(Blame, ALateCrashIsNotLaidOnTheNextVariant) {
  with_fixtures(concat("check compact/faulty:fault=", crashes_later, ",", takes_its_time,
                       " --set n=9 --results r.json"));
  EXPECT_EQ(entry(1).outcome, Outcome::passed);
  EXPECT_THAT(entry(1).unrepeated,
              HasSubstr(concat("compact/faulty:fault=", crashes_later, " had run before")));
}

TEST_F(Blame, ACrashThatNeedsEarlierCasesIsConfirmedWithThem) {
  EXPECT_EQ(with_fixtures(concat("check compact/faulty:fault=", crashes_on_its_third_size,
                                 " --set n=1,2,3 --results r.json"))
                .status,
            1);
  EXPECT_EQ(results().cases.at(2).entries.at(0).outcome, Outcome::crashed);
}

TEST_F(Blame, AVariantsChildrenEndWithItsWorker) {
  with_fixtures(concat("check compact/faulty:fault=", forks_and_aborts,
                       " --set n=1 --timeout 20 --results r.json"));
  EXPECT_EQ(entry().outcome, Outcome::crashed);
  ASSERT_NE(read("children"), "");
  EXPECT_EQ(
      shell("sleep 0.2; for c in $(cat children); do grep -s '^State:.[RS]' /proc/$c/status; done")
          .out,
      "");
}

TEST_F(Blame, APluginThatIsRemovedDuringTheRunIsNoPass) {
  shell("cp " + tests_folder() + "/plugins/compact/faulty.so mine.so");
  const Finished run =
      shell(concat("ASSAY_PLUGIN_PATH='", tests_folder(),
                   "/plugins' assay check compact/mine:fault=", waits_for_a_file,
                   " --plugin mine=mine.so & run=$!\n",
                   "until [ -s waiting ]; do sleep 0.01; done; rm mine.so; touch go; wait $run"));
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("was changed or removed during the run"));
}

}  // namespace
}  // namespace assay::test
