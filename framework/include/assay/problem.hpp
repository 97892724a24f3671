// Typed views of a problem's buffers and scalars, and a builder that owns them.
#pragma once

#include <assay/abi.h>
#include <assay/error.hpp>
#include <assay/portable.hpp>

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Look-ups are not inlined, since a copy for every type and operator would slow each plugin's
// build.
namespace assay {

template <class T>
inline constexpr std::int32_t type_of = 0;
// clang-format off
template <> inline constexpr std::int32_t type_of<std::int8_t> = ASSAY_I8;
template <> inline constexpr std::int32_t type_of<std::uint8_t> = ASSAY_U8;
template <> inline constexpr std::int32_t type_of<std::int16_t> = ASSAY_I16;
template <> inline constexpr std::int32_t type_of<std::uint16_t> = ASSAY_U16;
template <> inline constexpr std::int32_t type_of<std::int32_t> = ASSAY_I32;
template <> inline constexpr std::int32_t type_of<std::uint32_t> = ASSAY_U32;
template <> inline constexpr std::int32_t type_of<std::int64_t> = ASSAY_I64;
template <> inline constexpr std::int32_t type_of<std::uint64_t> = ASSAY_U64;
template <> inline constexpr std::int32_t type_of<float> = ASSAY_F32;
template <> inline constexpr std::int32_t type_of<double> = ASSAY_F64;
template <> inline constexpr std::int32_t type_of<Complex<float>> = ASSAY_C64;
template <> inline constexpr std::int32_t type_of<Complex<double>> = ASSAY_C128;
template <> inline constexpr std::int32_t type_of<Half> = ASSAY_F16;
template <> inline constexpr std::int32_t type_of<BFloat16> = ASSAY_BF16;
template <> inline constexpr std::int32_t type_of<bool> = ASSAY_BOOL;
// clang-format on

inline constexpr std::pair<std::string_view, std::int32_t> type_names[] = {
    {"bool", ASSAY_BOOL}, {"i8", ASSAY_I8},     {"u8", ASSAY_U8},    {"i16", ASSAY_I16},
    {"u16", ASSAY_U16},   {"i32", ASSAY_I32},   {"u32", ASSAY_U32},  {"i64", ASSAY_I64},
    {"u64", ASSAY_U64},   {"f16", ASSAY_F16},   {"f32", ASSAY_F32},  {"f64", ASSAY_F64},
    {"c64", ASSAY_C64},   {"c128", ASSAY_C128}, {"bf16", ASSAY_BF16}};

inline std::string_view type_name(std::int32_t type) {
  for (const auto& [name, known] : type_names) {
    if (known == type) return name;
  }
  return "unknown";
}

/// Calls `visitor` with a zero of the C++ type that `type` stands for.
template <class Visitor>
decltype(auto) visit_type(std::int32_t type, Visitor visitor) {
  switch (type) {
    case ASSAY_I8: return visitor(std::int8_t{});
    case ASSAY_U8: return visitor(std::uint8_t{});
    case ASSAY_I16: return visitor(std::int16_t{});
    case ASSAY_U16: return visitor(std::uint16_t{});
    case ASSAY_I32: return visitor(std::int32_t{});
    case ASSAY_U32: return visitor(std::uint32_t{});
    case ASSAY_I64: return visitor(std::int64_t{});
    case ASSAY_U64: return visitor(std::uint64_t{});
    case ASSAY_F32: return visitor(float{});
    case ASSAY_F64: return visitor(double{});
    case ASSAY_C64: return visitor(Complex<float>{});
    case ASSAY_C128: return visitor(Complex<double>{});
    case ASSAY_F16: return visitor(Half{});
    case ASSAY_BF16: return visitor(BFloat16{});
    case ASSAY_BOOL: return visitor(bool{});
    default: throw Error(ASSAY_FAILED, concat("unknown element type ", type));
  }
}

/// Like visit_type, for i32, i64, f32 and f64 only. Any other type counts as f64.
template <class Visitor>
decltype(auto) visit_arithmetic(std::int32_t type, Visitor visitor) {
  switch (type) {
    case ASSAY_I32: return visitor(std::int32_t{});
    case ASSAY_I64: return visitor(std::int64_t{});
    case ASSAY_F32: return visitor(float{});
    default: return visitor(double{});
  }
}

inline std::size_t element_bytes(std::int32_t type) {
  return visit_type(type, [](auto zero) { return sizeof zero; });
}

inline std::int64_t element_count(const assay_buffer& buffer) {
  std::int64_t count = 1;
  for (std::int64_t axis = 0; axis < buffer.rank; ++axis) count *= buffer.shape[axis];
  return count;
}

[[gnu::noinline]] inline std::size_t byte_count(const assay_buffer& buffer) {
  return static_cast<std::size_t>(element_count(buffer)) * element_bytes(buffer.type);
}

/// Returns the buffer's elements. The length is correct even if this call may not see the data.
template <class T>
[[gnu::noinline]] Span<T> span_of(const assay_buffer& buffer) {
  if (buffer.type != type_of<std::remove_const_t<T>>) {
    throw Error(ASSAY_FAILED, concat("buffer '", buffer.name, "' holds another type"));
  }
  return {static_cast<T*>(buffer.data), element_count(buffer)};
}

namespace detail {

/// Returns a view of an ABI list, without its terminating null.
template <class T>
Span<const T* const> listed(const T* const* list) {
  std::int64_t count = 0;
  while (list != nullptr && list[count] != nullptr) ++count;
  return {list, count};
}

template <class T>
[[gnu::noinline]] const T* find_named(const T* const* list, std::string_view name) {
  for (const T* item : listed(list)) {
    if (item->name == name) return item;
  }
  return nullptr;
}

template <class T>
[[gnu::noinline]] const T& named(const T* const* list, std::string_view name) {
  if (const T* item = find_named(list, name)) return *item;
  throw Error(ASSAY_FAILED, concat("nothing is named '", name, "' here"));
}

/// Owns the items of one of the ABI's lists.
template <class T>
class List {
 public:
  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;

  T& add(T item) {
    item.size = sizeof(T);
    pointers_.insert(pointers_.end() - 1, &items_.emplace_back(item));
    return items_.back();
  }
  const T* const* get() const { return pointers_.data(); }

 private:
  std::deque<T> items_;
  std::vector<const T*> pointers_{nullptr};
};

}  // namespace detail

/// Looks up a problem's parts by name.
class Problem {
 public:
  explicit Problem(const assay_problem& problem) : problem_(&problem) {}

  const assay_buffer* find_buffer(std::string_view name) const {
    return detail::find_named(problem_->buffers, name);
  }
  const assay_buffer& buffer(std::string_view name) const {
    return detail::named(problem_->buffers, name);
  }
  const assay_buffer& first_output() const {
    for (const assay_buffer* one : detail::listed(problem_->buffers)) {
      if (one->access == ASSAY_OUTPUT || one->access == ASSAY_IN_OUT) return *one;
    }
    throw Error(ASSAY_FAILED, "the operation has no output");
  }
  template <class T>
  Span<T> span(std::string_view name) const {
    return span_of<T>(buffer(name));
  }

  bool has(std::string_view name) const {
    return detail::find_named(problem_->scalars, name) != nullptr;
  }
  std::int64_t integer(std::string_view name) const { return scalar(name).integer; }
  double real(std::string_view name) const { return scalar(name).real; }
  std::string text(std::string_view name) const { return scalar(name).text; }

  std::int64_t integer_or(std::string_view name, std::int64_t otherwise) const {
    return has(name) ? integer(name) : otherwise;
  }
  double real_or(std::string_view name, double otherwise) const {
    return has(name) ? real(name) : otherwise;
  }
  std::string text_or(std::string_view name, const std::string& otherwise) const {
    return has(name) ? text(name) : otherwise;
  }

 private:
  const assay_scalar& scalar(std::string_view name) const {
    return detail::named(problem_->scalars, name);
  }

  const assay_problem* problem_;
};

/// Declines a problem that uses an extension of the contract which the variant does not list.
inline void require_extension(const assay_variant& variant, const Problem& problem) {
  const std::string used = problem.text_or("extension", "");
  if (used.empty()) return;
  if (variant.extensions == nullptr ||
      concat("|", variant.extensions, "|").find(concat("|", used, "|")) == std::string::npos)
    unsupported("does not declare the extension '", used, "'");
}

/// Builds a problem, and owns everything in it except the data.
class ProblemBuilder {
 public:
  /// The buffer lies in device memory and has no data; set the other fields on the result.
  assay_buffer& add_buffer(std::string_view name, std::int32_t type, std::int32_t access,
                           const std::vector<std::int64_t>& shape) {
    if (shape.size() > ASSAY_MAX_RANK) invalid(name, " has over ", ASSAY_MAX_RANK, " axes");
    assay_buffer& buffer = buffers_.add({});
    buffer.name = keep(name);
    buffer.type = type;
    buffer.access = access;
    buffer.rank = static_cast<std::int64_t>(shape.size());
    std::copy(shape.begin(), shape.end(), buffer.shape);
    return buffer;
  }
  void add_integer(std::string_view name, std::int64_t value) {
    scalars_.add({0, ASSAY_INTEGER, keep(name), value, 0, ""});
  }
  void add_real(std::string_view name, double value) {
    scalars_.add({0, ASSAY_REAL, keep(name), 0, value, ""});
  }
  void add_text(std::string_view name, std::string_view value) {
    scalars_.add({0, ASSAY_TEXT, keep(name), 0, 0, keep(value)});
  }

  assay_buffer& buffer(std::string_view name) {
    return const_cast<assay_buffer&>(detail::named(buffers_.get(), name));
  }

  /// The result is valid until another buffer or scalar is added.
  const assay_problem& get() {
    problem_ = {sizeof problem_, buffers_.get(), scalars_.get()};
    return problem_;
  }

 private:
  const char* keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }

  std::deque<std::string> texts_;
  detail::List<assay_buffer> buffers_;
  detail::List<assay_scalar> scalars_;
  assay_problem problem_{};
};

}  // namespace assay
