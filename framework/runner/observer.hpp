// How the runner tells its caller what is going on. It prints nothing itself.
#pragma once

#include <string>

namespace assay {

class Observer {
 public:
  virtual ~Observer() = default;

  /// Receives what the user should know, such as how a file was read.
  virtual void message(const std::string& /*text*/) {}
  /// `fraction` is how much of the run is done, from 0 to 1.
  virtual void progress(double /*fraction*/, const std::string& /*activity*/) {}
};

/// One part of a run, which reports its own progress as progress of the whole.
struct Progress {
  void operator()(double fraction, const std::string& activity) const {
    observer->progress(begin + fraction * length, activity);
  }

  Observer* observer;
  double begin = 0;
  double length = 0;
};

}  // namespace assay
