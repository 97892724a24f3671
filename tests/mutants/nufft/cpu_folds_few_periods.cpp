#include <assay/nufft/contract.hpp>
#include <assay/variant.hpp>

#include <algorithm>
#include <complex>
#include <numbers>

namespace {

struct Mutant {
  static constexpr assay::About about{.idea = "takes no point to be over 8 periods from 0"};

  static void supports(const assay::Nufft::Args<double>& args, assay::Context& /*context*/) {
    if (args.kind != 1 || args.dims != 1 || args.vectors != 1 || args.count * args.modes[0] > 10000)
      assay::unsupported("needs one small transform of kind 1 in 1D");
  }

  static void run(const assay::Nufft::Args<double>& args, assay::Context& /*context*/) {
    for (int k = 0; k < args.modes[0]; ++k) {
      std::complex<double> sum;
      for (std::int64_t i = 0; i < args.count; ++i) {
        const double turns = args.mode(0, k) * std::clamp(args.points[i] / args.period, -8.0, 8.0);
        sum += std::complex(args.input[i].re, args.input[i].im) *
               std::polar(1.0, args.sign * 2 * std::numbers::pi * (turns - std::rint(turns)));
      }
      args.result[k] = {sum.real(), sum.imag()};
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Nufft, Mutant)
