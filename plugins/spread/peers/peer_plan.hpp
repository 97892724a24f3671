// A plan of FINUFFT or cuFINUFFT, for the peers of spread, interp and nufft.
#pragma once

#include <assay/error.hpp>
#include <assay/portable.hpp>

#include <memory>
#include <tuple>

namespace spread {

template <class T, class Single, class Double>
constexpr auto for_precision(Single single, Double twofold) {
  if constexpr (sizeof(T) == 4) {
    return single;
  } else {
    return twofold;
  }
}

struct PeerProblem {
  int kind;
  int dims;
  std::int64_t modes[3];
  int sign;
  int vectors;
  double tolerance;
};

/// `Library<T>` names the library's plan type, complex type and four calls. Those take non-const
/// pointers to inputs, but only read them.
template <template <class> class Library>
class PeerPlan {
 public:
  template <class T, class Options>
  void make(const PeerProblem& problem, Options options) {
    problem_ = problem;
    typename Library<T>::Plan plan = nullptr;
    const int status =
        Library<T>::makeplan(problem.kind, problem.dims, problem_.modes, problem.sign,
                             problem.vectors, static_cast<T>(problem.tolerance), &plan, &options);
    check(status, "makeplan");
    plan_ = {plan,
             [](void* made) { Library<T>::destroy(static_cast<typename Library<T>::Plan>(made)); }};
    // cuFINUFFT's setpts takes the same warning from its inner plan for a failure.
    if (status == 1 && problem.kind == 3)
      assay::unsupported("the library cannot reach this tolerance");
  }

  template <class T>
  void set_points(assay::Span<const T> points, assay::Span<const T> frequencies = {}) {
    const auto along = [&](assay::Span<const T> all, int axis) {
      return axis < problem_.dims && all.data() != nullptr
                 ? const_cast<T*>(all.data()) + axis * (all.size() / problem_.dims)
                 : nullptr;
    };
    const int status = Library<T>::setpts(
        plan<T>(), points.size() / problem_.dims, along(points, 0), along(points, 1),
        along(points, 2), static_cast<int>(frequencies.size() / problem_.dims),
        along(frequencies, 0), along(frequencies, 1), along(frequencies, 2));
    // cuFINUFFT has then destroyed the plan itself.
    if (status == 15 && problem_.kind == 3) std::ignore = plan_.release();
    check(status, "setpts");
  }

  template <class T>
  void execute(const assay::Complex<T>* input, assay::Complex<T>* output) const {
    using Cell = typename Library<T>::Cell;
    auto* at_points = reinterpret_cast<Cell*>(const_cast<assay::Complex<T>*>(input));
    auto* other = reinterpret_cast<Cell*>(output);
    if (problem_.kind == 2) std::swap(at_points, other);
    check(Library<T>::execute(plan<T>(), at_points, other), "execute");
  }

 private:
  template <class T>
  auto plan() const {
    return static_cast<typename Library<T>::Plan>(plan_.get());
  }

  /// The numbers are from the libraries' table of error codes, which not every installation has a
  /// header for. Code 1 only warns that the tolerance is near the type's precision.
  static void check(int status, const char* call) {
    if (status == 17) assay::unsupported("the library lacks this method for this transform");
    if (status == 19) assay::unsupported("this method's tile does not fit in shared memory");
    if (status == 26) assay::unsupported("the library refuses this tolerance");
    if (status > 1)
      throw assay::Error(ASSAY_FAILED, assay::concat(call, " returned error ", status));
  }

  PeerProblem problem_{};
  std::unique_ptr<void, void (*)(void*)> plan_{nullptr, nullptr};
};

}  // namespace spread
