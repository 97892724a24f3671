#include "right.cuh"

namespace {

struct Mutant : OneRow {
  static constexpr assay::About about{.idea = "keeps scratch in its plan, and does not declare it"};

  void create(const FloatSum& args, Context& /*context*/) {
    if (args.n == 4097) check(cudaMalloc(&scratch, 4 << 20));
  }
  static void run(const FloatSum& args, Context& context) { sum_rightly(args, context.stream); }
  ~Mutant() { cudaFree(scratch); }

  void* scratch = nullptr;
};

}  // namespace
ASSAY_VARIANT(assay::Reduce, Mutant)
