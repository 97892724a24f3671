// Peer: Eigen's transposeInPlace. For a rectangle that is a copy, here made in the workspace.
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <Eigen/Core>

#include <complex>

namespace {

/// Eigen has its best SIMD code for these types, and only copies the values.
template <class T>
using Scalar = std::conditional_t<
    sizeof(T) == 4, float,
    std::conditional_t<sizeof(T) == 8, double,
                       std::conditional_t<sizeof(T) == 16, std::complex<double>, T>>>;

template <class T>
auto mapped(T* data, std::int64_t rows, std::int64_t cols) {
  using Matrix = Eigen::Matrix<Scalar<T>, Eigen::Dynamic, Eigen::Dynamic>;
  return Eigen::Map<Matrix>(reinterpret_cast<Scalar<T>*>(data), rows, cols);
}

struct CpuEigen {
  static constexpr assay::About about{.idea = "Eigen: in place for a square, else through a copy",
                                      .deterministic = true,
                                      .peer = true};

  template <class T>
  static T* reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    const bool copies = args.moves() && args.rows != args.cols;
    return context.workspace.take<T>(copies ? args.matrix.size() : 0).data();
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    if (!args.moves()) return;
    auto matrix = mapped(args.matrix.data(), args.width, args.height);
    if (args.rows == args.cols) return matrix.transposeInPlace();
    auto copy = mapped(reserve(args, context), args.height, args.width);
    copy = matrix.transpose();
    mapped(args.matrix.data(), args.height, args.width) = copy;
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, CpuEigen)
