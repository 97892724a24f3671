#include "campaign/shards.hpp"

#include "campaign/resume.hpp"
#include "support/text.hpp"

#include <assay/error.hpp>

#include <boost/crc.hpp>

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
  whole.date = std::min(whole.date, part.results.date);
  for (auto& [device, facts] : whole.devices) {  // A shard with no timed case measures no ceilings.
    if (facts.ceilings.bytes_per_s == 0) facts = part.results.devices.at(device);
  }
}

}  // namespace

Shards take_shard(std::vector<Field>& fields, int index, int count) {
  boost::crc_32_type schedule;
  int place = 0;
  for (Field& field : fields) {
    for (ScheduledCase& scheduled : field.cases) {
      CaseResult& blank = scheduled.blank;
      blank.place = ++place;
      std::string line =
          concat(blank.operation, " ", blank.label, " ", blank.timed ? "timed" : "", "\n");
      for (const InputRecord& input : blank.inputs) line += input.hash;
      schedule.process_bytes(line.data(), line.size());
    }
    std::erase_if(field.cases,
                  [&](const ScheduledCase& c) { return (c.blank.place - 1) % count != index - 1; });
  }
  return {.count = count, .held = {index}, .schedule = schedule.checksum()};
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
    std::ranges::sort(whole.cases, {}, &CaseResult::place);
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
  for (int index = 1; index <= std::min(shards.count, most_shards); ++index) {
    if (!contains(shards.held, index)) missing.push_back(index);
  }
  return missing;
}

}  // namespace assay
