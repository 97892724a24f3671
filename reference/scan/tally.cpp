// Judges what a checking sink has counted.
#include "judge.hpp"

#include <numeric>

namespace scan_reference {

assay::Judgement judge_tally(const std::uint64_t* tally, std::int64_t n) {
  using assay::concat;
  using assay::Scan;
  const auto total = [&](int row) {
    return std::accumulate(tally + row * Scan::tally_slots, tally + (row + 1) * Scan::tally_slots,
                           std::uint64_t{0});
  };
  const auto count = static_cast<std::uint64_t>(n);
  const std::uint64_t index_sum =
      count % 2 == 0 ? count / 2 * (count - 1) : (count - 1) / 2 * count;
  std::string fault;
  if (total(Scan::writes) != count) {
    fault = concat("wrote ", total(Scan::writes), " outputs, of ", n);
  } else if (n > 0 && total(Scan::last_writes) != 1) {
    fault = concat("wrote the last output ", total(Scan::last_writes), " times");
  } else if (total(Scan::index_sum) != index_sum) {
    fault = "wrote some outputs twice or out of range, and others not at all";
  } else if (total(Scan::mismatches) != 0) {
    fault = concat(total(Scan::mismatches), " of ", n, " outputs are wrong");
  }
  return {fault.empty(), fault.empty() ? 0 : HUGE_VAL, fault};
}

}  // namespace scan_reference
