// The parameters, input roles and suites of spread.
#include "spread_case.hpp"

namespace spread_reference {
namespace {

// No axis here is a multiple of a tile size, except in the cases that test that.
constexpr const char* quick_cases = R"(
grid=1031,67x45,37x33x35 points=257 type=f32,f64 width=2,3,4,5,6,7,8,9,10,11,12,13,14,15,16
grid=211,41x39,33x35x32 points=129 type=f32,f64 width=2,7,16 kernel=direct distribution=nodes
grid=64,32x24,24x16x20 points=2049 width=2,7 distribution=cluster,radial,corners,nodes,coincident
grid=64,32x24,24x16x20 points=0,1 type=f32,f64 width=5
grid=4,4x4,4x4x4 points=1025 width=2 distribution=uniform,corners
grid=26x27x29,32x32x32 points=300 type=f64 width=9,13 distribution=corners
grid=16x17x300,300x16x17 points=5000 type=f64 tol=1e-4 sigma=1.25 period=1
grid=8191,256x256,64x64x64 points=50021 width=4
grid=32x32x32 points=20011 width=3 distribution=cluster
grid=97,24x19,16x24x16 points=701 vectors=3 type=f32,f64 width=5
)";

constexpr const char* grid_range =
    "2*width..2^30,2*width..2^30x2*width..2^30,2*width..2^30x2*width..2^30x2*width..2^30";

constexpr const char* large_cases = R"(
grid=512x512x512 points=1e8,3e8 width=2,7
grid=512x512x512 points=1e8 width=2 distribution=corners
grid=4096x4096 points=1e8 type=f32,f64 tol=1e-5
grid=2^24 points=1e8 type=f64 tol=1e-5
)";

constexpr const char* survey_cases = R"(
grid=512x512x512 points=1e8 tol=1e-1,1e-2,1e-3,1e-4,1e-5,1e-6
grid=256x256x256 points=1e7 type=f64 tol=1e-6,1e-12
grid=256x256x256 points=1e7 tol=1e-5 distribution=cluster,radial
grid=512x512x512,238x238x237 points=1e7 tol=1e-6
grid=4096x4096 points=1e8 tol=1e-5
grid=4096x4096 points=1e8 type=f64 tol=1e-9
grid=2^24 points=1e8 type=f64 tol=1e-5
grid=64x64x64 points=1e4 tol=1e-6
)";

constexpr const char* method_cases = R"(
grid=128x128x128 points=2e5,2e6,2e7 tol=1e-1,1e-4,1e-6
grid=128x128x128 points=2e6 tol=1e-1,1e-4,1e-6 distribution=cluster,radial
grid=128x128x128 points=2e6 type=f64 tol=1e-4,1e-7,1e-8
grid=512x512x512 points=1e8 tol=1e-1
)";

}  // namespace

assay::Operation SpreadCase::about() {
  return {
      .summary = "adds points to a periodic grid through a narrow kernel, as a NUFFT does",
      .unit = "points",
      .accuracies = "own_fit|rounding",
      .parameters =
          {{"grid", ASSAY_TEXT,
            "the cells per axis, for 1 to 3 axes, fastest-varying first (128 per axis)", nullptr,
            grid_range},
           {"points", ASSAY_INTEGER, "the number of points to generate (1e6)", nullptr, "0..2^40"},
           {"vectors", ASSAY_INTEGER, "the number of strength vectors that share the points (1)",
            nullptr, "1,1,1..2^16", nullptr, "1,1,1,2..8"},
           {"type", ASSAY_TEXT, "the precision (f32, or that of the files)", "f32|f64"},
           {"tol", ASSAY_REAL, "the transform's tolerance, which sets the width (1e-6)"},
           {"width", ASSAY_INTEGER, "the kernel's width in cells, 2 to 16, instead of tol", nullptr,
            "2..16"},
           {"sigma", ASSAY_REAL, "the upsampling factor that the kernel is designed for (2)",
            nullptr, "2,2,1.25,1.1..3", nullptr, "2"},
           {"beta", ASSAY_REAL,
            "the kernel's shape, over 0 and up to pi times the width (from width and sigma)"},
           {"kernel", ASSAY_TEXT,
            "how weights are evaluated; random is an arbitrary table of 1 to 24 terms (polynomial)",
            "polynomial|direct|random", nullptr, nullptr,
            "polynomial,polynomial,polynomial,direct"},
           {"distribution", ASSAY_TEXT, "the distribution of generated points (uniform)",
            distribution_names, nullptr, nullptr, "uniform,uniform,cluster,radial"},
           {"period", ASSAY_REAL, "the side of the periodic box, in the points' units (2 pi)",
            nullptr, "default,6.283185307179586,1,1e-3..1e3,1e-30..1e30", nullptr, "default"},
           {"values", ASSAY_TEXT, "the magnitudes of generated strengths (unit)", values_names,
            "unit,unit,tiny,huge,wide,sparse", nullptr, "unit"}},
      .inputs = {{"points", "M x d coordinates, x first"},
                 {"strengths",
                  "M complex or real numbers, or M x 2, per vector (ones, with a points file)"},
                 {"kernel", "a polynomial table: terms x width, highest power first"}},
      .suites = {{"quick",
                  "every width, dimension and type; ties, periodic boundaries and clusters",
                  quick_cases},
                 {"speed", "1e7 points on a 256^3 grid",
                  "grid=256x256x256 points=1e7 tol=1e-2,1e-4,1e-6"},
                 {"speed-cpu", "2e5 points on a 64^3 grid",
                  "grid=64x64x64 points=2e5 tol=1e-2,1e-4,1e-6"},
                 {"survey", "dense, sparse, clustered and small cases in 1D to 3D", survey_cases},
                 {"methods", "tolerance, density and distribution in 3D", method_cases},
                 {"large", "1e8 and 3e8 points, for a GPU with 24 GB", large_cases}},
      .usual_accuracy = "rounding"};
}

}  // namespace spread_reference
