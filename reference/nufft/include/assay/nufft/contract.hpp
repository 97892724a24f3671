// Nufft: a non-uniform Fourier transform, to a tolerance, in FINUFFT's conventions. With
// e(k, x) = exp(sign * i * (2 pi / period) * dot(k, x)):
//
//     kind 1    result[k] = the sum over the points j of strengths[j] * e(k, points[j])
//     kind 2    result[j] = the sum over the modes k of coefficients[k] * e(k, points[j])
//     kind 3    result[k] = the sum over the points j of strengths[j] * e(frequencies[k],
//     points[j])
//
// Along an axis of N modes, k runs from -floor(N / 2) to floor((N - 1) / 2). In the centred order
// it ascends. In the FFT's order it starts at 0, and the negative modes come last.
//
// `tol` is the relative error in the l2 norm that is wanted, on data that fills the band evenly.
// docs/nufft.md has the bound that is checked.
//
// In C: the buffers are points, frequencies (kind 3 alone), strengths or coefficients, and result.
// Modes have the shape (n3, n2, n1) and other data the shape (count), after an axis for any
// vectors. The scalars are kind, sign, order, tol and period. Kind 3 adds point_centre_A,
// point_radius_A, frequency_centre_A and frequency_radius_A, for each axis A of x, y and z.
#pragma once

#include <assay/portable.hpp>
#include <assay/problem.hpp>

namespace assay {

struct Nufft {
  static constexpr const char* name = "nufft";

  /// The accuracy class of a variant that takes `tol` as a guide, and may miss it several times
  /// over.
  static constexpr const char* near_tol = "near_tol";

  /// A coordinate is at most `radius` from `centre`.
  struct Box {
    bool operator==(const Box&) const = default;

    double centre[3] = {};
    double radius[3] = {};
  };

  /// All that a plan can know before it sees any data.
  struct Sizes {
    ASSAY_HOST_DEVICE std::int64_t mode_count() const {
      return std::int64_t{modes[0]} * modes[1] * modes[2];
    }
    /// These two count the elements of one vector.
    ASSAY_HOST_DEVICE std::int64_t inputs() const { return kind == 2 ? mode_count() : count; }
    ASSAY_HOST_DEVICE std::int64_t outputs() const {
      return kind == 1 ? mode_count() : kind == 2 ? count : frequency_count;
    }
    /// Returns the mode that is stored i-th along an axis.
    ASSAY_HOST_DEVICE int mode(int axis, int i) const {
      const int n = modes[axis];
      return !fft_order ? i - n / 2 : i < n - n / 2 ? i : i - n;
    }
    bool operator==(const Sizes&) const = default;

    bool single = true;  ///< True for f32.
    int kind = 1;
    int dims = 0;                      ///< 1, 2 or 3.
    int modes[3] = {1, 1, 1};          ///< First axis fastest; 1 past `dims`, and for kind 3.
    std::int64_t count = 0;            ///< The number of points; may be 0.
    std::int64_t frequency_count = 0;  ///< For kind 3; may be 0.
    int vectors = 1;
    int sign = 1;
    bool fft_order = false;
    double tol = 0;
    double period = 0;
    Box point_box;  ///< These two hold the data of kind 3.
    Box frequency_box;
  };

  template <class T>
  struct Args : Sizes {
    Span<const T> points;          ///< Plan-time. Shape (dims, count); finite.
    Span<const T> frequencies;     ///< Plan-time. Shape (dims, frequency_count); finite.
    Span<const Complex<T>> input;  ///< The strengths or the coefficients, one vector after another.
    Span<Complex<T>> result;
  };

  /// Adds the buffers and scalars of a transform to `problem`.
  static void describe(const Sizes& s, ProblemBuilder& problem) {
    const std::int32_t real = s.single ? ASSAY_F32 : ASSAY_F64;
    problem.add_buffer("points", real, ASSAY_PLAN_INPUT, {s.dims, s.count});
    if (s.kind == 3)
      problem.add_buffer("frequencies", real, ASSAY_PLAN_INPUT, {s.dims, s.frequency_count});
    const auto add = [&](const char* role, std::int32_t access, bool of_modes,
                         std::int64_t count) -> assay_buffer& {
      std::vector<std::int64_t> shape(s.modes, s.modes + s.dims);
      if (!of_modes) shape = {count};
      if (s.vectors > 1) shape.push_back(s.vectors);
      assay_buffer& buffer = problem.add_buffer(role, s.single ? ASSAY_C64 : ASSAY_C128, access,
                                                {shape.rbegin(), shape.rend()});
      if (of_modes) buffer.axes = (s.vectors > 1 ? stacked_axes : plain_axes)[s.dims - 1];
      return buffer;
    };
    add(input_name(s.kind), ASSAY_INPUT, s.kind == 2, s.count).independent = 1;
    add("result", ASSAY_OUTPUT, s.kind == 1, s.outputs());
    problem.add_integer("kind", s.kind);
    problem.add_integer("sign", s.sign);
    problem.add_text("order", s.fft_order ? "fft" : "centred");
    problem.add_real("tol", s.tol);
    problem.add_real("period", s.period);
    for_each_bound(s,
                   [&](const std::string& bound, double value) { problem.add_real(bound, value); });
  }

  static const char* input_name(int kind) { return kind == 2 ? "coefficients" : "strengths"; }

  static Sizes sizes(const Problem& problem) {
    const assay_buffer& points = problem.buffer("points");
    Sizes s{.single = points.type == ASSAY_F32,
            .kind = static_cast<int>(problem.integer("kind")),
            .dims = static_cast<int>(points.shape[0]),
            .count = points.shape[1],
            .sign = static_cast<int>(problem.integer("sign")),
            .fft_order = problem.text("order") == "fft",
            .tol = problem.real("tol"),
            .period = problem.real("period")};
    const assay_buffer& last = problem.buffer(s.kind == 2 ? "coefficients" : "result");
    if (last.rank > (s.kind == 3 ? 1 : s.dims)) s.vectors = static_cast<int>(last.shape[0]);
    if (s.kind == 3) s.frequency_count = last.shape[last.rank - 1];
    for (int axis = 0; s.kind != 3 && axis < s.dims; ++axis)
      s.modes[axis] = static_cast<int>(last.shape[last.rank - 1 - axis]);
    for_each_bound(s,
                   [&](const std::string& bound, double& value) { value = problem.real(bound); });
    return s;
  }

  template <class T>
  static Args<T> args(const Problem& problem) {
    const Sizes s = sizes(problem);
    return {s, problem.span<const T>("points"),
            s.kind == 3 ? problem.span<const T>("frequencies") : Span<const T>(),
            problem.span<const Complex<T>>(input_name(s.kind)), problem.span<Complex<T>>("result")};
  }

  /// Calls `visitor` with Args<float> or Args<double>.
  template <class Visitor>
  static decltype(auto) visit(const Problem& problem, Visitor visitor) {
    if (problem.buffer("points").type == ASSAY_F32) return visitor(args<float>(problem));
    return visitor(args<double>(problem));
  }

 private:
  static constexpr const char* plain_axes[] = {"x", "yx", "zyx"};
  static constexpr const char* stacked_axes[] = {"cx", "cyx", "czyx"};

  template <class AnySizes, class Visit>
  static void for_each_bound(AnySizes& s, Visit visit) {
    for (int axis = 0; s.kind == 3 && axis < s.dims; ++axis) {
      const auto named = [&](std::string stem) { return stem += "xyz"[axis]; };
      visit(named("point_centre_"), s.point_box.centre[axis]);
      visit(named("point_radius_"), s.point_box.radius[axis]);
      visit(named("frequency_centre_"), s.frequency_box.centre[axis]);
      visit(named("frequency_radius_"), s.frequency_box.radius[axis]);
    }
  }
};

}  // namespace assay
