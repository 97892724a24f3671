// What the supervisor asks of a worker, and the answers. A request names all that it needs, so that
// a new worker can take over from a dead one at any point.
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
  std::string name;  ///< As the user gave it.
  std::string path;  ///< The same, or a copy of what came through a pipe.
  std::string header;
  std::string header_flag;  ///< See ReadOptions for both.

  bool operator==(const InputSpec&) const = default;
};

struct CaseSpec {
  std::string operation_file;
  std::string companion_file;
  std::uint64_t seed = 0;
  Settings settings;
  std::map<std::string, InputSpec> inputs;  ///< By role.

  bool operator==(const CaseSpec&) const = default;
};

struct VariantSpec {
  std::string file;
  Settings options;  ///< All of them.

  bool operator==(const VariantSpec&) const = default;
};

enum class References { none, first_draw, all_draws };

struct Staging {
  References references = References::none;
  bool time_transfers = false;
};

/// What the checker is trying. A worker says so as it goes, since it may not live to say it after.
struct Step {
  std::string detector;  ///< Empty for the first run, which tries nothing special.
  std::string context;   ///< As in "on a second run of one plan".

  std::string in_context(const std::string& reason) const {
    return context.empty() ? reason : context + ", " + reason;
  }
};

struct Timing {
  bool wall_clock = false;
  bool warm_cache = false;

  bool operator==(const Timing&) const = default;
};

struct InputInfo {
  std::string shape;
  std::string note;  ///< See Array.
};

struct CaseInfo {
  std::string label;
  Work work;
  std::map<std::string, InputInfo> inputs;  ///< By role.
};

struct Transfers {
  double upload_ms = 0;
  double download_ms = 0;
};

struct Checked {
  VariantResult entry;
  bool worker_tainted = false;  ///< The variant changed something that is not its own.
};

}  // namespace assay
