#include "bisection_case.hpp"

ASSAY_OPERATION(bisection_reference::BisectionCase)
