// Shows messages on stderr, and a progress bar if that is a terminal.
#pragma once

#include "runner/observer.hpp"

#include <chrono>

namespace assay {

/// Prints a line on stderr, after the program's name.
void tell(const std::string& message);

class Terminal final : public Observer {
 public:
  Terminal() = default;
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() override { wipe(); }

  void message(const std::string& text) override;
  void progress(double fraction, const std::string& activity) override;

 private:
  void wipe();

  bool bar_is_shown_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace assay
