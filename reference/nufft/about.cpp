// The parameters, input roles and suites of nufft.
#include "nufft_case.hpp"

namespace nufft_reference {
namespace {

constexpr const char* quick_cases = R"(
kind=1,2 modes=63,18x17 points=300 sign=1,-1 order=centred,fft tol=1e-4
kind=1,2,3 modes=200,17x20,7x6x9 points=257 type=f64 tol=1e-1,1e-7,1e-14
kind=1,2 modes=17x16x19 points=300 sign=-1 order=fft tol=1e-3
kind=1,2,3 modes=1,1x2x3 points=0,1 type=f64
kind=1,2,3 modes=12x9 points=101 vectors=3 tol=1e-5 period=1 distribution=radial,edges
kind=3 modes=40,9x8x7 points=130 frequencies=0,77 sign=1,-1 shift=1.5 tol=1e-3
)";

constexpr const char* survey_cases = R"(
kind=1,2 modes=256x256x256 points=1e8 tol=1e-1,1e-2,1e-3,1e-4,1e-5,1e-6
kind=1,2 modes=128x128x128 points=1e7 type=f64 tol=1e-12
kind=1,2 modes=320x320 points=204800 vectors=32 tol=1e-4 distribution=radial
kind=3 modes=256x256x256 points=1e7 tol=1e-4 distribution=uniform,radial
kind=1,2 modes=2048x2048 points=1e8 tol=1e-5
kind=1,2,3 modes=2^20 points=1e7 type=f64 tol=1e-9
)";

constexpr const char* cpu_survey_cases = R"(
kind=1,2 modes=64x64x64 points=1e6 tol=1e-2,1e-5
kind=1,2 modes=64x64x64 points=2e5 type=f64 tol=1e-12
kind=1,2 modes=128x128x128 points=1e5 tol=1e-4
kind=1,2 modes=320x320 points=204800 vectors=8 tol=1e-4 distribution=radial
kind=1,2 modes=1000x1000 points=1e6 type=f64 tol=1e-9
kind=1,2,3 modes=2^18 points=1e6 type=f64 tol=1e-9
kind=3 modes=64x64x64 points=5e5 tol=1e-4
)";

}  // namespace

assay::Operation NufftCase::about() {
  return {
      .summary = "a non-uniform Fourier transform of type 1, 2 or 3, to a tolerance",
      .unit = "points",
      .accuracies = "near_tol|tol",
      .parameters =
          {{"kind", ASSAY_INTEGER,
            "1 for points to modes, 2 for modes to points, 3 for points to frequencies (1, or what "
            "the files imply)",
            nullptr, "1,2,3"},
           {"modes", ASSAY_TEXT,
            "the modes per axis, for 1 to 3 axes, fastest-varying first; for kind 3, the range of "
            "generated frequencies (64 per axis)",
            nullptr, "1..2^28,1..2^28x1..2^28,1..2^28x1..2^28x1..2^28"},
           {"points", ASSAY_INTEGER, "the number of points to generate (1e6)", nullptr, "0..2^40"},
           {"frequencies", ASSAY_INTEGER,
            "for kind 3, the number of frequencies to generate (as many as points)", nullptr,
            "default,default,0..2^40"},
           {"vectors", ASSAY_INTEGER, "the number of transforms that share the points (1)", nullptr,
            "1,1,1..2^16", nullptr, "1,1,1,2..32"},
           {"type", ASSAY_TEXT, "the precision (f32, or that of the files)", "f32|f64"},
           {"tol", ASSAY_REAL, "the relative error that is wanted (1e-6)", nullptr,
            "1e-7..0.1,1e-7..0.1,1e-15..1e-7", nullptr, "1e-6..0.1,1e-6..0.1,1e-13..1e-6"},
           {"sign", ASSAY_INTEGER, "the sign of the exponent, 1 or -1 (1)", nullptr, "1,-1",
            nullptr, "1"},
           {"order", ASSAY_TEXT,
            "the order of the modes: ascending, or as an FFT has them (centred)", "centred|fft",
            nullptr, nullptr, "centred"},
           {"distribution", ASSAY_TEXT,
            "the distribution of generated points and frequencies (uniform)",
            spread_reference::distribution_names,
            "uniform,uniform,uniform,cluster,radial,corners,nodes,coincident,edges,lattice",
            nullptr, "uniform,uniform,cluster,radial"},
           {"period", ASSAY_REAL, "the period of mode 1, in the points' units (2 pi)", nullptr,
            "default,6.283185307179586,1,1e-3..1e3,1e-30..1e30", nullptr, "default"},
           {"shift", ASSAY_REAL,
            "how far generated points or frequencies lie from 0, in their ranges, along one axis "
            "or all as the shape has it (0)",
            nullptr, "default,default,default,default,0.01..10,4..100", nullptr, "default"},
           {"values", ASSAY_TEXT, "the magnitudes of a generated input (unit)",
            spread_reference::values_names, "unit,unit,tiny,huge,wide,sparse", nullptr, "unit"}},
      .inputs =
          {{"points", "M x d coordinates, x first"},
           {"strengths",
            "for kinds 1 and 3: M complex or real numbers, or M x 2, per vector (ones, with a "
            "points file)"},
           {"coefficients", "for kind 2: the modes, shaped as kind 1 writes them",
            ASSAY_TEXT_IS_MATRIX},
           {"frequencies", "for kind 3: shaped as points"},
           {"bounds",
            "for kind 3: 4 x d, the least and the greatest point, then the same of the "
            "frequencies (those of the data)",
            ASSAY_TEXT_IS_MATRIX}},
      .suites = {{"quick", "every kind, dimension, sign and order; odd sizes and empty sets",
                  quick_cases},
                 {"speed", "1e7 points and 128^3 modes",
                  "kind=1,2 modes=128x128x128 points=1e7 tol=1e-2,1e-5"},
                 {"speed-cpu", "2e5 points and 32^3 modes",
                  "kind=1,2 modes=32x32x32 points=2e5 tol=1e-2,1e-5"},
                 {"survey", "large transforms of every kind and dimension, for a GPU",
                  survey_cases},
                 {"survey-cpu", "smaller ones, for a few cores", cpu_survey_cases}},
      .usual_accuracy = "tol"};
}

}  // namespace nufft_reference
