#include "cli/commands.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace assay {
namespace {

/// For a bare operation, its tuned variants, the GPU's first.
std::vector<Contestant> candidates(const Registry& registry, const Arguments& arguments) {
  std::vector<Contestant> found = select(registry, arguments.filters);
  if (arguments.filters.empty() ||
      find_by_name(registry.operations(), arguments.filters[0]) == nullptr) {
    if (found.size() > 1) invalid("run applies one variant, and ", found.size(), " were selected");
    return found;
  }
  std::erase_if(found, [](const Contestant& c) { return !contains(c.record.properties, "tuned"); });
  if (found.empty()) invalid(arguments.filters[0], " has no tuned variant; name the one to run");
  std::stable_partition(found.begin(), found.end(),
                        [](const Contestant& c) { return c.record.device != cpu_device; });
  return found;
}

int apply(Lab& lab, const Field& field, const Arguments& arguments) {
  const Contestant& variant = field.contestants[0];
  for (const std::string& note : field.notes) tell(note);
  const auto [result, entry, unjudged] = lab.apply(field.cases[0].spec, variant, true);
  if (entry.outcome != Outcome::passed) {
    tell(concat(variant.record.name, ": ", name_of(entry.outcome), ": ", entry.reason));
    return is_failure(entry.outcome) ? exit_failed : exit_nothing_ran;
  }
  if (!entry.unrepeated.empty())
    tell(concat("a first try failed, and that did not repeat in a new worker: ", entry.unrepeated));
  if (!unjudged.empty())
    tell("the result was not judged, since the reference is too costly: " + unjudged);
  if (arguments.output_file.empty()) {
    write_text(stdout, result, ' ');
  } else {
    write_array(arguments.output_file, result);
    tell(concat("wrote ", arguments.output_file, ": ", variant.record.name, " on ",
                field.cases[0].blank.label));
  }
  return exit_fine;
}

int run(const Arguments& arguments) {
  if (arguments.filters.size() > 1 || (arguments.filters.empty() && arguments.plugins.empty())) {
    invalid("run needs one operation or variant, as in: assay run spread --input points.npy");
  }
  if (arguments.cases.inputs.empty()) invalid("run needs your data: --input FILE");
  Outputs outputs(input_files(arguments));
  outputs.claim_array(arguments.output_file);
  const Registry registry = open_registry(arguments);
  if (!registry.refusals().empty()) return exit_bad_input;

  const std::vector<Field> fields =
      schedule(registry, candidates(registry, arguments), arguments.cases, Purpose::check);
  if (fields[0].cases.size() > 1)
    invalid("run takes one case, and --set lists ", fields[0].cases.size());
  for (const Field& field : fields) {
    Lab lab(field, arguments.lab);
    if (lab.unavailable().empty() || &field == &fields.back()) return apply(lab, field, arguments);
  }
  return exit_nothing_ran;
}

}  // namespace

const Command run_command{
    .name = "run",
    .operands = "FILTER --input FILE",
    .summary =
        "Applies one variant to your data and judges the result. A bare operation means its tuned "
        "one.",
    .example =
        "assay run spread --input points.npy --set grid=256x256 --set period=1 --output grid.npy",
    .flags = "set input header output plugin seed timeout gpu",
    .run = run};

}  // namespace assay
