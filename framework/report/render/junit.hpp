// The XML report that CI systems read.
#pragma once

#include <string>
#include <vector>

namespace assay {

struct JunitCase {
  enum Outcome { passed, failed, skipped };

  std::string group;
  std::string name;
  Outcome outcome = passed;
  std::string message;  ///< One line, for a case that failed or was skipped.
  std::string text;
};

std::string junit_text(const std::string& suite, const std::vector<JunitCase>& cases);

}  // namespace assay
