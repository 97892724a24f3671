#include "transpose_case.hpp"

#include "user_values.hpp"

#include <assay/transpose/contract.hpp>

#include <Eigen/Core>

#include <complex>
#include <cstring>
#include <iomanip>

namespace transpose_reference {
namespace {

using assay::concat;

constexpr std::int64_t max_generated_for_eigen = 1 << 20;
constexpr std::int64_t min_for_threads = 1 << 16;

template <int Layout, class T>
void eigen_transpose(const assay::Transpose::Args<T>& args, void* result) {
  using Scalar = std::conditional_t<sizeof(T) == 16, std::complex<double>, T>;
  using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Layout>;
  if (args.matrix.empty()) return;
  for (std::int64_t index = 0; index < args.batch; ++index) {
    const Eigen::Map<const Matrix> input(
        reinterpret_cast<const Scalar*>(args.one(index).matrix.data()), args.rows, args.cols);
    Eigen::Map<Matrix>(static_cast<Scalar*>(result) + index * input.size(), args.cols, args.rows) =
        input.transpose();
  }
}

std::string hexadecimal(const void* element, std::size_t bytes) {
  std::string text = "0x";
  for (std::size_t i = bytes; i-- > 0;) {
    text += concat(std::hex, std::setw(2), std::setfill('0'),
                   +static_cast<const unsigned char*>(element)[i]);
  }
  return text;
}

/// Compares each matrix's `lines` runs of `length` elements with `expected(matrix, line, along)`.
/// Three loops save two divisions for each element.
template <class T, class Expected>
Mismatches mismatches(std::int64_t batch, std::int64_t lines, std::int64_t length, const T* actual,
                      Expected expected) {
  if (lines == 0 || length == 0) return {};
  unsigned long long wrong = 0;
  unsigned long long least = Mismatches{}.first;
#pragma omp parallel for collapse(3) reduction(+ : wrong) reduction(min : least) if (batch * lines * length > min_for_threads)
  for (std::int64_t matrix = 0; matrix < batch; ++matrix) {
    for (std::int64_t line = 0; line < lines; ++line) {
      for (std::int64_t along = 0; along < length; ++along) {
        const std::int64_t place = (matrix * lines + line) * length + along;
        if (actual[place] == expected(matrix, line, along)) continue;
        ++wrong;
        least = std::min<unsigned long long>(least, place);
      }
    }
  }
  return {wrong, least};
}

template <class T>
Mismatches mismatches_with(Pattern pattern, std::int64_t batch, const T* actual) {
  return mismatches(batch, pattern.width, pattern.height, actual,
                    [pattern](std::int64_t matrix, std::int64_t line, std::int64_t along) {
                      return pattern.transposed<T>(matrix, line, along);
                    });
}

}  // namespace

TransposeCase::TransposeCase(const assay::Problem& given, assay::Seeds seeds)
    : settings_(given), pattern_(settings_.pattern(seeds.run)) {}

bool TransposeCase::is_judged_by_eigen() const {
  return settings_.file != nullptr || settings_.count() <= max_generated_for_eigen;
}

assay::CaseFacts TransposeCase::describe(assay::ProblemBuilder& problem) const {
  const Settings& s = settings_;
  assay_buffer& matrix = assay::Transpose::describe(problem, s.rows, s.cols, s.batch,
                                                    s.column_major, s.type, s.may_hold_nan);
  matrix.independent = 1;
  return {.label = s.label(),
          .items = static_cast<double>(s.count()),
          .bytes = (std::min(s.rows, s.cols) > 1 ? 2 : 0) *
                   static_cast<double>(assay::byte_count(matrix)),
          .judge_bytes = is_judged_by_eigen() ? assay::byte_count(matrix) : 0,
          .cost = 50 * static_cast<double>(s.count()) +
                  2 * static_cast<double>(assay::byte_count(matrix))};
}

void TransposeCase::fill(const assay_buffer& buffer) const {
  const Settings& s = settings_;
  assay::visit_bits(assay::element_bytes(s.type), [&]<class T>(T /*zero*/) {
    T* const matrix = static_cast<T*>(buffer.data);
#pragma omp parallel for if (s.count() > min_for_threads)
    for (std::int64_t place = 0; place < s.count(); ++place) {
      if (s.file == nullptr) {
        matrix[place] = pattern_.at<T>(place);
      } else {
        const std::int64_t in_file =
            s.column_major ? place % s.rows * s.cols + place / s.rows : place;
        reference::convert(*s.file, in_file, s.type, &matrix[place]);
      }
    }
  });
}

void TransposeCase::expect(const assay::Problem& problem) {
  if (!is_judged_by_eigen()) return;
  assay::Transpose::visit(problem, [&]<class T>(const assay::Transpose::Args<T>& args) {
    by_eigen_.resize(args.matrix.bytes());
    (args.column_major ? eigen_transpose<Eigen::ColMajor, T>
                       : eigen_transpose<Eigen::RowMajor, T>)(args, by_eigen_.data());
    // Every small case checks the closed form that the large ones rely on.
    if (settings_.file == nullptr &&
        mismatches_with(pattern_, args.batch, reinterpret_cast<const T*>(by_eigen_.data())).count >
            0)
      throw std::runtime_error("the closed form differs from Eigen's transpose");
  });
}

template <class T>
T TransposeCase::expected(std::int64_t place) const {
  if (by_eigen_.empty()) return pattern_.transposed<T>(place);
  T value{};
  std::memcpy(&value, &by_eigen_[place * sizeof(T)], sizeof(T));
  return value;
}

assay::Judgement TransposeCase::judge(const assay::Problem& problem,
                                      std::string_view /*accuracy*/) const {
  return assay::Transpose::visit(problem, [&]<class T>(const assay::Transpose::Args<T>& args) {
    const T* const actual = args.matrix.data();
    const auto* const stored = reinterpret_cast<const T*>(by_eigen_.data());
    const Mismatches found = by_eigen_.empty()
                                 ? mismatches_with(pattern_, args.batch, actual)
                                 : mismatches(1, 1, args.matrix.size(), actual,
                                              [&](std::int64_t /*matrix*/, std::int64_t /*line*/,
                                                  std::int64_t place) { return stored[place]; });
    return judgement(found, found.count > 0 ? actual + found.first : nullptr);
  });
}

assay::Judgement TransposeCase::judgement(Mismatches found, const void* actual) const {
  if (found.count == 0) return {.passed = true};
  const Settings& s = settings_;
  const auto place = static_cast<std::int64_t>(found.first);
  const std::int64_t within = place % (s.rows * s.cols);
  const std::int64_t row = s.column_major ? within % s.cols : within / s.rows;
  const std::int64_t column = s.column_major ? within / s.cols : within % s.rows;
  const std::string result =
      s.batch == 1 ? "the result" : concat("result ", place / (s.rows * s.cols));
  return assay::visit_bits(assay::element_bytes(s.type), [&]<class T>(T /*zero*/) {
    const T wanted = expected<T>(place);
    return assay::Judgement{
        .error_share = HUGE_VAL,
        .reason =
            concat(found.count, " of ", s.count(), " elements are wrong; the first is (", row, ", ",
                   column, ") of ", result, ", which holds ", hexadecimal(actual, sizeof(T)),
                   " and should hold ", hexadecimal(&wanted, sizeof(T)), ", bit for bit")};
  });
}

}  // namespace transpose_reference
