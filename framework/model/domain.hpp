// The values that an operation's parameters can take, and draws from them.
#pragma once

#include "model/settings.hpp"
#include "model/sizes.hpp"

#include <algorithm>

namespace assay {

/// Says what kind of case to draw. A draw is a pure function of this.
struct Wish {
  std::uint64_t seed = 0;
  int bits = 0;  ///< The product of the sizes is about 2^bits.
  /// If it is set, consecutive numbers give different combinations of the other parameters.
  std::optional<std::uint64_t> combination;
  /// If it is set, the sizes go just past 2^bits: that of this axis, or with -1 their product.
  std::optional<int> past_limit;
  int default_percent = 0;           ///< How often a parameter is left at its default.
  const Settings* parent = nullptr;  ///< A case from which to copy parameters.
  int parent_percent = 0;
};

class Domain {
 public:
  /// Each of `within` is KEY=RANGE, and replaces that parameter's range. With `timed`, it is the
  /// part of the domain that is worth timing.
  Domain(const OperationInfo& operation, const std::vector<std::string>& within,
         bool timed = false);

  /// Whether the operation declares no domain, and none was given.
  bool empty() const { return empty_; }
  bool narrowed() const { return std::ranges::any_of(dimensions_, &Dimension::narrowed); }
  bool narrows_a_size() const { return narrows_a_size_; }
  /// Counts the sizes, such as the number of rows, or one extent of a 3D grid.
  int size_axes() const { return axes_; }
  /// Returns the axes of each parameter that is a size.
  std::vector<std::vector<int>> axes_by_parameter() const;
  /// The operation may still refuse the combination.
  Settings draw(const Wish& wish) const;
  /// Scales one size or all of them by up to 3, or draws one other parameter again.
  Settings neighbour(Settings settings, std::uint64_t seed) const;

 private:
  /// Both ends are the same for a single value.
  struct Range {
    std::string low, high;
    int axis = -1;  ///< It is set for a size.
  };
  /// One of a parameter's comma-separated alternatives: a range, or several joined by x or a colon.
  struct Form {
    std::vector<Range> ranges;
    char separator = 'x';

    bool is_size() const;
  };
  struct Dimension {
    ParameterInfo parameter;
    std::vector<Form> forms;
    bool narrowed = false;
  };
  class Draw;

  void add_forms(Dimension& dimension, const std::string& text);

  std::vector<Dimension> dimensions_;
  int axes_ = 0;
  bool empty_ = true;
  bool timed_;
  bool narrows_a_size_ = false;
};

/// Returns the parameter's range for a listing, with no alternative repeated.
std::string range_text(const ParameterInfo& parameter, bool timed);

}  // namespace assay
