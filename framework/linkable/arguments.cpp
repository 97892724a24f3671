#include "linkable/arguments.hpp"

#include "linkable/call.hpp"

namespace assay::library {

std::int32_t element_type(int number) {
  constexpr std::int32_t types[] = {ASSAY_F32, ASSAY_F64, ASSAY_I32, ASSAY_I64};
  if (number < 0 || number >= std::ssize(types))
    refuse("type is ", number, ", needs an ASSAY_NUMBER_ value that this library takes");
  return types[number];
}

std::int32_t real_type(int number) {
  if (number != ASSAY_NUMBER_F32 && number != ASSAY_NUMBER_F64) {
    refuse("type is ", number, ", needs ASSAY_NUMBER_F32 or ASSAY_NUMBER_F64");
  }
  return element_type(number);
}

const char* operator_name(int op) {
  constexpr const char* names[] = {"sum", "min", "max"};
  if (op < 0 || op >= std::ssize(names))
    refuse("op is ", op, ", needs an ASSAY_OPERATOR_ value that this library takes");
  return names[op];
}

}  // namespace assay::library
