#include "arrays/numbers.hpp"

#include "base/number.hpp"

#include <assay/abi.h>

#include <span>

namespace assay {
namespace {

template <class T>
std::vector<std::byte> bytes_in(const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

bool Numbers::add(std::string_view field) {
  if (const auto real = parse_real(field)) {
    if (const auto whole = wholes_.size() == size() ? parse_whole(field) : std::nullopt) {
      wholes_.push_back(*whole);
      whole_sizes_ += std::abs(static_cast<long double>(*whole));
    }
    reals_.push_back(*real);
    return true;
  }
  const auto number = parse_complex(field);
  if (!number) return false;
  imaginaries_.resize(size());
  imaginaries_.push_back(number->imag());
  reals_.push_back(number->real());
  return true;
}

Array Numbers::take(std::size_t columns) {
  const auto width = static_cast<std::int64_t>(columns);
  const std::vector<std::int64_t> shape{std::ssize(reals_) / width, width};
  if (wholes_.size() == size() && whole_sizes_ > 0x1p53L)
    return {ASSAY_I64, shape, bytes_in(wholes_)};
  if (imaginaries_.empty()) return {ASSAY_F64, shape, bytes_in(reals_)};
  imaginaries_.resize(size());
  std::vector<std::complex<double>> pairs(size());
  for (std::size_t i = 0; i < size(); ++i) pairs[i] = {reals_[i], imaginaries_[i]};
  return {ASSAY_C128, shape, bytes_in(pairs)};
}

}  // namespace assay
