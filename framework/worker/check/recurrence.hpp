// Decides from the readings of several plans how much memory each of them takes, or leaks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace assay {

/// Lazy initialisation also allocates, so an amount counts only if it recurs. Readings that are not
/// exact include what other processes did on the device. There a negative reading shows nothing,
/// and only the same amount counts as recurring.
class Recurrence {
 public:
  Recurrence(bool exact, std::int64_t allowance) : exact_(exact), allowance_(allowance) {}

  void add(std::int64_t bytes) {
    ++count_;
    if (exact_ || bytes >= 0) readings_.push_back(bytes);
  }

  /// `affordable` says whether the device can spare what many more plans would leak.
  bool needs_another(bool affordable) const {
    return !is_ruled_out() && count_ < (exact_ || !affordable ? confirmations : most_readings);
  }

  std::int64_t bytes() const {
    if (readings_.empty()) return 0;
    if (exact_ || is_ruled_out()) return std::ranges::min(readings_);
    const auto times = [&](std::int64_t reading) { return std::ranges::count(readings_, reading); };
    const std::int64_t commonest = std::ranges::max(readings_, {}, times);
    return times(commonest) >= std::max(confirmations, count_ / 3) ? commonest : 0;
  }

 private:
  static constexpr int confirmations = 3;
  static constexpr int most_readings = 16;

  bool is_ruled_out() const {
    return !readings_.empty() && std::ranges::min(readings_) <= allowance_;
  }

  bool exact_;
  std::int64_t allowance_;
  int count_ = 0;
  std::vector<std::int64_t> readings_;
};

}  // namespace assay
