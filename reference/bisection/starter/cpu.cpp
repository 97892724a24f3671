// A variant of bisection. <assay/bisection/contract.hpp> defines the arguments and the result.
#include <assay/bisection/contract.hpp>
#include <assay/variant.hpp>

// Computes one eigenvalue of one matrix.
template <class T>
void find(const assay::Bisection::Args<T>& args, int matrix, int place) {
  const T *d = args.diagonal_of(matrix), *e = args.offdiagonal_of(matrix);
  double unit = 0;  // In units of the largest entry, the spectrum lies from -3 to 3.
  for (int i = 0; i < args.n; ++i) {
    unit = std::fmax(unit, std::fmax(std::fabs(d[i]), i > 0 ? std::fabs(e[i - 1]) : 0));
  }
  const double divisor = unit > 0 ? unit : 1;
  const auto count_up_to = [&](double x) {
    int count = 0;
    double pivot = 1;
    for (int i = 0; i < args.n; ++i) {
      const double coupling = i > 0 ? e[i - 1] / divisor : 0;
      pivot = d[i] / divisor - x - coupling * coupling / pivot;
      if (std::fabs(pivot) < 1e-300) pivot = -1e-300;
      count += pivot < 0 ? 1 : 0;
    }
    return count;
  };
  const int first = args.by_value ? count_up_to(args.above / divisor) : args.first;
  const int end = args.by_value ? count_up_to(args.up_to / divisor) : args.end;
  if (place == 0) args.found[matrix] = end - first;

  double x = 0, step = 2;
  for (int bit = 0; bit < (sizeof(T) == 4 ? 28 : 57); ++bit, step /= 2) {
    x += count_up_to(x) > first + place ? -step : step;
  }
  args.values_of(matrix)[place] = static_cast<T>(first + place < end ? x * unit : NAN);
}

struct Mine {
  // Its class says that it ignores a tolerance below epsilon times the norm.
  static constexpr assay::About about{.idea = "bisects for each eigenvalue separately",
                                      .deterministic = true,
                                      .accuracy = assay::Bisection::absolute};

  template <class T>
  static void run(const assay::Bisection::Args<T>& args, assay::Context& /*context*/) {
    for (int matrix = 0; matrix < args.batch; ++matrix) {
      for (int place = 0; place < args.capacity(); ++place) find(args, matrix, place);
    }
  }
};
ASSAY_VARIANT(assay::Bisection, Mine)
