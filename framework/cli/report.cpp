#include "report/report.hpp"
#include "cli/commands.hpp"
#include "results/results_file.hpp"

namespace assay {
namespace {

int report(const Arguments& arguments) {
  if (arguments.filters.size() != 1) invalid("report needs one results file");
  std::fputs(report_text(read_results(arguments.filters[0]), arguments.format).c_str(), stdout);
  return exit_fine;
}

}  // namespace

const Command report_command{
    .name = "report",
    .operands = "RESULTS",
    .summary = "Shows the tables and verdicts of a results file again. Needs no GPU.",
    .example = "assay report experiments/results/block-gather.json --format markdown",
    .flags = "format",
    .run = report};

}  // namespace assay
