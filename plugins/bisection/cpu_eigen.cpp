// Peer: Eigen's implicit QR iteration on the unscaled tridiagonal matrix.
#include "common/whole_spectrum.hpp"

#include <assay/variant.hpp>

#include <Eigen/Eigenvalues>

namespace bisection {
namespace {

struct CpuEigen {
  static constexpr assay::About about{.idea = "Eigen's computeFromTridiagonal",
                                      .deterministic = true,
                                      .peer = true,
                                      .allocates = true,
                                      .accuracy = assay::Bisection::growing};

  template <class T>
  static void supports(const Args<T>& args, assay::Context& /*context*/) {
    require_many_wanted(args);
  }

  template <class T>
  static void run(const Args<T>& args, assay::Context& /*context*/) {
    using Vector = Eigen::Map<const Eigen::Vector<T, Eigen::Dynamic>>;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>> solver;
    for (int matrix = 0; matrix < args.batch; ++matrix) {
      solver.computeFromTridiagonal(Vector(args.diagonal_of(matrix), args.n),
                                    Vector(args.offdiagonal_of(matrix), args.n - 1),
                                    Eigen::EigenvaluesOnly);
      if (solver.info() != Eigen::Success)
        throw assay::Error(ASSAY_FAILED, "Eigen did not converge");
      keep_wanted(args, matrix, solver.eigenvalues().data());
    }
  }
};

}  // namespace
}  // namespace bisection
ASSAY_VARIANT(assay::Bisection, bisection::CpuEigen)
