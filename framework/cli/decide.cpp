#include "cli/commands.hpp"
#include "verdict/verdict.hpp"

namespace assay {
namespace {

int decide_worth(const Arguments& arguments) {
  if (arguments.filters.empty() && arguments.plugins.empty()) {
    invalid("decide needs a variant to judge, as in: assay decide spread/block_gather");
  }
  Session session(arguments, Purpose::decide);
  session.race();

  int status = session.finish();
  if (arguments.expected.empty()) return status;
  for (const Verdict& verdict : decide(session.campaign().results())) {
    if (name_of(verdict.decision) == arguments.expected) continue;
    tell(concat("expected ", arguments.expected, ", but ", verdict.subject->name, " is ",
                name_of(verdict.decision)));
    if (status != exit_bad_input) status = exit_failed;
  }
  return status;
}

}  // namespace

const Command decide_command{
    .name = "decide",
    .operands = "FILTER...",
    .summary =
        "Checks variants, races them against their rivals, and says which are worth keeping.",
    .example = "assay decide spread/block_gather --against spread/shared_tile --set tol=1e-2,1e-6",
    .flags =
        "against set suite input header plugin seed timeout gpu cache margin rounds ignore expect "
        "require "
        "known-failures shard results resume html format",
    .run = decide_worth};

}  // namespace assay
