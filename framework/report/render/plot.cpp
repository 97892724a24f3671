#include "report/render/plot.hpp"

#include "report/render/markup.hpp"
#include "report/render/value_axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr double width = 720;
constexpr double top_edge = 58;
constexpr double right = width - 28;
constexpr double line_height = 19;
constexpr int bins = 30;

// Okabe and Ito's colours, with their yellow darkened on white. Markers differ too, so that no
// series is identified by its colour alone.
constexpr const char* style_sheet = R"(<style>
.plot{--paper:#fff;--ink:#1f2328;--faint:#59636e;--rule:#e1e4e8;--c0:#0072b2;--c1:#d55e00;--c2:#009e73;--c3:#cc79a7;--c4:#e69f00;--c5:#56b4e9;--c6:#1f2328;--c7:#8a7d00;font:13px system-ui,sans-serif}
@media(prefers-color-scheme:dark){.plot{--paper:#0d1117;--ink:#e6edf3;--faint:#9ea7b1;--rule:#2c333b;--c0:#2f8fd0;--c1:#ee7722;--c2:#1db98c;--c5:#9fd8f8;--c6:#e6edf3;--c7:#f0e442}}
.plot text{fill:var(--ink,#000);stroke:none}.plot .faint{fill:var(--faint,#555)}.plot .title{font-size:15px;font-weight:600}
.plot .paper{fill:var(--paper,#fff)}.plot .rule{stroke:var(--rule,#ddd)}
.plot g{stroke:currentColor;stroke-width:1.6;fill:currentColor}.plot .line{fill:none}
.plot .published{fill:var(--paper,#fff)}.plot .published .line{stroke-dasharray:5 4}
.plot .ceiling{color:var(--faint,#555)}.plot .ceiling .line{stroke-dasharray:2 3}
</style>
)";
constexpr std::size_t colours = 8;
/// Every marker encloses an area, since published figures are drawn with hollow markers.
constexpr const char* markers[] = {
    "m-3.7 0a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0z",
    "m-3.3-3.3h6.6v6.6h-6.6z",
    "m0-4.5l4.2 7.5h-8.4z",
    "m0-4.7l4.2 4.7l-4.2 4.7l-4.2-4.7z",
    "m0 4.5l4.2-7.5h-8.4z",
    "m0-5.6l1.7 3.3 3.6 0.6-2.5 2.6 0.5 3.6-3.3-1.6-3.3 1.6 0.5-3.6-2.5-2.6 3.6-0.6z",
    "m-5 2.5a5 5.5 0 0 1 10 0z",
    "m4.5 0l-7.5 4.2v-8.4z",
    "m-4.5 0l7.5 4.2v-8.4z"};

struct At {
  double x;
  double y;
};

std::string shortened(const std::string& text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  std::size_t end = max_bytes - 1;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return text.substr(0, end) + "…";
}

class Painter {
 public:
  explicit Painter(const Plot& plot)
      : plot_(plot), axis_(values(plot), plot.kind != Plot::histogram) {}

  std::string paint() {
    text({16, 24}, shortened(plot_.title, 84), "start", "title");
    text({16, 43}, shortened(plot_.subtitle, 104), "start", "faint");
    if (plot_.kind == Plot::curves) curves();
    if (plot_.kind == Plot::rows) rows();
    if (plot_.kind == Plot::histogram) histogram();
    const double height = legend(bottom_ + 64);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
        "\n<title>{2}</title>\n{3}"
        R"(<rect class="paper" width="{0}" height="{1}" rx="6"/>)"
        "\n{4}</svg>\n",
        width, height, xml_escaped(plot_.title + ": " + plot_.subtitle), style_sheet, body_);
  }

 private:
  static std::vector<double> values(const Plot& plot) {
    std::vector<double> all;
    for (const Series& series : plot.series) {
      for (const Point& point : series.points) {
        all.push_back(point.value.median);
        if (plot.spans_intervals) all.insert(all.end(), {point.value.low, point.value.high});
      }
    }
    return all;
  }

  double x_of(double value) const { return std::lerp(left_, right, axis_.share(value)); }
  double y_of(double value) const { return std::lerp(bottom_, top_edge, axis_.share(value)); }

  double x_of_category(std::size_t i) const {
    const std::vector<double>& sizes = plot_.sizes;
    const bool logarithmic = std::ranges::min(sizes) > 0 && sizes.front() != sizes.back();
    const double share =
        logarithmic ? std::log(sizes[i] / sizes.front()) / std::log(sizes.back() / sizes.front())
                    : static_cast<double>(i) / static_cast<double>(sizes.size() - 1);
    return std::lerp(left_ + 30, right - 30, share);
  }

  void curves() {
    const auto x = [&](std::size_t i) { return x_of_category(i); };
    for (const Tick& tick : axis_.ticks()) horizontal_rule(y_of(tick.value), tick.label);
    double free_from = 0;
    for (std::size_t i = 0; i < plot_.categories.size(); ++i) {
      const double half = 3.9 * static_cast<double>(plot_.categories[i].size() + 1);
      if (x(i) - half < free_from) continue;
      vertical_rule(x(i), plot_.categories[i]);
      free_from = x(i) + half;
    }
    axis_titles(plot_.category_title, plot_.value_title);

    for (const Series& series : plot_.series) {
      begin(series);
      std::vector<At> line;
      line.reserve(series.points.size());
      for (const Point& point : series.points)
        line.push_back({x(point.category), y_of(point.value.median)});
      path(line);
      for (const Point& point : series.points) {
        const double at = x(point.category);
        path({{at, y_of(point.value.low)}, {at, y_of(point.value.high)}});
        marker(series, {at, y_of(point.value.median)});
      }
      end();
    }
  }

  void rows() {
    std::size_t longest = 0;
    for (const std::string& name : plot_.categories) longest = std::max(longest, name.size());
    left_ = 24 + 7.2 * static_cast<double>(std::min<std::size_t>(longest, 42));
    // Each variant gets its own lane, so that equal values do not hide each other.
    std::size_t lanes = 1;
    for (const Series& series : plot_.series) lanes = std::max(lanes, series.style + 1);
    const double lane = plot_.categories.size() > 8 ? 4 : 9;
    const double step = 18 + lane * static_cast<double>(lanes - 1);
    bottom_ = top_edge + step * static_cast<double>(plot_.categories.size());
    const auto y = [&](std::size_t i) { return top_edge + step * static_cast<double>(i); };
    for (const Tick& tick : axis_.ticks()) vertical_rule(x_of(tick.value), tick.label);
    for (std::size_t i = 0; i < plot_.categories.size(); ++i) {
      horizontal_rule(y(i + 1), "");
      text({left_ - 8, y(i) + step / 2 + 4}, shortened(plot_.categories[i], 42), "end", "faint");
    }
    axis_titles(plot_.value_title, "");

    for (const Series& series : plot_.series) {
      begin(series);
      for (const Point& point : series.points) {
        const At at{x_of(point.value.median),
                    y(point.category) + 9 + lane * static_cast<double>(series.style)};
        if (series.kind == Series::ceiling)
          path({{at.x, y(point.category)}, {at.x, y(point.category + 1)}});
        path({{x_of(point.value.low), at.y}, {x_of(point.value.high), at.y}});
        marker(series, at);
      }
      end();
    }
  }

  std::vector<double> counts_of(const Series& series) const {
    std::vector<double> counts(bins);
    for (const Point& point : series.points)
      ++counts[std::min(bins - 1, static_cast<int>(bins * axis_.share(point.value.median)))];
    return counts;
  }

  /// A series that is not measured is drawn as a vertical line at its median.
  void histogram() {
    std::vector<double> tallest{5};
    for (const Series& series : plot_.series) {
      if (series.kind == Series::measured) tallest.push_back(std::ranges::max(counts_of(series)));
    }
    const ValueAxis count_axis(tallest, false);
    const auto x = [&](double bin) { return std::lerp(left_, right, bin / bins); };
    const auto y = [&](double count) {
      return std::lerp(bottom_, top_edge, count_axis.share(count));
    };
    for (const Tick& tick : count_axis.ticks()) horizontal_rule(y(tick.value), tick.label);
    for (const Tick& tick : axis_.ticks()) vertical_rule(x_of(tick.value), tick.label);
    axis_titles(plot_.value_title, "cases");

    for (const Series& series : plot_.series) {
      begin(series);
      if (series.kind == Series::measured) {
        const std::vector<double> counts = counts_of(series);
        std::vector<At> outline{{left_, bottom_}};
        for (int bin = 0; bin < bins; ++bin) {
          outline.insert(outline.end(), {{x(bin), y(counts[bin])}, {x(bin + 1), y(counts[bin])}});
          if (counts[bin] > 0) marker(series, {x(bin + 0.5), y(counts[bin])});
        }
        outline.push_back({right, bottom_});
        path(outline);
      } else {
        const double at = x_of(median(values({.series = {series}})));
        path({{at, top_edge}, {at, bottom_}});
        marker(series, {at, top_edge});
      }
      end();
    }
  }

  /// Returns the y coordinate of the legend's bottom edge.
  double legend(double y) {
    bool second = false;
    for (const Series& series : plot_.series) {
      const double x = second ? width / 2 : 16;
      begin(series);
      path({{x, y}, {x + 28, y}});
      marker(series, {x + 14, y});
      end();
      text({x + 36, y + 4}, shortened(series.name, 48), "start");
      if (second) y += line_height;
      second = !second;
    }
    return y + (second ? line_height : 0);
  }

  void axis_titles(const std::string& across, const std::string& up) {
    text({(left_ + right) / 2, bottom_ + 38}, across, "middle");
    if (up.empty()) return;
    body_ += fmt::format(
        R"svg(<text transform="translate(20 {:.1f})rotate(-90)" text-anchor="middle">{}</text>)svg"
        "\n",
        (top_edge + bottom_) / 2, xml_escaped(up));
  }

  void horizontal_rule(double y, const std::string& label) {
    path({{left_, y}, {right, y}}, "rule");
    text({left_ - 8, y + 4}, label, "end", "faint");
  }

  void vertical_rule(double x, const std::string& label) {
    path({{x, top_edge}, {x, bottom_}}, "rule");
    text({x, bottom_ + 18}, label, "middle", "faint");
  }

  void begin(const Series& series) {
    body_ += series.kind == Series::ceiling
                 ? R"(<g class="ceiling">)"
                 : fmt::format(R"svg(<g class="{}" style="color:var(--c{})">)svg",
                               series.kind == Series::published ? "published" : "measured",
                               series.style % colours);
  }
  void end() { body_ += "</g>\n"; }

  void marker(const Series& series, At at) {
    if (series.kind == Series::ceiling) return;
    body_ += fmt::format(R"(<path d="M{:.1f} {:.1f}{}"/>)", at.x, at.y,
                         markers[series.style % std::size(markers)]);
  }

  void path(const std::vector<At>& points, const char* kind = "line") {
    std::string steps;
    for (const At& at : points)
      steps += fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', at.x, at.y);
    body_ += fmt::format(R"(<path class="{}" d="{}"/>)", kind, steps);
  }

  void text(At at, const std::string& words, const char* anchor, const char* kind = "") {
    if (words.empty()) return;
    body_ += fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)"
                         "\n",
                         kind, at.x, at.y, anchor, xml_escaped(words));
  }

  const Plot& plot_;
  ValueAxis axis_;
  double left_ = 84;
  double bottom_ = top_edge + 250;
  std::string body_;
};

}  // namespace

std::string svg_text(const Plot& plot) { return Painter(plot).paint(); }

}  // namespace assay
