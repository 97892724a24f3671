// A variant of transpose. <assay/transpose/contract.hpp> defines the arguments and the result.
#include <assay/transpose/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>

struct Mine {
  static constexpr assay::About about{.idea = "gathers from a full copy", .deterministic = true};

  // Declares the workspace size by making the same allocations as run.
  template <class T>
  static assay::Span<T> reserve(const assay::Transpose::Args<T>& args, assay::Context& context) {
    return context.workspace.take<T>(args.matrix.size());
  }

  template <class T>
  static void run(const assay::Transpose::Args<T>& args, assay::Context& context) {
    const assay::Span<T> copy = reserve(args, context);
    std::copy(args.matrix.begin(), args.matrix.end(), copy.begin());
    for (std::int64_t i = 0; i < copy.size(); ++i) {
      args.matrix[i] = copy[i % args.height * args.width + i / args.height];
    }
  }
};
ASSAY_VARIANT(assay::Transpose, Mine)
