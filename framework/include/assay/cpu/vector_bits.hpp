// The option of a variant that lets its user limit with_simd (simd.hpp) to narrower vectors.
#pragma once

#include <assay/variant.hpp>

namespace assay::cpu {

inline constexpr Option vector_bits_option{"vector_bits", 512, 128, 512,
                                           "the widest vectors to use, where the CPU has them"};

}  // namespace assay::cpu
