// Reads the elements of a user's file, of any type, and converts them to another type.
#pragma once

#include <assay/hostile.hpp>
#include <assay/problem.hpp>

#include <cmath>
#include <complex>
#include <cstring>
#include <limits>

namespace reference {

using assay::type_name;
using assay::type_names;

/// Returns the `type` parameter if it is set, or else the file's type, or f32 if there is no file.
inline std::int32_t chosen_type(const assay::Problem& given, const assay_buffer* file) {
  for (const auto& [name, type] : type_names) {
    if (given.text_or("type", "") == name) return type;
  }
  return file != nullptr ? file->type : ASSAY_F32;
}

/// Returns the first of i32, i64, f32 and f64 that suits a file of `type`.
inline std::int32_t widened(std::int32_t type) {
  if (type == ASSAY_F16 || type == ASSAY_F32 || type == ASSAY_C64) return ASSAY_F32;
  if (type == ASSAY_F64 || type == ASSAY_C128) return ASSAY_F64;
  return type == ASSAY_I32 ? ASSAY_I32 : ASSAY_I64;
}

/// The type in which to reduce or scan. Unless `type` is set, a file's integers are added and
/// multiplied in 64 bits, as NumPy does.
inline std::int32_t working_type(const assay::Problem& given, const assay_buffer* file,
                                 std::string_view op) {
  const std::int32_t type = widened(chosen_type(given, file));
  return type == ASSAY_I32 && !given.has("type") && op != "min" && op != "max" ? ASSAY_I64 : type;
}

__extension__ using Wide = __int128;

/// Rejects an integer result that overflows i64. `what` and `index` (from 0) name it in the error.
inline void require_within_i64(Wide result, const char* what, std::int64_t index) {
  if (result == static_cast<std::int64_t>(result)) return;
  assay::invalid("values: ", what, " ", index + 1,
                 " overflows 64 bits; set type=f64 to round it, or type=i64 to ",
                 "let it wrap around");
}

using assay::choice_index;

inline bool is_complex(const assay_buffer& array) {
  return array.type == ASSAY_C64 || array.type == ASSAY_C128;
}

/// A long double holds any 64-bit integer exactly.
using Value = std::complex<long double>;

inline Value value_at(const assay_buffer& array, std::int64_t i) {
  return assay::visit_type(array.type, [&]<class T>(T /*zero*/) {
    const T& value = static_cast<const T*>(array.data)[i];
    if constexpr (requires { value.im; }) {
      return Value(value.re, value.im);
    } else if constexpr (requires { value.widened(); }) {
      return Value(value.widened());
    } else {
      return Value(value);
    }
  });
}

/// Indexes real numbers: each complex element counts as two.
inline long double real_at(const assay_buffer& array, std::int64_t i) {
  if (!is_complex(array)) return value_at(array, i).real();
  return i % 2 == 0 ? value_at(array, i / 2).real() : value_at(array, i / 2).imag();
}

/// Returns whether T can represent the value: exactly for an integer, and without overflow
/// otherwise.
template <class T>
bool holds(Value value) {
  if constexpr (requires(T z) { z.im; }) {
    return holds<decltype(T::re)>(value.real()) && holds<decltype(T::re)>(value.imag());
  } else {
    const long double x = value.real();
    if (value.imag() != 0) return false;
    if constexpr (std::is_integral_v<T>) {
      return x == std::floor(x) && x >= std::numeric_limits<T>::min() &&
             x <= std::numeric_limits<T>::max();
    } else if constexpr (std::is_floating_point_v<T>) {
      return !std::isfinite(x) || std::isfinite(static_cast<T>(x));
    } else {
      return !std::isfinite(x) || std::isfinite(T::nearest(static_cast<float>(x)).widened());
    }
  }
}

/// Rejects a file with an element that `type` cannot represent.
inline void require_convertible(const assay_buffer& array, std::int32_t type) {
  if (type == array.type) return;
  assay::visit_type(type, [&]<class T>(T /*zero*/) {
    for (std::int64_t i = 0; i < assay::element_count(array); ++i) {
      const Value value = value_at(array, i);
      if (holds<T>(value)) continue;
      const std::int64_t columns = array.rank == 2 ? array.shape[1] : 1;
      assay::invalid(array.name, ": row ", i / columns + 1, ", column ", i % columns + 1, " is ",
                     value.imag() == 0 ? assay::concat(value.real()) : assay::concat(value),
                     ", which type=", type_name(type), " cannot hold");
    }
  });
}

/// Converts element i to `type`, which must represent it. The file's own type is copied bitwise.
inline void convert(const assay_buffer& array, std::int64_t i, std::int32_t type, void* to) {
  assay::visit_type(type, [&]<class T>(T converted) {
    if (type == array.type) {
      std::memcpy(to, static_cast<const T*>(array.data) + i, sizeof(T));
      return;
    }
    const Value value = value_at(array, i);
    if constexpr (requires { converted.im; }) {
      using Real = decltype(converted.re);
      converted = {static_cast<Real>(value.real()), static_cast<Real>(value.imag())};
    } else if constexpr (std::is_arithmetic_v<T>) {
      converted = static_cast<T>(value.real());
    } else {
      converted = T::nearest(static_cast<float>(value.real()));
    }
    std::memcpy(to, &converted, sizeof(T));
  });
}

}  // namespace reference
