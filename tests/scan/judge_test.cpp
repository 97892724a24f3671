// Scan's error bound must hold for any order in which a variant composes the items.
#include "scan/items.hpp"
#include "scan/prefixes.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace scan_reference {
namespace {

TEST(ScanBound, HoldsForATreeOrderWhoseFactorsUnderflow) {
  using Op = assay::Compose<float>;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Items<Op> items{nullptr, Values::scaled, assay::Random(seed, 0), 129};
    std::vector<Op::Item> maps{{1, 6e14F}};
    for (std::int64_t i = 0; i < items.n; ++i) maps.push_back(items(i));
    std::vector<Op::Item> scanned = maps;
    for (std::size_t distance = 1; distance < maps.size(); distance *= 2) {
      for (std::size_t i = maps.size() - 1; i >= distance; --i)
        scanned[i] = Op{}(scanned[i - distance], scanned[i]);
    }

    auto prefix = Prefix<Op>::of(maps[0]);
    for (std::size_t i = 1; i < maps.size(); ++i) {
      prefix = prefix.then(Prefix<Op>::of(maps[i]));
      ASSERT_LE(prefix.error_share(scanned[i], Known::nothing), 1) << seed << ", output " << i;
    }
  }
}

}  // namespace
}  // namespace scan_reference
