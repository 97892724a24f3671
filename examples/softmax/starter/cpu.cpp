// A plain softmax, one row after another.
#include <assay/variant.hpp>
#include <softmax/contract.hpp>

struct Plain {
  static constexpr assay::About about{.idea = "three passes over each row"};

  static void run(const Softmax::Args& args, assay::Context& /*context*/) {
    for (std::int64_t row = 0; row < args.rows; ++row) {
      const float* x = args.x.data() + row * args.cols;
      float* y = args.y.data() + row * args.cols;
      float max = -HUGE_VALF;
      float sum = 0;
      for (std::int64_t i = 0; i < args.cols; ++i) max = std::max(max, x[i]);
      for (std::int64_t i = 0; i < args.cols; ++i) sum += y[i] = std::exp(x[i] - max);
      for (std::int64_t i = 0; i < args.cols; ++i) y[i] /= sum;
    }
  }
};
ASSAY_VARIANT(Softmax, Plain)
