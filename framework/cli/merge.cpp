#include "analysis/shards.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "model/results_file.hpp"

namespace assay {
namespace {

std::string hardware_of(const Results& results) {
  std::vector<std::string> models;
  models.reserve(results.devices.size());
  for (const auto& [device, facts] : results.devices) models.push_back(facts.model);
  return models.empty() ? "no device" : in_prose(models);
}

/// all.json becomes all.2.json.
std::string numbered(std::filesystem::path file, std::size_t number) {
  return file.replace_extension(concat(number, file.extension().string()));
}

int merge(const Arguments& arguments) {
  if (arguments.request.filters.empty() || arguments.request.results_file.empty())
    invalid("merge needs the shards' files, and --results FILE for the output");
  std::vector<NamedResults> parts;
  parts.reserve(arguments.request.filters.size());
  std::vector<std::string> inputs;
  for (const std::string& file : arguments.request.filters) {
    Results results = read_results(file);
    // A glob that matches the shards may also match the output of an earlier merge.
    if (arguments.request.filters.size() > 1 && results.whole() && results.shards.count > 0 &&
        resolved(file) == resolved(arguments.request.results_file))
      continue;
    inputs.push_back(file);
    parts.push_back({file, std::move(results)});
  }
  const std::vector<Results> wholes = merge_shards(parts);

  Outputs outputs(inputs);
  std::vector<std::string> files;
  for (std::size_t i = 0; i < wholes.size(); ++i) {
    files.push_back(wholes.size() == 1 ? arguments.request.results_file
                                       : numbered(arguments.request.results_file, i + 1));
    outputs.claim_merged(files[i], wholes[i]);
  }
  if (files.empty()) invalid("merge needs shards, and was given only its own output");
  if (wholes.size() > 1) tell("the shards ran on different hardware, and are kept apart");
  int status = exit_fine;
  for (std::size_t i = 0; i < wholes.size(); ++i) {
    const Shards& shards = wholes[i].shards;
    write_results(files[i], wholes[i]);
    std::string message = concat(files[i], " has ", shards_text(shards.held, shards.count),
                                 ", from ", hardware_of(wholes[i]));
    if (!wholes[i].whole()) {
      message += concat(". It lacks ", shards_text(missing_shards(shards), shards.count),
                        ", so it gives no verdict");
      status = exit_bad_input;
    }
    tell(message);
  }
  return status;
}

}  // namespace

const Command merge_command{
    .name = "merge",
    .operands = "SHARD...",
    .summary =
        "Joins the results files of a run that --shard split, and names any that are missing.",
    .example = "assay merge shards/*.json --results all.json",
    .flags = "results",
    .run = merge};

}  // namespace assay
