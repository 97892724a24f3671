// The geometry of block-gather: which bins a piece of the grid must read.
//
// Points are sorted once, into bins of 4^3 cells. A piece of 8^3 cells reads its own bins and the
// ghost bins whose points can reach it. The ghost layer follows from the width, and a point's
// periodic image from where its bin lies, so neither is packed into an index that could overflow.
#pragma once

#include "bins.hpp"

namespace spread {

inline constexpr int piece_side = 8;
inline constexpr int piece_cells = piece_side * piece_side * piece_side;
inline constexpr int gather_bin_side = 4;

/// The bins along one axis that reach a piece: first those from across the periodic boundary.
class GatherAxis {
 public:
  /// The maximum number of bins. They cover the piece, 15 ghost cells, and a partial bin on each
  /// side of the periodic boundary.
  static constexpr int most = (piece_side + Spread::max_width - 1) / gather_bin_side + 2;

  GatherAxis() = default;
  ASSAY_HOST_DEVICE GatherAxis(int corner, int cells, int width)
      : corner_(corner),
        cells_(cells),
        extent_(cells - corner < piece_side ? cells - corner : piece_side) {
    const int lowest = corner - (width - 1);
    first_ = lowest < 0 ? 0 : lowest / gather_bin_side;
    first_wrapped_ = lowest < 0 ? (lowest + cells) / gather_bin_side : 0;
    wrapped_ = lowest < 0 ? ceil_div(cells, gather_bin_side) - first_wrapped_ : 0;
    count_ = wrapped_ + ceil_div(corner + extent_, gather_bin_side) - first_;
  }

  ASSAY_HOST_DEVICE int count() const { return count_; }
  ASSAY_HOST_DEVICE int bin(int i) const {
    return i < wrapped_ ? first_wrapped_ + i : first_ + i - wrapped_;
  }
  /// Returns the offset from a grid cell of bin i to its position in the piece.
  ASSAY_HOST_DEVICE int shift(int i) const { return -corner_ - (i < wrapped_ ? cells_ : 0); }
  ASSAY_HOST_DEVICE int corner() const { return corner_; }
  ASSAY_HOST_DEVICE int extent() const { return extent_; }

 private:
  int corner_, cells_, extent_;
  int first_, first_wrapped_, wrapped_, count_;
};

/// Returns the maximum number of times that the pieces along an axis read one bin. A partial piece
/// at the periodic boundary adds one.
inline int max_readers_along(int cells, int width) {
  return 1 + ceil_div(width - 1, piece_side) + (cells % piece_side != 0 ? 1 : 0);
}

/// A bin that a piece reads.
struct Source {
  Index bin;
  int shift[3];
};

struct Piece {
  ASSAY_HOST_DEVICE int source_count() const {
    return axes[0].count() * axes[1].count() * axes[2].count();
  }
  ASSAY_HOST_DEVICE Source source(int i, const Bins& bins) const {
    const int x = i % axes[0].count();
    const int y = i / axes[0].count() % axes[1].count();
    const int z = i / axes[0].count() / axes[1].count();
    return {bins.at(axes[0].bin(x), axes[1].bin(y), axes[2].bin(z)),
            {axes[0].shift(x), axes[1].shift(y), axes[2].shift(z)}};
  }

  GatherAxis axes[3];
};

struct Gather {
  template <class T>
  explicit Gather(const Args<T>& args)
      : bins(args, {gather_bin_side, gather_bin_side, gather_bin_side}),
        pieces(args, {piece_side, piece_side, piece_side}),
        cells{args.cells[0], args.cells[1], args.cells[2]},
        width(args.width) {}

  ASSAY_HOST_DEVICE Piece piece(Index index) const {
    int corner[3];
    pieces.first_cell(index, corner);
    return {
        {{corner[0], cells[0], width}, {corner[1], cells[1], width}, {corner[2], cells[2], width}}};
  }

  Bins bins;
  Bins pieces;
  int cells[3];
  int width;
};

template <class T>
void require_gatherable(const Args<T>& args) {
  if (args.dims != 3) assay::unsupported("got a ", args.dims, "D grid, needs 3D");
  require_indexable(args.count);
  require_countable(Gather(args).bins.count());
}

/// The part of a point's stencil that lies in a piece: weights `from` to `to` along each axis, of
/// which weight i belongs to the piece's cell first + i.
template <class T>
struct ClippedStencil {
  ASSAY_HOST_DEVICE ClippedStencil(const Points<T>& points, int width, Index point,
                                   const Source& source) {
    SPREAD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Origin<T> origin = points.origin(axis, point);
      first[axis] = origin.cell + source.shift[axis];
      lead[axis] = origin.lead;
      from[axis] = first[axis] < 0 ? -first[axis] : 0;
      to[axis] = piece_side - first[axis] < width ? piece_side - first[axis] : width;
    }
  }

  ASSAY_HOST_DEVICE bool empty() const {
    return from[0] >= to[0] || from[1] >= to[1] || from[2] >= to[2];
  }
  /// Returns the offset of the piece's row for weight j along y and weight k along z.
  ASSAY_HOST_DEVICE int row(int j, int k) const {
    return ((first[2] + k) * piece_side + first[1] + j) * piece_side;
  }

  int first[3];
  int from[3];
  int to[3];
  T lead[3];
};

}  // namespace spread
