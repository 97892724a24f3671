#include "check/open_case.hpp"

#include "registry/plugin.hpp"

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

}  // namespace

void add_settings(ProblemBuilder& builder, const std::vector<Setting>& settings) {
  for (const Setting& setting : settings) {
    switch (setting.kind) {
      case ASSAY_INTEGER: builder.add_integer(setting.name, setting.integer); break;
      case ASSAY_REAL: builder.add_real(setting.name, setting.real); break;
      default: builder.add_text(setting.name, setting.text);
    }
  }
}

OpenCase::OpenCase(const CaseSpec& spec, bool want_companion, FileCache& files)
    : operation_(operation_for(spec, want_companion)) {
  add_settings(given_, spec.settings);
  for (const auto& [role, path] : spec.inputs) {
    const std::uint64_t form = read_struct(&detail::named(operation_.inputs, role)).text_form;
    if (!files.contains(path)) files.emplace(path, read_array(path, form));
    Array& array = files.at(path);
    assay_buffer& buffer = given_.add_buffer(role, array.type, ASSAY_INPUT, array.shape);
    buffer.memory = ASSAY_MEMORY_HOST;
    buffer.data = array.bytes.data();
  }
  const assay_request request{sizeof request, spec.seed, &given_.get()};
  call_plugin(operation_.open, &request, &handle_);
  facts_ = read_struct(handle_);
}

CaseInfo OpenCase::info() const {
  return {facts_.label != nullptr ? facts_.label : "",
          {facts_.items, facts_.bytes, facts_.flops, facts_.flop_type == ASSAY_F32}};
}

}  // namespace assay
