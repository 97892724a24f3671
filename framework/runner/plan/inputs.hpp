// The user's data files, by role.
#pragma once

#include "base/temporary.hpp"
#include "model/plugin_info.hpp"
#include "protocol/messages.hpp"

#include <filesystem>
#include <memory>

namespace assay {

class Inputs {
 public:
  Inputs() = default;
  /// Takes the values of --input, [ROLE=]FILE, and of --header, [ROLE=]yes|no.
  Inputs(std::vector<std::string> files, std::vector<std::string> headers)
      : files_(std::move(files)), headers_(std::move(headers)) {}

  /// Takes files that are relative to `folder`. One of them may be a glob, and then there is a
  /// result for each file that it matches, in order of name.
  static std::vector<Inputs> matching(const std::vector<std::string>& files,
                                      const std::vector<std::string>& headers,
                                      const std::filesystem::path& folder);

  bool empty() const { return files_.empty(); }
  /// Returns the file names without their roles.
  std::vector<std::string> names() const;

  /// A pipe can be read only once, so it is copied. The file lasts as long as any copy of `*this`.
  std::map<std::string, InputSpec> by_role(const OperationInfo& operation) const;

 private:
  using Copies = std::map<std::string, Temporary>;

  std::string readable_path(const std::string& name) const;

  std::vector<std::string> files_;
  std::vector<std::string> headers_;
  std::shared_ptr<Copies> copies_ = std::make_shared<Copies>();
};

}  // namespace assay
