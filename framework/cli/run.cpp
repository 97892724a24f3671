#include "base/text.hpp"
#include "cli/commands.hpp"

namespace assay {
namespace {

int run(const Arguments& arguments) {
  const Request& request = arguments.request;
  if (request.filters.size() > 1 || (request.filters.empty() && request.plugins.empty()))
    invalid("run needs one operation or variant, as in: assay run spread --input points.npy");
  if (request.cases.inputs.empty()) invalid("run needs your data: --input FILE");
  Outputs outputs(request.cases.inputs.names());
  outputs.claim_array(arguments.output_file);

  const ApplyOutput applied = with_terminal(&Runner::apply, request);
  const VariantResult& entry = applied.entry;
  if (entry.outcome != Outcome::passed) {
    const std::string failure =
        concat(applied.variant, ": ", name_of(entry.outcome), ": ", entry.reason);
    for (const std::string& line : split(failure, '\n')) tell(line);
    return is_failure(entry.outcome) ? exit_failed : exit_nothing_ran;
  }
  if (!entry.unrepeated.empty())
    tell(concat("a first try failed, and that did not repeat in a new worker: ", entry.unrepeated));
  if (!applied.unjudged.empty())
    tell("the result was not judged, since the reference is too costly: " + applied.unjudged);
  if (arguments.output_file.empty()) {
    write_text(stdout, applied.result, ' ');
  } else {
    write_array(arguments.output_file, applied.result);
    tell(concat("wrote ", arguments.output_file, ": ", applied.variant, " on ", applied.label));
  }
  return exit_fine;
}

}  // namespace

const Command run_command{
    .name = "run",
    .operands = "FILTER --input FILE",
    .summary =
        "Applies a variant, or an operation's tuned variant, to your data and judges the result.",
    .example =
        "assay run spread --input points.npy --set grid=256x256 --set period=1 --output grid.npy",
    .flags = "device set input header output plugin seed timeout gpu",
    .run = run};

}  // namespace assay
