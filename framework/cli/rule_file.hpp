// The file that --emit names.
#pragma once

#include "cli/outputs.hpp"

namespace assay {

class RuleFile {
 public:
  /// Claims the file. An empty name claims nothing, and nothing is written.
  RuleFile(const std::string& file, Outputs& outputs);

  /// Returns false, and leaves the file as it was, if the results recommend nothing.
  bool write(const Results& results) const;

 private:
  bool is_json() const { return file_.extension() == ".json"; }

  std::filesystem::path file_;
};

}  // namespace assay
