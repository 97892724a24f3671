// A point's stencil, as the cells that it may reach along each axis and their weights.
#pragma once

#include "model.hpp"

#include <type_traits>

namespace spread_reference {

template <class T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;

template <class Wide>
class Lines {
 public:
  /// Only the cells from `slab_begin` to `slab_end` along the last axis are kept.
  template <class T>
  ASSAY_HOST_DEVICE Lines(const Model<Wide>& model, const assay::Spread::Args<T>& args,
                          std::int64_t point, std::int64_t slab_begin, std::int64_t slab_end)
      : model_(model) {
    for (int axis = args.dims - 1; axis >= 0; --axis) {
      const Reach<Wide> reach = model.reach(axis, args.points[axis * args.count + point]);
      Line& line = lines_[axis];
      line.count = 0;
      for (int i = 0; i < reach.count; ++i) {
        const int cell = model.wrapped(axis, reach, i);
        if (axis == args.dims - 1 && (cell < slab_begin || cell >= slab_end)) continue;
        line.cells[line.count] = cell;
        line.weights[line.count++] = model.weight(reach, i);
      }
      if (line.count == 0) return;
    }
  }

  /// Calls `body(offset, weight)` for each cell.
  template <class Body>
  ASSAY_HOST_DEVICE void for_each_cell(Body body) const {
    for (int k = 0; k < lines_[2].count; ++k) {
      for (int j = 0; j < lines_[1].count; ++j) {
        const Weight<Wide> across = lines_[2].weights[k] * lines_[1].weights[j];
        const std::int64_t row =
            std::int64_t{lines_[2].cells[k]} * model_.cells[1] + lines_[1].cells[j];
        for (int i = 0; i < lines_[0].count; ++i)
          body(row * model_.cells[0] + lines_[0].cells[i], across * lines_[0].weights[i]);
      }
    }
  }

 private:
  /// An axis that the grid lacks has one cell, of weight 1.
  struct Line {
    int count = 1;
    int cells[max_reach] = {0};
    Weight<Wide> weights[max_reach] = {{1, 0}};
  };

  const Model<Wide>& model_;
  Line lines_[3];
};

template <class Wide>
ASSAY_HOST_DEVICE void add_term(Cell<Wide>& sum, const Cell<Wide>& term) {
  sum.re += term.re;
  sum.im += term.im;
  sum.size_squares += term.size_squares;
  sum.uncertainty_squares += term.uncertainty_squares;
  sum.terms += term.terms;
}

}  // namespace spread_reference
