#include "interp_case.hpp"

ASSAY_OPERATION(interp_reference::InterpCase)
