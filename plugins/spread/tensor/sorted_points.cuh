// Up to 2^28 of the points, in the order of the sweep. Equal keys keep the caller's order.
#pragma once

#include "../common/cub_calls.cuh"
#include "partition.cuh"
#include "sweep.hpp"

#include <assay/random.hpp>

#include <bit>

namespace spread::tensor {

using assay::cuda::Stream;

inline constexpr int max_chunk_points = 1 << 28;

template <class T, int D>
struct KeyOf {
  __device__ Index operator()(int i) const {
    const auto cell = [&](int axis) { return points.origin(axis, i).cell; };
    return keys.key(cell(0), D == 3 ? cell(1) : 0, D > 1 ? cell(D - 1) : 0);
  }
  Points<T> points;
  SweepKeys keys;
};

template <class T>
struct EdgeOf {
  __device__ T operator()(int i, int axis) const {
    return points.edge_at(axis, __ldg(points.coordinates + axis * points.count + i));
  }
  Points<T> points;
};

/// Reads values of `Words` words each.
template <class Word, int Words>
struct WordOf {
  __device__ Word operator()(int i, int word) const { return __ldg(words + i * Words + word); }
  const Word* words;
};

template <class KeyOf>
__global__ void write_keys(KeyOf key_of, int count, Index* keys, Index* positions) {
  for (auto i : assay::cuda::grid_stride(count)) {
    keys[i] = key_of(static_cast<int>(i));
    positions[i] = static_cast<Index>(i);
  }
}

inline constexpr int gather_threads = 256;
inline constexpr int gather_items = 4;

/// Threads are assigned to words, not values, so that the lanes of one value share a memory access.
template <int Words, class T, class WordOf>
__global__ void gather_words(const __grid_constant__ WordOf word_of,
                             const Index* __restrict__ sources, Index words, T* __restrict__ out,
                             Seal seal) {
  const Index first = blockIdx.x * gather_threads * gather_items + threadIdx.x;
  if (first == 0) *seal.word = seal.hash;
  T values[gather_items];
#pragma unroll
  for (int item = 0; item < gather_items; ++item) {
    const Index i = min(first + item * gather_threads, words - 1);
    values[item] = word_of(sources[i / Words], i % Words);
  }
#pragma unroll
  for (int item = 0; item < gather_items; ++item) {
    if (first + item * gather_threads < words)
      __stcs(out + first + item * gather_threads, values[item]);
  }
}

/// Memory that the chunks use in turn.
template <class T>
struct SortScratch {
  SortScratch(int count, int dims, bool bucketed, assay::Workspace& workspace)
      : pitch(ceil_div(count, 64) * 64),
        staged(workspace.take<std::byte>(
            pitch * (bucketed ? std::max(dims, 2) * sizeof(T) : 2 * sizeof(Index)))) {
    DoubleBuffer none{};
    std::size_t bytes = 0;
    sort_pairs(nullptr, bytes, none, none, count);
    sort = workspace.take<std::byte>(static_cast<std::int64_t>(bytes));
  }

  Index* keys(int which) const { return reinterpret_cast<Index*>(staged.data()) + which * pitch; }

  std::int64_t pitch;
  Span<std::byte> staged;  ///< Holds the keys, then the edges by bucket, then the strengths.
  Span<std::byte> sort;
};

template <class T>
class SortedPoints {
  static constexpr int tile = tile_values<T>;
  /// A strength, in a type that the load instructions take.
  using Pair = std::conditional_t<sizeof(T) == 4, float2, double2>;

 public:
  /// Covers `count` points, starting at `begin`.
  SortedPoints(std::int64_t begin, int count, int dims, bool bucketed, assay::Workspace& workspace)
      : begin_(begin),
        count_(count),
        bucketed_(bucketed),
        seal_(workspace.take<std::uint64_t>(1).data()),
        edges_(workspace.take<T>(std::int64_t{count} * dims)),
        sources_(workspace.take<Index>(count)) {
    if (!bucketed) return;
    partition_ = Partition{.buckets_per_key = 0,
                           .count = count,
                           .ranks = workspace.take<std::uint16_t>(count).data(),
                           .owners = workspace.take<std::uint8_t>(tiles() * tile).data(),
                           .shifts = workspace.take<Index>(tiles() * max_buckets).data(),
                           .totals = workspace.take<Index>(2 * max_buckets).data()};
  }

  int count() const { return count_; }

  /// `with_keys(sorted)` may enqueue work on the sorted keys, before they are overwritten.
  template <class WithKeys>
  void sort(const Args<T>& args, const SweepKeys& keys, const SortScratch<T>& scratch,
            Stream stream, WithKeys with_keys) const {
    Points<T> points(args);
    points.coordinates += begin_;
    const int bits = std::max<int>(std::bit_width(static_cast<Index>(keys.count() - 1)), 1);

    // Each 8-bit pass swaps buffers. The edges are not yet written, so they serve as the second
    // buffer.
    DoubleBuffer sorted_keys{{scratch.keys(0), scratch.keys(1)}};
    DoubleBuffer sources{{sources_.data(), reinterpret_cast<Index*>(edges_.data())}};
    sources.selector = ceil_div(bits, 8) % 2;
    with_constant<1, 3>(args.dims, [&](auto dims) {
      label(KeyOf<T, dims()>{points, keys}, sorted_keys.current(), sources.current(), stream);
    });
    std::size_t bytes = scratch.sort.bytes();
    sort_pairs(scratch.sort.data(), bytes, sorted_keys, sources, count_, bits, stream.get());
    if (sources.selector != 0) stream.copy(sources_, sources.current());
    with_keys(sorted_keys.current());

    with_constant<1, 3>(args.dims, [&](auto dims) {
      if (!bucketed_) return gather_edges<dims()>(EdgeOf<T>{points}, seal_for(args), stream);
      T* staged = reinterpret_cast<T*>(scratch.staged.data());
      put_in_buckets<dims()>(EdgeOf<T>{points}, staged, stream);
      gather_edges<dims()>(WordOf<T, dims()>{staged}, seal_for(args), stream);
    });
  }

  /// Enqueues what must precede the sweep of one vector, and fills in the job's inputs.
  Sweep<T> sweep_of(const Args<T>& one, const SortScratch<T>& scratch, Stream stream) const {
    const Complex<T>* strengths = one.strengths.data() + begin_;
    if (bucketed_) {
      put_in_buckets<1>(WordOf<Pair, 1>{reinterpret_cast<const Pair*>(strengths)},
                        reinterpret_cast<Pair*>(scratch.staged.data()), stream);
      strengths = reinterpret_cast<const Complex<T>*>(scratch.staged.data());
    }
    return {.edges = edges_.data(),
            .sources = sources_.data(),
            .strengths = strengths,
            .seal = seal_for(one),
            .count = count_,
            .cells = extent_of(one)};
  }

  /// The reverse, for interp. `launch(edges, places, seal, out)` must enqueue a kernel that writes
  /// each sorted point's value at its place in `out`. They then reach `results`, in the caller's
  /// order.
  template <class Launch>
  void scatter(const Args<T>& args, Complex<T>* results, const SortScratch<T>& scratch,
               Stream stream, Launch launch) const {
    auto* const staged = reinterpret_cast<Complex<T>*>(scratch.staged.data());
    launch(edges_.data(), sources_.data(), seal_for(args), bucketed_ ? staged : results + begin_);
    if (!bucketed_) return;
    stream.launch(undo_partition<tile, Pair>, {tiles(), partition_threads, tile * sizeof(Pair)},
                  partition_, reinterpret_cast<const Pair*>(staged),
                  reinterpret_cast<Pair*>(results + begin_));
  }

 private:
  std::int64_t tiles() const { return ceil_div(count_, tile); }

  Seal seal_for(const Args<T>& args) const {
    std::uint64_t hash = sizeof(T);
    for (const std::int64_t part : std::initializer_list<std::int64_t>{
             reinterpret_cast<std::intptr_t>(args.points.data()), args.count, begin_, args.cells[0],
             args.cells[1], args.cells[2], args.width, std::bit_cast<std::int64_t>(args.period)}) {
      hash = assay::Random(hash, 0).bits(part);
    }
    return {seal_, hash};
  }

  /// Gives each point its key, and the position from which run will take its strength.
  template <class KeyOf>
  void label(const KeyOf& key_of, Index* keys, Index* positions, Stream stream) const {
    if (!bucketed_) {
      return stream.launch(write_keys<KeyOf>, assay::cuda::thread_per_item(count_), key_of, count_,
                           keys, positions);
    }
    // Fewer buckets are quicker to fill, and smaller ones to gather from.
    constexpr std::uint64_t bucket_bytes = 6 << 20;
    const std::uint64_t buckets = std::clamp<std::uint64_t>(
        count_ * sizeof(Complex<T>) / bucket_bytes, max_buckets / 2, max_buckets);
    Partition partition = partition_;
    partition.buckets_per_key = (buckets << 32) / key_of.keys.count();
    stream.zero(Span<Index>(partition.totals, 2 * max_buckets));
    stream.launch(count_keys<tile, KeyOf>, {tiles(), partition_threads}, key_of, partition, keys);
    stream.launch(plan_partition<tile>, {tiles(), partition_threads}, keys, partition, positions);
  }

  template <int Words, class WordOf, class Word>
  void put_in_buckets(const WordOf& word_of, Word* out, Stream stream) const {
    stream.launch(apply_partition<tile, Words, Word, WordOf>,
                  {tiles(), partition_threads, tile * Words * sizeof(Word)}, word_of, partition_,
                  out);
  }

  template <int Words, class WordOf>
  void gather_edges(const WordOf& word_of, Seal seal, Stream stream) const {
    stream.launch(
        gather_words<Words, T, WordOf>,
        {ceil_div<std::int64_t>(edges_.size(), gather_threads * gather_items), gather_threads},
        word_of, sources_.data(), static_cast<Index>(edges_.size()), edges_.data(), seal);
  }

  std::int64_t begin_;
  int count_;
  bool bucketed_;
  std::uint64_t* seal_;
  Span<T> edges_;
  Span<Index> sources_;
  Partition partition_{};
};

}  // namespace spread::tensor
