// Runs a variant with inputs that arrive late in the stream, and outputs copied right after it.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// Prepares and runs on the loaded inputs. Work that ignores stream order reads zeros, or its
/// result is poisoned or missed. Afterwards the outputs hold what was copied in stream order.
void run_in_stream_order(StagedCase& staged, Trial& trial);

}  // namespace assay
