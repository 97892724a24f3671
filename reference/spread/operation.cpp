#include "spread_case.hpp"

ASSAY_OPERATION(spread_reference::SpreadCase)
