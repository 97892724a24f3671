// Finds plugins, and has a worker describe them. Assay's own are loaded only when they are needed.
#pragma once

#include "base/installation.hpp"
#include "runner/observer.hpp"
#include "runner/workers/worker_client.hpp"

#include <set>

namespace assay {

class Registry {
 public:
  /// `search_path` has files and folders. Each of `given` is a file, a folder or ALIAS=FILE. The
  /// observer is told of each plugin that cannot be used.
  Registry(const Installation& installation, const std::vector<std::string>& search_path,
           const std::vector<std::string>& given, WorkerClient& worker, Observer& observer);

  /// Adds the plugins at `path`, with `prefix` before each variant's name. Returns those names, by
  /// the variants' own. An operation that is known already is left as it is.
  std::map<std::string, std::string> add_build(const std::filesystem::path& path,
                                               const std::string& prefix);

  /// These two are sorted, and load nothing.
  std::vector<std::string> variant_names() const;
  std::vector<std::string> operation_names() const;

  /// One of Assay's own variants that cannot be loaded has a `load_error`.
  const VariantInfo& variant(const std::string& name);
  const OperationInfo& operation(const std::string& name);

  /// Returns the variants that `given` holds, or nothing if `given` was empty.
  const std::optional<std::set<std::string>>& given_variants() const { return given_; }
  /// Whether any of the user's plugins could not be used.
  bool has_errors() const { return has_errors_; }

 private:
  /// How the variants at a path are named.
  struct Naming {
    std::string alias;
    std::string prefix;
  };

  void list_built_in(const std::filesystem::path& folder);
  void add_path(const std::filesystem::path& path, bool given, const Naming& naming);
  /// Returns the libraries that the plugin links.
  std::vector<std::string> add_file(const std::filesystem::path& file, bool given,
                                    const Naming& naming);
  void add_members(const std::filesystem::path& file, const std::vector<MemberInfo>& members,
                   bool given, const Naming& naming);
  /// `address` is the file's real path, and for a Python plugin its name too.
  void add_plugin(PluginInfo plugin, const std::string& address, const std::filesystem::path& file,
                  bool given, const Naming& naming);
  void add_operation(const OperationInfo& operation, bool may_be_known);
  void link_loaded();
  /// Fills in the default accuracy class. Returns why the variant cannot be used, or nothing.
  std::string link(VariantInfo& variant);
  void report(const std::string& error);

  WorkerClient& worker_;
  Observer& observer_;
  std::map<std::string, VariantInfo> variants_;
  std::map<std::string, OperationInfo> operations_;
  std::set<std::string> unloaded_;  ///< The plugins that are listed but not yet loaded.
  std::map<std::string, std::string> companion_files_;
  /// The address of each Python plugin, by the file that defines it and its name in the registry.
  std::map<std::pair<std::string, std::string>, std::string> members_;
  std::optional<std::set<std::string>> given_;
  std::filesystem::path python_folder_;  ///< That of the last file, if it was in Python.
  bool has_errors_ = false;
};

}  // namespace assay
