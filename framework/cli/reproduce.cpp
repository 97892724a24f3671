#include "cli/commands.hpp"
#include "experiment/agenda.hpp"
#include "experiment/experiment_file.hpp"
#include "io/files.hpp"
#include "report/report.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace assay {
namespace {

std::vector<std::string> shipped() { return names_in(experiment_directory(), ".toml"); }

std::string file_of(const std::string& name) {
  if (contains(shipped(), name)) return experiment_directory() / (name + ".toml");
  if (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name))
    unknown("experiment", name, shipped());
  return name;
}

int list_experiments(Format format) {
  Table table{{{"experiment"}, {"question"}}};
  for (const std::string& name : shipped())
    table.rows.push_back({name, read_experiment(file_of(name)).question});
  std::fputs(table_text(table, format).c_str(), stdout);
  return exit_fine;
}

bool has_gpu_variants(const Registry& registry) {
  return std::ranges::any_of(registry.variants(),
                             [](const VariantInfo& v) { return v.device == cuda_device; });
}

Agenda agenda_of(const Registry& registry, const Arguments& arguments, const std::string& file) {
  Experiment experiment = read_experiment(file);
  const bool has_cpu_form = !experiment.cpu_variants.empty() || !experiment.stand_ins.empty();
  const std::string no_gpu =
      has_cpu_form ? Lab({.device = cuda_device}, arguments.lab).unavailable() : "";
  experiment.quick = arguments.quick;
  experiment.on_cpu = arguments.quick && !no_gpu.empty();

  Agenda agenda{.header = header_of(arguments, "reproduce")};
  agenda.header.experiment = experiment;
  const bool stranded = !no_gpu.empty() && !arguments.quick;
  try {
    // With the GPU's variants built, a file's faults show on a machine that cannot run it.
    if (!stranded || has_gpu_variants(registry))
      agenda.fields = {field_of(registry, experiment, arguments.cases.seed)};
  } catch (const Error& error) {
    throw Error(error.status(), concat(arguments.filters[0], ": ", error.what()));
  }
  if (stranded) {
    throw Error(ASSAY_UNAVAILABLE, concat(experiment.name, " cannot run here: ", no_gpu,
                                          ". With --quick it runs on CPU variants"));
  }
  return agenda;
}

int reproduce(const Arguments& arguments) {
  if (arguments.filters.empty()) return list_experiments(arguments.format);
  if (arguments.filters.size() > 1) invalid("reproduce takes one experiment");
  const std::string file = file_of(arguments.filters[0]);
  Session session(arguments,
                  [&](const Registry& registry) { return agenda_of(registry, arguments, file); });
  session.race();
  return session.finish();
}

}  // namespace

const Command reproduce_command{
    .name = "reproduce",
    .operands = "[NAME or FILE.toml]",
    .summary = "Runs an experiment, and says which of its claims hold here. With none, lists them.",
    .example = "assay reproduce block-gather --quick --html report.html",
    .flags = "quick plugin seed timeout gpu rounds shard results resume html format",
    .run = reproduce};

}  // namespace assay
