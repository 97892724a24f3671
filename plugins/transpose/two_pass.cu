// The tuned transpose: one pass for a square, and under two for any other shape (common/bands.hpp).
#include "common/tuned.cuh"

#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

namespace {

struct TwoPass {
  static constexpr assay::About about{
      .idea = "fills the result band by band, moving aside data that is still needed",
      .deterministic = true,
      .tuned = true};

  template <class T>
  static transpose::Tuned plan(const assay::Transpose::Args<T>& args) {
    return {args.height, args.width, sizeof(T)};
  }

  template <class T>
  static std::byte* reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    return context.workspace.take<std::byte>(plan(args).workspace_bytes()).data();
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    plan(args).run(args.matrix.data(), reserve(args, context), assay::cuda::Stream(context.stream));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Transpose, TwoPass)
