// A progress bar on stderr, where that is a terminal.
#pragma once

#include <chrono>
#include <string>

namespace assay {

class Progress {
 public:
  /// `total` is the sum of the steps' weights.
  explicit Progress(double total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Wipes the line.
  ~Progress();

  /// Ends the step before it.
  void begin(double weight);
  /// `part` is the share of the current step that is done.
  void show(double part, const std::string& activity) const;

 private:
  double total_;
  double done_ = 0;
  double weight_ = 0;
  bool visible_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace assay
