// The parameters, file roles and suites of scan.
#include "scan_case.hpp"

namespace scan_reference {
namespace {

// The longest cases have some 150 tiles of 80 KB, so a look-back crosses several windows.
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
  return {.summary = "combines each item with all those before it",
          .unit = "items",
          .accuracies = "rounding",
          .parameters = {{"n", ASSAY_INTEGER, "how many items (2^20)"},
                         {"type", ASSAY_TEXT, "of a number (f32, or that of the file)",
                          "i32|i64|f32|f64"},
                         {"op", ASSAY_TEXT, "affine composes maps of a factor and an offset (sum)",
                          "sum|min|max|affine"},
                         {"kind", ASSAY_TEXT, "whether an output includes its own item (inclusive)",
                          "inclusive|exclusive"},
                         {"initial", ASSAY_REAL,
                          "what comes first; for affine, an offset (the identity)"},
                         {"output", ASSAY_TEXT, "where it goes (apart)", "apart|in_place"},
                         {"values", ASSAY_TEXT, "what to generate (uniform)", values_names},
                         {"source", ASSAY_TEXT, "the others need no memory for the items (buffer)",
                          "buffer|constant|counting"}},
          .inputs = {{"values", "one row or column; for affine, two columns"}},
          .suites = {{"quick", "every type, operator and kind; exact sums and NaNs", quick_cases},
                     {"speed", "sums of 2^20 and 2^28", "n=2^20,2^28 type=i32,i64,f32,f64"},
                     {"speed-cpu", "sums of 2^24", "n=2^24 type=i32,i64,f32,f64"},
                     {"large", "2^30 to 2^33 generated items, in no memory",
                      "n=2^30,2^31,2^32,2^33 source=constant,counting"},
                     {"large-stored", "2^32 + 1 items in place, in 35 GB",
                      "n=2^32+1 type=i32,i64 output=in_place"}}};
}

}  // namespace scan_reference
