#include "model/sizes.hpp"

#include <algorithm>

namespace assay {
namespace {

bool is_prime(std::int64_t number) {
  for (std::int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return number > 1;
}

}  // namespace

std::int64_t draw_size(Dice& dice, SizeForm form, int bits) {
  if (bits == 0) return dice.chance(90) ? 1 : 0;
  const std::int64_t power = std::int64_t{1} << bits;
  std::int64_t any = dice.between(power / 2 + 1, power);
  const std::int64_t nudge = dice.chance(50) ? 1 : -1;
  // A tile is a power of two times a small number.
  const std::int64_t tile = std::int64_t{1} << dice.between(std::max(bits - 5, 0), bits - 1);
  switch (form) {
    case SizeForm::power: return power;
    case SizeForm::near_power: return power + nudge;
    case SizeForm::multiple: return ceil_div(any, tile) * tile;
    case SizeForm::near_multiple: return ceil_div(any, tile) * tile + nudge;
    case SizeForm::composite: {
      constexpr int factors[] = {2, 2, 2, 3, 3, 5, 7};
      for (any = 1; 2 * any <= power;) any *= factors[dice.below(std::ssize(factors))];
      return any;
    }
    case SizeForm::prime:
      while (!is_prime(any)) ++any;
      return any;
    case SizeForm::decimal: {
      std::int64_t unit = 1;
      while (10 * unit <= any) unit *= 10;
      return any / unit * unit;
    }
    case SizeForm::any: break;
  }
  return any;
}

}  // namespace assay
