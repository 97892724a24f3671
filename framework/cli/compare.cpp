#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/reported_run.hpp"
#include "model/results_file.hpp"
#include "report/changes.hpp"

namespace assay {
namespace {

Results finished_results(const std::string& file) {
  Results results = read_results(file);
  if (!results.complete) invalid(file, " was cut short; finish it with --resume");
  return results;
}

int compare_runs(const Arguments& arguments) {
  const Request& request = arguments.request;
  for (const std::string& flag : arguments.flags) {
    if (!contains(words("margin floor html format"), flag))
      invalid("--", flag, " is for comparing two builds, and these are results files");
  }
  if (request.filters.size() > 2)
    invalid("a FILTER is for comparing two builds, and these are results files");
  Outputs outputs(request.filters);
  outputs.claim_page(arguments.html_file);
  const Results before = finished_results(request.filters[0]);
  const Results after = finished_results(request.filters[1]);
  const Changes changes =
      changes_between(before, after, request.margin.value_or(default_margin), request.floor_ms);
  if (changes.vanished.empty() && std::ranges::none_of(changes.entries, [](const Change& c) {
        return c.before->outcome == Outcome::passed || c.after->outcome == Outcome::passed;
      })) {
    tell("there is nothing to compare: no variant passed a case that both files have");
    return exit_nothing_ran;
  }
  if (arguments.format != Format::table && arguments.format != Format::markdown) {
    tell("the samples are unpaired");
    for (const std::string& warning : changes.warnings) tell(warning);
  }
  std::fputs(changes_text(changes, arguments.format).c_str(), stdout);
  if (!arguments.html_file.empty())
    write_text_file(arguments.html_file, changes_text(changes, Format::html));
  const bool worse =
      !changes.vanished.empty() || std::ranges::any_of(changes.entries, &Change::is_regression);
  return worse ? exit_failed : exit_fine;
}

bool is_build(const std::filesystem::path& path) {
  if (!exists(path)) invalid(path.string(), ": there is no such file or folder");
  return is_directory(path) || path.extension() == ".so" || is_python(path) ||
         (is_regular_file(path) && read_head(path, 4) == "\177ELF");
}

int compare_either(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.request.filters;
  if (operands.size() < 2)
    invalid("compare needs two builds or two results files: the old, then the new");
  if (is_build(operands[0]) != is_build(operands[1]))
    invalid("one of ", operands[0], " and ", operands[1],
            " is a build and the other is not; give two of a kind");
  if (!is_build(operands[0])) return compare_runs(arguments);
  ReportedRun run(arguments);
  run.request.old_build = operands[0];
  run.request.new_build = operands[1];
  run.request.filters.assign(operands.begin() + 2, operands.end());
  return run.run(Purpose::compare);
}

}  // namespace

const Command compare_command{
    .name = "compare",
    .operands = "OLD NEW [FILTER...]",
    .summary =
        "Races two builds, or reads two results files, and fails if the new is wrong or slower.",
    .example = "assay compare main/build/plugins branch/build/plugins --html report.html",
    .flags =
        "device within budget set suite input header plugin seed timeout gpu cache margin floor "
        "rounds require known-failures shard results resume html format",
    .run = compare_either};

}  // namespace assay
