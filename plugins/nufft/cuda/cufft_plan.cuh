// A plan of cuFFT. The library is loaded when a transform first needs it, because it is too large
// for a wheel to hold, and programs that make no transform should not need it.
#pragma once

#include <assay/cuda/launch.cuh>

#include <cufft.h>
#include <dlfcn.h>

#include <vector>

namespace nufft {

class CufftPlan {
 public:
  /// Plans `batch` transforms in place. `sides` has the slowest axis first, and the other two are
  /// the distances between elements and between transforms.
  CufftPlan(bool single, std::vector<long long> sides, long long stride, long long distance,
            long long batch)
      : single_(single) {
    check(calls().create(&handle_));
    std::size_t bytes = 0;
    const cufftResult status = calls().make_plan(
        handle_, static_cast<int>(sides.size()), sides.data(), sides.data(), stride, distance,
        sides.data(), stride, distance, single ? CUFFT_C2C : CUFFT_Z2Z, batch, &bytes);
    if (status == CUFFT_SUCCESS) return;
    calls().destroy(handle_);
    // cuFFT may call a lack of memory an internal error. Its work area is as large as the data.
    double data_bytes = static_cast<double>(batch) * (single ? 8 : 16);
    for (const long long side : sides) data_bytes *= static_cast<double>(side);
    std::size_t free_bytes = 0;
    cudaGetLastError();
    assay::cuda::check(cudaMemGetInfo(&free_bytes, &bytes));
    check(2 * data_bytes > static_cast<double>(free_bytes) ? CUFFT_ALLOC_FAILED : status);
  }
  CufftPlan(const CufftPlan&) = delete;
  CufftPlan& operator=(const CufftPlan&) = delete;
  ~CufftPlan() { calls().destroy(handle_); }

  /// cuFFT's directions are the signs of the exponent.
  void run(void* cells, int sign, void* stream) const {
    check(calls().set_stream(handle_, static_cast<cudaStream_t>(stream)));
    auto* const narrow = static_cast<cufftComplex*>(cells);
    auto* const wide = static_cast<cufftDoubleComplex*>(cells);
    check(single_ ? calls().run_single(handle_, narrow, narrow, sign)
                  : calls().run_double(handle_, wide, wide, sign));
  }

 private:
  struct Calls {
    static void* open() {
      void* opened = dlopen(assay::concat("libcufft.so.", CUFFT_VER_MAJOR).c_str(), RTLD_NOW);
      if (opened == nullptr)
        throw assay::Error(ASSAY_UNAVAILABLE, assay::concat("needs cuFFT: ", dlerror()));
      return opened;
    }
    void* library = open();
#define ASSAY_CUFFT_CALL(name, function) \
  decltype(&function) name = reinterpret_cast<decltype(&function)>(dlsym(library, #function))
    ASSAY_CUFFT_CALL(create, cufftCreate);
    ASSAY_CUFFT_CALL(make_plan, cufftMakePlanMany64);
    ASSAY_CUFFT_CALL(set_stream, cufftSetStream);
    ASSAY_CUFFT_CALL(run_single, cufftExecC2C);
    ASSAY_CUFFT_CALL(run_double, cufftExecZ2Z);
    ASSAY_CUFFT_CALL(destroy, cufftDestroy);
#undef ASSAY_CUFFT_CALL
  };

  static const Calls& calls() {
    static const Calls loaded;
    return loaded;
  }

  static void check(cufftResult status) {
    if (status == CUFFT_ALLOC_FAILED)
      throw assay::Error(ASSAY_UNAVAILABLE, "the GPU has too little free memory for this FFT");
    if (status != CUFFT_SUCCESS)
      throw assay::Error(ASSAY_FAILED, assay::concat("cuFFT error ", static_cast<int>(status)));
  }

  bool single_;
  cufftHandle handle_ = 0;
};

}  // namespace nufft
