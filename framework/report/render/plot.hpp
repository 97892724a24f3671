// A plot, and its SVG.
#pragma once

#include "analysis/statistics.hpp"

#include <string>

namespace assay {

struct Point {
  std::size_t category;
  Interval value;
};

struct Series {
  enum Kind { measured, published, ceiling };

  std::string name;
  Kind kind = measured;
  std::size_t style = 0;  ///< Picks the colour and the marker.
  std::vector<Point> points;
};

struct Plot {
  enum Kind {
    curves,     ///< Categories along x, joined by lines; values up a logarithmic y.
    rows,       ///< Categories down y; values along a logarithmic x.
    histogram,  ///< How many of a series' points have each value.
  };

  Kind kind = curves;
  std::string title;
  std::string subtitle;
  std::string category_title;
  std::string value_title;
  std::vector<std::string> categories;
  /// For curves, these place the categories on a logarithmic x axis, if all are positive.
  std::vector<double> sizes;
  std::vector<Series> series;
  bool spans_intervals = false;  ///< Otherwise the axis spans the medians, and may cut an interval.
};

/// The SVG works alone or inside HTML, and follows the reader's light or dark theme.
std::string svg_text(const Plot& plot);

}  // namespace assay
