// The values of a variant's options that `tune` tries.
#pragma once

#include "model/sweep.hpp"

namespace assay {

/// Gives every choice of a list. Gives every value of a range too, unless that makes thousands of
/// combinations: then the widest ranges keep only the round numbers nearest to their defaults.
Sweep option_space(const std::vector<OptionInfo>& options);

}  // namespace assay
