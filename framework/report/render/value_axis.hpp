// An axis that spans the given values and ends on round numbers.
#pragma once

#include <string>
#include <vector>

namespace assay {

struct Tick {
  double value;
  std::string label;
};

class ValueAxis {
 public:
  /// A linear axis begins at 0. A logarithmic axis shows 0 one step below its lowest tick.
  ValueAxis(const std::vector<double>& values, bool logarithmic);

  /// Returns the value's position along the axis, clamped to [0, 1].
  double share(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  void add_linear_ticks();
  void add_logarithmic_ticks(bool with_zero);

  bool logarithmic_;
  double min_ = 0;
  double max_ = 0;
  std::vector<Tick> ticks_;
};

}  // namespace assay
