#include "cli/rule_file.hpp"

#include "base/text.hpp"
#include "report/emit.hpp"

#include <assay/error.hpp>

namespace assay {

RuleFile::RuleFile(const std::string& file, Outputs& outputs) : file_(file) {
  if (!file.empty() && !contains(words(".json .hpp .h .cuh"), file_.extension()))
    invalid("--emit ", file, ": needs a name that ends in .json, or in .hpp, .h or .cuh");
  outputs.claim_with_mark(file, "a rule that Assay wrote", {rule_json_mark, rule_header_mark});
}

bool RuleFile::write(const Results& results) const {
  if (file_.empty()) return true;
  const std::optional<Tuning> tuning = results.whole() ? tuning_of(results) : std::nullopt;
  if (!tuning) return false;
  write_text_file(file_, is_json() ? rule_json_text(results, *tuning)
                                   : rule_header(results, *tuning, file_.stem()));
  return true;
}

}  // namespace assay
