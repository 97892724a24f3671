#include "transpose_case.hpp"

ASSAY_OPERATION(transpose_reference::TransposeCase)
