// A run whose inputs arrive late in the stream, and whose outputs are taken from it at once.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// Prepares and runs on the loaded inputs. Work that is not in the stream's order reads zeros, or
/// has its result poisoned or missed. The outputs then hold what the stream saw of them.
void run_in_stream_order(StagedCase& staged, Trial& trial);

}  // namespace assay
