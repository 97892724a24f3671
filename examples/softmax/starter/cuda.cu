// A plain softmax, with one thread per row.
#include <assay/cuda/launch.cuh>
#include <assay/variant.hpp>
#include <softmax/contract.hpp>

__global__ void normalise_rows(Softmax::Args args) {
  for (auto row : assay::cuda::grid_stride(args.rows)) {
    const float* x = args.x.data() + row * args.cols;
    float* y = args.y.data() + row * args.cols;
    float max = -HUGE_VALF;
    float sum = 0;
    for (std::int64_t i = 0; i < args.cols; ++i) max = fmaxf(max, x[i]);
    for (std::int64_t i = 0; i < args.cols; ++i) sum += y[i] = expf(x[i] - max);
    for (std::int64_t i = 0; i < args.cols; ++i) y[i] /= sum;
  }
}

struct Plain {
  static constexpr assay::About about{.idea = "one thread per row"};

  static void run(const Softmax::Args& args, assay::Context& context) {
    assay::cuda::Stream(context.stream)
        .launch(normalise_rows, assay::cuda::thread_per_item(args.rows), args);
  }
};
ASSAY_VARIANT(Softmax, Plain)
