#include "judge.hpp"

#include <assay/bisection/contract.hpp>

#include <algorithm>
#include <bit>
#include <limits>

namespace bisection_reference {
namespace {

using assay::concat;
using assay::short_number;

constexpr double allowed_epsilons = 8;
constexpr double relative_epsilons = 4;
/// For a few values the error is also measured, to a factor of 2, by halving the bound this often.
constexpr int halvings = 6;
constexpr int measured_values = 32;
constexpr std::size_t shifts_at_once = 1 << 22;
constexpr double far = 1e100;

template <class T>
class Judge {
 public:
  Judge(const Settings& settings, const ScaledBatch& batch, const Counter& counter,
        const assay::Bisection::Args<T>& args, std::string_view accuracy)
      : settings_(settings),
        batch_(batch),
        counter_(counter),
        args_(args),
        may_be_relative_(accuracy != assay::Bisection::absolute &&
                         accuracy != assay::Bisection::growing),
        epsilons_(allowed_epsilons +
                  (accuracy == assay::Bisection::growing ? 4 * std::sqrt(args.n) : 0)) {}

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
    double error = 0;
    for (int matrix = 0; matrix < args_.batch;) {
      std::vector<Claim> claims;
      shifts_.clear();
      while (matrix < args_.batch && shifts_.size() < shifts_at_once)
        claims.push_back(claim_of(matrix++));
      counts_ = counter_.count(shifts_);
      for (const Claim& claim : claims) {
        const std::optional<int> first = first_rank(claim);
        if (!first) return explain(claim);
        for (const Value& value : claim.values) {
          const double own = share_of(value, *first);
          share = std::max(share, own);
          const double allowed = bound(claim.matrix, args_.values_of(claim.matrix)[value.index]);
          if (batch_.norm[claim.matrix] > 0)
            error = std::max(error, own * allowed / batch_.norm[claim.matrix]);
        }
      }
    }
    return {true, share, "", error};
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
  bool is_relative(int matrix) const {
    return may_be_relative_ && args_.tolerance > 0 &&
           scaled(matrix, args_.tolerance) < epsilon * batch_.norm[matrix];
  }
  /// Returns the scaled bound on the error of a value of this size.
  double bound(int matrix, double value) const {
    const double norm = batch_.norm[matrix];
    const double asked =
        scaled(matrix, args_.tolerance) + scaled(matrix, std::numeric_limits<T>::denorm_min());
    if (!is_relative(matrix)) return asked + epsilons_ * epsilon * norm;
    return asked + (sizeof(T) == 4 ? 1e-35 : 1e-260) * norm +
           relative_epsilons * epsilon * std::min(std::abs(scaled(matrix, value)), norm);
  }
  /// Returns the shift that lies `share` of the bound above a value.
  Shift beside(int matrix, double value, double share) const {
    const double lean = is_relative(matrix) ? 2 * relative_epsilons * epsilon : 0;
    return {matrix, scaled(matrix, value), share * bound(matrix, value),
            std::copysign(lean, share)};
  }
  double unscaled_bound(int matrix, double value) const {
    return std::scalbn(bound(matrix, value), batch_.exponent[matrix]);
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
    const double expected = reference_eigenvalue(batch_, counter_, matrix, first + index);
    return concat(" and should be within ", unscaled_bound(matrix, expected), " of ",
                  short_number(expected));
  }

  /// An infinite value represents any value beyond the largest finite one.
  void add_pair(int matrix, double value, double share) {
    constexpr double largest = std::numeric_limits<T>::max();
    shifts_.push_back(beside(matrix, std::min(value, largest), -share));
    shifts_.push_back(beside(matrix, std::max(value, -largest), share));
  }

  Claim claim_of(int matrix) {
    Claim claim{matrix, shifts_.size(), {}};
    if (args_.by_value) {
      for (const double end : {settings_.above, settings_.up_to}) {
        for (const double side : {-1, 1}) shifts_.push_back(beside(matrix, end, side));
      }
    }
    for (int i = 0; i < found(matrix); ++i) {
      const double draw = assay::Random(0, matrix).uniform(i);
      if (draw >= counted_share_ && i > 0 && i < found(matrix) - 1) continue;
      claim.values.push_back({i, draw < measured_share_ ? 1 + halvings : 1, shifts_.size()});
      for (int pair = 0; pair < claim.values.back().pairs; ++pair) {
        add_pair(matrix, args_.values_of(matrix)[i], std::scalbn(1.0, -pair));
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
    const double allowed = unscaled_bound(claim.matrix, expected);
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

  static constexpr double epsilon = std::numeric_limits<T>::epsilon();

  const Settings& settings_;
  const ScaledBatch& batch_;
  const Counter& counter_;
  assay::Bisection::Args<T> args_;
  bool may_be_relative_;
  double epsilons_;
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
                              const Counter& counter, const assay::Problem& problem,
                              std::string_view accuracy) {
  return assay::Bisection::visit(problem, [&](const auto& args) {
    return Judge(settings, batch, counter, args, accuracy).judge();
  });
}

double reference_eigenvalue(const ScaledBatch& batch, const Counter& counter, int matrix,
                            int rank) {
  // These keys have the order of their doubles, so the search is as fine near 0 as anywhere.
  const auto value_of = [](std::int64_t key) {
    return std::copysign(std::bit_cast<double>(std::abs(key)), static_cast<double>(key));
  };
  std::int64_t high = std::bit_cast<std::int64_t>(4.0);
  std::int64_t low = -high;
  while (high / 2 - low / 2 > 8 || high - low > 1) {
    const std::int64_t step = std::max<std::int64_t>(high / 16 - low / 16, 1);
    std::vector<Shift> shifts;
    for (std::int64_t key = low + step; key < high && shifts.size() < 15; key += step)
      shifts.push_back({matrix, value_of(key), 0});
    const std::vector<int> counts = counter.count(shifts);
    const auto below = std::ranges::count_if(counts, [&](int count) { return count <= rank; });
    for (int part = 0; part < below; ++part) low += step;
    if (below < std::ssize(counts)) high = low + step;
  }
  return std::abs(value_of(high)) < 0x1p-890 ? 0
                                             : std::scalbn(value_of(high), batch.exponent[matrix]);
}

}  // namespace bisection_reference
