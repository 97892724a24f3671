#include "worker/load/plugin.hpp"

#include "base/text.hpp"
#include "worker/load/library.hpp"
#include "worker/load/python.hpp"

#include <assay/problem.hpp>

namespace assay {
namespace {

constexpr std::pair<std::uint64_t, const char*> property_names[] = {
    {ASSAY_TUNED, "tuned"},           {ASSAY_PEER, "peer"},
    {ASSAY_DISPATCHES, "dispatches"}, {ASSAY_DETERMINISTIC, "deterministic"},
    {ASSAY_ALLOCATES, "allocates"},   {ASSAY_SYNCHRONISES, "synchronises"}};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw Error(ASSAY_UNAVAILABLE, concat(parts...));
}

std::string text(const char* maybe) { return maybe != nullptr ? maybe : ""; }

std::string plain_name(const char* name) {
  if (!is_plain_name(text(name))) {
    refuse("has the name '", text(name), "', needs letters, digits and underscores");
  }
  return name;
}

std::string device_name(std::int32_t device) {
  if (device != ASSAY_DEVICE_CPU && device != ASSAY_DEVICE_CUDA) refuse("is for device ", device);
  return device == ASSAY_DEVICE_CPU ? cpu_device : cuda_device;
}

assay_plugin load_plugin(const std::string& file) {
  if (is_python(file)) return read_struct(load_python_plugin(file));
  auto* entry =
      reinterpret_cast<decltype(assay_plugin_entry)*>(load_function(file, "assay_plugin_entry"));
  const assay_plugin* foreign = entry();
  if (foreign == nullptr) refuse("returned no table");
  const assay_plugin plugin = read_struct(foreign);
  if (plugin.abi_version == 0 || plugin.abi_version > ASSAY_ABI_VERSION) {
    refuse("has ABI version ", plugin.abi_version, ", and this Assay knows up to ",
           ASSAY_ABI_VERSION);
  }
  return plugin;
}

BuildInfo build_of(const assay_plugin& plugin) {
  // CUDA lists compute capability 9.0 as 900.
  std::vector<std::string> architectures = split(text(plugin.architectures), ',');
  for (std::string& number : architectures) {
    if (number.ends_with('0')) number.pop_back();
  }
  return {text(plugin.compiler), join(words(text(plugin.flags)), " "),
          join(words(join(architectures, " ")), " ")};
}

VariantInfo describe(const assay_variant& variant) {
  VariantInfo info{.operation = plain_name(variant.operation),
                   .technique = plain_name(variant.name),
                   .device = device_name(variant.device),
                   .idea = text(variant.idea),
                   .accuracy = text(variant.accuracy)};
  for (const auto& [bit, name] : property_names) {
    if ((variant.properties & bit) != 0) info.properties.emplace_back(name);
  }
  for (const assay_option* foreign : detail::listed(variant.options)) {
    const assay_option option = read_struct(foreign);
    info.options.push_back({plain_name(option.name),
                            text(option.help),
                            option.preset,
                            option.least,
                            option.most,
                            {option.choices, option.choices + option.choice_count}});
  }
  return info;
}

std::vector<ParameterInfo> describe(const assay_parameter* const* list) {
  std::vector<ParameterInfo> infos;
  for (const assay_parameter* foreign : detail::listed(list)) {
    const assay_parameter parameter = read_struct(foreign);
    infos.push_back({plain_name(parameter.name),
                     parameter.kind,
                     text(parameter.help),
                     {},
                     text(parameter.range),
                     text(parameter.preset),
                     text(parameter.timed_range)});
    if (parameter.choices != nullptr) infos.back().choices = split(parameter.choices, '|');
  }
  return infos;
}

OperationInfo describe(const assay_operation& operation) {
  OperationInfo info{.name = plain_name(operation.name),
                     .device = device_name(operation.device),
                     .summary = text(operation.summary),
                     .unit = text(operation.unit),
                     .accuracies = split(text(operation.accuracies), '|'),
                     .usual_accuracy = usual_accuracy(operation),
                     .parameters = describe(operation.parameters),
                     .inputs = describe(operation.inputs)};
  for (const assay_suite* foreign : detail::listed(operation.suites)) {
    const assay_suite suite = read_struct(foreign);
    info.suites.push_back({text(suite.name), text(suite.help), text(suite.cases)});
  }
  return info;
}

}  // namespace

std::string usual_accuracy(const assay_operation& operation) {
  if (operation.usual_accuracy != nullptr) return operation.usual_accuracy;
  const std::string classes = text(operation.accuracies);
  return classes.substr(0, classes.find('|'));
}

assay_variant load_variant(const std::string& file) {
  const assay_plugin plugin = load_plugin(file);
  if (plugin.variant == nullptr) refuse("holds no variant");
  const assay_variant variant = read_struct(plugin.variant);
  if (variant.run == nullptr) refuse("has no run function");
  if (variant.alignment > 256 || (variant.alignment & (variant.alignment - 1)) != 0) {
    refuse("declares an alignment of ", variant.alignment, ", needs a power of two up to 256");
  }
  return variant;
}

assay_operation load_operation(const std::string& file) {
  const assay_plugin plugin = load_plugin(file);
  if (plugin.operation == nullptr) refuse("holds no operation");
  const assay_operation operation = read_struct(plugin.operation);
  if (operation.open == nullptr || operation.fill == nullptr || operation.expect == nullptr ||
      operation.judge == nullptr || operation.close == nullptr) {
    refuse("lacks one of an operation's five functions");
  }
  return operation;
}

PluginInfo describe_plugin(const std::string& file) {
  if (is_python(file) && file == source_of(file)) return index_python_file(file);
  const std::vector<std::string> before = loaded_libraries();
  PluginInfo info;
  if (load_plugin(file).operation != nullptr) {
    info.operation = describe(load_operation(file));
  } else {
    info.variant = describe(load_variant(file));
    info.variant.build = build_of(load_plugin(file));
  }
  if (is_python(file)) {
    info.variant.properties.emplace_back("python");
    info.libraries = index_python_file(source_of(file)).libraries;
    return info;
  }
  info.libraries = loaded_libraries();
  std::erase_if(info.libraries, [&](const std::string& library) {
    return library == file || contains(before, library);
  });
  return info;
}

}  // namespace assay
