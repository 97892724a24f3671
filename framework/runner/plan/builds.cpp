#include "runner/plan/builds.hpp"

#include "base/files.hpp"

namespace assay {
namespace {

std::filesystem::file_time_type time_of(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::last_write_time(source_of(file), ignored);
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
  const auto hash_of = [&](const std::string& plugin) {
    const std::string file = source_of(plugin);
    return hashes.contains(file) ? hashes[file] : hashes[file] = file_hash(file);
  };
  const auto libraries_of = [&](const auto& info) {
    return is_python(info.file) ? info.modules : prober.libraries_of(info.file);
  };
  for (Job& job : jobs) {
    for (SelectedVariant& variant : job.variants) {
      if (variant.info->load_error.empty()) variant.record.hash = hash_of(variant.info->file);
    }
    if (!dependencies) continue;
    std::vector<std::string> shared = libraries_of(*job.operation);
    for (const std::string& file : operation_files(job)) shared.push_back(file);
    shared.push_back(options.program);
    std::set<const VariantInfo*> recorded;
    for (SelectedVariant& variant : job.variants) {
      // Among thousands of settings of one plugin, the first says it for all.
      if (!variant.info->load_error.empty() || (job.tunes && !recorded.insert(variant.info).second))
        continue;
      std::vector<std::string> files = libraries_of(*variant.info);
      files.insert(files.end(), shared.begin(), shared.end());
      for (const std::string& file : files) {
        // Several Python modules can have one name, such as __init__.py.
        std::string& hash =
            variant.record.depends_on[std::filesystem::path(source_of(file)).filename()];
        if (!is_python(file)) hash.clear();
        if (hash.find(hash_of(file)) == std::string::npos) hash += hash_of(file);
      }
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
      invalid(source_of(file),
              " was changed or removed during the run, whose results would mix two builds");
  }
}

}  // namespace assay
