// An axis with round ends that takes in some values.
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
  /// A linear one begins at 0. A logarithmic one shows a 0 as one more step below its least tick.
  ValueAxis(const std::vector<double>& values, bool logarithmic);

  /// From 0 to 1; a value beyond an end is put there.
  double share(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  void add_linear_ticks();
  void add_logarithmic_ticks(bool with_zero);

  bool logarithmic_;
  double least_ = 0;
  double most_ = 0;
  std::vector<Tick> ticks_;
};

}  // namespace assay
