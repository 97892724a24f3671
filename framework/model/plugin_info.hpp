// Descriptions of plugins, as plain data that outlives the worker that loaded them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

inline constexpr const char* cpu_device = "cpu";
inline constexpr const char* cuda_device = "cuda";

/// A Python file can hold several plugins. Each is addressed as FILE.py::OPERATION[/VARIANT], and
/// this returns the FILE.py of such an address. Any other plugin is a file of its own.
inline std::string source_of(const std::string& plugin) {
  const std::size_t mark = plugin.rfind(".py::");
  return mark == std::string::npos || plugin.ends_with(".so") ? plugin : plugin.substr(0, mark + 3);
}
inline bool is_python(const std::string& plugin) { return source_of(plugin).ends_with(".py"); }

struct OptionInfo {
  std::string name;
  std::string help;
  std::int64_t preset = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::vector<std::int64_t> choices;  ///< If it is not empty, only these are valid.

  /// Returns text such as "1 to 64" or "32, 64, 128".
  std::string range_text() const {
    if (choices.empty()) return std::to_string(least) + " to " + std::to_string(most);
    std::string text;
    for (const std::int64_t choice : choices)
      text += (text.empty() ? "" : ", ") + std::to_string(choice);
    return text;
  }
};

/// How a plugin was compiled. A field is empty if the plugin does not say.
struct BuildInfo {
  std::string compiler;
  std::string flags;
  std::string architectures;  ///< The GPUs that it was compiled for, as in "80 90".

  bool operator==(const BuildInfo&) const = default;
};

struct VariantInfo {
  std::string operation;
  std::string technique;  ///< The variant's own name, or the alias that the user gave it.
  std::string device;
  std::string idea;
  std::string accuracy;  ///< The registry fills in the default.
  std::vector<std::string> properties;
  std::vector<OptionInfo> options;
  BuildInfo build;

  // The registry fills in these fields.
  std::string file;
  std::string argument;  ///< The --plugin argument that loads it; empty if it is built in.
  std::string load_error;
  std::vector<std::string> modules;  ///< In Python, the user's files that it imports.

  std::string name() const { return operation + "/" + technique; }
};

struct ParameterInfo {
  std::string name;
  std::int32_t kind = 0;
  std::string help;
  std::vector<std::string> choices;
  std::string range;
  std::string preset;
  std::string timed_range;
};

struct SuiteInfo {
  std::string name;
  std::string help;
  std::string cases;
};

struct OperationInfo {
  std::string name;
  std::string device;
  std::string summary;
  std::string unit;
  std::vector<std::string> accuracies;
  std::string usual_accuracy;
  std::vector<ParameterInfo> parameters;
  std::vector<ParameterInfo> inputs;
  std::vector<SuiteInfo> suites;

  // The registry fills in these fields.
  std::string file;
  std::string companion_file;
  std::string argument;  ///< The --plugin argument that loads it; empty if it is built in.
  std::vector<std::string> modules;  ///< In Python, the user's files that it imports.
};

/// A plugin that a Python file defines, or imports from another.
struct MemberInfo {
  std::string name;
  std::string origin;  ///< The file that defines it.
};

/// One of `variant`, `operation` and `members` is filled in. A Python file has the last.
struct PluginInfo {
  VariantInfo variant;
  OperationInfo operation;
  std::vector<MemberInfo> members;
  /// The libraries, or the user's Python modules, that loading it added to the worker.
  std::vector<std::string> libraries;
};

template <class Info>
std::vector<std::string> names_of(const std::vector<Info>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Info& item : items) names.push_back(item.name);
  return names;
}

/// Returns null if no item has that name.
template <class Info>
const Info* find_by_name(const std::vector<Info>& items, std::string_view name) {
  for (const Info& item : items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

/// Allows only letters, digits and underscores, which are safe in filters, tables and file names.
inline bool is_plain_name(std::string_view name) {
  return !name.empty() && name.find_first_not_of(
                              "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") ==
                              std::string_view::npos;
}

}  // namespace assay
