// The parameters, input roles and suites of scan.
#include "rows.hpp"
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
n=1,3,4,37 rows=0,1201 type=i32,f64 kind=inclusive,exclusive initial=5 values=whole
n=50021 rows=61 type=i32,f32 op=sum,affine values=whole
n=0,2,300 rows=1201 lengths=power,one_long,mostly_empty type=i64,f32 op=max,affine output=in_place
)";

constexpr const char* rows_cases = R"(
n=4 rows=2^26 values=whole
n=5 rows=53687091 values=whole
n=1000 rows=268435 values=whole
n=2^24 rows=2^4 values=whole
n=4 rows=2^26 lengths=power values=whole
n=64 rows=2^22 lengths=power values=whole
n=2^20 rows=2^8 lengths=power values=whole
)";

}  // namespace

assay::Operation ScanCase::about() {
  return {
      .summary = "combines each item with all those before it",
      .unit = "items",
      .accuracies = "rounding",
      .parameters =
          {{"n", ASSAY_INTEGER,
            "the row length, or its mean if ragged (2^20 for one row, else 1024)", nullptr,
            "0..2^38"},
           {"rows", ASSAY_INTEGER, "the number of rows, each scanned apart (1)", nullptr,
            "1,1,0..2^38", nullptr, "1,1,2..2^38"},
           reference::lengths_parameter(
               "equal,equal,equal,equal,equal,equal,equal,equal,equal,equal,equal,equal,power,"
               "nearly_equal,one_long,mostly_empty"),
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
      .inputs = {{"values", "an array of shape n or rows x n; for affine, with a last axis of 2"},
                 {"offsets", "the start of each ragged row, then the end of the last",
                  ASSAY_TEXT_STARTS_AT_ZERO}},
      .suites = {
          {"quick", "every type, operator and kind; exact sums and NaNs", quick_cases},
          {"speed", "sums of 2^20 and 2^28 items", "n=2^20,2^28 type=i32,i64,f32,f64 values=whole"},
          {"speed-cpu", "sums of 2^24 items", "n=2^24 type=i32,i64,f32,f64 values=whole"},
          {"rows", "2^28 f32 items in rows of 4 to 2^24, equal and ragged", rows_cases},
          {"large", "2^30 to 2^33 items, generated on the fly and not stored",
           "n=2^30,2^31,2^32,2^33 source=constant,counting"},
          {"large-stored", "2^32 + 1 items in place, in 35 GB",
           "n=2^32+1 type=i32,i64 output=in_place"}}};
}

}  // namespace scan_reference
