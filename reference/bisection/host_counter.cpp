#include "sturm.hpp"

#include <limits>

namespace bisection_reference {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

class HostCounter final : public Counter {
 public:
  explicit HostCounter(const ScaledBatch& batch) : batch_(batch) {}

  std::vector<int> count(const std::vector<Shift>& shifts) const override {
    const auto count_at = batch_.single ? sturm_count<double> : sturm_count<long double>;
    std::vector<int> counts(shifts.size());
#pragma omp parallel for if (shifts.size() * batch_.n > 100'000)
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      counts[i] = count_at(batch_.diagonal.data(), batch_.coupling.data(), batch_.n, shifts[i]);
    }
    return counts;
  }

  double affordable_rows() const override { return 1e9; }

 private:
  const ScaledBatch& batch_;
};

}  // namespace

std::unique_ptr<Counter> make_host_counter(const ScaledBatch& batch) {
  return std::make_unique<HostCounter>(batch);
}

}  // namespace bisection_reference
