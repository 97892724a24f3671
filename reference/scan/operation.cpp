#include "scan_case.hpp"

ASSAY_OPERATION(scan_reference::ScanCase)
