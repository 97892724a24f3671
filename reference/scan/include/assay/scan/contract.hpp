// Scan: output i is the initial value combined, in order, with inputs 0 to i, or to i - 1 if the
// scan is exclusive. The operators are those of <assay/operators.hpp>. Input and output may be the
// same array.
//
// With the extension `segments`, the n items are rows, and each row is scanned apart, from the
// initial value. Such items are always in memory.
//
// A variant reads `args.source(i)`. To write, it takes `auto write = args.sink.writer()` and calls
// `write(i, item)`. It can then also run the cases that are generated and checked on the fly.
//
// In C: the buffers are values and, unless the scan is in place, result; or tally alone for a
// generated source. Ragged rows add offsets. The scalars are n, op, exclusive, initial,
// has_initial, rows. An affine map is two numbers, aligned as a pair.
#pragma once

#include <assay/operators.hpp>
#include <assay/problem.hpp>

#include <atomic>

namespace assay {

struct Scan {
  static constexpr const char* name = "scan";
  static constexpr const char* segments = "segments";  ///< For About::extensions.

  template <class Item>
  struct ArraySource {
    ASSAY_HOST_DEVICE Item operator()(std::int64_t i) const { return data[i]; }
    const Item* data;
  };

  template <class Item>
  struct ArraySink {
    ASSAY_HOST_DEVICE ArraySink writer() const { return *this; }
    ASSAY_HOST_DEVICE void operator()(std::int64_t i, Item item) const { data[i] = item; }
    Item* data;
  };

  /// Yields ones for a sum, or 1, 2, 3... for a maximum. Either way, inclusive output i is i + 1.
  template <bool Counting>
  struct GeneratedSource {
    ASSAY_HOST_DEVICE std::int64_t operator()(std::int64_t i) const { return Counting ? i + 1 : 1; }
  };

  /// The rows of the tally. Writers spread their additions over a row's slots to avoid contention.
  enum TallyRow { writes, index_sum, mismatches, last_writes, tally_rows };
  static constexpr int tally_slots = 1024;

  /// Checks each output instead of storing it.
  struct CheckingSink {
    /// Keeps its own counts, and adds them to the tally when it is destroyed.
    class Writer {
     public:
      ASSAY_HOST_DEVICE explicit Writer(const CheckingSink& sink)
          : tally_(sink.tally), last_(sink.n - 1), first_value_(sink.first_value) {}
      Writer(const Writer&) = delete;
      Writer& operator=(const Writer&) = delete;

      ASSAY_HOST_DEVICE ~Writer() {
        for (int row = 0; row < tally_rows; ++row) {
          if (counts_[row] == 0) continue;
          std::uint64_t& slot = tally_[row * tally_slots + counts_[index_sum] % (tally_slots - 1)];
#ifdef __CUDA_ARCH__
          atomicAdd(reinterpret_cast<unsigned long long*>(&slot), counts_[row]);
#else
          std::atomic_ref(slot).fetch_add(counts_[row]);
#endif
        }
      }

      ASSAY_HOST_DEVICE void operator()(std::int64_t i, std::int64_t item) {
        ++counts_[writes];
        counts_[index_sum] += i;
        counts_[mismatches] += item != first_value_ + i ? 1 : 0;
        counts_[last_writes] += i == last_ ? 1 : 0;
      }

     private:
      std::uint64_t* tally_;
      std::int64_t last_;
      std::int64_t first_value_;
      std::uint64_t counts_[tally_rows] = {};
    };

    ASSAY_HOST_DEVICE Writer writer() const { return Writer(*this); }

    std::uint64_t* tally;
    std::int64_t n;
    std::int64_t first_value;
  };

  template <class Operator, class Source = ArraySource<typename Operator::Item>,
            class Sink = ArraySink<typename Operator::Item>>
  struct Args {
    using Op = Operator;
    using Item = typename Op::Item;
    /// If true, `source.data` and `sink.data` are the arrays.
    static constexpr bool in_memory = !std::is_same_v<Sink, CheckingSink>;

    /// Returns the index of a row's first item. `row` is from 0 to `rows`, inclusive.
    ASSAY_HOST_DEVICE std::int64_t begin(std::int64_t row) const {
      return ragged ? offsets[row] : row == 0 ? 0 : row * (n / rows);
    }

    std::int64_t n;  ///< The items of all the rows. May be 0.
    bool exclusive;
    Item initial;  ///< The operator's identity, unless one was set.
    Source source;
    Sink sink;

    std::int64_t rows = 1;  ///< May be 0.
    bool ragged = false;
    /// Ragged rows have rows + 1 offsets, which ascend from 0 to n.
    const std::int64_t* offsets = nullptr;
  };

  /// Calls `visitor` with the Args of the problem's type, operator and source.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.find_buffer("tally") != nullptr) {
      if (problem.text("op") == "sum") return visitor(generated<Sum<std::int64_t>, false>(problem));
      return visitor(generated<Max<std::int64_t>, true>(problem));
    }
    return visit_arithmetic(problem.buffer("values").type,
                            [&]<class T>(T /*zero*/) { return visit_op<T>(problem, visitor); });
  }

 private:
  template <class Op, bool Counting>
  static Args<Op, GeneratedSource<Counting>, CheckingSink> generated(const Problem& problem) {
    const std::int64_t n = problem.integer("n");
    const bool exclusive = problem.integer("exclusive") != 0;
    return {
        n, exclusive, 0, {}, {problem.span<std::uint64_t>("tally").data(), n, exclusive ? 0 : 1}};
  }

  template <class Op>
  static Args<Op> stored(const Problem& problem, typename Op::Item initial) {
    using Item = typename Op::Item;
    const assay_buffer& values = problem.buffer("values");
    const assay_buffer* result = problem.find_buffer("result");
    const assay_buffer* offsets = problem.find_buffer("offsets");
    return {problem.integer("n"),
            problem.integer("exclusive") != 0,
            problem.integer("has_initial") != 0 ? initial : Op::identity(),
            {static_cast<const Item*>(values.data)},
            {static_cast<Item*>(result != nullptr ? result->data : values.data)},
            problem.integer_or("rows", 1),
            offsets != nullptr,
            offsets != nullptr ? static_cast<const std::int64_t*>(offsets->data) : nullptr};
  }

  template <class T, class Visitor>
  static decltype(auto) visit_op(const Problem& problem, Visitor visitor) {
    const std::string op = problem.text("op");
    const auto initial = static_cast<T>(problem.real("initial"));
    if (op == "sum") return visitor(stored<Sum<T>>(problem, initial));
    if (op == "min") return visitor(stored<Min<T>>(problem, initial));
    if (op == "max") return visitor(stored<Max<T>>(problem, initial));
    return visitor(stored<Compose<T>>(problem, {1, initial}));
  }
};

}  // namespace assay
