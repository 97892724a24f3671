// The segmented scan that <assay/cuda/scan.cuh> launches. The kernel is in scan_rows.cuh beside it.
#include <assay/cuda/scan_rows.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

namespace {

namespace scanning = assay::cuda::scanning;

struct Segmented {
  static constexpr assay::About about{
      .idea = "the anchored single pass, with a bit for each row's start",
      .deterministic = true,
      .extensions = assay::Scan::segments};

  template <class Op>
  static std::byte* reserve(const assay::Scan::Args<Op>& args, assay::Context& context) {
    return context.workspace.take<std::byte>(scanning::rows_bytes<Op>(args.n, args.ragged)).data();
  }

  template <class Op>
  static void run(const assay::Scan::Args<Op>& args, assay::Context& context) {
    scanning::enqueue_rows(args, Op{}, args.rows, args.offsets, reserve(args, context),
                           assay::cuda::Stream(context.stream));
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Segmented)
