// A run from the command line. Its outputs and known failures are checked before it, and it is
// reported after.
#pragma once

#include "cli/commands.hpp"

namespace assay {

class ReportedRun {
 public:
  explicit ReportedRun(const Arguments& arguments);

  /// Returns the exit status.
  int run(Purpose purpose, bool print_report = true);

  Request request;
  Outputs outputs;
  Results results;

 private:
  const Arguments& arguments_;
  ExitPolicy policy_;
};

}  // namespace assay
