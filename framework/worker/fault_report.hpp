// On SIGSEGV, tells the runner which guard page was accessed before the worker dies.
#pragma once

#include "worker/check/trial.hpp"

namespace assay {

/// Replaces the watched guard pages. An empty list restores the previous SIGSEGV handler.
void watch_guard_pages(const Step& step, const std::vector<GuardPage>& guard_pages);

}  // namespace assay
