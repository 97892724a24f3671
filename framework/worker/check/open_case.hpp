// A case that its operation has accepted and described. It has no buffers.
#pragma once

#include "arrays/array.hpp"
#include "protocol/messages.hpp"

#include <assay/operation.hpp>

namespace assay {

/// The user's files by role and path, read once for all the cases of a sweep.
using FileCache = std::map<std::pair<std::string, std::string>, Array>;

class OpenCase {
 public:
  /// Takes the operation's companion if that is wanted and will load.
  OpenCase(const CaseSpec& spec, Seeds seeds, bool want_companion, FileCache& files);
  OpenCase(const OpenCase&) = delete;
  OpenCase& operator=(const OpenCase&) = delete;
  ~OpenCase() { operation_.close(handle_); }

  const assay_operation& operation() const { return operation_; }
  const assay_case* handle() const { return handle_; }
  const assay_case& facts() const { return facts_; }
  CaseInfo info() const;
  /// Whether their buffers and scalars are alike, so that one plan can serve both.
  bool has_shapes_of(const OpenCase& other) const;

 private:
  assay_operation operation_;
  ProblemBuilder given_;
  std::map<std::string, InputInfo> inputs_;
  const assay_case* handle_ = nullptr;
  assay_case facts_{};
};

}  // namespace assay
