#include "transpose/common/decomposition.hpp"

#include <assay/random.hpp>

#include <gtest/gtest.h>

namespace transpose {
namespace {

TEST(Decomposition, InvertsThePapersFormulasAtAnySize) {
  const std::int64_t huge = std::int64_t{1} << 38;
  const std::pair<std::int64_t, std::int64_t> shapes[] = {
      {1, 7},    {6, 6},        {12, 18},
      {18, 12},  {7, 1},        {3, huge},
      {huge, 3}, {4, huge - 2}, {1'000'003, 999'983}};
  const assay::Random random(1, 0);
  for (const auto& [m, n] : shapes) {
    const Decomposition d(m, n);
    const std::int64_t b = n / std::gcd(m, n);
    for (int k = 0; k < 1000; ++k) {
      const auto i = static_cast<std::int64_t>(random.bits(2 * k) % m);
      const auto j = static_cast<std::int64_t>(random.bits(2 * k + 1) % n);
      ASSERT_EQ(d.source_column(i, ((i + j / b) % m + j * m) % n), j) << m << " x " << n;
      ASSERT_EQ(m <= n ? d.target_row(d.source_row(i)) : i, i) << m << " x " << n;
    }
  }
}

}  // namespace
}  // namespace transpose
