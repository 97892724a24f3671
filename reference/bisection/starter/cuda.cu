// A variant of bisection. <assay/bisection/contract.hpp> defines the arguments and the result.
#include <assay/bisection/contract.hpp>
#include <assay/cuda/launch.cuh>
#include <assay/variant.hpp>

template <class T>
__global__ void find(assay::Bisection::Args<T> args) {
  const int matrix = assay::cuda::thread_in_grid() / args.capacity();
  const int place = assay::cuda::thread_in_grid() % args.capacity();
  if (matrix >= args.batch) return;
  const T *d = args.diagonal_of(matrix), *e = args.offdiagonal_of(matrix);
  double unit = 0;  // In units of the largest entry, the spectrum lies from -3 to 3.
  for (int i = 0; i < args.n; ++i) {
    const double own = d[i], coupling = i > 0 ? e[i - 1] : 0;
    unit = fmax(unit, fmax(fabs(own), fabs(coupling)));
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
  static constexpr assay::About about{.idea = "one thread per eigenvalue",
                                      .deterministic = true,
                                      .accuracy = assay::Bisection::absolute};

  template <class T>
  static void run(const assay::Bisection::Args<T>& args, assay::Context& context) {
    const auto shape = assay::cuda::thread_per_item(args.values.size());
    assay::cuda::Stream(context.stream).launch(find<T>, shape, args);
  }
};
ASSAY_VARIANT(assay::Bisection, Mine)
