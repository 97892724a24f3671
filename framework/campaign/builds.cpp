#include "campaign/builds.hpp"

#include "io/files.hpp"
#include "support/installation.hpp"

namespace assay {
namespace {

std::filesystem::file_time_type time_of(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::last_write_time(file, ignored);
}

/// The operation's own files, which are the same for every case.
std::vector<std::string> operation_files(const Field& field) {
  if (field.device == cpu_device || field.operation->companion_file.empty())
    return {field.operation->file};
  return {field.operation->file, field.operation->companion_file};
}

}  // namespace

void record_dependencies(std::vector<Field>& fields, double timeout_s) {
  Supervisor prober({cpu_device}, timeout_s);
  std::map<std::string, std::string> hashes;
  for (Field& field : fields) {
    std::vector<std::string> shared = operation_files(field);
    for (const std::string& library : prober.libraries_of(field.operation->file))
      shared.push_back(library);
    shared.push_back(worker_program());
    for (Contestant& contestant : field.contestants) {
      if (!contestant.info->load_error.empty()) continue;
      std::vector<std::string> files = prober.libraries_of(contestant.spec.file);
      files.insert(files.end(), shared.begin(), shared.end());
      for (const std::filesystem::path file : files) {
        if (!hashes.contains(file)) hashes[file] = file_hash(file);
        contestant.record.depends_on[file.filename()] = hashes[file];
      }
    }
  }
}

PluginFiles::PluginFiles(const std::vector<Field>& fields) {
  for (const Field& field : fields) {
    for (const std::string& file : operation_files(field)) times_[file] = time_of(file);
    for (const Contestant& contestant : field.contestants)
      times_[contestant.spec.file] = time_of(contestant.spec.file);
  }
}

void PluginFiles::require_unchanged() const {
  for (const auto& [file, time] : times_) {
    if (time_of(file) != time)
      invalid(file, " was changed or removed during the run, whose results would mix two builds");
  }
}

}  // namespace assay
