// The parameters, input roles and suites of transpose.
#include "transpose_case.hpp"

namespace transpose_reference {
namespace {

// Sides 0 to 12 give every gcd from 1 to 12, and cover tall, wide, dividing and coprime sides. The
// cases over 1 MiB are too large for a variant to copy through a workspace of that size.
constexpr const char* quick_cases = R"(
rows=0,1,2,3,4,5,6,7,8,9,10,11,12 cols=0,1,2,3,4,5,6,7,8,9,10,11,12
rows=1,6,33,64 cols=4,33,64,90 layout=column type=f64
rows=31,132,257 cols=132,257 type=u8,i16,f32,f64,c128 values=any
rows=24,210,1024 cols=36,385,1536 type=u32
rows=2,7 cols=200003,140000 type=f32
rows=200003,140000 cols=2,7 type=f32
rows=32 cols=20011,14000 type=f32
rows=20011,14000 cols=32 type=f32
rows=1031,1540 cols=1031,1540 type=u8
rows=1031 cols=1031,1540 type=f16,f64
rows=61 cols=701,9001 type=c128 layout=row,column
rows=701 cols=701 type=c128 layout=row,column
rows=3,32 cols=5,32,70 batch=0,2,301 type=u8,i16,f64
rows=130,517 cols=130,190 batch=3 type=u8,f32,c128 layout=column
)";

constexpr const char* speed_cases = R"(
rows=10007 cols=19997 type=f32,f64
rows=16384 cols=16384 type=f32,f64
rows=1000 cols=200003 type=f32,f64
rows=5e7 cols=3 type=f32,f64
rows=1e7 cols=24 type=f32,f64
)";

constexpr const char* cpu_cases = R"(
rows=5000 cols=7001 type=f32,f64
rows=4096 cols=4096 type=f32,f64
rows=5001 cols=5001 type=f32,f64
rows=300 cols=300 type=f32,f64
)";

constexpr const char* batch_cases = R"(
rows=3 cols=3 batch=3e7 type=f32
rows=32 cols=32 batch=2^18 type=f32
rows=50 cols=70 batch=4e4 type=f64
rows=200 cols=240 batch=5500 type=f32
rows=64 cols=100 batch=8e4 type=f16
rows=224 cols=3 batch=1.6e6 type=u8
)";

constexpr const char* large_cases = R"(
rows=65539 cols=65543,65539 type=u8
rows=65540 cols=65540,65600 type=u8 layout=column
rows=2^31+11 cols=2 type=u8
rows=2 cols=2^31+12 type=u8
)";

// The shapes are the same whatever --seed is, so that runs can be compared.
constexpr std::uint64_t shape_seed = 2014;

std::int64_t uniform_side(int sequence, int index, std::int64_t least, std::int64_t end) {
  return least +
         static_cast<std::int64_t>(assay::Random(shape_seed, sequence).bits(index) % (end - least));
}

std::string line(std::int64_t rows, std::int64_t cols) {
  return assay::concat("rows=", rows, " cols=", cols, " type=f32,f64\n");
}

std::string general_cases() {
  std::string lines;
  for (int i = 0; i < 200; ++i)
    lines += line(uniform_side(0, i, 1000, 20'000), uniform_side(1, i, 1000, 20'000));
  return lines;
}

std::string skinny_cases() {
  std::string lines;
  for (int i = 0; i < 50; ++i) {
    const std::int64_t few = uniform_side(2, i, 2, 32);
    const std::int64_t many = uniform_side(3, i, 10'000, 10'000'000);
    lines += line(few, many) + line(many, few);
  }
  return lines;
}

}  // namespace

assay::Operation TransposeCase::about() {
  static const std::string general = general_cases();
  static const std::string skinny = skinny_cases();
  return {
      .summary = "transposes a dense matrix in place",
      .unit = "elements",
      .accuracies = "bits",
      .parameters =
          {{"rows", ASSAY_INTEGER, "the number of rows of the input (1000)", nullptr, "0..2^40",
            nullptr, "2..2^40"},
           {"cols", ASSAY_INTEGER, "the number of columns of the input (1500)", nullptr, "0..2^40",
            nullptr, "2..2^40"},
           {"batch", ASSAY_INTEGER, "the number of matrices (1)", nullptr, "1,1,1,0..2^40", nullptr,
            "1,1,1,2..2^40"},
           {"type", ASSAY_TEXT, "the element type (f32, or that of the file)",
            "bool|i8|u8|i16|u16|i32|u32|i64|u64|f16|bf16|f32|f64|c64|c128"},
           {"layout", ASSAY_TEXT, "row-major or column-major storage (row)", "row|column"},
           {"values", ASSAY_TEXT,
            "finite numbers, any bits, a few repeated patterns such as zero, or those with "
            "infinities in place of NaN (finite)",
            "finite|any|few|infinite", nullptr, nullptr, "finite"}},
      .inputs =
          {{"matrix",
            "rows x cols, batch x rows x cols, or a flat row-major array if rows and cols are set",
            ASSAY_TEXT_IS_MATRIX}},
      .suites = {
          {"quick", "every gcd among small shapes; each element size and layout", quick_cases},
          {"speed", "a square, rectangles and arrays of structures of 0.6 to 2 GB", speed_cases},
          {"speed-cpu", "a rectangle and three squares", cpu_cases},
          {"batches", "1 GB of matrices, each under 200 KB", batch_cases},
          {"general", "200 shapes with sides uniform in [1000, 20000)", general.c_str()},
          {"skinny", "50 shapes uniform in [2, 32) x [1e4, 1e7), and their transposes",
           skinny.c_str()},
          {"large", "over 2^32 elements, and over 2^31 rows", large_cases}}};
}

}  // namespace transpose_reference
