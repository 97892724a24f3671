// A case's buffers on a device, and what each kind of call sees of them.
#pragma once

#include "arrays/array.hpp"
#include "worker/check/violation.hpp"
#include "worker/device/guarded_buffer.hpp"

#include <assay/problem.hpp>

namespace assay {

/// Selects the buffers whose data a call can see.
enum class Visibility {
  shapes,
  plan_inputs,
  everything,
  mirrors,  ///< The call sees host copies of all buffers.
};

struct Slot {
  bool is_input() const { return shape.access != ASSAY_OUTPUT; }
  bool is_output() const { return shape.access == ASSAY_OUTPUT || shape.access == ASSAY_IN_OUT; }

  assay_buffer shape;
  std::unique_ptr<GuardedBuffer> memory;
  std::vector<std::byte> mirror;  ///< This host copy serves an operation that runs on the CPU.
  std::optional<std::uint64_t> checksum;  ///< It is set once a read-only input is filled.
};

struct Inspection {
  /// This is set if the run overwrote a canary or a read-only input.
  std::optional<Violation> stray_write;
  std::uint64_t output_checksum = 0;
};

class CaseBuffers {
 public:
  /// The constructor allocates no buffers.
  CaseBuffers(const assay_problem& problem, Device& device);

  std::uint64_t bytes() const;
  void allocate(bool with_mirrors);
  /// A buffer that moves loses its content. `alignment` is what the variant declares.
  void place(Placement placement, std::size_t alignment, bool skewed = false);

  std::vector<Slot>& slots() { return slots_; }
  /// The view's data pointers are updated when the buffers move.
  assay_problem view(Visibility visibility) const;

  /// Skips the in-out buffers, and waits for all earlier work.
  void poison_outputs(int byte);
  Inspection inspect(const GuardedBuffer& workspace) const;
  /// Ignores the bytes past an output's used length, which may differ from run to run.
  std::optional<std::uint64_t> checksum_if_partly_used() const;
  /// Returns the used part of the first output.
  Array result() const;

 private:
  void update_views();
  assay_buffer used_part(const Slot& slot) const;

  Device& device_;
  const assay_scalar* const* scalars_;
  std::vector<Slot> slots_;
  detail::List<assay_buffer> views_[4];
};

}  // namespace assay
