// The parameters, input roles and suites of bisection.
#include "bisection_case.hpp"

namespace bisection_reference {
namespace {

#define ASSAY_KINDS "matrix=random,toeplitz,clement,wilkinson,glued,graded,identity,split"

// The endpoints of the value ranges are eigenvalues of the split and identity matrices. The scales
// run from subnormal entries to eigenvalues that overflow.
constexpr const char* quick_cases = "n=1,2,3,33,210 type=f32,f64 " ASSAY_KINDS
                                    "\n"
                                    "n=601 type=f32,f64 " ASSAY_KINDS R"(
n=300 type=f32,f64 matrix=random,glued,split index=1:1,7:250,300:300
n=300 type=f32,f64 matrix=random,identity,split value=0:1,-inf:-1,5:6
n=1100 type=f32 matrix=random,split value=-1:1.5 tol=0,1e-3
n=100 type=f64 matrix=random,split scale=0,1e-320,1e-170,1e170,1.7e308
n=100 type=f32 matrix=random,split scale=1e-43,1e-25,1e25,3.4e38
n=100 type=f64 tol=1e-9,1,1e30
n=30 type=f32,f64 tol=1e-300,1e-20 matrix=graded,rising,mixed,random,split
n=30 type=f32,f64 tol=1e-300 matrix=graded value=0:1e-20,-1e-9:0
n=1,7 batch=601 type=f32,f64
n=70 batch=601 type=f32
n=70 batch=601 type=f64 index=2:5
n=40 batch=67 value=-0.5:0.25
n=520 batch=3 type=f32 index=2:519
)";

constexpr const char* speed_cases = R"(
n=2048,32768 type=f32 tol=1e-5
n=16384,65536 type=f64
n=32 batch=1e5 type=f64
n=65536 type=f64 index=1:100
)";

constexpr const char* hard_cases = "n=2048,32768 type=f32 tol=1e-5 " ASSAY_KINDS
                                   "\n"
                                   "n=16384,65536 type=f64 " ASSAY_KINDS;

}  // namespace

assay::Operation BisectionCase::about() {
  return {.summary = "finds eigenvalues of symmetric tridiagonal matrices",
          .unit = "rows",
          .accuracies = "growing|absolute|relative",
          .parameters =
              {{"n", ASSAY_INTEGER, "the order of the matrix, 1 to 1e6 (2048)", nullptr, "1..1e6"},
               {"batch", ASSAY_INTEGER, "the number of matrices (1)", nullptr, "1..2^28", nullptr,
                "1,2..2^28"},
               {"type", ASSAY_TEXT, "the precision (f64, or that of the files)", "f32|f64"},
               {"tol", ASSAY_REAL, "the absolute tolerance; 0 means epsilon times the norm (0)",
                nullptr, "0,0,0,0,1e-15..10,1e-300..1e-7", nullptr, "0,0,0,1e-12..1e-3"},
               {"index", ASSAY_TEXT, "first:last finds only those eigenvalues, counting from 1",
                nullptr, "default,default,1..n:1..n"},
               {"value", ASSAY_TEXT, "low:high finds only the eigenvalues with low < x <= high",
                nullptr,
                "default,default,default,default,default,default,-4..4:-4..4,-2.5..2.5:-2.5..2.5,-"
                "inf:-4..4,-4..4:inf"},
               {"matrix", ASSAY_TEXT, "the kind of matrix to generate (random)", kind_names,
                "random,toeplitz,clement,wilkinson,glued,graded,identity,split,rising,whole,"
                "clustered,mixed,patterned,patterned,patterned,patterned,patterned",
                nullptr, "random,random,random,toeplitz,clement,wilkinson,glued,graded,clustered"},
               {"scale", ASSAY_REAL, "the factor that scales the generated entries (1)", nullptr,
                "1,1,1,-1,1e-3..1e3,1e-45..1e38,1e-323..1e308", nullptr, "1"},
               {"dummy", ASSAY_TEXT,
                "which of a file's n off-diagonal entries to drop; none for a dense 2 x 2 (the 0)",
                "first|last|none", "default"}},
          .inputs = {{"matrix",
                      "columns d and e; columns i, d and e, as in STCollection; or a dense matrix",
                      ASSAY_TEXT_IS_MATRIX | ASSAY_TEXT_MAY_END_SHORT | ASSAY_TEXT_IS_TRIDIAGONAL},
                     {"diagonal", "n entries, or batch x n"},
                     {"offdiagonal", "n - 1 entries, or n with a dummy 0 at either end"}},
          .suites = {{"quick", "every kind of matrix and range; tiny and huge entries; batches",
                      quick_cases},
                     {"speed", "random matrices up to n = 65536, a batch and a range", speed_cases},
                     {"speed-cpu", "n = 2048, and a batch",
                      "n=2048 type=f32,f64\nn=2048 tol=1e-12\nn=32 batch=1e4"},
                     {"hard", "every kind of matrix, at the sizes of the speed suite", hard_cases},
                     {"large", "n = 1e6", "n=1e6 type=f64"}},
          .usual_accuracy = "relative"};
}

}  // namespace bisection_reference
