// An experiment's definition. It is stored with the results, so that a report needs nothing else.
// docs/experiments.md describes the fields.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct CaseGroup {
  std::string name;
  std::vector<std::string> sweeps;
  std::string suite;  ///< Each sweep overrides this suite's settings, as --set does.
  std::vector<std::string> quick_sweeps;
  bool timed = true;
  std::string plot = "rate";  ///< The name of the measure to plot.
  /// Each is [ROLE=]FILE. One may be a glob, which gives cases for each file that it matches.
  std::vector<std::string> inputs;
  std::vector<std::string> headers;  ///< As for --header.
  int draws = 0;  ///< The least number of seeds behind an error; 0 leaves it to the claims.

  bool operator==(const CaseGroup&) const = default;
};

/// One measure of one variant, on some cases.
struct Quantity {
  std::string variant;
  std::string group;  ///< An empty name selects all groups.
  std::string where;  ///< key=value[,value...] pairs that the cases must have.
  std::string measure = "rate";
  std::string over = "every";  ///< One of "every", "median" and "best".

  bool operator==(const Quantity&) const = default;
};

struct PublishedFigure {
  Quantity of;
  double value = 0;
  std::string hardware;
  bool checked = false;  ///< The value was checked against its source.

  bool operator==(const PublishedFigure&) const = default;
};

/// A claim says that a quantity lies within bounds, or that a variant passes or gets a verdict.
struct Claim {
  std::string text;
  Quantity of;
  std::string per;        ///< If set, the quantity is divided by that of this variant.
  std::string per_where;  ///< If set, the quantity is divided by its value on these cases.
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::optional<double> published;
  bool passes = false;
  std::string verdict;    ///< "keep" or "drop".
  std::string per_group;  ///< If set, the quantity is divided by its value on this group.

  bool operator==(const Claim&) const = default;
};

struct Experiment {
  std::string name;
  std::string question;
  std::string source;
  std::string hardware;  ///< The default hardware for the published figures.
  bool checked = false;
  std::vector<std::string> notes;

  std::vector<std::string> variants;
  std::vector<std::string> optional;  ///< Those of `variants` that need not be installed.
  std::vector<std::string> judged;
  std::vector<std::string> cpu_variants;
  std::map<std::string, std::string> stand_ins;  ///< Maps a variant to its CPU substitute.

  std::vector<CaseGroup> groups;
  std::vector<PublishedFigure> published;
  std::vector<Claim> claims;

  bool quick = false;   ///< The run used --quick. The experiment file does not set this.
  bool on_cpu = false;  ///< The CPU substitutes ran. The file does not set this either.

  /// Returns the name under which one of `variants` ran.
  std::string run_as(const std::string& variant) const {
    return on_cpu && stand_ins.contains(variant) ? stand_ins.at(variant) : variant;
  }

  bool operator==(const Experiment&) const = default;
};

}  // namespace assay
