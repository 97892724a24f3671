#include "cli/commands.hpp"

#include "campaign/shards.hpp"
#include "measure/race.hpp"
#include "report/report.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

#include <fmt/chrono.h>

#include <algorithm>

namespace assay {
namespace {

Agenda agenda_of(const Registry& registry, const Arguments& arguments, Purpose purpose) {
  constexpr const char* commands[] = {"check", "bench", "decide"};
  const auto contestants = purpose == Purpose::decide
                               ? select_race(registry, arguments.filters, arguments.against)
                               : select(registry, arguments.filters);
  return {schedule(registry, contestants, arguments.cases, purpose),
          header_of(arguments, commands[static_cast<int>(purpose)])};
}

}  // namespace

Results header_of(const Arguments& arguments, const char* command) {
  return {.assay_version = version,
          .commit = commit,
          .date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
          .command = command,
          .seed = arguments.cases.seed,
          .warm_cache = arguments.warm_cache,
          .sanitized = arguments.sanitize,
          .margin = arguments.margin,
          .ignored = arguments.ignored};
}

void tell(const std::string& message) {
  std::fprintf(stderr, "assay: %s\n", printable(message).c_str());
}

Registry open_registry(const Arguments& arguments) {
  Registry registry(arguments.plugins, arguments.lab.timeout_s);
  for (const std::string& warning : registry.warnings()) tell(warning);
  for (const std::string& refusal : registry.refusals()) tell(refusal);
  return registry;
}

std::vector<std::string> input_files(const Arguments& arguments) {
  std::vector<std::string> files = arguments.cases.inputs.names();
  files.push_back(arguments.known_failures_file);
  return files;
}

Session::Session(const Arguments& arguments, Purpose purpose)
    : Session(arguments,
              [&](const Registry& registry) { return agenda_of(registry, arguments, purpose); }) {}

Session::Session(const Arguments& arguments, const std::function<Agenda(const Registry&)>& draw_up)
    : arguments_(arguments),
      registry_(open_registry(arguments)),
      outputs_(input_files(arguments)),
      campaign_(campaign_of(draw_up(registry_))),
      demands_{.required = arguments.required} {
  if (!arguments.known_failures_file.empty()) {
    demands_.known_failures = read_known_failures(arguments.known_failures_file);
  }
  const auto& variants = campaign_.results().variants;
  for (const std::string& filter : arguments.required) {
    if (std::none_of(variants.begin(), variants.end(),
                     [&](const VariantRecord& variant) { return matches(filter, variant.name); })) {
      select(registry_, {filter});  // Has the better message for a typo.
      invalid("--require ", filter, " matches none of the variants in this run");
    }
  }
  if (arguments.resume) campaign_.resume();
}

Campaign Session::campaign_of(Agenda agenda) {
  least_rounds_ = least_rounds(agenda.fields);
  if (arguments_.shard != 0)
    agenda.header.shards = take_shard(agenda.fields, arguments_.shard, arguments_.shards);
  outputs_.claim_results(arguments_.results_file, agenda.header, arguments_.resume);
  outputs_.claim_page(arguments_.html_file);
  std::set<std::string> notes;
  for (Field& field : agenda.fields) notes.merge(field.notes);
  for (const std::string& note : notes) tell(note);
  return {std::move(agenda.fields), std::move(agenda.header), arguments_.lab,
          arguments_.results_file};
}

void Session::race() {
  const RaceSettings settings{arguments_.cases.seed, arguments_.warm_cache, least_rounds_,
                              arguments_.rounds};
  campaign_.run(
      [&](Lab& lab, const Field& field, const CaseSpec& spec, CaseResult& result,
          Progress& progress) { assay::race(lab, field, spec, settings, result, progress); });
}

int Session::finish(bool print_report) {
  const Results& results = campaign_.finish();
  if (print_report) {
    const bool stored = arguments_.format == Format::json;
    std::fputs(
        report_text(stored ? without_private_paths(results) : results, arguments_.format).c_str(),
        stdout);
    std::fflush(stdout);
  }
  if (campaign_.kept_earlier_file()) tell(arguments_.results_file + " is left as it was");
  if (!arguments_.html_file.empty() && (has_results(results) || !holds_data(arguments_.html_file)))
    write_text_file(arguments_.html_file,
                    report_text(without_private_paths(results), Format::html));
  const Status status = status_of(results, demands_);
  for (const std::string& message : status.messages) tell(message);

  bool refused = !registry_.refusals().empty();
  // Where there is no GPU, Assay's own plugins for one are not expected to load.
  for (const Field& field : campaign_.fields()) {
    for (const Contestant& contestant : field.contestants) {
      if (contestant.info->load_error.empty() || !results.devices.contains(field.device)) continue;
      tell("cannot use " + contestant.record.name + ": " + contestant.info->load_error);
      refused = true;
    }
  }
  return refused ? exit_bad_input : status.code;
}

}  // namespace assay
