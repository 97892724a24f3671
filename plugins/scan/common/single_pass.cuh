// A variant made from the single-pass kernel of <assay/cuda/scan_pass.cuh>.
#pragma once

#include <assay/cuda/scan_pass.cuh>
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

namespace scan {

using namespace assay::cuda;
using namespace assay::cuda::scanning;

template <class Carry>
struct SinglePass {
  template <class Args>
  static std::byte* reserve(const Args& args, assay::Context& context) {
    return context.workspace.take<std::byte>(pass_bytes<typename Args::Op>(args.n)).data();
  }

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    enqueue_pass<Carry>(args, typename Args::Op{}, reserve(args, context), Stream(context.stream));
  }
};

}  // namespace scan
