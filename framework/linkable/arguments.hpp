// Converts the C headers' enum values to the plugin ABI's.
#pragma once

#include <cstdint>

namespace assay::library {

std::int32_t element_type(int number);
std::int32_t real_type(int number);
const char* operator_name(int op);

}  // namespace assay::library
