// The pipeline on the CPU.
#include "../common/pipeline.hpp"
#include "long_fft.hpp"
#include "pruned_fft.hpp"

#include <variant>

namespace nufft {
namespace {

template <class T>
class HostFft {
 public:
  HostFft(const Sizes& sizes, const Grid& grid, int batch, const assay::Context& /*context*/)
      : sign_(sizes.sign), method_(std::in_place_index<0>, sizes, grid, batch) {
    if (sizes.dims == 1 && grid.size() * sizeof(Complex<T>) >= 1 << 20)
      method_ = LongFft<T>(sizes, grid.cells[0], batch);
  }

  std::int64_t scratch_cells() const {
    return std::visit([](const auto& fft) { return fft.scratch_cells(); }, method_);
  }
  void create() {
    std::visit([&](auto& fft) { fft.create(sign_); }, method_);
  }
  void clear(Complex<T>* /*cells*/, void* /*stream*/) const {}
  void run(Complex<T>* cells, Complex<T>* scratch, void* /*stream*/) const {
    std::visit([&](const auto& fft) { fft.run(cells, scratch); }, method_);
  }

 private:
  int sign_;
  std::variant<PrunedFft<T>, LongFft<T>> method_;
};

struct Cpu {
  static constexpr double terms_per_cell = 20;
  static constexpr std::int64_t max_padded_cells = 0;  ///< Its FFT needs no zeros.

  template <class T>
  using Fft = HostFft<T>;

  template <class Step>
  static void for_rows(std::int64_t rows, std::int64_t length, const Step& step, void* /*stream*/) {
    constexpr std::int64_t piece = 4096;
    const std::int64_t pieces = assay::ceil_div(length, piece);
#pragma omp parallel for firstprivate(step) if (rows * length > 2 * piece)
    for (std::int64_t task = 0; task < rows * pieces; ++task) {
      const auto element = step.of(task / pieces);
      const std::int64_t begin = task % pieces * piece;
      for (std::int64_t i = begin, end = std::min(begin + piece, length); i < end; ++i) element(i);
    }
  }
};

}  // namespace

std::unique_ptr<Pipeline> make_pipeline(const Sizes& sizes, const Parts& parts,
                                        const assay::Context& context) {
  return pipeline_on<Cpu>(sizes, parts, context);
}

}  // namespace nufft
