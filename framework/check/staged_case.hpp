// A case with its buffers on a device.
#pragma once

#include "check/open_case.hpp"
#include "device/guarded_buffer.hpp"

#include <assay/operation.hpp>

namespace assay {

/// Which buffers a call sees the data of.
enum class Sight { shapes, plan_inputs, everything };

/// A problem whose buffers have the data pointers that one kind of call may see.
class ProblemView {
 public:
  explicit ProblemView(const assay_scalar* const* scalars) : scalars_(scalars) {}

  void add(assay_buffer buffer, void* data) {
    buffer.data = data;
    buffers_.add(buffer);
  }
  assay_problem get() const { return {sizeof(assay_problem), buffers_.get(), scalars_}; }

 private:
  const assay_scalar* const* scalars_;
  detail::List<assay_buffer> buffers_;
};

class StagedCase {
 public:
  /// `apart` says that the device's memory is not the host's.
  StagedCase(const CaseSpec& spec, Device& device, bool apart, FileCache& files);

  /// Allocates and fills the buffers, and has the reference made, as far as that is not yet done.
  Transfers stage(bool with_reference, bool time_transfers);

  Device& device() const { return device_; }
  std::unique_ptr<ProblemView> view(Sight sight) const;

  void poison_outputs(int byte);
  /// Gives the in-out buffers their input again.
  void restore_inputs();

  /// What was written that must not be: a canary, or a read-only input.
  std::optional<std::string> trespass() const;
  std::uint64_t output_checksum() const;
  Judgement judge(const char* accuracy);
  /// The used part of the first output.
  Array result() const;

 private:
  struct Slot {
    assay_buffer shape;
    std::unique_ptr<GuardedBuffer> memory;
    std::vector<std::byte> mirror;  ///< On the host, for an operation that cannot see the device.
    std::uint64_t checksum = 0;

    bool is_input() const { return shape.access != ASSAY_OUTPUT; }
    bool is_output() const { return shape.access == ASSAY_OUTPUT || shape.access == ASSAY_IN_OUT; }
  };

  void allocate(bool with_reference);
  void measure_transfers();
  void fill(Slot& slot);
  assay_buffer used_part(const Slot& slot) const;
  void* operation_data(Slot& slot) const;
  std::unique_ptr<ProblemView> operation_view();

  Device& device_;
  OpenCase open_;
  bool mirrored_;
  std::vector<Slot> slots_;
  Transfers transfers_;
  bool filled_ = false;
  bool has_reference_ = false;
};

}  // namespace assay
