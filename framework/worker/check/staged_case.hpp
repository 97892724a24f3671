// A case on a device, with its references. It may have several draws: sets of inputs of one shape.
#pragma once

#include "worker/check/case_buffers.hpp"
#include "worker/check/open_case.hpp"

#include <deque>

namespace assay {

/// What the buffers are to hold, and where.
struct Setup {
  std::size_t draw = 0;  ///< The first is that of the case's own seed.
  Placement placement = Placement::ordinary;
  std::size_t alignment = 0;  ///< As the variant declares it.
  /// On the host, inputs may come from copies, which is quicker than making them again. Not before
  /// a timed run: one thread's copy leaves the caches otherwise than the operation's own fill.
  bool from_copies = false;
};

class StagedCase {
 public:
  /// `apart` says that the device's memory is not the host's.
  StagedCase(const CaseSpec& spec, Device& device, bool apart, FileCache& files);

  /// Allocates and fills the buffers, and has references made, as far as that is not yet done.
  Transfers stage(Staging staging);

  Device& device() const { return device_; }
  CaseBuffers& buffers() { return buffers_; }
  const CaseBuffers& buffers() const { return buffers_; }
  /// Too large to be run more than a few times, or to be held twice.
  bool is_large() const;

  std::size_t draws() const { return draws_.size(); }
  /// Whether the draw has the first one's plan-time inputs.
  bool shares_plan(std::size_t draw) const { return draws_[draw].shares_plan; }

  /// Gives the inputs their values, the in-out buffers included.
  void load(Setup setup);
  /// The outputs, against the draw that was loaded last. Outputs with one checksum are judged once.
  Judgement judge(const char* accuracy, std::uint64_t output_checksum);

 private:
  struct Draw {
    std::unique_ptr<OpenCase> open;
    std::vector<std::uint64_t> checksums;                  ///< Of each slot's input.
    std::map<std::size_t, std::vector<std::byte>> copies;  ///< Of inputs, by slot.
    bool shares_plan = true;
    std::map<std::pair<std::string, std::uint64_t>, Judgement> judged;
  };

  void allocate(bool with_reference);
  void measure_transfers();
  void add_other_draws();
  void add_draw(Seeds seeds);
  void fill(const Draw& draw, Slot& slot);
  void fill_first_time(Draw& draw);
  void fill_from_copy(Draw& draw, std::size_t slot);
  void expect(const Draw& draw);
  assay_problem operation_view() const;
  const assay_case& facts() const { return draws_[0].open->facts(); }

  CaseSpec spec_;
  Device& device_;
  bool apart_;
  FileCache& files_;
  std::deque<Draw> draws_;
  bool mirrored_;
  CaseBuffers buffers_;
  Transfers transfers_;
  std::size_t loaded_ = 0;
  bool allocated_ = false;
  bool affords_copies_ = false;
  References made_ = References::none;
};

}  // namespace assay
