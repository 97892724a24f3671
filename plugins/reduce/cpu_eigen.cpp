// Peer: Eigen's sum, minCoeff and maxCoeff, on one thread, compiled for the baseline instruction
// set.
#include <assay/reduce/contract.hpp>
#include <assay/variant.hpp>

#include <Eigen/Core>

namespace {

template <class Op>
concept OfPlainNumbers = std::is_arithmetic_v<typename Op::Item>;

template <class Op, class Vector>
typename Op::Item reduced(const Vector& vector) {
  using T = typename Op::Item;
  if (vector.size() == 0) return Op::identity();
  if constexpr (std::is_same_v<Op, assay::Min<T>>) {
    return vector.template minCoeff<Eigen::PropagateNaN>();
  } else if constexpr (std::is_same_v<Op, assay::Max<T>>) {
    return vector.template maxCoeff<Eigen::PropagateNaN>();
  } else {
    return vector.sum();
  }
}

struct CpuEigen {
  static constexpr assay::About about{
      .idea = "Eigen's sum, minCoeff and maxCoeff", .deterministic = true, .peer = true};

  template <OfPlainNumbers Op>
  static void run(const assay::Reduce::Args<Op>& args, assay::Context& /*context*/) {
    using Vector = const Eigen::Vector<typename Op::Item, Eigen::Dynamic>;
    for (std::int64_t row = 0; row < args.rows; ++row) {
      const auto numbers = args.row(row);
      const std::int64_t length = numbers.size() / args.components;
      for (int c = 0; c < args.components; ++c) {
        args.result[row * args.components + c] =
            args.components == 1
                ? reduced<Op>(Eigen::Map<Vector>(numbers.data(), length))
                : reduced<Op>(Eigen::Map<Vector, 0, Eigen::InnerStride<>>(
                      numbers.data() + c, length, Eigen::InnerStride<>(args.components)));
      }
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, CpuEigen)
