// Scans with your own operator and iterators.
//
//   const assay::cuda::Scanner scanner(assay::Sum<float>{}, n);
//   cudaMalloc(&workspace, scanner.workspace_bytes());
//   scanner.inclusive(input, output, workspace, stream);
//
// A call enqueues its work and returns. It allocates nothing, can be captured in a graph, and
// throws assay::Error if it fails. The same call always gives the same bits.
//
// The operator must be associative, and have `Item` and `identity()`: see <assay/operators.hpp>.
// The iterators need only `input[i]` and `output[i] = item` on the device, with a 64-bit i. They
// may refer to the same array. Pointers to Item that are aligned to 16 bytes are fastest.
#pragma once

#include <assay/cuda/scan_rows.cuh>
#include <assay/operators.hpp>

namespace assay::cuda {
namespace scanning {

template <class Item, class Iterator>
struct Source {
  __device__ Item operator()(std::int64_t i) const { return static_cast<Item>(iterator[i]); }
  Iterator iterator;
};

template <class Item, class Iterator>
struct Sink {
  __device__ Sink writer() const { return *this; }
  __device__ void operator()(std::int64_t i, const Item& item) const { iterator[i] = item; }
  Iterator iterator;
};

/// A tile moves whole packs to or from anything that has `data`.
template <class Item, class Pointee>
requires std::is_same_v<std::remove_const_t<Pointee>, Item>
struct Source<Item, Pointee*> {
  __device__ Item operator()(std::int64_t i) const { return data[i]; }
  const Item* data;
};

template <class Item>
struct Sink<Item, Item*> {
  __device__ Sink writer() const { return *this; }
  __device__ void operator()(std::int64_t i, const Item& item) const { data[i] = item; }
  Item* data;
};

template <class Item, class Input, class Output>
struct Job {
  std::int64_t n;
  bool exclusive;
  Item initial;
  Source<Item, Input> source;
  Sink<Item, Output> sink;
};

}  // namespace scanning

/// A scan of n items, as one sequence or as rows that each start again from the initial value.
template <class Op, class Offset = std::int64_t>
class Scanner {
 public:
  using Item = typename Op::Item;

  /// Without `offsets`, the rows are of equal length. Otherwise it has rows + 1 indices in device
  /// memory, which rise from 0 to n.
  Scanner(Op op, std::int64_t n, std::int64_t rows = 1, const Offset* offsets = nullptr)
      : op_(op), n_(n), rows_(rows), offsets_(offsets) {
    if (n < 0 || rows < 0 || (rows == 0 ? n != 0 : offsets == nullptr && n % rows != 0))
      invalid(n, " items do not make ", rows, " rows of one length");
  }

  /// The workspace must be aligned to 8 bytes. Scans that can overlap in time need one each.
  std::size_t workspace_bytes() const {
    return rows_ == 1 ? scanning::pass_bytes<Op>(n_)
                      : scanning::rows_bytes<Op>(n_, offsets_ != nullptr);
  }

  /// Output i combines items 0 to i.
  template <class Input, class Output>
  void inclusive(Input input, Output output, void* workspace, cudaStream_t stream) const {
    enqueue(input, output, false, op_.identity(), workspace, stream);
  }

  /// Output i combines `initial` with items 0 to i - 1.
  template <class Input, class Output>
  void exclusive(Input input, Output output, Item initial, void* workspace,
                 cudaStream_t stream) const {
    enqueue(input, output, true, initial, workspace, stream);
  }

 private:
  template <class Input, class Output>
  void enqueue(Input input, Output output, bool excludes, Item initial, void* workspace,
               cudaStream_t stream) const {
    const scanning::Job<Item, Input, Output> job{n_, excludes, initial, {input}, {output}};
    if (rows_ == 1) {
      scanning::enqueue_pass<scanning::FromAnchor>(job, op_, workspace, Stream(stream));
    } else {
      scanning::enqueue_rows(job, op_, rows_, offsets_, workspace, Stream(stream));
    }
  }

  Op op_;
  std::int64_t n_;
  std::int64_t rows_;
  const Offset* offsets_;
};

}  // namespace assay::cuda
