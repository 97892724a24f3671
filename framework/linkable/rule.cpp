#include "linkable/rule.hpp"

#include <charconv>
#include <cstring>

namespace assay::library {
namespace {

/// Returns `call`, with the choice's options and its share of the workspace.
assay_call call_of(Choice choice, const assay_call& given) {
  assay_call call{};
  std::memcpy(&call, &given, std::min<std::size_t>(given.size, sizeof call));
  call.size = sizeof call;
  call.options = choice.setting->options.get();
  call.workspace_bytes = call.workspace != nullptr ? choice.workspace_bytes : 0;
  return call;
}

/// Calls one of a variant's functions, and throws if that fails.
template <class Function, class... Arguments>
void require(Function function, Arguments... arguments) {
  assay_message message;
  const assay_status status = function(arguments..., &message);
  if (status != ASSAY_OK) throw Error(status, message.text);
}

}  // namespace

Rule::Rule(std::initializer_list<const assay_plugin*> plugins,
           std::initializer_list<const char*> fallbacks, Follow follow)
    : follow_(follow) {
  for (const assay_plugin* plugin : plugins) variants_.push_back(plugin->variant);
  for (const char* name : fallbacks) read_name(name, fallbacks_.emplace_back());
}

void Rule::read_name(std::string_view name, Setting& setting) const {
  name.remove_prefix(name.find('/') + 1);
  const auto found =
      std::ranges::find(variants_, name.substr(0, name.find(':')), &assay_variant::name);
  if (found == variants_.end()) return;
  setting.variant = *found;
  for (const assay_option* option : detail::listed(setting.variant->options)) {
    std::int64_t value = option->preset;
    const std::string key = concat(":", option->name, "=");
    if (const std::size_t place = name.find(key); place != std::string_view::npos)
      std::from_chars(&name[place + key.size()], std::to_address(name.end()), value);
    setting.options.add({0, ASSAY_INTEGER, option->name, value, 0, ""});
  }
}

Choice Rule::choose(const assay_problem& problem, std::uint64_t max_bytes,
                    std::string_view accuracies) const {
  Choice least{nullptr, any_bytes};
  std::string declined;
  const auto fits = [&](const Setting& setting) {
    if (setting.variant == nullptr) return false;
    const char* accuracy = setting.variant->accuracy;
    if (accuracy == nullptr ? !accuracies.empty()
                            : accuracies.find(accuracy) == std::string_view::npos)
      return false;
    Choice choice{&setting, 0};
    const assay_call call = call_of(choice, call_on(problem));
    try {
      require_extension(*setting.variant, Problem(problem));
      require(setting.variant->supports, &call);
    } catch (const Error& error) {
      if (error.status() != ASSAY_UNSUPPORTED) throw;
      declined = error.what();
      return false;
    }
    require(setting.variant->workspace_bytes, &call, &choice.workspace_bytes);
    if (choice.workspace_bytes < least.workspace_bytes) least = choice;
    return choice.workspace_bytes <= max_bytes;
  };
  const bool followed = follow_ != nullptr && fits(follow_(problem));
  if (!followed && std::ranges::none_of(fallbacks_, fits) && least.setting == nullptr)
    unsupported(declined);
  return least;
}

Instance::Instance(Choice choice, const assay_problem& problem) : choice_(choice) {
  const assay_call call = call_of(choice_, call_on(problem));
  require(variant().create, &call, &plan_);
}

Instance::~Instance() { variant().destroy(plan_); }

void Instance::prepare(const assay_call& given) const {
  const assay_call call = call_of(choice_, given);
  if (variant().prepare != nullptr) require(variant().prepare, plan_, &call);
}

void Instance::run(const assay_call& given) const {
  const assay_call call = call_of(choice_, given);
  require(variant().run, plan_, &call);
}

}  // namespace assay::library
