// Tells the supervisor which fence the worker touched, as it dies of it.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// Replaces the fences that are watched. With none, SIGSEGV is handled as it was before.
void watch_guard_pages(const Step& step, const std::vector<GuardPage>& fences);

}  // namespace assay
