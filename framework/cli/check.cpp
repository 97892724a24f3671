#include "cli/commands.hpp"

namespace assay {
namespace {

int check(const Arguments& arguments) {
  Session session(arguments, Purpose::check);
  session.campaign().run({});
  return session.finish();
}

}  // namespace

const Command check_command{
    .name = "check",
    .operands = "[FILTER...]",
    .summary =
        "Checks variants against their operation's reference, by default on its quick suite.",
    .example = "assay check spread --set grid=96x96 --set width=2,7,16 --set points=1e4",
    .flags =
        "set suite input header plugin seed timeout gpu require sanitize known-failures shard "
        "results "
        "resume html format",
    .run = check};

}  // namespace assay
