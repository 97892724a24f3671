// A case on a device, with its references. It may have several draws: sets of inputs of one shape.
#pragma once

#include "worker/check/case_buffers.hpp"
#include "worker/check/open_case.hpp"

#include <deque>

namespace assay {

struct Setup {
  std::size_t draw = 0;  ///< Draw 0 uses the case's own seed.
  Placement placement = Placement::ordinary;
  std::size_t alignment = 0;  ///< This is the alignment that the variant declares.
  /// On the host, inputs may be restored from copies, which is faster than generating them. Do not
  /// set this before a timed run: a one-thread copy and the operation's fill warm different caches.
  bool from_copies = false;
  bool skewed = false;  ///< Misaligned buffers are also misaligned with each other.
};

class StagedCase {
 public:
  /// `separate_memory` says that the device's memory is not the host's.
  StagedCase(const CaseSpec& spec, Device& device, bool separate_memory, FileCache& files);

  /// Allocates and fills the buffers and computes the references, skipping what is already done.
  Transfers stage(Staging staging);

  Device& device() const { return device_; }
  CaseBuffers& buffers() { return buffers_; }
  const CaseBuffers& buffers() const { return buffers_; }
  /// Returns true if the case is too large to run more than a few times, or to store twice.
  bool is_large() const;

  std::size_t draws() const { return draws_.size(); }
  /// Returns true if the draw has the same plan-time inputs as the first draw.
  bool shares_plan(std::size_t draw) const { return draws_[draw].shares_plan; }

  /// The draw of the timed round that was staged last. It is draw 0 if the inputs cannot vary.
  std::size_t round_draw() const { return round_ ? of_round : 0; }
  bool has_reference(std::size_t draw) { return draw_at(draw).has_reference; }
  std::uint64_t seed() const { return spec_.seed; }
  int threads() const { return spec_.threads; }

  /// Fills the inputs, including the in-out buffers.
  void load(Setup setup);
  /// Compares the outputs with the loaded draw's reference. Results are cached by output checksum.
  Judgement judge(const char* accuracy, std::uint64_t output_checksum);

 private:
  struct Draw {
    std::unique_ptr<OpenCase> open;
    std::vector<std::uint64_t> checksums;
    std::map<std::size_t, std::vector<std::byte>> copies;  ///< The key is the input's slot.
    bool shares_plan = true;
    bool has_reference = false;
    std::map<std::pair<std::string, std::uint64_t>, Judgement> judged;
  };

  void allocate(bool with_reference);
  void measure_transfers();
  void add_other_draws();
  void stage_round(std::uint64_t seed, bool judged);
  std::optional<Draw> new_draw(Seeds seeds);
  void add_draw(Seeds seeds);
  bool has_plan_inputs();
  bool fits_another_reference(int parts) const;
  void fill(const Draw& draw, Slot& slot);
  void fill_first_time(Draw& draw);
  void fill_from_copy(Draw& draw, std::size_t slot);
  void expect(Draw& draw);
  Draw& draw_at(std::size_t index) { return index == of_round ? round_.value() : draws_[index]; }
  assay_problem operation_view() const;
  const assay_case& facts() const { return draws_[0].open->facts(); }

  static constexpr std::size_t of_round = SIZE_MAX;

  CaseSpec spec_;
  Device& device_;
  bool separate_memory_;
  FileCache& files_;
  std::deque<Draw> draws_;
  std::optional<Draw> round_;
  std::pair<std::uint64_t, bool> staged_round_;
  bool mirrored_;
  CaseBuffers buffers_;
  Transfers transfers_;
  std::size_t loaded_ = 0;
  bool allocated_ = false;
  bool can_keep_copies_ = false;
  bool has_other_draws_ = false;
};

}  // namespace assay
