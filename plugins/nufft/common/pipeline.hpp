// The steps of a transform, on either device.
//
//     kind 1    spread, FFT, correction
//     kind 2    correction, FFT, interp
//     kind 3    spread to an outer grid, a transform of kind 2 from that, and a correction
//
// A Machine has:
//     terms_per_cell                        see design_for
//     max_padded_cells                      up to this, one step writes the modes and the zeros
//     for_rows(rows, length, step, stream)  does a step of corrections.hpp
//     Fft<T>                                an FFT in place, of which only the modes matter
#pragma once

#include "composed.hpp"
#include "corrections.hpp"
#include "gridding.hpp"

namespace nufft {

/// Lays out a workspace once, as offsets that are valid in any memory of that size.
class Offsets {
 public:
  template <class T>
  struct Of {
    T* in(std::byte* workspace) const { return reinterpret_cast<T*>(workspace + offset); }
    std::uint64_t offset = 0;
  };

  template <class T>
  Of<T> take(std::int64_t count) {
    counter_.take<T>(count);
    return {counter_.used_bytes() - count * sizeof(T)};
  }
  std::int64_t bytes() const { return static_cast<std::int64_t>(counter_.used_bytes()); }

 private:
  assay::Workspace counter_{nullptr, 0};
};

/// A transform of kind 1 or 2, for one batch of vectors.
template <class Machine, class T>
class ModeTransform {
 public:
  ModeTransform(const Design& design, int batch, const Parts& parts, const assay::Context& context,
                Offsets& offsets)
      : sizes_(design.core),
        grid_(design.fine),
        batch_(batch),
        gridding_(sizes_.kind == 1 ? Gridding::Way::spread : Gridding::Way::interp,
                  sizes_.kind == 1 ? parts.spread : parts.interp, sizes_, grid_, batch),
        fft_(sizes_, grid_, batch, context),
        cells_(offsets.take<Complex<T>>(grid_.size() * batch)),
        fft_scratch_(offsets.take<Complex<T>>(fft_.scratch_cells())),
        sorted_(offsets.take<std::byte>(gridding_.workspace_bytes())) {
    for (int axis = 0; axis < sizes_.dims; ++axis)
      factors_[axis] = offsets.take<T>(sizes_.modes[axis]);
  }

  void create() {
    gridding_.create();
    fft_.create();
  }

  void prepare(const void* points, std::byte* workspace, void* stream) {
    for (int axis = 0; axis < sizes_.dims; ++axis) {
      Machine::for_rows(1, sizes_.modes[axis],
                        WriteFactors<T>{sizes_, grid_, axis, factors_[axis].in(workspace)}, stream);
    }
    gridding_.prepare(points, sorted_.in(workspace), stream);
  }

  void run(const void* points, const Complex<T>* input, Complex<T>* result, std::byte* workspace,
           const assay::Context& context) {
    Complex<T>* const cells = cells_.in(workspace);
    if (sizes_.kind == 1) {
      context.begin_phase("spread");
      gridding_.run(points, input, cells, sorted_.in(workspace), context.stream);
    } else {
      context.begin_phase("correction");
      move_modes<true>(input, cells, workspace, context.stream);
    }
    context.begin_phase("FFT");
    fft_.run(cells, fft_scratch_.in(workspace), context.stream);
    if (sizes_.kind == 1) {
      context.begin_phase("correction");
      move_modes<false>(cells, result, workspace, context.stream);
    } else {
      context.begin_phase("interp");
      gridding_.run(points, cells, result, sorted_.in(workspace), context.stream);
    }
  }

 private:
  template <bool ToGrid>
  void move_modes(const Complex<T>* from, Complex<T>* to, std::byte* workspace,
                  void* stream) const {
    const MoveModes<T, ToGrid> step{
        sizes_,
        grid_,
        {factors_[0].in(workspace), factors_[1].in(workspace), factors_[2].in(workspace)},
        from,
        to};
    if constexpr (ToGrid && Machine::max_padded_cells > 0) {
      const std::int64_t cells = grid_.size() * batch_;
      if (cells <= Machine::max_padded_cells)
        return Machine::for_rows(cells / grid_.cells[0], grid_.cells[0], PadModes<T>{step}, stream);
    }
    if (ToGrid) fft_.clear(to, stream);
    Machine::for_rows(std::int64_t{batch_} * sizes_.modes[1] * sizes_.modes[2], sizes_.modes[0],
                      step, stream);
  }

  Sizes sizes_;
  Grid grid_;
  int batch_;
  Gridding gridding_;
  typename Machine::template Fft<T> fft_;
  Offsets::Of<Complex<T>> cells_;
  Offsets::Of<Complex<T>> fft_scratch_;
  Offsets::Of<std::byte> sorted_;
  Offsets::Of<T> factors_[3];
};

/// What kind 3 does before and after its transform of kind 2.
template <class Machine, class T>
class OuterSteps {
 public:
  OuterSteps(const Sizes& sizes, const Design& design, int batch, const Parts& parts,
             Offsets& offsets)
      : sizes_(sizes),
        grid_(design.outer),
        box_(design.frequency_box),
        batch_(batch),
        is_shifted_(box_.centre[0] != 0 || box_.centre[1] != 0 || box_.centre[2] != 0),
        gridding_(Gridding::Way::spread, parts.spread, in_periods(sizes), grid_, batch),
        points_(offsets.take<T>(sizes.dims * sizes.count)),
        frequencies_(offsets.take<T>(sizes.dims * sizes.frequency_count)),
        phases_(offsets.take<Complex<T>>(is_shifted_ ? sizes.count : 0)),
        strengths_(offsets.take<Complex<T>>(is_shifted_ ? sizes.count * batch : 0)),
        factors_(offsets.take<Complex<T>>(sizes.frequency_count)),
        cells_(offsets.take<Complex<T>>(grid_.size() * batch)),
        sorted_(offsets.take<std::byte>(gridding_.workspace_bytes())) {}

  void create() { gridding_.create(); }

  /// These are the points of the inner transform.
  const T* frequencies(std::byte* workspace) const { return frequencies_.in(workspace); }

  void prepare(const Arrays& arrays, std::byte* workspace, void* stream) {
    Machine::for_rows(
        1, sizes_.count,
        PlacePoints<T>{sizes_, grid_, box_, static_cast<const T*>(arrays.points),
                       points_.in(workspace), is_shifted_ ? phases_.in(workspace) : nullptr},
        stream);
    Machine::for_rows(
        1, sizes_.frequency_count,
        PlaceFrequencies<T>{sizes_, grid_.kernel, box_, static_cast<const T*>(arrays.frequencies),
                            frequencies_.in(workspace), factors_.in(workspace)},
        stream);
    gridding_.prepare(points_.in(workspace), sorted_.in(workspace), stream);
  }

  /// Returns the coefficients of the inner transform.
  const Complex<T>* spread(const Complex<T>* strengths, std::byte* workspace,
                           const assay::Context& context) {
    if (is_shifted_) {
      context.begin_phase("correction");
      Machine::for_rows(
          batch_, sizes_.count,
          Multiply<T>{sizes_.count, phases_.in(workspace), strengths, strengths_.in(workspace)},
          context.stream);
      strengths = strengths_.in(workspace);
    }
    context.begin_phase("spread");
    gridding_.run(points_.in(workspace), strengths, cells_.in(workspace), sorted_.in(workspace),
                  context.stream);
    return cells_.in(workspace);
  }

  void correct(Complex<T>* result, std::byte* workspace, const assay::Context& context) const {
    context.begin_phase("correction");
    Machine::for_rows(batch_, sizes_.frequency_count,
                      Multiply<T>{sizes_.frequency_count, factors_.in(workspace), result, result},
                      context.stream);
  }

 private:
  static Sizes in_periods(Sizes sizes) {
    sizes.period = 1;
    return sizes;
  }

  Sizes sizes_;
  Grid grid_;
  assay::Nufft::Box box_;
  int batch_;
  bool is_shifted_;
  Gridding gridding_;
  Offsets::Of<T> points_;
  Offsets::Of<T> frequencies_;
  Offsets::Of<Complex<T>> phases_;
  Offsets::Of<Complex<T>> strengths_;
  Offsets::Of<Complex<T>> factors_;
  Offsets::Of<Complex<T>> cells_;
  Offsets::Of<std::byte> sorted_;
};

template <class Machine, class T>
class Transform final : public Pipeline {
 public:
  Transform(const Sizes& sizes, const Design& design, const Parts& parts,
            const assay::Context& context)
      : sizes_(sizes),
        batch_(batch_for(sizes, design, context)),
        core_(design, batch_, parts, context, offsets_) {
    if (sizes.kind == 3) outer_.emplace(sizes, design, batch_, parts, offsets_);
  }

  std::int64_t workspace_bytes() const override { return offsets_.bytes(); }

  void create() override {
    core_.create();
    if (outer_) outer_->create();
  }

  void prepare(const Arrays& arrays, std::byte* workspace, void* stream) override {
    if (outer_) outer_->prepare(arrays, workspace, stream);
    core_.prepare(core_points(arrays, workspace), workspace, stream);
  }

  /// Every batch has the same size, so the last may repeat a few vectors.
  void run(const Arrays& arrays, std::byte* workspace, const assay::Context& context) override {
    for (int done = 0; done < sizes_.vectors; done += batch_) {
      const int first = std::min(done, sizes_.vectors - batch_);
      const auto* input = static_cast<const Complex<T>*>(arrays.input) + first * sizes_.inputs();
      auto* result = static_cast<Complex<T>*>(arrays.result) + first * sizes_.outputs();
      if (outer_) input = outer_->spread(input, workspace, context);
      core_.run(core_points(arrays, workspace), input, result, workspace, context);
      if (outer_) outer_->correct(result, workspace, context);
    }
  }

 private:
  static int batch_for(const Sizes& sizes, const Design& design, const assay::Context& context) {
    const auto grid_bytes = static_cast<std::int64_t>(design.fine.size() * sizeof(Complex<T>));
    const auto most = static_cast<int>(std::clamp<std::int64_t>(
        (context.option("batch_kib") << 10) / grid_bytes, 1, sizes.vectors));
    return assay::ceil_div(sizes.vectors, assay::ceil_div(sizes.vectors, most));
  }

  const void* core_points(const Arrays& arrays, std::byte* workspace) const {
    return outer_ ? outer_->frequencies(workspace) : arrays.points;
  }

  Sizes sizes_;
  int batch_;
  Offsets offsets_;
  ModeTransform<Machine, T> core_;
  std::optional<OuterSteps<Machine, T>> outer_;
};

template <class Machine>
std::unique_ptr<Pipeline> pipeline_on(const Sizes& sizes, const Parts& parts,
                                      const assay::Context& context) {
  const double sigma = static_cast<double>(context.option("sigma_percent")) / 100;
  const Design design = design_for(sizes, sigma, static_cast<int>(context.option("least_width")),
                                   Machine::terms_per_cell);
  if (sizes.single)
    return std::make_unique<Transform<Machine, float>>(sizes, design, parts, context);
  return std::make_unique<Transform<Machine, double>>(sizes, design, parts, context);
}

}  // namespace nufft
