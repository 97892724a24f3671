// Finds the parameters that explain where in a domain something happens.
#pragma once

#include "model/results.hpp"

namespace assay {

/// A parameter, or the size of the work, with its values sorted into a few classes.
struct Feature {
  std::string name;
  std::vector<std::string> classes;   ///< Each is a value, or a range of numbers.
  std::vector<double> edges;          ///< For ranges: class i + 1 begins at edges[i].
  std::vector<std::size_t> class_of;  ///< By case.
};

/// Returns the features that vary among the cases. Numbers fall into at most `ranges` classes of
/// about equal size.
std::vector<Feature> features_of(const std::vector<const CaseResult*>& cases, std::size_t ranges);

/// Describes where most of the marked cases lie, as in "n < 1000 and type=f64". Returns nothing if
/// no such description sets them apart.
std::string region_of(const std::vector<const CaseResult*>& cases, const std::vector<bool>& marked);

/// Returns the two features that best predict the cases' labels, or the one if only one varies.
std::vector<Feature> most_telling(const std::vector<Feature>& features,
                                  const std::vector<std::string>& labels);

}  // namespace assay
