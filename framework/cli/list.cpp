#include "base/text.hpp"
#include "cli/commands.hpp"
#include "model/domain.hpp"
#include "report/report.hpp"

namespace assay {
namespace {

Table flat_list(const Listing& listing) {
  Table table{{{"variant"},
               {"device"},
               {"peer"},
               {"file"},
               {"runs_here"},
               {"properties"},
               {"accuracy"},
               {"options"},
               {"idea"},
               {"reason"}}};
  for (const auto& [record, info, obstacle] : listing.variants) {
    std::vector<std::string> options;
    options.reserve(info.options.size());
    for (const OptionInfo& option : info.options)
      options.push_back(option.name + "=" + text_of(record.options.at(option.name)));
    table.rows.push_back({record.name, record.device, record.has("peer") ? "yes" : "no", info.file,
                          obstacle.empty() ? "yes" : "no", join(record.properties, " "),
                          record.accuracy, join(options, " "), info.idea, obstacle});
  }
  return table;
}

void write_variants(Document& document, const Listing& listing) {
  Table table{{{"variant"}, {"device"}, {"runs here"}, {"properties"}, {"idea"}}};
  Table options{{{"option"}, {"default", true}, {"range"}, {"meaning"}}};
  std::map<std::string, std::vector<std::string>> by_obstacle;
  for (const auto& [record, info, obstacle] : listing.variants) {
    if (!obstacle.empty()) by_obstacle[obstacle].push_back(record.name);
    std::vector<std::string> properties = record.properties;
    if (record.accuracy_rank != 0) properties.push_back(record.accuracy);
    table.rows.push_back({record.name, record.device, obstacle.empty() ? "yes" : "no",
                          join(properties, ", "), info.idea});
    for (const OptionInfo& option : info.options) {
      options.rows.push_back({info.name() + ":" + option.name, std::to_string(option.preset),
                              option.range_text(), option.help});
    }
  }
  document.table(table);
  for (const auto& [obstacle, names] : by_obstacle) {
    document.paragraph(concat(names.size() == 1 ? names[0] : counted(names.size(), "variant"),
                              " cannot run here: ", obstacle, "."));
  }
  document.table(options);
}

void write_operation(Document& document, const OperationInfo& operation) {
  document.heading(operation.name + ": " + operation.summary);
  Table parameters{{{"--set"}, {"meaning (default)"}}};
  Table domain{{{"--within"}, {"domain"}, {"where decide searches, if narrower"}}};
  const bool has_domain = !Domain(operation, {}).empty();
  for (const ParameterInfo& parameter : operation.parameters) {
    const std::string choices =
        parameter.choices.empty() ? "" : ": " + join(parameter.choices, ", ");
    parameters.rows.push_back(
        {parameter.name, parameter.help +
                             (parameter.preset.empty() ? "" : " (" + parameter.preset + ")") +
                             choices});
    const std::string range = range_text(parameter, false);
    const std::string timed = range_text(parameter, true);
    if (has_domain) domain.rows.push_back({parameter.name, range, timed == range ? "" : timed});
  }
  Table inputs{{{"--input"}, {"meaning"}}};
  for (const ParameterInfo& input : operation.inputs)
    inputs.rows.push_back({input.name, input.help});
  Table suites{{{"--suite"}, {"cases"}}};
  for (const SuiteInfo& suite : operation.suites) suites.rows.push_back({suite.name, suite.help});
  for (const Table& table : {parameters, domain, inputs, suites}) document.table(table);
}

int list(const Arguments& arguments) {
  if (arguments.format == Format::junit) invalid("--format junit is for commands that test");
  const Listing listing = with_terminal(&Runner::list, arguments.request);
  if (arguments.format == Format::csv || arguments.format == Format::json) {
    std::fputs(table_text(flat_list(listing), arguments.format).c_str(), stdout);
  } else {
    Document document(arguments.format);
    write_variants(document, listing);
    for (const OperationInfo& operation : listing.operations) write_operation(document, operation);
    if (arguments.request.filters.empty())
      document.paragraph("For an operation's parameters and suites: assay list OPERATION");
    std::fputs(document.text().c_str(), stdout);
  }
  return listing.plugin_errors ? exit_bad_input : exit_fine;
}

}  // namespace

const Command list_command{
    .name = "list",
    .operands = "[FILTER...]",
    .summary =
        "Lists variants and whether they can run here, and an operation's parameters and suites.",
    .example = "assay list spread",
    .flags = "device plugin gpu format",
    .run = list};

}  // namespace assay
