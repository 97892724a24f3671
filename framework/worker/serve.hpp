// The worker is the process in which plugins run.
#pragma once

namespace assay {

/// Answers requests until the runner exits. It returns only if there is no runner.
void serve();

}  // namespace assay
