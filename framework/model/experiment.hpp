// What an experiment asks. It is stored with the results, so that a report needs nothing else.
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
  std::string suite;  ///< Each sweep changes it, as --set does.
  std::vector<std::string> quick_sweeps;
  bool timed = true;
  std::string plot = "rate";  ///< A measure.

  bool operator==(const CaseGroup&) const = default;
};

/// One measure of one variant, on some cases.
struct Quantity {
  std::string variant;
  std::string group;  ///< Empty for all.
  std::string where;  ///< key=value[,value...] pairs that the cases must have.
  std::string measure = "rate";
  std::string over = "every";  ///< Or "median" or "best".

  bool operator==(const Quantity&) const = default;
};

struct PublishedFigure {
  Quantity of;
  double value = 0;
  std::string hardware;
  bool checked = false;  ///< Against the source.

  bool operator==(const PublishedFigure&) const = default;
};

/// One of three kinds: a quantity lies within bounds, a variant passes, or it gets a verdict.
struct Claim {
  std::string text;
  Quantity of;
  std::string per;        ///< The quantity is divided by that of this variant,
  std::string per_where;  ///< or by that on these cases.
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::optional<double> published;
  bool passes = false;
  std::string verdict;  ///< "keep" or "drop".

  bool operator==(const Claim&) const = default;
};

struct Experiment {
  std::string name;
  std::string question;
  std::string source;
  std::string hardware;  ///< Of the published figures that name none.
  bool checked = false;
  std::vector<std::string> notes;

  std::vector<std::string> variants;
  std::vector<std::string> judged;
  std::vector<std::string> cpu_variants;
  std::map<std::string, std::string> stand_ins;  ///< For a variant, the CPU's like of it.

  std::vector<CaseGroup> groups;
  std::vector<PublishedFigure> published;
  std::vector<Claim> claims;

  bool quick = false;   ///< Of the run, and not of the file.
  bool on_cpu = false;  ///< The same: the stand-ins ran.

  /// The name under which one of `variants` ran.
  std::string run_as(const std::string& variant) const {
    return on_cpu && stand_ins.contains(variant) ? stand_ins.at(variant) : variant;
  }

  bool operator==(const Experiment&) const = default;
};

}  // namespace assay
