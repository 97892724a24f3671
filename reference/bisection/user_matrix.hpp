// The user's matrices, from one file or from two.
#pragma once

#include <assay/problem.hpp>

namespace bisection_reference {

class UserMatrix {
 public:
  /// Rejects files whose entries are not finite in `type`, or whose layout is ambiguous.
  UserMatrix(const assay::Problem& given, std::int32_t type);

  int n() const { return static_cast<int>(diagonal_.length); }
  std::int64_t batch() const { return diagonal_.batch; }
  double diagonal(int matrix, int i) const { return diagonal_.at(matrix, i); }
  /// Returns the entry between rows i and i + 1.
  double offdiagonal(int matrix, int i) const { return offdiagonal_.at(matrix, i); }

 private:
  /// A strided view of a file: `batch` sequences, each starting in its own row of the file.
  struct Band {
    double at(std::int64_t matrix, std::int64_t i) const;

    const assay_buffer* file = nullptr;
    std::int64_t first = 0;
    std::int64_t stride = 1;
    std::int64_t length = 0;
    std::int64_t batch = 1;
  };

  void read_one_file(const assay_buffer& file, std::string& dummy);
  void drop_dummy(const std::string& dummy);
  void require_finite(std::int32_t type) const;

  Band diagonal_;
  Band offdiagonal_;
};

inline constexpr int max_order = 1'000'000;

}  // namespace bisection_reference
