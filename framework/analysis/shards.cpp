#include "analysis/shards.hpp"

#include "base/text.hpp"
#include "model/results_file.hpp"

#include <assay/error.hpp>

#include <algorithm>

namespace assay {
namespace {

bool same_hardware(const Results& a, const Results& b) {
  return std::ranges::equal(a.devices, b.devices, [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.model == y.second.model;
  });
}

void require_part_of(const NamedResults& part, const NamedResults& first) {
  const Results& results = part.results;
  if (results.shards.count == 0) invalid(part.file, " was not made with --shard");
  if (!results.complete)
    invalid(part.file, " was cut short; finish it with --resume, or leave it out");
  std::string difference = set_up_difference(results, first.results);
  if (results.commit != first.results.commit) difference = "commit " + results.commit;
  if (results.shards.schedule != first.results.shards.schedule) difference = "other cases";
  if (results.shards.count != first.results.shards.count)
    difference = counted(results.shards.count, "shard");
  if (!difference.empty())
    invalid(part.file, " is not of the same run as ", first.file, ": it was made with ",
            difference);
}

void add_to(Results& whole, const NamedResults& part) {
  for (const int index : part.results.shards.held) {
    if (contains(whole.shards.held, index))
      invalid(shards_text({index}, whole.shards.count), " is given twice, again in ", part.file);
    whole.shards.held.push_back(index);
  }
  whole.cases.insert(whole.cases.end(), part.results.cases.begin(), part.results.cases.end());
  whole.sanitized_by.insert(part.results.sanitized_by.begin(), part.results.sanitized_by.end());
  for (const auto& [job, seconds] : part.results.searched_s) whole.searched_s[job] += seconds;
  whole.date = std::min(whole.date, part.results.date);
  for (auto& [device, facts] : whole.devices) {  // A shard with no timed case measures no ceilings.
    if (facts.ceilings.bytes_per_s == 0) facts = part.results.devices.at(device);
  }
}

Results results_in(const std::string& file) {
  try {
    return read_results(file);
  } catch (const Error& error) {
    invalid(file, " would be overwritten, so choose another name or remove it. ", error.what());
  }
}

[[noreturn]] void refuse_to_replace(const std::string& file, const Results& earlier) {
  if (!earlier.complete) {
    invalid(file, " holds a run that was cut short; finish that with --resume, or remove the file ",
            "to start again");
  }
  invalid(file, " holds ",
          earlier.whole() ? "a whole run" : shards_text(earlier.shards.held, earlier.shards.count),
          ", and would be overwritten; choose another name for --results");
}

}  // namespace

std::string set_up_difference(const Results& a, const Results& b) {
  if (a.command != b.command) return "assay " + a.command;
  if (a.assay_version != b.assay_version) return "version " + a.assay_version;
  if (a.seed != b.seed) return concat("--seed ", a.seed);
  if (a.within != b.within) return "another --within";
  if (a.warm_cache != b.warm_cache) return "another --cache";
  if (a.sanitized != b.sanitized) return a.sanitized ? "--sanitize" : "no --sanitize";
  if (a.margin != b.margin || a.floor_ms != b.floor_ms || a.ignored != b.ignored)
    return "another --margin, --floor or --ignore";
  if (a.experiment != b.experiment) return "another experiment, or another --quick";
  if (names_of(a.variants) != names_of(b.variants))
    return "the variants " + in_prose(names_of(a.variants));
  for (std::size_t i = 0; i < a.variants.size(); ++i) {
    const VariantRecord& own = a.variants[i];
    if (own.hash != b.variants[i].hash) return "another build of " + own.name;
    for (const auto& [file, hash] : b.variants[i].depends_on) {
      if (!own.depends_on.contains(file) || own.depends_on.at(file) != hash)
        return concat("another build of ", file, ", which ", own.name, " depends on");
    }
    if (own.subject != b.variants[i].subject || own.rival != b.variants[i].rival)
      return "other rivals";
  }
  return "";
}

void require_replaceable_by_run(const std::string& file, const Shards& shards) {
  const Results earlier = results_in(file);
  const bool same_shard =
      earlier.shards.held == shards.held && earlier.shards.count == shards.count;
  if (earlier.complete ? !earlier.whole() && !same_shard : earlier.has_any())
    refuse_to_replace(file, earlier);
}

void require_replaceable_by_merge(const std::string& file, const Results& merged) {
  const Results earlier = results_in(file);
  const bool superseded = earlier.complete && holds_cases_of(merged, earlier) &&
                          std::ranges::includes(merged.shards.held, earlier.shards.held);
  if (!superseded && !(earlier.whole() && merged.whole())) refuse_to_replace(file, earlier);
}

std::vector<Results> merge_shards(const std::vector<NamedResults>& parts) {
  std::vector<Results> wholes;
  for (const NamedResults& part : parts) {
    require_part_of(part, parts[0]);
    const auto whole = std::ranges::find_if(
        wholes, [&](const Results& known) { return same_hardware(known, part.results); });
    if (whole == wholes.end()) {
      wholes.push_back(part.results);
    } else {
      add_to(*whole, part);
    }
  }
  for (Results& whole : wholes) {
    std::ranges::sort(whole.shards.held);
    std::ranges::stable_sort(whole.cases, {}, &CaseResult::place);
  }
  return wholes;
}

std::string shards_text(const std::vector<int>& indices, int count) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < indices.size(); first = ++last) {
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    if (last == first + 1) last = first;
    runs.push_back(first == last ? concat(indices[first])
                                 : concat(indices[first], " to ", indices[last]));
  }
  return concat(indices.size() == 1 ? "shard " : "shards ", in_prose(runs), " of ", count);
}

std::vector<int> missing_shards(const Shards& shards) {
  std::vector<int> missing;
  for (int index = 1; index <= std::min(shards.count, max_shards); ++index) {
    if (!contains(shards.held, index)) missing.push_back(index);
  }
  return missing;
}

}  // namespace assay
