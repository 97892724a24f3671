#include "campaign/resume.hpp"

#include "support/text.hpp"

#include <assay/error.hpp>

namespace assay {
namespace {

void require(bool same, const std::string& difference) {
  if (!same)
    invalid("cannot resume: the results file was made with ", difference,
            ". Give the same command, or remove the file to start again");
}

}  // namespace

std::string set_up_difference(const Results& a, const Results& b) {
  if (a.command != b.command) return "assay " + a.command;
  if (a.assay_version != b.assay_version) return "version " + a.assay_version;
  if (a.seed != b.seed) return concat("--seed ", a.seed);
  if (a.warm_cache != b.warm_cache) return "another --cache";
  if (a.sanitized != b.sanitized) return a.sanitized ? "--sanitize" : "no --sanitize";
  if (a.margin != b.margin || a.ignored != b.ignored) return "another --margin or --ignore";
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

void require_same_run(const Results& earlier, const Results& now,
                      const std::vector<Field>& fields) {
  const std::string difference = set_up_difference(earlier, now);
  require(difference.empty(), difference);
  require(earlier.shards == now.shards, "another --shard, or other cases");

  auto done = earlier.cases.begin();
  for (const Field& field : fields) {
    for (const ScheduledCase& scheduled : field.cases) {
      if (done == earlier.cases.end()) return;
      require(done->is_same_case(scheduled.blank),
              "other cases or files, from " + done->label + " on");
      require(done++->entries.size() == field.contestants.size(), "other variants");
    }
  }
  require(done == earlier.cases.end(), "more cases");
}

}  // namespace assay
