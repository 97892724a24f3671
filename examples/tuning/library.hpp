// Your library's entry point. `assay tune --emit sum_rule.hpp` writes the rule that it includes.
#pragma once

#include "row_sums.hpp"
#include "sum_rule.hpp"

inline void tuned_row_sums(const float* values, std::int64_t rows, std::int64_t n, float* sums) {
  sum_rule::Call call{};
  call.n = n;
  call.rows = rows;
  sum_rule::dispatch(call, [&](auto setting) {
    using Setting = decltype(setting);
    row_sums<Setting::lanes, Setting::threads>(values, rows, n, sums);
  });
}
