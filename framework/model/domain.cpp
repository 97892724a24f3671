#include "model/domain.hpp"

#include "base/number.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

namespace assay {
namespace {

/// A range of whole numbers is a size if it is longer than this. Otherwise it is a list of choices.
constexpr std::int64_t max_listed = 64;
constexpr const char* left_unset = "default";

std::optional<std::int64_t> whole_end(const std::string& text) {
  return contains(text, '.') ? std::nullopt : parse_integer(text);
}

/// An end of a range may be another parameter, as in "n" or "2*width". Returns that one's name.
std::string referred_name(const std::string& end) { return end.substr(end.find('*') + 1); }

/// The scale is logarithmic if both ends are positive. Three digits keep a label short, and hide
/// the last bits of exp and log, which differ between machines.
double draw_real(Dice& dice, double low, double high) {
  if (dice.chance(10)) return dice.chance(50) ? low : high;
  double value = low > 0 ? std::exp(std::lerp(std::log(low), std::log(high), dice.uniform()))
                         : std::lerp(low, high, dice.uniform());
  if (dice.chance(40) && std::abs(value) > 0.5) value = std::round(value);
  return std::clamp(parse_real(fmt::format("{:.3g}", value)).value_or(low), low, high);
}

std::string declared_range(const ParameterInfo& parameter, bool timed) {
  if (timed && !parameter.timed_range.empty()) return parameter.timed_range;
  if (!parameter.range.empty()) return parameter.range;
  return parameter.choices.empty() ? left_unset : join(parameter.choices, ",");
}

}  // namespace

bool Domain::Form::is_size() const {
  return std::ranges::any_of(ranges, [](const Range& range) { return range.axis >= 0; });
}

Domain::Domain(const OperationInfo& operation, const std::vector<std::string>& within, bool timed)
    : timed_(timed) {
  for (const ParameterInfo& parameter : operation.parameters) {
    dimensions_.push_back({parameter});
    empty_ = empty_ && parameter.range.empty() && within.empty();
  }
  std::map<std::string, std::string> narrowed;
  for (const std::string& one : within) {
    const std::size_t equals = one.find('=');
    const std::string name = one.substr(0, equals);
    if (equals == std::string::npos) invalid("--within ", one, ": needs KEY=LOW..HIGH or KEY=A,B");
    if (find_by_name(operation.parameters, name) == nullptr)
      unknown(operation.name + " parameter", name, names_of(operation.parameters));
    if (!narrowed.emplace(name, one.substr(equals + 1)).second)
      invalid("--within ", name, " is given twice");
  }
  for (Dimension& dimension : dimensions_) {
    const ParameterInfo& parameter = dimension.parameter;
    dimension.narrowed = narrowed.contains(parameter.name);
    const int earlier_axes = axes_;
    add_forms(dimension, declared_range(parameter, timed));
    if (!dimension.narrowed) continue;
    narrows_a_size_ = narrows_a_size_ || axes_ > earlier_axes;
    axes_ = earlier_axes;
    dimension.forms.clear();
    add_forms(dimension, narrowed[parameter.name]);
  }
}

void Domain::add_forms(Dimension& dimension, const std::string& text) {
  const ParameterInfo& parameter = dimension.parameter;
  const auto number = [&](const std::string& end) -> std::optional<double> {
    if (const auto whole = parse_integer(end)) return static_cast<double>(*whole);
    const auto real = parse_real(end);
    if (real && std::isfinite(*real) && parameter.kind != ASSAY_INTEGER) return real;
    if (std::ranges::none_of(dimensions_, [&](const Dimension& other) {
          return other.parameter.name == referred_name(end);
        }))
      invalid(parameter.name, "=", text, ": '", end, "' is not a ",
              parameter.kind == ASSAY_INTEGER ? "whole" : "finite", " number");
    return std::nullopt;
  };
  for (const std::string& alternative : split(text, ',')) {
    if (alternative.find("..") == std::string::npos) {
      if (alternative != left_unset) parse_value(parameter, alternative);
      dimension.forms.push_back({{{alternative, alternative}}});
      continue;
    }
    if (!parameter.choices.empty())
      invalid(parameter.name, "=", text, ": needs a list of ", join(parameter.choices, ", "));
    Form form{.separator = contains(alternative, ':') ? ':' : 'x'};
    for (const std::string& piece : parameter.kind == ASSAY_TEXT
                                        ? split(alternative, form.separator)
                                        : std::vector{alternative}) {
      const std::size_t dots = piece.find("..");
      Range& range = form.ranges.emplace_back(Range{piece, piece});
      if (dots == std::string::npos) continue;
      range = {piece.substr(0, dots), piece.substr(dots + 2)};
      // An end such as 1.5e6 would otherwise make it a range of reals, with three digits each.
      for (std::string* end : {&range.low, &range.high}) {
        const auto whole = parameter.kind == ASSAY_INTEGER ? parse_integer(*end) : std::nullopt;
        if (whole) *end = std::to_string(*whole);
      }
      const auto low = number(range.low);
      const auto high = number(range.high);
      if (low && high && *low > *high)
        invalid(parameter.name, "=", text, ": the lower end must come first");
      if (parameter.kind != ASSAY_REAL && form.separator == 'x' && whole_end(range.high) &&
          low.value_or(0) >= 0 && high.value_or(0) - low.value_or(0) > max_listed)
        range.axis = axes_++;
    }
    dimension.forms.push_back(form);
  }
}

/// Each parameter has its own dice, so that a wish for fewer bits changes nothing but the sizes.
class Domain::Draw {
 public:
  Draw(const Domain& domain, const Wish& wish)
      : wish_(wish), timed_(domain.timed_), shared_(wish.seed, -1) {
    std::uint64_t digits = first_combination(domain);
    const std::int64_t focus = shared_.below(std::ssize(domain.dimensions_));
    for (const Dimension& dimension : domain.dimensions_) {
      const auto index = static_cast<int>(&dimension - domain.dimensions_.data());
      Dice dice(wish.seed, index);
      const std::uint64_t any = dice.bits();
      const Form* form =
          &dimension.forms[(wish.combination ? digits : any) % dimension.forms.size()];
      digits /= dimension.forms.size();
      const bool unset = dice.chance(wish.default_percent);
      const bool copied =
          dice.chance(form->is_size() ? wish.parent_percent / 2 : wish.parent_percent);
      const Form* limited = form_past_limit(dimension);
      const std::string& name = dimension.parameter.name;
      if (limited == nullptr && copied && wish.parent != nullptr) {
        if (!wish.parent->contains(name)) continue;
        // A parent's positions, as in 1..n, would all lie at the start of a long axis.
        if (!wish.past_limit || !follows_a_size(dimension)) {
          settings_[name] = wish.parent->at(name);
          continue;
        }
      }
      // A size is always set, since its default may be large.
      const bool has_size = std::ranges::any_of(dimension.forms, &Form::is_size);
      if (form->ranges[0].low == left_unset ||
          (unset && index != focus && !dimension.narrowed && !has_size && !is_needed(domain, name)))
        continue;
      parts_.push_back({&dimension, limited != nullptr ? limited : form, dice});
    }
  }

  Settings finish() {
    timed_ ? share_bits_for_timing() : share_bits();
    // A range can depend on parameters of an earlier pass: choices, then sizes, then pairs.
    std::ranges::stable_sort(parts_, {}, [](const Part& part) {
      return part.form->separator == ':' ? 2 : part.form->is_size() ? 1 : 0;
    });
    for (Part& part : parts_) {
      std::vector<std::string> texts;
      texts.reserve(part.form->ranges.size());
      for (const Range& range : part.form->ranges) texts.push_back(value_in(range, part));
      if (part.form->separator == ':')
        std::ranges::sort(texts, {},
                          [](const std::string& text) { return parse_real(text).value_or(0); });
      const ParameterInfo& parameter = part.dimension->parameter;
      settings_[parameter.name] = parse_value(parameter, join(texts, {&part.form->separator, 1}));
    }
    if (!timed_ && !sizes_.empty()) tie_reals_to_sizes();
    return settings_;
  }

 private:
  struct Part {
    const Dimension* dimension;
    const Form* form;
    Dice dice;
    std::optional<std::int64_t> last_end;  ///< Of a pair.
  };

  /// A stride that is coprime to the number of combinations visits each of them once.
  std::uint64_t first_combination(const Domain& domain) const {
    std::uint64_t count = 1;
    for (const Dimension& dimension : domain.dimensions_)
      count = std::min<std::uint64_t>(count * dimension.forms.size(), 1U << 31);
    std::uint64_t stride = count * 618 / 1000;
    while (std::gcd(stride, count) != 1) ++stride;
    return wish_.combination.value_or(0) % count * stride % count;
  }

  static bool is_needed(const Domain& domain, const std::string& name) {
    for (const Dimension& dimension : domain.dimensions_) {
      for (const Range& range : dimension.forms[0].ranges) {
        if (range.axis >= 0 && referred_name(range.low) == name) return true;
      }
    }
    return false;
  }

  static bool follows_a_size(const Dimension& dimension) {
    return std::ranges::any_of(dimension.forms, [](const Form& form) {
      const Range& range = form.ranges[0];
      return range.low != range.high && !parse_integer(range.high) && !parse_real(range.high);
    });
  }

  const Form* form_past_limit(const Dimension& dimension) const {
    for (const Form& form : dimension.forms) {
      if (wish_.past_limit >= 0 &&
          std::ranges::count(form.ranges, wish_.past_limit, &Range::axis) > 0)
        return &form;
    }
    return nullptr;
  }

  /// Most of the bits often go to one axis, so that long, thin shapes are as common as square ones.
  void share_bits() {
    std::map<int, std::int64_t> weights;
    std::int64_t total = 0;
    const bool even = shared_.chance(25);
    if (shared_.chance(30)) same_form_ = static_cast<SizeForm>(shared_.below(size_forms));
    ties_ = even && shared_.chance(50);
    for (const Part& part : parts_) {
      for (const Range& range : part.form->ranges) {
        if (range.axis >= 0)
          total += weights[range.axis] = even                 ? 100
                                         : shared_.chance(30) ? 1
                                                              : shared_.between(5, 100);
      }
    }
    int left = wish_.bits;
    for (const auto& [axis, weight] : weights) {
      bits_[axis] = static_cast<int>((left * weight + total / 2) / total);
      left -= bits_[axis];
      total -= weight;
      if (wish_.past_limit >= 0)
        bits_[axis] = axis == wish_.past_limit ? wish_.bits : bits_beside_a_long_axis();
    }
    if (!ties_ && shared_.chance(12)) draw_common_factor();
  }

  /// The factor is about as large as the shortest axis, so a long axis is often a multiple of that.
  void draw_common_factor() {
    std::multiset<int> lengths;
    for (const auto& [axis, bits] : bits_) {
      if (bits > 1) lengths.insert(bits);
    }
    if (lengths.size() < 2) return;
    const auto form = static_cast<SizeForm>(shared_.below(size_forms));
    factor_ = draw_size(shared_, form, *lengths.begin() - (shared_.chance(70) ? 0 : 1));
  }

  /// Mostly few, so that the case is cheap. With more, points also fall at the long axis's far end.
  int bits_beside_a_long_axis() {
    if (wish_.bits > 16 && wish_.bits <= 24 && shared_.chance(60))
      return static_cast<int>(shared_.between(5, 7));
    if (wish_.bits <= 16 && shared_.chance(25)) return static_cast<int>(shared_.between(4, 6));
    return static_cast<int>(shared_.between(0, 1) * shared_.between(1, 3));
  }

  /// The parameters share the bits, and the extents of one get like parts. A size that the user
  /// narrowed is spread evenly over its own logarithmic range.
  void share_bits_for_timing() {
    const int least_weight = shared_.chance(30) ? 1 : 60;
    ties_ = least_weight > 1 && shared_.chance(15);
    std::map<int, double> weights;
    double total = 0;
    for (const Part& part : parts_) {
      const double weight = static_cast<double>(shared_.between(least_weight, 100)) /
                            static_cast<double>(part.form->ranges.size());
      for (const Range& range : part.form->ranges) {
        if (range.axis < 0) continue;
        const auto bits = [&](const std::string& end) {
          return std::bit_width(
              static_cast<std::uint64_t>(std::max<std::int64_t>(whole_value(end) - 1, 1)));
        };
        if (part.dimension->narrowed) {
          bits_[range.axis] = static_cast<int>(
              shared_.between(bits(range.low), std::max(bits(range.low), bits(range.high))));
        } else {
          total += weights[range.axis] = weight * (0.8 + 0.4 * shared_.uniform());
        }
      }
    }
    for (const auto& [axis, weight] : weights)
      bits_[axis] = std::min(static_cast<int>(std::lround(wish_.bits * weight / total)), 34);
  }

  std::int64_t whole_value(const std::string& end) const {
    if (const auto number = parse_integer(end)) return *number;
    const auto other = settings_.find(referred_name(end));
    const std::int64_t factor = parse_integer(end.substr(0, end.find('*'))).value_or(1);
    return other == settings_.end()
               ? 1
               : factor * std::llround(magnitude_of(other->second).value_or(1));
  }

  std::string value_in(const Range& range, Part& part) {
    if (range.low == range.high) return range.low;
    Dice& dice = part.dice;
    const auto real = [](const std::string& end) { return magnitude_of(end).value_or(0); };
    if (part.dimension->parameter.kind == ASSAY_REAL)
      return text_of(real_in(real(range.low), real(range.high), part));
    if ((parse_real(range.low) && !whole_end(range.low)) ||
        (parse_real(range.high) && !whole_end(range.high)))
      return text_of(draw_real(dice, real(range.low), real(range.high)));
    const std::int64_t low = whole_value(range.low);
    const std::int64_t high = std::max(whole_value(range.high), low);
    if (range.axis >= 0) return std::to_string(size_in(low, high, range.axis, dice));
    if (part.form->separator != ':') return std::to_string(dice.between(low, high));
    part.last_end = end_in(low, high, part);
    return std::to_string(*part.last_end);
  }

  /// Zero may be mistaken for "unset". A value that the domain lists may have a path of its own,
  /// which must not take its neighbours.
  double real_in(double low, double high, Part& part) const {
    Dice& dice = part.dice;
    const double any = draw_real(dice, low, high);
    if (timed_) return any;
    if (low < 0 && high > 0 && dice.chance(10)) return 0;
    const std::vector<Form>& forms = part.dimension->forms;
    const Range& other = forms[dice.below(std::ssize(forms))].ranges[0];
    if (other.low != other.high || !dice.chance(25)) return any;
    const double step = std::pow(10.0, -dice.between(3, 8));
    const double near =
        parse_real(other.low).value_or(NAN) * (1 + (dice.chance(50) ? step : -step));
    return near >= low && near <= high ? parse_real(fmt::format("{:.10g}", near)).value() : any;
  }

  /// The ends of a pair are often those of the range, or close to each other.
  static std::int64_t end_in(std::int64_t low, std::int64_t high, Part& part) {
    Dice& dice = part.dice;
    if (part.last_end && dice.chance(40))
      return std::clamp(*part.last_end + dice.between(-3, 3), low, high);
    return !dice.chance(40) ? dice.between(low, high) : dice.chance(50) ? low : high;
  }

  std::int64_t size_in(std::int64_t low, std::int64_t high, int axis, Dice& dice) {
    const SizeForm form = same_form_.value_or(static_cast<SizeForm>(dice.below(size_forms)));
    const int bits = bits_.at(axis);
    const std::int64_t last = sizes_.empty() ? 0 : sizes_.back();
    std::int64_t size = draw_size(dice, form, bits);
    if (wish_.past_limit == axis || wish_.past_limit == -1) {
      size = (std::int64_t{1} << bits) +
             (bits < 4 ? 1 : draw_size(dice, form, static_cast<int>(dice.between(1, bits - 3))));
      if (ties_ && wish_.past_limit == -1) size = std::max(size, last > 2 * size ? 0 : last);
    } else if (ties_ && last > 0 && !wish_.past_limit) {
      size = dice.chance(70) ? last : dice.chance(50) ? last * dice.between(2, 4) : last + 1;
    }
    if (bits > 1) size = ceil_div(size, factor_) * factor_;
    if (size < low && dice.chance(25)) size = low;
    for (int more = bits + 1; size < low; ++more) size = draw_size(dice, form, more);
    const bool reaches_limit = wish_.past_limit == axis && high >> bits > 0;
    if (size > high)
      size = dice.chance(30) || reaches_limit ? high : dice.between(std::max(low, high / 2), high);
    sizes_.push_back(size);
    return size;
  }

  /// A length such as a period is often given in cells, and so equals a size.
  void tie_reals_to_sizes() {
    for (Part& part : parts_) {
      const ParameterInfo& parameter = part.dimension->parameter;
      const Range& range = part.form->ranges[0];
      const auto size = static_cast<double>(sizes_[part.dice.below(std::ssize(sizes_))]);
      if (parameter.kind == ASSAY_REAL && part.dice.chance(8) &&
          size >= parse_real(range.low).value_or(NAN) &&
          size <= parse_real(range.high).value_or(NAN))
        settings_[parameter.name] = size;
    }
  }

  const Wish& wish_;
  bool timed_;
  Dice shared_;
  std::vector<Part> parts_;
  Settings settings_;
  std::map<int, int> bits_;  ///< By axis.
  std::optional<SizeForm> same_form_;
  bool ties_ = false;                ///< Each size is equal to the last, or a multiple of it.
  std::int64_t factor_ = 1;          ///< It divides every size that is not tiny.
  std::vector<std::int64_t> sizes_;  ///< Those drawn so far.
};

std::vector<std::vector<int>> Domain::axes_by_parameter() const {
  std::vector<std::vector<int>> all;
  for (const Dimension& dimension : dimensions_) {
    std::vector<int> axes;
    for (const Form& form : dimension.forms) {
      for (const Range& range : form.ranges) {
        if (range.axis >= 0) axes.push_back(range.axis);
      }
    }
    if (!axes.empty()) all.push_back(axes);
  }
  return all;
}

Settings Domain::draw(const Wish& wish) const { return Draw(*this, wish).finish(); }

Settings Domain::neighbour(Settings settings, std::uint64_t seed) const {
  Dice dice(seed, -2);
  const std::int64_t any_dimension = dice.below(std::ssize(dimensions_));
  const bool scales_all = dice.chance(30);
  const double factor = std::pow(3, 2 * dice.uniform() - 1);
  const bool scales = dice.chance(70);
  const std::int64_t any_axis = dice.below(std::max(axes_, 1));
  for (const Dimension& dimension : dimensions_) {
    const std::string& name = dimension.parameter.name;
    if (!scales && &dimension == &dimensions_[any_dimension] &&
        std::ranges::none_of(dimension.forms, &Form::is_size)) {
      const Settings other = draw({.seed = seed, .bits = 16});
      settings.erase(name);
      if (other.contains(name)) settings[name] = other.at(name);
    }
    if (!scales || !settings.contains(name)) continue;
    std::vector<std::string> extents = split(text_of(settings[name]), 'x');
    for (const Form& form : dimension.forms) {
      if (!form.is_size() || form.ranges.size() != extents.size()) continue;
      for (std::size_t i = 0; i < extents.size(); ++i) {
        const Range& range = form.ranges[i];
        const auto size = parse_integer(extents[i]);
        // A size below its range is another alternative, such as a batch of 1.
        const std::int64_t low = parse_integer(range.low).value_or(1);
        if (range.axis < 0 || size < low || (!scales_all && range.axis != any_axis)) continue;
        extents[i] = std::to_string(
            std::clamp<std::int64_t>(std::llround(static_cast<double>(size.value_or(1)) * factor),
                                     low, parse_integer(range.high).value_or(INT64_MAX)));
      }
      settings[name] = parse_value(dimension.parameter, join(extents, "x"));
      break;
    }
  }
  return settings;
}

std::string range_text(const ParameterInfo& parameter, bool timed) {
  std::vector<std::string> distinct;
  for (const std::string& alternative : split(declared_range(parameter, timed), ',')) {
    if (!contains(distinct, alternative)) distinct.push_back(alternative);
  }
  return join(distinct, ", ");
}

}  // namespace assay
