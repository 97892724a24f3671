// Draws the sizes on which kernels tend to go wrong. It uses integers alone, so a seed gives the
// same sizes on any machine.
#pragma once

#include <assay/random.hpp>

namespace assay {

/// Hands out the numbers of one random sequence in turn.
class Dice {
 public:
  explicit Dice(std::uint64_t seed, int sequence = 0) : random_(seed, sequence) {}

  std::uint64_t bits() { return random_.bits(next_++); }
  /// Returns a value from 0 to count - 1.
  std::int64_t below(std::int64_t count) { return static_cast<std::int64_t>(bits() % count); }
  std::int64_t between(std::int64_t low, std::int64_t high) { return low + below(high - low + 1); }
  bool chance(int percent) { return below(100) < percent; }
  double uniform() { return random_.uniform(next_++); }

 private:
  Random random_;
  std::int64_t next_ = 0;
};

enum class SizeForm { power, near_power, multiple, near_multiple, composite, prime, decimal, any };
inline constexpr int size_forms = 8;

/// Returns a size of about 2^bits.
std::int64_t draw_size(Dice& dice, SizeForm form, int bits);

}  // namespace assay
