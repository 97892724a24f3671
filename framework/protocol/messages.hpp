// The runner's requests to a worker, and the answers. Each request is self-contained, so that a
// new worker can take over from a dead one at any point.
#pragma once

#include "model/results.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

struct DeviceSpec {
  std::string kind;
  int gpu = 0;

  bool operator==(const DeviceSpec&) const = default;
};

struct InputSpec {
  std::string name;  ///< This is the name that the user gave.
  std::string path;  ///< This equals `name`, or is a copy of the data that came through a pipe.
  std::string header;
  std::string header_flag;  ///< ReadOptions describes this and `header`.

  bool operator==(const InputSpec&) const = default;
};

struct CaseSpec {
  std::string operation_file;
  std::string companion_file;
  std::uint64_t seed = 0;
  Settings settings;
  std::map<std::string, InputSpec> inputs;  ///< The key is the input's role.
  int threads = 0;  ///< Unless it is 0, variants get this many OpenMP threads.

  bool operator==(const CaseSpec&) const = default;
};

struct VariantSpec {
  std::string file;
  Settings options;  ///< Every option has a value here.

  bool operator==(const VariantSpec&) const = default;
};

enum class References { none, first_draw, all_draws };

struct Staging {
  References references = References::none;
  bool time_transfers = false;
  /// If it is not zero, this seeds new inputs for a timed round, and the reference is for those.
  std::uint64_t round_seed = 0;
};

/// How much work a check may do.
struct Effort {
  bool once = false;     ///< The variant runs once, under the detectors that see every run.
  double repeat_ms = 0;  ///< The time to spend on repeating one plan.
  int repeats = 256;     ///< A small case is repeated no more often, even if time is left.
  double slow_ms = 0;  ///< Unless it is 0, the check ends if its second run takes longer than this.
  /// The case is reported in full. That takes finding out whether the judge would pass an output of
  /// zeros, and how much GPU memory a call allocates and frees again.
  bool reported = false;
  bool misaligned = false;  ///< With `once`, it runs once more on misaligned buffers.

  bool operator==(const Effort&) const = default;
};

/// One step of the checker. A worker announces each step in advance, because it may crash in it.
struct Step {
  std::string detector;  ///< This is empty for the first run, which is an ordinary one.
  std::string context;   ///< An example is "on a second run of one plan".

  std::string in_context(const std::string& reason) const {
    return context.empty() ? reason : context + ", " + reason;
  }
};

struct Timing {
  bool wall_clock = false;
  bool warm_cache = false;
  std::uint64_t round_seed = 1;  ///< No two rounds have the same inputs.
  bool judged = true;
  bool split = false;  ///< If the variant names its phases, one more run times them.

  bool operator==(const Timing&) const = default;
};

struct InputInfo {
  std::string shape;
  std::string note;  ///< See Array::note.
};

struct CaseInfo {
  std::string label;
  Work work;
  std::map<std::string, InputInfo> inputs;  ///< The key is the input's role.
  double cost = 0;                          ///< See assay_case.
  std::uint64_t buffer_bytes = 0;
  Settings traits;  ///< See CaseResult.
};

struct Transfers {
  double upload_ms = 0;
  double download_ms = 0;
};

struct Checked {
  VariantResult entry;
  bool worker_tainted = false;  ///< The variant changed state that it does not own.
};

}  // namespace assay
