#include "judge.hpp"

#include <assay/bisection/contract.hpp>

#include <algorithm>
#include <limits>

namespace bisection_reference {
namespace {

using assay::concat;
using assay::short_number;

constexpr double allowed_epsilons = 8;
/// For a few values the error is also measured, to a factor of 2, by halving the bound this often.
constexpr int halvings = 6;
constexpr int measured_values = 32;
constexpr std::size_t shifts_at_once = 1 << 22;
constexpr double far = 1e100;

template <class T>
class Judge {
 public:
  Judge(const Settings& settings, const ScaledBatch& batch, const Counter& counter,
        const assay::Bisection::Args<T>& args)
      : settings_(settings), batch_(batch), counter_(counter), args_(args) {}

  assay::Judgement judge() {
    double total = 0;
    for (int matrix = 0; matrix < args_.batch; ++matrix) {
      if (const std::string fault = structural_error(matrix); !fault.empty())
        return wrong(matrix, fault, HUGE_VAL);
      total += found(matrix);
    }
    counted_share_ = counter_.affordable_rows() / (2 * total * args_.n);
    measured_share_ = measured_values / total;

    double share = 0;
    for (int matrix = 0; matrix < args_.batch;) {
      std::vector<Claim> claims;
      shifts_.clear();
      while (matrix < args_.batch && shifts_.size() < shifts_at_once)
        claims.push_back(claim_of(matrix++));
      counts_ = counter_.count(shifts_);
      for (const Claim& claim : claims) {
        const std::optional<int> first = first_rank(claim);
        if (!first) return explain(claim);
        for (const Value& value : claim.values) share = std::max(share, share_of(value, *first));
      }
    }
    return {true, share, ""};
  }

 private:
  /// A checked value. Its shifts come in pairs, below and above it, each at half the last distance.
  struct Value {
    int index;
    int pairs;
    std::size_t shift;
  };
  /// One matrix's checked values. For a value range, the first four shifts bracket the endpoints.
  struct Claim {
    int matrix;
    std::size_t shift;
    std::vector<Value> values;
  };

  int found(int matrix) const { return static_cast<int>(args_.found[matrix]); }

  double scaled(int matrix, double value) const {
    return std::clamp(std::scalbn(value, -batch_.exponent[matrix]), -far, far);
  }
  double bound(int matrix) const {
    return scaled(matrix, args_.tolerance) + scaled(matrix, std::numeric_limits<T>::denorm_min()) +
           allowed_epsilons * std::numeric_limits<T>::epsilon() * batch_.norm[matrix];
  }

  std::string structural_error(int matrix) const {
    const std::int64_t count = args_.found[matrix];
    if (args_.by_value ? count < 0 || count > args_.n : count != args_.capacity()) {
      return concat("reports that it found ", count, " eigenvalues, out of ", args_.capacity());
    }
    const T* values = args_.values_of(matrix);
    for (int i = 0; i < args_.capacity(); ++i) {
      if (std::isnan(values[i]) != (i >= count)) {
        return concat("value ", i + 1, " is ", short_number(values[i]),
                      i < count ? expectation(matrix, i)
                                : " and should be NaN, as it follows the last one found");
      }
      if (i > 0 && values[i] < values[i - 1]) {
        return concat("value ", i + 1, " is ", short_number(values[i]),
                      ", below the one before it,", expectation(matrix, i));
      }
    }
    return "";
  }

  std::string expectation(int matrix, int index) const {
    const int first = args_.by_value
                          ? counter_.count({{matrix, scaled(matrix, settings_.above), 0}})[0]
                          : args_.first;
    if (first + index >= args_.n) return " and should not be there";
    return concat(" and should be within ", std::scalbn(bound(matrix), batch_.exponent[matrix]),
                  " of ",
                  short_number(reference_eigenvalue(batch_, counter_, matrix, first + index)));
  }

  /// An infinite value represents any value beyond the largest finite one.
  void add_pair(int matrix, double value, double distance) {
    constexpr double largest = std::numeric_limits<T>::max();
    shifts_.push_back({matrix, scaled(matrix, std::min(value, largest)), -distance});
    shifts_.push_back({matrix, scaled(matrix, std::max(value, -largest)), distance});
  }

  Claim claim_of(int matrix) {
    Claim claim{matrix, shifts_.size(), {}};
    if (args_.by_value) {
      for (const double end : {settings_.above, settings_.up_to}) {
        for (const double side : {-1, 1})
          shifts_.push_back({matrix, scaled(matrix, end), side * bound(matrix)});
      }
    }
    for (int i = 0; i < found(matrix); ++i) {
      const double draw = assay::Random(0, matrix).uniform(i);
      if (draw >= counted_share_ && i > 0 && i < found(matrix) - 1) continue;
      claim.values.push_back({i, draw < measured_share_ ? 1 + halvings : 1, shifts_.size()});
      for (int pair = 0; pair < claim.values.back().pairs; ++pair) {
        add_pair(matrix, args_.values_of(matrix)[i], std::scalbn(bound(matrix), -pair));
      }
    }
    return claim;
  }

  bool holds(const Value& value, int first, int pair = 0) const {
    const int* counts = &counts_[value.shift + 2 * pair];
    return counts[0] <= first + value.index && first + value.index < counts[1];
  }

  /// Returns a rank for the first value that makes every value correct. With a value range,
  /// eigenvalues near the endpoints can allow more than one.
  std::optional<int> first_rank(const Claim& claim) const {
    int least = args_.first;
    int most = args_.first;
    if (args_.by_value) {
      const int* ends = &counts_[claim.shift];
      least = std::max(ends[0], ends[2] - found(claim.matrix));
      most = std::min(ends[1], ends[3] - found(claim.matrix));
    }
    for (const Value& value : claim.values) {
      least = std::max(least, counts_[value.shift] - value.index);
      most = std::min(most, counts_[value.shift + 1] - value.index - 1);
    }
    return least <= most ? std::optional(least) : std::nullopt;
  }

  double share_of(const Value& value, int first) const {
    int pair = 1;
    while (pair < value.pairs && holds(value, first, pair)) ++pair;
    return value.pairs > 1 ? std::scalbn(1.0, 1 - pair) : 0;
  }

  assay::Judgement explain(const Claim& claim) const {
    const int first = args_.by_value ? counts_[claim.shift] : args_.first;
    const auto fails = [&](const Value& value) { return !holds(value, first); };
    const auto value = std::find_if(claim.values.begin(), claim.values.end(), fails);
    if (value == claim.values.end() || first + value->index >= args_.n) {
      return wrong(claim.matrix,
                   concat("found ", found(claim.matrix), " eigenvalues, and the range holds ",
                          counts_[claim.shift + 2] - first),
                   HUGE_VAL);
    }
    const double actual = args_.values_of(claim.matrix)[value->index];
    const double expected =
        reference_eigenvalue(batch_, counter_, claim.matrix, first + value->index);
    const double allowed = std::scalbn(bound(claim.matrix), batch_.exponent[claim.matrix]);
    return wrong(claim.matrix,
                 concat(std::count_if(value, claim.values.end(), fails), " of the ",
                        claim.values.size(), " values checked are wrong; the first is eigenvalue ",
                        first + value->index + 1, ", which is ", short_number(actual),
                        " and should be within ", allowed, " of ", short_number(expected)),
                 std::abs(actual - expected) / allowed);
  }

  assay::Judgement wrong(int matrix, const std::string& reason, double share) const {
    return {false, share,
            args_.batch > 1 ? concat("in matrix ", matrix + 1, ", ", reason) : reason};
  }

  const Settings& settings_;
  const ScaledBatch& batch_;
  const Counter& counter_;
  assay::Bisection::Args<T> args_;
  double counted_share_ = 1;
  double measured_share_ = 1;
  std::vector<Shift> shifts_;
  std::vector<int> counts_;
};

}  // namespace

ScaledBatch scaled_batch(const Settings& settings) {
  const int n = settings.n;
  const std::vector<double> zeros(std::size_t{1} * n * settings.batch);
  ScaledBatch batch{n, settings.type == ASSAY_F32, zeros, zeros, {}, {}};
  for (int matrix = 0; matrix < settings.batch; ++matrix) {
    double* const d = &batch.diagonal[std::size_t{1} * matrix * n];
    double* const e = &batch.coupling[std::size_t{1} * matrix * n];
    double largest = batch.single ? std::numeric_limits<float>::denorm_min()
                                  : std::numeric_limits<double>::denorm_min();
    for (int i = 0; i < n; ++i) {
      d[i] = settings.diagonal(matrix, i);
      e[i] = i > 0 ? std::abs(settings.offdiagonal(matrix, i - 1)) : 0;
      largest = std::max({largest, std::abs(d[i]), e[i]});
    }
    // The tolerance must stay finite in these units too, however small the matrix is.
    largest = std::max(largest, std::scalbn(settings.tolerance, -100));
    const int exponent = batch.exponent.emplace_back(std::ilogb(largest) + 1);
    double& norm = batch.norm.emplace_back();
    for (int i = n - 1; i >= 0; --i) {
      d[i] = std::scalbn(d[i], -exponent);
      e[i] = std::scalbn(e[i], -exponent);
      norm = std::max(norm, std::abs(d[i]) + e[i] + (i + 1 < n ? e[i + 1] : 0));
    }
  }
  return batch;
}

assay::Judgement judge_values(const Settings& settings, const ScaledBatch& batch,
                              const Counter& counter, const assay::Problem& problem) {
  return assay::Bisection::visit(
      problem, [&](const auto& args) { return Judge(settings, batch, counter, args).judge(); });
}

double reference_eigenvalue(const ScaledBatch& batch, const Counter& counter, int matrix,
                            int rank) {
  constexpr int parts = 16;
  long double low = -4;
  for (int round = 1; round <= 15; ++round) {
    const double step = 8 * std::pow(1.0 / parts, round);
    std::vector<Shift> shifts;
    for (int part = 1; part < parts; ++part) {
      const auto x = static_cast<double>(low);
      shifts.push_back({matrix, x, static_cast<double>(low - x) + part * step});
    }
    const std::vector<int> counts = counter.count(shifts);
    low += step * static_cast<double>(std::count_if(counts.begin(), counts.end(),
                                                    [&](int count) { return count <= rank; }));
  }
  return static_cast<double>(std::scalbn(low + 0x1p-57L, batch.exponent[matrix]));
}

}  // namespace bisection_reference
