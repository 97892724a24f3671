// A warp's matrix product, 16 x 8 by 8 x 8, at the full precision of float or double.
//
// With g = lane / 4 and t = lane % 4, a lane holds (PTX ISA, "Matrix Fragments for mma.m16n8k8"):
//   left    (g, t), (g + 8, t), (g, t + 4), (g + 8, t + 4)
//   right   (t, g), (t + 4, g)
//   sums    (g, 2t), (g, 2t + 1), (g + 8, 2t), (g + 8, 2t + 1)
#pragma once

#include <assay/cuda/launch.cuh>

namespace spread::tensor {

using assay::cuda::lane;
using assay::cuda::warp_threads;
using assay::cuda::whole_warp;

__device__ inline int lane_g() { return lane() / 4; }
__device__ inline int lane_t() { return lane() % 4; }

/// How a float's high part is taken. The product of the low parts is dropped, and that error is
/// unbiased if one of the two factors is rounded. A product is off by up to about 10 roundoffs if
/// both are, and otherwise by about 18, which is more than spread's bound allows a lone term.
enum class Cut { rounded, truncated };

/// A lane's part of a factor.
template <class T, int N>
struct Factor {
  __device__ void set(int i, T value, Cut /*cut*/) { values[i] = value; }
  T values[N];
};

/// Emulates the mma instruction on GPUs that lack it.
template <class T>
__device__ __noinline__ void add_by_shuffles(T (&sums)[4], Factor<T, 4> left, Factor<T, 2> right) {
  for (int t = 0; t < 4; ++t) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        sums[i] += __shfl_sync(whole_warp, left.values[2 * half + i / 2], 4 * lane_g() + t) *
                   __shfl_sync(whole_warp, right.values[half], 4 * (2 * lane_t() + i % 2) + t);
      }
    }
  }
}

/// A product is the sum of this many terms, which are added in turn.
template <class T>
inline constexpr int product_terms = 1;

__device__ inline void add_product(double (&sums)[4], const Factor<double, 4>& left,
                                   const Factor<double, 2>& right, int /*term*/) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9},"
      " {%0,%1,%2,%3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(left.values[0]), "d"(left.values[1]), "d"(left.values[2]), "d"(left.values[3]),
        "d"(right.values[0]), "d"(right.values[1]));
#else
  add_by_shuffles(sums, left, right);
#endif
}

#if __CUDA_ARCH__ >= 800
__device__ inline unsigned nearest_tf32(float value) {
#if __CUDA_ARCH__ >= 900
  unsigned bits;
  asm("cvt.rn.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
  return bits;
#else
  return (__float_as_uint(value) + 0x1000) & 0xffffe000;
#endif
}

/// Tensor cores multiply TF32 numbers, which have 11 significant bits, so a float is split into
/// two.
template <int N>
struct Factor<float, N> {
  __device__ void set(int i, float value, Cut cut) {
    high[i] = cut == Cut::rounded ? nearest_tf32(value) : __float_as_uint(value) & 0xffffe000;
    low[i] = __float_as_uint(value - __uint_as_float(high[i]));
  }
  unsigned high[N];
  unsigned low[N];
};

template <>
inline constexpr int product_terms<float> = 3;

__device__ inline void add_product(float (&sums)[4], const Factor<float, 4>& left,
                                   const Factor<float, 2>& right, int term) {
  const unsigned(&a)[4] = term == 0 ? left.low : left.high;
  const unsigned(&b)[2] = term == 1 ? right.low : right.high;
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9},"
      " {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
#else
__device__ inline void add_product(float (&sums)[4], const Factor<float, 4>& left,
                                   const Factor<float, 2>& right, int /*term*/) {
  add_by_shuffles(sums, left, right);
}
#endif

}  // namespace spread::tensor
