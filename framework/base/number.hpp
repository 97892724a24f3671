// Parses one number as programs and people write it, regardless of the locale.
#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <string_view>

namespace assay {

/// Accepts a leading plus, nan, inf and Fortran's exponents (1D-5, 1.0-101). A number too large for
/// a double becomes infinite, and one too small becomes zero.
std::optional<double> parse_real(std::string_view text);

/// Accepts only digits, after an optional sign.
std::optional<std::int64_t> parse_whole(std::string_view text);

/// Accepts an integer in any form that flags take: 1000, 1e8, 2^30 or 2^31+1.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Accepts the forms that NumPy, MATLAB and Fortran write: (1+2j), 1-2i, 2j and (1,2).
std::optional<std::complex<double>> parse_complex(std::string_view text);

}  // namespace assay
