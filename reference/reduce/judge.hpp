// Judges a reduction against the case's own numbers, so the input need not be read back.
#pragma once

#include "settings.hpp"

#include <assay/operation.hpp>

#include <memory>

namespace reduce_reference {

class Judge {
 public:
  virtual ~Judge() = default;
  /// `result` is in host memory.
  virtual assay::Judgement judge(const void* result, std::string_view accuracy) = 0;
};

/// Uses only the problem's shapes. The judge borrows the settings and the offsets.
std::unique_ptr<Judge> make_judge(const Settings& settings,
                                  const std::vector<std::int64_t>& offsets,
                                  const assay::Problem& problem);

}  // namespace reduce_reference
