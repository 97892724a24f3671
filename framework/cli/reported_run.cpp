#include "cli/reported_run.hpp"

#include "base/files.hpp"
#include "report/report.hpp"

namespace assay {

ReportedRun::ReportedRun(const Arguments& arguments)
    : request(arguments.request),
      outputs(request.cases.inputs.names(), request.results_file),
      arguments_(arguments),
      policy_{.required = arguments.request.required, .expected = arguments.expected} {
  outputs.claim_page(arguments.html_file);
  if (!arguments.known_failures_file.empty())
    policy_.known_failures = read_known_failures(arguments.known_failures_file);
}

int ReportedRun::run(Purpose purpose, bool print_report) {
  request.purpose = purpose;
  RunOutput output = with_terminal(&Runner::run, request);
  results = std::move(output.results);
  if (print_report) {
    const bool stored = arguments_.format == Format::json;
    std::fputs(
        report_text(stored ? without_private_paths(results) : results, arguments_.format, policy_)
            .c_str(),
        stdout);
    std::fflush(stdout);
  }
  if (!arguments_.html_file.empty() && (results.has_any() || !holds_data(arguments_.html_file)))
    write_text_file(arguments_.html_file,
                    report_text(without_private_paths(results), Format::html));
  const Status status = status_of(results, policy_);
  for (const std::string& message : status.messages) tell(message);
  return output.plugin_errors ? exit_bad_input : status.code;
}

}  // namespace assay
