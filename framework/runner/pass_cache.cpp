#include "runner/pass_cache.hpp"

#include "base/files.hpp"
#include "base/output.hpp"

#include <assay/error.hpp>

namespace assay {

std::string PassCache::key_of(const VariantRecord& variant) const {
  std::string key = concat(check_, "\n", variant.name, " ", variant.hash, "\n");
  for (const auto& [file, hash] : variant.depends_on) key += concat(file, " ", hash, "\n");
  return key;
}

std::filesystem::path PassCache::file_of(const VariantRecord& variant) const {
  return folder_ / concat(std::hex, std::hash<std::string>{}(key_of(variant)));
}

// A file holds the whole key, and then the date.
void PassCache::recall(Job& job) const {
  for (auto& [record, info] : job.variants) {
    std::error_code ignored;
    // Python can import anything at any time, so no hash shows that it is unchanged.
    if (folder_.empty() || is_python(info->file) || is_python(job.operation->file) ||
        !record.rival || (record.subject && record.named) || !exists(file_of(record), ignored))
      continue;
    const std::string text = read_head(file_of(record), 1 << 20);
    if (text.starts_with(key_of(record))) record.checked_on = text.substr(key_of(record).size());
  }
}

void PassCache::store(const Job& job, const std::string& date) const {
  for (const auto& [record, info] : job.variants) {
    if (folder_.empty()) return;
    bool checked = false;
    bool clean = true;
    for (const PlannedCase& planned : job.cases) {
      const VariantResult* entry = planned.result.entry(record.name);
      if (entry == nullptr) continue;
      checked = checked || (!planned.result.timed && entry->outcome == Outcome::passed);
      clean = clean && !is_failure(entry->outcome) && entry->unrepeated.empty();
    }
    try {
      if (!clean) std::filesystem::remove(file_of(record));
      if (!clean || !checked) continue;
      make_folder(folder_);
      write_text_file(file_of(record), key_of(record) + date);
    } catch (const std::runtime_error&) {  // The variant is then checked again next time.
    }
  }
}

}  // namespace assay
