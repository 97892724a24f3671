#include "nufft_case.hpp"

ASSAY_OPERATION(nufft_reference::NufftCase)
