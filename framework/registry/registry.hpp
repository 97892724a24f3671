// Finds plugins, and has a worker say what they are.
#pragma once

#include "registry/descriptions.hpp"

#include <filesystem>

namespace assay {

class Supervisor;

class Registry {
 public:
  /// Takes Assay's own plugins, those on ASSAY_PLUGIN_PATH, and `given`: each a file, a folder, or
  /// ALIAS=FILE.
  Registry(const std::vector<std::string>& given, double timeout_s);

  /// Sorted by name.
  const std::vector<VariantInfo>& variants() const { return variants_; }
  const std::vector<OperationInfo>& operations() const { return operations_; }
  const OperationInfo& operation(const std::string& name) const;

  bool was_given_plugins() const { return was_given_plugins_; }

  /// One line for each plugin that the user gave, in any way, and that could not be used.
  const std::vector<std::string>& refusals() const { return refusals_; }
  /// The same for Assay's own operations.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  enum class Source { built_in, environment, given };

  void add_path(const std::filesystem::path& path, Source source, const std::string& alias);
  void add_file(const std::filesystem::path& file, Source source, const std::string& alias);
  void add_unloadable(const std::filesystem::path& file, const std::string& why);
  void add_variant(VariantInfo variant);
  void add_operation(const OperationInfo& operation);
  void link();

  Supervisor* prober_ = nullptr;
  std::vector<VariantInfo> variants_;
  std::vector<OperationInfo> operations_;
  std::vector<OperationInfo> companions_;
  std::vector<std::string> warnings_;
  bool was_given_plugins_;
  std::vector<std::string> refusals_;
  std::vector<std::string> linked_;  ///< The files of the libraries that plugins link.
};

}  // namespace assay
