// Turns the user's filters into variants with their options set.
#pragma once

#include "registry/registry.hpp"
#include "worker/requests.hpp"

namespace assay {

struct Contestant {
  VariantRecord record;
  VariantSpec spec;
  const VariantInfo* info = nullptr;
};

/// A filter is an operation, a variant or a glob, and then any number of :option=value[,value...].
/// With no filter, it takes what --plugin gave, or else everything. A filter that matches nothing
/// is bad input.
std::vector<Contestant> select(const Registry& registry, const std::vector<std::string>& filters);

/// The subjects of `decide` and their rivals, marked as such.
std::vector<Contestant> select_race(const Registry& registry,
                                    const std::vector<std::string>& filters,
                                    const std::vector<std::string>& against);

/// For a name that may end in options, which a filter without any disregards.
bool matches(const std::string& filter, const std::string& variant);

bool same_field(const Contestant& a, const Contestant& b);

}  // namespace assay
