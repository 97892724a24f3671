// The parameters, input roles and suites of scan.
#include "scan_case.hpp"

namespace scan_reference {
namespace {

// The longest cases have about 150 tiles of 80 KB, so a look-back crosses several windows.
constexpr const char* quick_cases = R"(
n=0,1,20481 type=i32,i64,f32,f64 op=sum,min,max,affine values=whole
n=1,33,70001 type=i32,f64 op=sum,min,max,affine kind=exclusive output=in_place values=whole
n=10239 type=i64,f32 op=sum,min,max,affine kind=inclusive,exclusive initial=-7 values=whole
n=3000017 type=i32,f32 op=sum,max
n=1500007 type=i64,f64 values=whole output=in_place
n=750019 type=i64,f64 op=affine kind=exclusive
n=50021 type=f32,f64 op=sum,min,max values=special
n=0,1,1500007 source=constant,counting kind=inclusive,exclusive
)";

}  // namespace

assay::Operation ScanCase::about() {
  return {
      .summary = "combines each item with all those before it",
      .unit = "items",
      .accuracies = "rounding",
      .parameters =
          {{"n", ASSAY_INTEGER, "the number of items (2^20)", nullptr, "0..2^38"},
           {"type", ASSAY_TEXT, "the element type (f32, or that of the file)", "i32|i64|f32|f64"},
           {"op", ASSAY_TEXT, "the operator; affine composes maps x -> factor * x + offset (sum)",
            "sum|min|max|affine"},
           {"kind", ASSAY_TEXT, "whether an output includes its own item (inclusive)",
            "inclusive|exclusive"},
           {"initial", ASSAY_REAL, "the initial value; for affine, an offset (the identity)",
            nullptr, "default,default,default,-9..9,-1e15..1e15", nullptr, "default"},
           {"output", ASSAY_TEXT,
            "whether the output is a separate array or overwrites the input (apart)",
            "apart|in_place"},
           {"values", ASSAY_TEXT, "the kind of values to generate (uniform)", values_names,
            "uniform,whole,whole,special," ASSAY_HOSTILE_RANGE, nullptr, "whole"},
           {"source", ASSAY_TEXT,
            "the source of the items; constant and counting use no memory (buffer)",
            "buffer|constant|counting",
            "buffer,buffer,buffer,buffer,buffer,buffer,buffer,buffer,constant,counting", nullptr,
            "buffer"}},
      .inputs = {{"values", "one row or column; for affine, two columns"}},
      .suites = {
          {"quick", "every type, operator and kind; exact sums and NaNs", quick_cases},
          {"speed", "sums of 2^20 and 2^28 items", "n=2^20,2^28 type=i32,i64,f32,f64 values=whole"},
          {"speed-cpu", "sums of 2^24 items", "n=2^24 type=i32,i64,f32,f64 values=whole"},
          {"large", "2^30 to 2^33 items, generated on the fly and not stored",
           "n=2^30,2^31,2^32,2^33 source=constant,counting"},
          {"large-stored", "2^32 + 1 items in place, in 35 GB",
           "n=2^32+1 type=i32,i64 output=in_place"}}};
}

}  // namespace scan_reference
