#include "runner/plan/builds.hpp"

#include "base/files.hpp"

namespace assay {
namespace {

std::filesystem::file_time_type time_of(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::last_write_time(file, ignored);
}

/// The operation's own files, which are the same for every case.
std::vector<std::string> operation_files(const Job& job) {
  if (job.device == cpu_device || job.operation->companion_file.empty())
    return {job.operation->file};
  return {job.operation->file, job.operation->companion_file};
}

}  // namespace

void record_builds(std::vector<Job>& jobs, const WorkerOptions& options, bool dependencies) {
  WorkerClient prober(options);
  std::map<std::string, std::string> hashes;
  const auto hash_of = [&](const std::string& file) {
    return hashes.contains(file) ? hashes[file] : hashes[file] = file_hash(file);
  };
  for (Job& job : jobs) {
    for (SelectedVariant& variant : job.variants) {
      if (variant.info->load_error.empty()) variant.record.hash = hash_of(variant.info->file);
    }
    if (!dependencies) continue;
    std::vector<std::string> shared = prober.libraries_of(job.operation->file);
    for (const std::string& file : operation_files(job)) shared.push_back(file);
    shared.push_back(options.program);
    std::set<const VariantInfo*> recorded;
    for (SelectedVariant& variant : job.variants) {
      // Among thousands of settings of one plugin, the first says it for all.
      if (!variant.info->load_error.empty() || (job.tunes && !recorded.insert(variant.info).second))
        continue;
      std::vector<std::string> files = prober.libraries_of(variant.info->file);
      files.insert(files.end(), shared.begin(), shared.end());
      for (const std::filesystem::path file : files)
        variant.record.depends_on[file.filename()] = hash_of(file);
    }
  }
}

PluginFiles::PluginFiles(const std::vector<Job>& jobs) {
  for (const Job& job : jobs) {
    for (const std::string& file : operation_files(job)) times_[file] = time_of(file);
    for (const SelectedVariant& variant : job.variants)
      times_[variant.info->file] = time_of(variant.info->file);
  }
}

void PluginFiles::require_unchanged() const {
  for (const auto& [file, time] : times_) {
    if (time_of(file) != time)
      invalid(file, " was changed or removed during the run, whose results would mix two builds");
  }
}

}  // namespace assay
