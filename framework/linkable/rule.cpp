#include "linkable/rule.hpp"

#include <charconv>

namespace assay::library {
namespace {

assay_call call_of(Choice choice, const assay_problem& problem, void* workspace = nullptr,
                   void* stream = nullptr) {
  const std::uint64_t bytes = workspace != nullptr ? choice.workspace_bytes : 0;
  return {sizeof(assay_call), &problem, choice.setting->options.get(), workspace, bytes, stream};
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
    const assay_call call = call_of(choice, problem);
    try {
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
  if (!fits(follow_(problem)) && std::ranges::none_of(fallbacks_, fits) && least.setting == nullptr)
    unsupported(declined);
  return least;
}

Instance::Instance(Choice choice, const assay_problem& problem) : choice_(choice) {
  const assay_call call = call_of(choice_, problem);
  require(variant().create, &call, &plan_);
}

Instance::~Instance() { variant().destroy(plan_); }

void Instance::prepare(const assay_problem& problem, void* workspace, void* stream) const {
  const assay_call call = call_of(choice_, problem, workspace, stream);
  if (variant().prepare != nullptr) require(variant().prepare, plan_, &call);
}

void Instance::run(const assay_problem& problem, void* workspace, void* stream) const {
  const assay_call call = call_of(choice_, problem, workspace, stream);
  require(variant().run, plan_, &call);
}

}  // namespace assay::library
