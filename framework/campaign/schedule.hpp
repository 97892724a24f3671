// Which variants meet on which cases. Every case is validated before any is run.
#pragma once

#include "campaign/inputs.hpp"
#include "campaign/selection.hpp"
#include "worker/supervisor.hpp"

#include <set>

namespace assay {

struct CaseChoice {
  std::vector<std::string> settings;  ///< --set
  Inputs inputs;
  std::string suite;
  std::uint64_t seed = 0;

  bool is_default() const { return suite.empty() && settings.empty() && inputs.empty(); }
};

enum class Purpose {
  check,   ///< By default, the quick suite.
  bench,   ///< By default, the speed suite; timed.
  decide,  ///< As bench, after the quick suite.
};

struct ScheduledCase {
  CaseSpec spec;
  CaseResult blank;  ///< All that is known before it runs.
};

/// The variants of one operation for one device, and their cases.
struct Field {
  std::string device;
  std::vector<Contestant> contestants;
  std::vector<ScheduledCase> cases;
  const OperationInfo* operation = nullptr;
  std::set<std::string> notes;  ///< For the user, on how the files were read.
};

/// The fields that these variants make up, with no cases yet.
std::vector<Field> empty_fields(const Registry& registry,
                                const std::vector<Contestant>& contestants);

inline constexpr std::size_t most_cases = 100'000;

/// Refuses, before any is made, choices that come to over `most_cases`.
void require_few_cases(const OperationInfo& operation, const std::vector<CaseChoice>& choices);

class Scheduler {
 public:
  /// A case that the field has is not added again, but joins `group` too.
  void add_cases(Field& field, const OperationInfo& operation, CaseChoice choice, Purpose purpose,
                 const std::string& group = "");

 private:
  CaseResult& add_case(Field& field, const OperationInfo& operation, const CaseSpec& spec,
                       bool timed);
  CaseInfo describe(const OperationInfo& operation, const CaseSpec& spec);

  Supervisor describer_{{cpu_device}, 0};
  std::map<std::string, std::string> hashes_;
};

std::vector<Field> schedule(const Registry& registry, const std::vector<Contestant>& contestants,
                            const CaseChoice& choice, Purpose purpose);

}  // namespace assay
