#include "interp_case.hpp"

#include "point_sums.hpp"
#include "user_values.hpp"

namespace interp_reference {
namespace {

std::optional<UserGrid> user_grid_in(const assay::Problem& given) {
  const assay_buffer* file = given.find_buffer("values");
  if (file == nullptr) return std::nullopt;
  if (given.has("values")) assay::invalid("values is for a generated grid, and a file was given");
  return UserGrid(*file, given, "grid");
}

}  // namespace

InterpCase::InterpCase(const assay::Problem& given, assay::Seeds seeds)
    : file_(user_grid_in(given)),
      values_name_(given.text_or("values", "unit")),
      spread_(request_of_spread(given), seeds),
      generator_(spread_.generator()) {
  generator_.values = static_cast<spread_reference::Values>(
      reference::choice_index(spread_reference::values_names, values_name_));
  const spread_reference::Settings& s = spread_.settings();
  largest_ = file_ ? file_->validate(s.grid, s.type) : generator_.largest_strength();
}

assay::Problem InterpCase::request_of_spread(const assay::Problem& given) {
  static const std::vector<assay::Parameter> parameters = about().parameters;
  for (const assay::Parameter& parameter : parameters) {
    const std::string_view name = parameter.name;
    if (!given.has(name) || name == "values") continue;
    if (parameter.kind == ASSAY_INTEGER) request_.add_integer(name, given.integer(name));
    if (parameter.kind == ASSAY_REAL) request_.add_real(name, given.real(name));
    if (parameter.kind == ASSAY_TEXT) request_.add_text(name, given.text(name));
  }
  for (const char* role : {"points", "kernel"}) {
    if (const assay_buffer* file = given.find_buffer(role))
      request_.add_buffer(role, 0, 0, {}) = *file;
  }
  if (file_) {
    if (!given.has("grid")) request_.add_text("grid", file_->grid());
    if (!given.has("vectors")) request_.add_integer("vectors", file_->vectors());
    if (!given.has("type") && !file_->is_single()) request_.add_text("type", "f64");
  }
  return assay::Problem(request_.get());
}

assay::CaseFacts InterpCase::describe(assay::ProblemBuilder& problem) const {
  const spread_reference::Settings& s = spread_.settings();
  assay::ProblemBuilder adjoint;
  assay::CaseFacts facts = spread_.describe(adjoint);
  const auto add = [&](const char* name, const char* like, std::int32_t access) -> assay_buffer& {
    const assay_buffer& model = adjoint.buffer(like);
    assay_buffer& buffer =
        problem.add_buffer(name, model.type, access, {model.shape, model.shape + model.rank});
    buffer.memory = model.memory;
    return buffer;
  };
  add("points", "points", ASSAY_PLAN_INPUT);
  add("kernel", "kernel", ASSAY_PLAN_INPUT);
  const std::int32_t complex = add("values", "grid", ASSAY_INPUT).type;
  problem.buffer("values").independent = 1;
  problem.add_buffer(
      "result", complex, ASSAY_OUTPUT,
      s.vectors > 1 ? std::vector<std::int64_t>{s.vectors, s.count} : std::vector{s.count});
  problem.add_integer("width", s.width);
  problem.add_real("beta", s.beta);
  problem.add_real("period", s.period);

  if (values_name_ != "unit") facts.label += " values=" + values_name_;
  // Points may all lie in one place, so only one stencil of each grid must be read.
  const double read = s.count > 0 ? s.vectors * std::pow(s.width, s.dims) : 0;
  facts.bytes -= (static_cast<double>(s.grid_size()) - read) *
                 static_cast<double>(assay::element_bytes(complex));
  facts.judge_bytes = spread_reference::host_reference_bytes(s.type, s.strength_count());
  return facts;
}

void InterpCase::fill(const assay_buffer& buffer) const {
  if (std::string_view(buffer.name) != "values") return spread_.fill(buffer);
  fill_grid(file_, generator_, buffer);
}

std::unique_ptr<spread_reference::HostReference> InterpCase::make_reference(
    const assay::Problem& problem) const {
  return make_point_sums(problem, strengths());
}

void InterpCase::expect(const assay::Problem& problem) { reference_ = make_reference(problem); }

assay::Judgement InterpCase::judge(const assay::Problem& problem, std::string_view accuracy) const {
  return reference_->judge(problem, fit_error(accuracy));
}

}  // namespace interp_reference
