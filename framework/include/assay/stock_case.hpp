// Most of an operation on dense arrays of real numbers. It labels cases, fills every input with
// hostile values, and judges the first output. Derive from it, and add:
//
//   static assay::Operation about();           // Give every parameter a default.
//   void add_buffers(assay::ProblemBuilder&) const;
//   void reference(const assay::Problem&, std::vector<long double>& expected) const;
//   assay::Tolerance tolerance() const;
#pragma once

#include <assay/compare.hpp>
#include <assay/hostile.hpp>

namespace assay {

/// A whole-number parameter, such as size("rows", "64", "1..2^24", "the number of rows").
constexpr Parameter size(const char* name, const char* preset, const char* range,
                         const char* help) {
  return {name, ASSAY_INTEGER, help, nullptr, range, preset};
}

/// A parameter that is one of several words, such as choice("type", "f32", "f32|bf16", "the type").
constexpr Parameter choice(const char* name, const char* preset, const char* choices,
                           const char* help) {
  return {name, ASSAY_TEXT, help, choices, nullptr, preset};
}

/// List this among the parameters, or the inputs are only ever uniform.
inline constexpr Parameter hostile_values{.name = "values",
                                          .kind = ASSAY_TEXT,
                                          .help = "the kind of values to generate",
                                          .choices = "uniform|" ASSAY_HOSTILE_NAMES,
                                          .range = "uniform," ASSAY_HOSTILE_RANGE,
                                          .preset = "uniform",
                                          .timed_range = "uniform"};

namespace detail {

template <class T>
T generated(const HostileValues& values, bool uniform, std::int64_t i) {
  if constexpr (requires(T z) { z.im; }) {
    return {generated<decltype(T::re)>(values, uniform, 2 * i),
            generated<decltype(T::re)>(values, uniform, 2 * i + 1)};
  } else if constexpr (!std::is_arithmetic_v<T>) {
    const auto x = generated<float>(values, uniform, i);
    const float max = std::is_same_v<T, Half> ? 65504 : 0x1.fep127F;
    return T::nearest(std::isfinite(x) ? std::clamp(x, -max, max) : x);
  } else if constexpr (std::is_same_v<T, bool>) {
    return generated<std::int32_t>(values, uniform, i) > 0;
  } else if (!uniform) {
    return values.at<T>(i);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(values.random.bits(i));
  } else {
    return static_cast<T>(2 * values.random.uniform(i) - 1);
  }
}

}  // namespace detail

/// `kind` is a choice of `hostile_values`. Buffers with different names get different values.
inline void fill_with_stock_values(const assay_buffer& buffer, std::string_view kind,
                                   std::uint64_t seed, bool finite) {
  for (const char letter : std::string_view(buffer.name)) seed = mix_bits(seed) + letter;
  const int index = choice_index(hostile_values.choices, kind) - 1;
  const HostileValues values{static_cast<Hostile>(index), Random(seed, 0), element_count(buffer),
                             finite};
  visit_type(buffer.type, [&]<class T>(T /*zero*/) {
    const Span<T> elements = span_of<T>(buffer);
    for (std::int64_t i = 0; i < elements.size(); ++i)
      elements[i] = detail::generated<T>(values, index < 0, i);
  });
}

template <class Case>
class StockCase {
 public:
  /// Hide this with your own to get infinities and NaNs too.
  static constexpr bool finite_inputs = true;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): a case inherits this constructor.
  StockCase(const Problem& given, Seeds seeds) : seeds_(seeds) {
    for (const Parameter& p : Case::about().parameters) {
      if (!given.has(p.name) && p.preset == nullptr)
        invalid(p.name, " has no default, so it must be set");
      std::string text = given.has(p.name) ? given.text(p.name) : p.preset;
      if (p.kind == ASSAY_TEXT) {
        settings_.add_text(p.name, text);
      } else if (p.kind == ASSAY_REAL) {
        const double value = given.has(p.name) ? given.real(p.name) : std::stod(text);
        settings_.add_real(p.name, value);
        text = short_number(value);
      } else {
        const std::int64_t value =
            given.has(p.name) ? given.integer(p.name) : std::llround(std::stod(text));
        settings_.add_integer(p.name, value);
        text = std::to_string(value);
      }
      label_ += concat(label_.empty() ? "" : " ", p.name, "=", text);
    }
    view_ = settings_.get();
  }

  // These return the case's parameters, with the defaults filled in.
  std::int64_t integer(std::string_view name) const { return Problem(view_).integer(name); }
  double real(std::string_view name) const { return Problem(view_).real(name); }
  std::string text(std::string_view name) const { return Problem(view_).text(name); }

  CaseFacts describe(ProblemBuilder& problem) const {
    self().add_buffers(problem);
    CaseFacts facts{.label = label_};
    for (const assay_buffer* buffer : detail::listed(problem.get().buffers)) {
      double count = 1;
      for (const std::int64_t extent : Span(buffer->shape, buffer->rank)) {
        count *= static_cast<double>(extent);
        if (extent < 0 || count > 0x1p40)
          invalid(label_, ": '", buffer->name, "' needs 0 to 2^40 elements");
      }
      problem.buffer(buffer->name).independent = 1;
      facts.items = std::max(facts.items, count);
      facts.bytes +=
          static_cast<double>(byte_count(*buffer)) * (buffer->access == ASSAY_IN_OUT ? 2 : 1);
    }
    facts.judge_bytes = static_cast<std::uint64_t>(facts.items) * sizeof(long double);
    return facts;
  }

  void fill(const assay_buffer& buffer) const {
    fill_with_stock_values(buffer, Problem(view_).text_or("values", "uniform"),
                           buffer.access == ASSAY_PLAN_INPUT ? seeds_.plan : seeds_.run,
                           Case::finite_inputs);
  }

  void expect(const Problem& problem) {
    expected_.resize(element_count(problem.first_output()));
    self().reference(problem, expected_);
  }

  Judgement judge(const Problem& problem, std::string_view /*accuracy*/) const {
    const assay_buffer& output = problem.first_output();
    return visit_type(output.type, [&]<class T>(T /*zero*/) -> Judgement {
      if constexpr (requires(T z) { z.im; }) {
        invalid("StockCase cannot judge complex numbers; give them as an axis of 2");
      } else {
        return compare(output.name, span_of<T>(output), expected_, self().tolerance());
      }
    });
  }

 private:
  const Case& self() const { return static_cast<const Case&>(*this); }

  Seeds seeds_;
  ProblemBuilder settings_;
  assay_problem view_{};
  std::string label_;
  std::vector<long double> expected_;
};

}  // namespace assay
