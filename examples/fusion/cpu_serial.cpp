// The same choice on one core, so that the experiment's quick form runs without a GPU.
#include <assay/variant.hpp>
#include <axpy_norm/contract.hpp>

struct CpuSerial {
  static constexpr assay::About about{.idea = "one thread", .deterministic = true};
  static constexpr assay::Option options[] = {
      {"passes", 1, 1, 2, "1 sums while it updates; 2 reads r again"}};

  static void run(const AxpyNorm::Args& args, assay::Context& context) {
    const bool fused = context.option("passes") == 1;
    double norm2 = 0;
    for (std::int64_t i = 0; i < args.r.size(); ++i) {
      args.r[i] -= args.alpha * args.q[i];
      if (fused) norm2 += args.r[i] * args.r[i];
    }
    for (std::int64_t i = 0; !fused && i < args.r.size(); ++i) norm2 += args.r[i] * args.r[i];
    *args.norm2 = norm2;
  }
};
ASSAY_VARIANT(AxpyNorm, CpuSerial)
