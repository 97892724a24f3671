#include "reduce_case.hpp"

ASSAY_OPERATION(reduce_reference::ReduceCase)
