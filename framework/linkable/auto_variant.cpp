#include "linkable/auto_variant.hpp"

namespace assay::library {

double number_at(const assay_problem& problem, std::string_view source) {
  if (const assay_scalar* scalar = detail::find_named(problem.scalars, source))
    return scalar->kind == ASSAY_REAL ? scalar->real : static_cast<double>(scalar->integer);
  const assay_buffer* buffer = Problem(problem).find_buffer(source.substr(0, source.find('.')));
  if (buffer == nullptr) return 0;
  if (source.ends_with(".size")) return static_cast<double>(element_count(*buffer));
  const int axis = source[source.size() - 2] - '0';
  return axis < buffer->rank ? static_cast<double>(buffer->shape[axis]) : 0;
}

const char* text_at(const assay_problem& problem, std::string_view source) {
  if (const assay_scalar* scalar = detail::find_named(problem.scalars, source)) return scalar->text;
  const assay_buffer* buffer = Problem(problem).find_buffer(source.substr(0, source.find('.')));
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
  return buffer != nullptr ? type_name(buffer->type).data() : "";
}

assay_variant auto_variant(const char* name) {
  const std::vector<const assay_variant*>& members = linked_rule().variants();
  assay_variant table{.size = sizeof table,
                      .device = members[0]->device,
                      .operation = members[0]->operation,
                      .name = name,
                      .idea = "a generated rule chooses among other variants by shape and type",
                      .properties = ASSAY_TUNED | ASSAY_DISPATCHES | ASSAY_DETERMINISTIC};
  table.workspace_bytes = [](const assay_call* call, std::uint64_t* bytes, assay_message* message) {
    return detail::guarded(message,
                           [&] { *bytes = linked_rule().choose(*call->problem).workspace_bytes; });
  };
  table.supports = [](const assay_call* call, assay_message* message) {
    return detail::guarded(message, [&] { linked_rule().choose(*call->problem); });
  };
  table.create = [](const assay_call* call, void** plan, assay_message* message) {
    return detail::guarded(message, [&] {
      *plan = new Instance(linked_rule().choose(*call->problem), *call->problem);
    });
  };
  table.run = [](void* plan, const assay_call* call, assay_message* message) {
    return detail::guarded(message, [&] { static_cast<Instance*>(plan)->run(*call); });
  };
  table.destroy = [](void* plan) { delete static_cast<Instance*>(plan); };

  static std::string extensions;
  for (const assay_variant* member : members) {
    if (member->extensions != nullptr) extensions += concat("|", member->extensions);
    if ((member->properties & ASSAY_DETERMINISTIC) == 0) table.properties &= ~ASSAY_DETERMINISTIC;
    table.properties |= member->properties & (ASSAY_ALLOCATES | ASSAY_SYNCHRONISES);
    table.alignment = std::max(table.alignment, member->alignment);
    if (member->prepare == nullptr) continue;
    table.prepare = [](void* plan, const assay_call* call, assay_message* message) {
      return detail::guarded(message, [&] { static_cast<Instance*>(plan)->prepare(*call); });
    };
  }
  table.extensions = extensions.empty() ? nullptr : &extensions[1];
  return table;
}

}  // namespace assay::library
