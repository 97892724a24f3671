// The parameters, input roles and suites of reduce.
#include "reduce_case.hpp"
#include "rows.hpp"

namespace reduce_reference {
namespace {

// Rising and falling values put the extremes at a row's ends, and catch a wrong identity.
constexpr const char* quick_cases = R"(
n=0,1,33,4097,300007 type=i32,i64,f32,f64,dd values=whole
n=0,1,4097,300007 type=i32,f32,dd op=min,max values=rising,falling
n=20011 type=i64,f64 op=min,max components=1,3
n=100003 type=f32,f64,dd values=uniform,wide,cancelling
n=1,70001 components=2,3,4 type=f32,dd values=whole result=host
n=40009 components=3 type=f64 values=cancelling
rows=0,1013 n=0,1,5,64 type=f32,i64 values=whole
rows=301 n=1031 type=f32,i64 values=whole
rows=7 n=4095 type=f32,f64 values=whole components=1,3
rows=3 n=200003 type=f32 values=whole
rows=3 n=70001 type=f64 values=whole components=3
rows=3001 n=1,17,100 lengths=power type=i32,f32,f64,dd values=whole
rows=3001 n=40 lengths=power type=f32,dd components=2,3 op=sum,max result=host
rows=1,3 n=0,500009 lengths=power type=f32 values=whole
rows=2003 n=40 type=f32,f64,dd op=sum,min,max values=special lengths=equal,power
rows=2003 n=3 type=f32,f64 values=wide
)";

// Sums of whole numbers are exact, so a timed run cannot lose an element unnoticed.
constexpr const char* speed_cases = R"(
n=2^16,2^17,2^18,2^19,2^20,2^24,2^28 type=f32,f64 values=whole
)";

constexpr const char* rows_cases = R"(
n=4 rows=2^26
n=5 rows=53687091
n=7 rows=38347922
n=17 rows=15790321
n=64 rows=2^22
n=1000 rows=268435
n=4095 rows=65552
n=4099 rows=65488
n=250007 rows=1074
n=2^20 rows=2^8
n=2^24 rows=2^4
n=4 rows=2^26 lengths=power
n=16 rows=2^24 lengths=power
n=1024 rows=2^18 lengths=power
n=2^20 rows=2^8 lengths=power
)";

constexpr const char* large_cases = R"(
n=2^32+5 type=f32 values=whole
n=2^32+5 type=i32
n=1000003 rows=4297 type=i32 lengths=power
)";

}  // namespace

assay::Operation ReduceCase::about() {
  return {
      .summary = "computes the sum, minimum or maximum of each row",
      .unit = "elements",
      .accuracies = "rounding|extended|exact",
      .parameters = {{"n", ASSAY_INTEGER,
                      "the row length, or its mean if ragged (2^20 for one row, else 1024)",
                      nullptr, "0..2^38"},
                     {"rows", ASSAY_INTEGER, "the number of rows (1)", nullptr, "0..2^38", nullptr,
                      "1,2..2^38"},
                     reference::lengths_parameter(
                         "equal,equal,equal,equal,power,nearly_equal,one_long,mostly_empty"),
                     {"components", ASSAY_INTEGER,
                      "the components per element, 1 to 4, each reduced separately (1)", nullptr,
                      "1..4", nullptr, "1,1,1,2..4"},
                     {"type", ASSAY_TEXT,
                      "the element type; dd is double-double (f32, or that of the file)",
                      "i32|i64|f32|f64|dd"},
                     {"op", ASSAY_TEXT, "the operator (sum)", "sum|min|max", "sum,sum,min,max"},
                     {"values", ASSAY_TEXT, "the kind of values to generate (uniform)",
                      values_names,
                      "uniform,whole,wide,cancelling,rising,falling,special," ASSAY_HOSTILE_RANGE,
                      nullptr, "whole"},
                     {"condition", ASSAY_REAL,
                      "the approximate condition number, sum |x| / |sum x|; replaces values"},
                     {"result", ASSAY_TEXT, "the memory that receives the result (device)",
                      "device|host", "device,device,host"}},
      .inputs = {{"values", "an array of shape n, rows x n, or rows x n x components"},
                 {"offsets", "the start of each ragged row, then the end of the last",
                  ASSAY_TEXT_STARTS_AT_ZERO}},
      .suites = {
          {"quick", "every type, operator and kind of row; exact sums, NaNs and cancellation",
           quick_cases},
          {"speed", "one sum of 2^16 to 2^28 elements", speed_cases},
          {"speed-cpu", "one sum of 2^16 to 2^26 elements",
           "n=2^16,2^18,2^20,2^22,2^26 type=f32,f64 values=whole"},
          {"rows", "2^28 f32 elements in rows of 4 to 2^24, equal and ragged", rows_cases},
          {"large", "over 2^32 elements, in 17 GB", large_cases}}};
}

}  // namespace reduce_reference
