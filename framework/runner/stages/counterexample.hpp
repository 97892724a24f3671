// Settings that are fast because they are wrong tend to be many, and to crowd out the others.
#pragma once

#include "runner/stages/timing.hpp"

namespace assay {

/// Checks the finalists on the cases that the job's recommended settings have failed. If that
/// leaves hardly any, it checks other settings there too until `deadline_s`, dismisses all
/// finalists, and returns true: the race must begin again.
bool dismiss_refuted_finalists(const Arena& arena, double deadline_s);

}  // namespace assay
