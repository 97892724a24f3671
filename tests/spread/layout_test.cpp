// The index arithmetic of the GPU variants, on the host.
#include "spread/common/gather.hpp"
#include "spread/common/sweep_layout.hpp"

#include <gtest/gtest.h>

#include <set>

namespace spread {
namespace {

/// How many pieces add each (first cell, weight) of an axis to the right cell, and to any other.
void expect_every_weight_gathered_once(int cells, int width) {
  std::vector<int> added(static_cast<std::size_t>(cells) * width);
  std::vector<int> readers(ceil_div(cells, gather_bin_side));
  for (int corner = 0; corner < cells; corner += piece_side) {
    const GatherAxis axis(corner, cells, width);
    ASSERT_LE(axis.count(), GatherAxis::most);
    for (int source = 0; source < axis.count(); ++source) {
      ++readers.at(axis.bin(source));
      const int begin = axis.bin(source) * gather_bin_side;
      for (int first = begin; first < std::min(begin + gather_bin_side, cells); ++first) {
        for (int i = 0; i < width; ++i) {
          const int place = first + axis.shift(source) + i;
          if (place < 0 || place >= axis.extent()) continue;
          ASSERT_EQ(corner + place, (first + i) % cells);
          ++added[first * width + i];
        }
      }
    }
  }
  EXPECT_EQ(std::count(added.begin(), added.end(), 1), std::ssize(added));
  EXPECT_LE(*std::max_element(readers.begin(), readers.end()), max_readers_along(cells, width));
}

TEST(BlockGather, GathersEveryWeightOnceAtEveryWidthAndLength) {
  for (int width = Spread::min_width; width <= Spread::max_width; ++width) {
    for (int cells = 2 * width; cells < 2 * width + 24; ++cells) {
      SCOPED_TRACE(testing::Message() << cells << " cells, width " << width);
      expect_every_weight_gathered_once(cells, width);
    }
  }
}

TEST(RegisterSweep, KeysTellWindowsApartAndRiseWithThePlane) {
  for (const int width : {2, 7, 8, 16}) {
    const Args<float> args{.dims = 3, .cells = {37, 33, 35}, .width = width};
    const SweepOrder order = sweep_order(args, 3);
    std::set<Index> keys;
    for (int x = 0; x < args.cells[0]; x += order.step_x) {
      for (int y = 0; y < args.cells[1]; y += order.step_y) {
        for (int z = 0; z < args.cells[2]; ++z) {
          ASSERT_TRUE(keys.insert(order.key(x, y, z)).second);
          ASSERT_TRUE(z == 0 || order.key(x, y, z) > order.key(x, y, z - 1));
        }
      }
    }
    EXPECT_LT(*keys.rbegin(), order.key_count());
  }
}

}  // namespace
}  // namespace spread
