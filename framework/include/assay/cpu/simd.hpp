// Chooses the vector instructions at run time, so that one binary is fast on any x86-64.
#pragma once

#include <type_traits>

namespace assay::cpu {

template <int Bytes>
using VectorBytes = std::integral_constant<int, Bytes>;

namespace detail {

template <class T, int Bytes>
struct VectorOf {
  typedef T Type __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using): GCC needs it.
};

// `flatten` inlines the whole body, which is then compiled for the wrapper's target.
#ifdef __x86_64__
template <class Body>
[[gnu::target("avx512f,avx512vl,avx512dq,avx2,fma"), gnu::flatten]] void with_avx512(Body& body) {
  body(VectorBytes<64>{});
}

template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(Body& body) {
  body(VectorBytes<32>{});
}
#endif

}  // namespace detail

/// The compiler's vector type, with element-wise arithmetic.
template <class T, int Bytes>
using Vector = typename detail::VectorOf<T, Bytes>::Type;

/// Calls `body(VectorBytes<N>{})`, compiled for the widest vectors that this CPU has, up to
/// `most_bits`. Call it inside an OpenMP region, not around one: regions compile separately.
template <class Body>
void with_simd(Body body, [[maybe_unused]] int most_bits = 512) {
#ifdef __x86_64__
  if (most_bits >= 512 && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq")) {
    return detail::with_avx512(body);
  }
  if (most_bits >= 256 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return detail::with_avx2(body);
  }
#endif
  body(VectorBytes<16>{});
}

}  // namespace assay::cpu
