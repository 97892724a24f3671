#include "cli/commands.hpp"
#include "report/report.hpp"
#include "support/text.hpp"

namespace assay {
namespace {

/// Why each device cannot be used; empty if it can.
class Obstacles {
 public:
  explicit Obstacles(LabSettings settings) : settings_(std::move(settings)) {}

  std::string of(const VariantInfo& variant) {
    if (!by_device_.contains(variant.device)) {
      by_device_[variant.device] = Lab({.device = variant.device}, settings_).unavailable();
    }
    return by_device_[variant.device].empty() ? variant.load_error : by_device_[variant.device];
  }

 private:
  LabSettings settings_;
  std::map<std::string, std::string> by_device_;
};

Table flat_list(const std::vector<Contestant>& variants, Obstacles& obstacles) {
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
  for (const Contestant& variant : variants) {
    const VariantRecord& record = variant.record;
    std::vector<std::string> options;
    options.reserve(variant.spec.options.size());
    for (const Setting& option : variant.spec.options)
      options.push_back(concat(option.name, "=", option.integer));
    const std::string obstacle = obstacles.of(*variant.info);
    table.rows.push_back({record.name, record.device,
                          contains(record.properties, "peer") ? "yes" : "no", variant.spec.file,
                          obstacle.empty() ? "yes" : "no", join(record.properties, " "),
                          record.accuracy, join(options, " "), variant.info->idea, obstacle});
  }
  return table;
}

void write_variants(Document& document, const std::vector<Contestant>& variants,
                    Obstacles& obstacles) {
  Table table{{{"variant"}, {"device"}, {"runs here"}, {"properties"}, {"idea"}}};
  Table options{{{"option"}, {"default", true}, {"range"}, {"meaning"}}};
  std::map<std::string, std::vector<std::string>> held_up;
  for (const Contestant& variant : variants) {
    const VariantRecord& record = variant.record;
    const std::string obstacle = obstacles.of(*variant.info);
    if (!obstacle.empty()) held_up[obstacle].push_back(record.name);
    std::vector<std::string> properties = record.properties;
    if (record.accuracy_rank != 0) properties.push_back(record.accuracy);
    table.rows.push_back({record.name, record.device, obstacle.empty() ? "yes" : "no",
                          join(properties, ", "), variant.info->idea});
    for (const OptionInfo& option : variant.info->options) {
      options.rows.push_back({variant.info->name() + ":" + option.name,
                              std::to_string(option.preset),
                              concat(option.least, " to ", option.most), option.help});
    }
  }
  document.table(table);
  for (const auto& [obstacle, names] : held_up) {
    document.paragraph(concat(names.size() == 1 ? names[0] : counted(names.size(), "variant"),
                              " cannot run here: ", obstacle, "."));
  }
  document.table(options);
}

void write_operation(Document& document, const OperationInfo& operation) {
  document.heading(operation.name + ": " + operation.summary);
  Table parameters{{{"--set"}, {"meaning (default)"}}};
  for (const ParameterInfo& parameter : operation.parameters) {
    const std::string choices =
        parameter.choices.empty() ? "" : ": " + join(parameter.choices, ", ");
    parameters.rows.push_back({parameter.name, parameter.help + choices});
  }
  Table inputs{{{"--input"}, {"meaning"}}};
  for (const ParameterInfo& input : operation.inputs)
    inputs.rows.push_back({input.name, input.help});
  Table suites{{{"--suite"}, {"cases"}}};
  for (const SuiteInfo& suite : operation.suites) suites.rows.push_back({suite.name, suite.help});
  for (const Table& table : {parameters, inputs, suites}) document.table(table);
}

int list(const Arguments& arguments) {
  const Registry registry = open_registry(arguments);
  const std::vector<Contestant> variants = select(registry, arguments.filters);
  Obstacles obstacles(arguments.lab);

  if (arguments.format == Format::csv || arguments.format == Format::json) {
    std::fputs(table_text(flat_list(variants, obstacles), arguments.format).c_str(), stdout);
  } else {
    Document document(arguments.format);
    write_variants(document, variants, obstacles);
    for (const OperationInfo& operation : registry.operations()) {
      if (contains(arguments.filters, operation.name)) write_operation(document, operation);
    }
    if (arguments.filters.empty())
      document.paragraph("For an operation's parameters and suites: assay list OPERATION");
    std::fputs(document.text().c_str(), stdout);
  }
  return registry.refusals().empty() ? exit_fine : exit_bad_input;
}

}  // namespace

const Command list_command{
    .name = "list",
    .operands = "[FILTER...]",
    .summary =
        "Lists variants and whether they can run here, and an operation's parameters and suites.",
    .example = "assay list spread",
    .flags = "plugin gpu format",
    .run = list};

}  // namespace assay
