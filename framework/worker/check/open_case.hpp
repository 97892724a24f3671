// A case that its operation has accepted and described. It has no buffers.
#pragma once

#include "arrays/array.hpp"
#include "protocol/messages.hpp"

#include <assay/operation.hpp>

namespace assay {

/// Caches the user's files by role and path, so that a sweep reads each file once.
using FileCache = std::map<std::pair<std::string, std::string>, Array>;

class OpenCase {
 public:
  /// Uses the operation's GPU companion plugin if `want_companion` is set and the plugin loads.
  OpenCase(const CaseSpec& spec, Seeds seeds, bool want_companion, FileCache& files);
  OpenCase(const OpenCase&) = delete;
  OpenCase& operator=(const OpenCase&) = delete;
  ~OpenCase() { operation_.close(handle_); }

  const assay_operation& operation() const { return operation_; }
  const assay_case* handle() const { return handle_; }
  const assay_case& facts() const { return facts_; }
  CaseInfo info(bool with_traits) const;
  /// Returns true if both cases have the same buffer shapes and scalars, so one plan serves both.
  bool has_shapes_of(const OpenCase& other) const;

 private:
  assay_operation operation_;
  ProblemBuilder given_;
  std::map<std::string, InputInfo> inputs_;
  const assay_case* handle_ = nullptr;
  assay_case facts_{};
};

}  // namespace assay
