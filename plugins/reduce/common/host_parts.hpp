// Divides rows among CPU threads. If there are only a few long rows, they are split into parts. The
// split depends only on the shape, so the result does not depend on the number of threads.
#pragma once

#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>

namespace reduce {

/// `Totals` is the result of one part. It has `add(numbers, components)`, `merge(other)` and
/// `write(results, components)`, and starts out empty.
template <class Op, class Totals>
class HostParts {
 public:
  HostParts(const assay::Reduce::Args<Op>& args, assay::Workspace& workspace)
      : args_(args),
        threaded_(args.values.bytes() >= min_threaded_bytes),
        parts_(threaded_ ? parts_of_a_row(args) : 1),
        partials_(workspace.take<Totals>(parts_ > 1 ? args.rows * parts_ : 0)) {}

  void run() const {
    const std::int64_t tasks = args_.rows * parts_;
    if (threaded_) {
#pragma omp parallel for schedule(dynamic, 1 + tasks / 1024)
      for (std::int64_t task = 0; task < tasks; ++task) run_task(task);
    } else {
      for (std::int64_t task = 0; task < tasks; ++task) run_task(task);
    }
    for (std::int64_t first = 0; first < partials_.size(); first += parts_) {
      for (std::int64_t part = 1; part < parts_; ++part)
        partials_[first].merge(partials_[first + part]);
      write(partials_[first], first / parts_);
    }
  }

 private:
  // Below this size, starting threads costs more than it saves.
  static constexpr std::size_t min_threaded_bytes = 1 << 20;
  static constexpr std::int64_t min_task_bytes = 128 << 10;
  static constexpr std::int64_t max_parts = 64;

  static std::int64_t parts_of_a_row(const assay::Reduce::Args<Op>& args) {
    const auto tasks = std::clamp<std::int64_t>(args.values.bytes() / min_task_bytes, 1, max_parts);
    return assay::ceil_div(tasks, std::max<std::int64_t>(args.rows, 1));
  }

  void run_task(std::int64_t task) const {
    const std::int64_t row = task / parts_;
    const std::int64_t first = args_.begin(row);
    const std::int64_t length = args_.begin(row + 1) - first;
    const auto cut = [&](std::int64_t part) {
      return (first + length * part / parts_) * args_.components;
    };
    const std::int64_t begin = cut(task % parts_);
    Totals totals;
    totals.add({args_.values.data() + begin, cut(task % parts_ + 1) - begin}, args_.components);
    if (parts_ > 1) {
      partials_[task] = totals;
    } else {
      write(totals, row);
    }
  }

  void write(Totals& totals, std::int64_t row) const {
    totals.write(&args_.result[row * args_.components], args_.components);
  }

  assay::Reduce::Args<Op> args_;
  bool threaded_;
  std::int64_t parts_;
  assay::Span<Totals> partials_;
};

}  // namespace reduce
