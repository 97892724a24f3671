// One number in text, as programs and people write it. The locale plays no part.
#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <string_view>

namespace assay {

/// Takes a leading plus, nan and inf, and Fortran's exponents (1D-5, 1.0-101).
/// A number too large for a double is infinite, and one too small is zero.
std::optional<double> parse_real(std::string_view text);

/// Digits alone, after any sign.
std::optional<std::int64_t> parse_whole(std::string_view text);

/// Reads a whole number in any form that flags take: 1000, 1e8, 2^30 or 2^31+1.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// As NumPy, MATLAB and Fortran write it: (1+2j), 1-2i, 2j, (1,2).
std::optional<std::complex<double>> parse_complex(std::string_view text);

}  // namespace assay
