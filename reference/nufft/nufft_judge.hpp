// Judges a transform by its direct Fourier sums. docs/nufft.md explains the bounds.
#pragma once

#include "direct_sums.hpp"
#include "nufft_settings.hpp"

#include <assay/operation.hpp>

namespace nufft_reference {

/// Sums of a problem's data, in units of its largest input.
struct Measured {
  std::vector<Pair> samples;  ///< The sampled results.
  std::vector<Pair> vectors;  ///< The sum of SizeTerm over each vector.
};

/// Chooses as many results as `terms` terms can sum, and at least `least`.
Sampling sampling_within(const Sizes& sizes, double terms, int least, std::uint64_t seed);

/// In `exact` the vectors are the inputs, and in `actual` they are the results.
assay::Judgement compare(const Settings& settings, const Sampling& sampling, double largest,
                         const Measured& exact, const Measured& actual, std::string_view accuracy);

/// `Summer()(sums, length, term)` returns, for each of `sums`, the total of `term.of(sum)(i)` over
/// the i below `length`.
template <class Summer>
class Judge {
 public:
  Judge(const assay::Problem& problem, Sampling sampling, double largest)
      : sampling_(sampling), largest_(largest) {
    assay::Nufft::visit(problem, [&]<class T>(const assay::Nufft::Args<T>& args) {
      exact_ = {Summer()(sampling.count(), args.inputs(), FourierTerm<T>{args, sampling, largest}),
                Summer()(args.vectors, args.inputs(),
                         SizeTerm<T>{args.input.data(), args.inputs(), largest, HUGE_VAL})};
    });
  }

  assay::Judgement judge(const Settings& settings, const assay::Problem& problem,
                         std::string_view accuracy) const {
    return assay::Nufft::visit(problem, [&]<class T>(const assay::Nufft::Args<T>& args) {
      const assay::Complex<T>* results = args.result.data();
      // No exact result exceeds the sum of the inputs' magnitudes.
      const double limit = 4 * static_cast<double>(args.inputs());
      const Measured actual{
          Summer()(sampling_.count(), 1, ResultTerm<T>{results, sampling_, largest_}),
          Summer()(args.vectors, args.outputs(),
                   SizeTerm<T>{results, args.outputs(), largest_, limit})};
      return compare(settings, sampling_, largest_, exact_, actual, accuracy);
    });
  }

 private:
  Sampling sampling_;
  double largest_;
  Measured exact_;
};

}  // namespace nufft_reference
