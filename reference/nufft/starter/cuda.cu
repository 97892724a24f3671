// A variant of nufft. <assay/nufft/contract.hpp> defines the arguments and the result.
#include <assay/cuda/launch.cuh>
#include <assay/nufft/contract.hpp>
#include <assay/variant.hpp>

#include <numbers>

template <class T>
__device__ void sum_directly(const assay::Nufft::Args<T>& args, std::int64_t result) {
  const std::int64_t own = result % args.outputs();
  const assay::Complex<T>* input = args.input.data() + result / args.outputs() * args.inputs();
  double re = 0, im = 0;
  for (std::int64_t i = 0; i < args.inputs(); ++i) {
    const std::int64_t point = args.kind == 2 ? own : i;
    std::int64_t k = args.kind == 2 ? i : own;
    double turns = 0;
    for (int axis = 0; axis < args.dims; k /= args.modes[axis++]) {
      const double frequency = args.kind == 3
                                   ? double{args.frequencies[axis * args.frequency_count + k]}
                                   : args.mode(axis, static_cast<int>(k % args.modes[axis]));
      turns += frequency * (args.points[axis * args.count + point] / args.period);
    }
    const double angle = args.sign * 2 * std::numbers::pi * (turns - std::rint(turns));
    re += input[i].re * std::cos(angle) - input[i].im * std::sin(angle);
    im += input[i].re * std::sin(angle) + input[i].im * std::cos(angle);
  }
  args.result[result] = {static_cast<T>(re), static_cast<T>(im)};
}

template <class T>
__global__ void sum_all(assay::Nufft::Args<T> args) {
  for (auto result : assay::cuda::grid_stride(args.result.size())) sum_directly(args, result);
}

struct Mine {
  static constexpr assay::About about{.idea = "the direct Fourier sum", .deterministic = true};

  template <class T>
  static void supports(const assay::Nufft::Args<T>& args, assay::Context& /*context*/) {
    if (static_cast<double>(args.result.size()) * static_cast<double>(args.inputs()) > 3e5)
      assay::unsupported("got a sum of over 3e5 terms, which would be slow");
  }

  template <class T>
  static void run(const assay::Nufft::Args<T>& args, assay::Context& context) {
    assay::cuda::Stream(context.stream)
        .launch(sum_all<T>, assay::cuda::thread_per_item(args.result.size()), args);
  }
};
ASSAY_VARIANT(assay::Nufft, Mine)
