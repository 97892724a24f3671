// Which builds of the plugins a run uses.
#pragma once

#include "campaign/schedule.hpp"

namespace assay {

/// Fills in `depends_on` for every variant that can be loaded.
void record_dependencies(std::vector<Field>& fields, double timeout_s);

/// The plugins of a run, as they were when it began. Each new worker loads them again.
class PluginFiles {
 public:
  explicit PluginFiles(const std::vector<Field>& fields);
  /// Refuses to go on if one has since been rebuilt or removed.
  void require_unchanged() const;

 private:
  std::map<std::string, std::filesystem::file_time_type> times_;
};

}  // namespace assay
