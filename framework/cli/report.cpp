#include "report/report.hpp"
#include "cli/commands.hpp"
#include "cli/rule_file.hpp"
#include "model/results_file.hpp"
#include "report/plots.hpp"

namespace assay {
namespace {

/// Writes NAME-1.svg, NAME-2.svg and so on, where NAME is the stem of the results file.
void write_plots(const Results& results, const std::filesystem::path& file,
                 const std::filesystem::path& folder, Outputs& outputs) {
  const std::vector<Plot> plots = plots_of(results);
  if (plots.empty())
    invalid(file.string(), " has nothing to plot: it has no times to set side by side");
  make_folder(folder);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < plots.size(); ++i)
    outputs.claim_plot(
        names.emplace_back(folder / concat(file.stem().string(), "-", i + 1, ".svg")));
  for (std::size_t i = 0; i < plots.size(); ++i) {
    write_text_file(names[i], svg_text(plots[i]));
    std::puts(names[i].c_str());
  }
}

int report(const Arguments& arguments) {
  Outputs outputs(arguments.request.filters);
  outputs.claim_page(arguments.html_file);
  const RuleFile rule(arguments.rule_file, outputs);
  if (arguments.request.filters.size() != 1) invalid("report needs one results file");
  const Results results = read_results(arguments.request.filters[0]);
  if (!rule.write(results))
    invalid(arguments.request.filters[0],
            " has no rule to emit: that takes a finished run of tune");
  if (!arguments.html_file.empty())
    write_text_file(arguments.html_file, report_text(results, Format::html));
  if (!arguments.svg_folder.empty())
    write_plots(results, arguments.request.filters[0], arguments.svg_folder, outputs);
  if ((arguments.html_file.empty() && arguments.svg_folder.empty()) ||
      arguments.format != Format::table)
    std::fputs(report_text(results, arguments.format).c_str(), stdout);
  return exit_fine;
}

}  // namespace

const Command report_command{
    .name = "report",
    .operands = "RESULTS",
    .summary = "Shows a results file again, as tables or as a web page with plots. Needs no GPU.",
    .example = "assay report experiments/results/reproduce-block-gather.json --html report.html",
    .flags = "html svg emit format",
    .run = report};

}  // namespace assay
