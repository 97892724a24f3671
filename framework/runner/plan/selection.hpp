// Turns the user's filters into variants with their options set.
#pragma once

#include "runner/plan/registry.hpp"
#include "runner/plan/run_plan.hpp"

namespace assay {

using Selection = std::vector<SelectedVariant>;

/// A filter is an operation, a variant or a glob, and then any number of :option=value[,value...].
/// With no filter, it selects what --plugin gave, or else everything. A filter that matches nothing
/// is bad input. If `device` is set, only its variants are selected.
Selection select(Registry& registry, const std::vector<std::string>& filters,
                 const std::string& device = "");

/// Selects the subjects of `decide` and their rivals, and marks them as such.
Selection select_with_rivals(Registry& registry, const std::vector<std::string>& filters,
                             const std::vector<std::string>& against, const std::string& device);

/// Selects every setting that `tune` may try. An option that a filter sets keeps those values.
Selection select_settings(Registry& registry, const std::vector<std::string>& filters,
                          const std::string& device);

/// Selects the variants of two builds, each a plugin or a folder of them, and pairs them by name.
/// Two single plugins are a pair whatever their names.
Selection select_builds(Registry& registry, const std::string& old_path,
                        const std::string& new_path, std::vector<std::string> filters,
                        const std::string& device);

/// Groups the variants by operation and device, into jobs that have no cases yet.
std::vector<Job> jobs_of(Registry& registry, const Selection& variants);

}  // namespace assay
