// A case's buffers on a device, and what each kind of call sees of them.
#pragma once

#include "arrays/array.hpp"
#include "worker/check/violation.hpp"
#include "worker/device/guarded_buffer.hpp"

#include <assay/problem.hpp>

namespace assay {

/// Which buffers a call sees the data of.
enum class Sight {
  shapes,
  plan_inputs,
  everything,
  mirrors,  ///< Everything, in copies on the host.
};

struct Slot {
  bool is_input() const { return shape.access != ASSAY_OUTPUT; }
  bool is_output() const { return shape.access == ASSAY_OUTPUT || shape.access == ASSAY_IN_OUT; }

  assay_buffer shape;
  std::unique_ptr<GuardedBuffer> memory;
  std::vector<std::byte> mirror;  ///< On the host, for an operation that cannot see the device.
  std::optional<std::uint64_t> holds;  ///< The checksum of a read-only input, once it is filled.
};

/// The buffers after a run.
struct Survey {
  /// What was written that must not be: a canary, or a read-only input.
  std::optional<Violation> stray_write;
  std::uint64_t output_checksum = 0;
};

class CaseBuffers {
 public:
  /// Allocates nothing yet.
  CaseBuffers(const assay_problem& problem, Device& device);

  std::uint64_t bytes() const;
  void allocate(bool with_mirrors);
  /// A buffer that moves holds nothing. `alignment` is what the variant declares.
  void place(Placement placement, std::size_t alignment);

  std::vector<Slot>& slots() { return slots_; }
  /// It follows the buffers when they move.
  assay_problem view(Sight sight) const;

  /// Leaves the in-out buffers alone. It waits for all earlier work too.
  void poison_outputs(int byte);
  Survey survey(const GuardedBuffer& workspace) const;
  /// Without what lies past an output's used length, which may differ from run to run.
  std::optional<std::uint64_t> checksum_if_partly_used() const;
  /// The used part of the first output.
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
