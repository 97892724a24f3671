#include "worker/check/open_case.hpp"

#include "worker/load/plugin.hpp"

#include <cfloat>
#include <cmath>

namespace assay {
namespace {

assay_operation operation_for(const CaseSpec& spec, bool want_companion) {
  if (want_companion && !spec.companion_file.empty()) {
    try {
      return load_operation(spec.companion_file);
    } catch (const Error& error) {
      std::fprintf(stderr, "assay: judging on the CPU, since the companion %s\n", error.what());
    }
  }
  return load_operation(spec.operation_file);
}

bool alike(const assay_buffer& a, const assay_buffer& b) {
  return a.type == b.type && std::equal(a.shape, a.shape + a.rank, b.shape, b.shape + b.rank);
}

bool alike(const assay_scalar& a, const assay_scalar& b) {
  return a.kind == ASSAY_TEXT ? std::string_view(a.text) == b.text
                              : a.integer == b.integer && a.real == b.real;
}

template <class T>
bool alike(const T* const* a, const T* const* b) {
  return std::ranges::equal(detail::listed(a), detail::listed(b),
                            [](const T* x, const T* y) { return alike(*x, *y); });
}

Settings traits_in(const assay_problem& problem) {
  Settings traits;
  for (const assay_scalar* scalar : detail::listed(problem.scalars)) {
    // JSON has no infinity.
    const double real = std::isnan(scalar->real) ? 0 : std::clamp(scalar->real, -DBL_MAX, DBL_MAX);
    traits[scalar->name] = scalar->kind == ASSAY_TEXT      ? Value(scalar->text)
                           : scalar->kind == ASSAY_INTEGER ? Value(scalar->integer)
                                                           : Value(real);
  }
  for (const assay_buffer* buffer : detail::listed(problem.buffers)) {
    traits[concat(buffer->name, ".type")] = std::string(type_name(buffer->type));
    traits[concat(buffer->name, ".size")] = element_count(*buffer);
    for (int axis = 0; axis < buffer->rank; ++axis)
      traits[concat(buffer->name, ".shape[", axis, "]")] = buffer->shape[axis];
  }
  return traits;
}

}  // namespace

OpenCase::OpenCase(const CaseSpec& spec, Seeds seeds, bool want_companion, FileCache& files)
    : operation_(operation_for(spec, want_companion)) {
  for (const auto& [name, value] : spec.settings) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) given_.add_integer(name, *integer);
    if (const auto* real = std::get_if<double>(&value)) given_.add_real(name, *real);
    if (const auto* text = std::get_if<std::string>(&value)) given_.add_text(name, *text);
  }
  for (const auto& [role, input] : spec.inputs) {
    const std::uint64_t form = read_struct(&detail::named(operation_.inputs, role)).text_form;
    const std::pair key(role, input.path);
    if (!files.contains(key))
      files[key] = read_array(input.path, {input.name, form, input.header, input.header_flag});
    Array& array = files.at(key);
    inputs_[role] = {shape_text(array.shape), array.note};
    assay_buffer& buffer = given_.add_buffer(role, array.type, ASSAY_INPUT, array.shape);
    buffer.memory = ASSAY_MEMORY_HOST;
    buffer.data = array.bytes.data();
    if (!array.axes.empty()) buffer.axes = array.axes.c_str();
  }
  const assay_request request{sizeof request, seeds.plan, &given_.get(), seeds.run};
  call_plugin(operation_.open, &request, &handle_);
  facts_ = read_struct(handle_);
}

bool OpenCase::has_shapes_of(const OpenCase& other) const {
  return alike(facts_.problem->buffers, other.facts_.problem->buffers) &&
         alike(facts_.problem->scalars, other.facts_.problem->scalars);
}

CaseInfo OpenCase::info(bool with_traits) const {
  std::uint64_t buffer_bytes = 0;
  for (const assay_buffer* buffer : detail::listed(facts_.problem->buffers))
    buffer_bytes += byte_count(*buffer);
  return {facts_.label != nullptr ? facts_.label : "",
          {facts_.items, facts_.bytes, facts_.flops, facts_.flop_type == ASSAY_F32},
          inputs_,
          facts_.cost > 0 ? facts_.cost
                          : 30 * std::max({facts_.items, facts_.bytes / 8, facts_.flops / 4}),
          buffer_bytes,
          with_traits ? traits_in(*facts_.problem) : Settings{}};
}

}  // namespace assay
