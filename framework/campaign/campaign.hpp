// Takes the fields through their cases, and keeps the results file up to date.
#pragma once

#include "campaign/builds.hpp"
#include "campaign/lab.hpp"
#include "report/progress.hpp"

#include <chrono>
#include <span>

namespace assay {

class Campaign {
 public:
  /// What is done to a timed case once its variants are checked. It leaves alone those that have
  /// their samples.
  using Timer = std::function<void(Lab&, const Field&, const CaseSpec&, CaseResult&, Progress&)>;

  /// `header` holds the run's settings. `results_file` may be empty.
  Campaign(std::vector<Field> fields, Results header, LabSettings settings,
           std::string results_file);

  /// Takes over what the results file holds, if there is one. Those cases are not run again.
  void resume();
  /// Checks every variant on every case. `timer` may be empty.
  void run(const Timer& timer);
  /// Saves, unless saving has lately taken too much of the time: the file is written whole, which
  /// would make a long run of short cases quadratic.
  void checkpoint();
  /// Marks the results complete, and saves them.
  const Results& finish();

  /// Whether the results file is still that of an earlier run.
  bool kept_earlier_file() const { return keeps_earlier_file_; }

  const std::vector<Field>& fields() const { return fields_; }
  /// Its cases are those of the fields, in order.
  Results& results() { return results_; }
  const LabSettings& settings() const { return settings_; }

 private:
  /// `first` is the place of its first case among all.
  void run_field(const Field& field, std::size_t first, const Timer& timer, Progress& progress);
  /// Writes the results file, if there is one. An earlier run's stays until this has a result.
  void save();
  void note_device(Lab& lab, const Field& field);
  void shrink_failures(Lab& lab, const Field& field, std::span<CaseResult> results,
                       Progress& progress);

  std::vector<Field> fields_;
  Results results_;
  LabSettings settings_;
  std::string results_file_;
  bool keeps_earlier_file_;
  PluginFiles plugin_files_;
  std::chrono::steady_clock::duration saving_{};  ///< All the time that checkpoints have taken.
  std::chrono::steady_clock::time_point next_checkpoint_;
};

/// With file names that give away nothing of the user's machine.
Results without_private_paths(Results results);

}  // namespace assay
