// The commands, and the steps that they share.
#pragma once

#include "campaign/campaign.hpp"
#include "cli/arguments.hpp"
#include "cli/outputs.hpp"
#include "verdict/status.hpp"

namespace assay {

extern const Command list_command;
extern const Command check_command;
extern const Command bench_command;
extern const Command decide_command;
extern const Command run_command;
extern const Command report_command;
extern const Command new_command;
extern const Command reproduce_command;
extern const Command compare_command;
extern const Command merge_command;

/// On stderr, after the program's name.
void tell(const std::string& message);

/// Tells of the plugins that could not be used.
Registry open_registry(const Arguments& arguments);

/// The files that the run reads, which no output may replace.
std::vector<std::string> input_files(const Arguments& arguments);

/// The settings that a results file records.
Results header_of(const Arguments& arguments, const char* command);

struct Agenda {
  std::vector<Field> fields;
  Results header;
};

/// A run of check, bench, decide or reproduce, from the user's arguments to the exit status.
class Session {
 public:
  /// Validates everything, and runs nothing.
  Session(const Arguments& arguments, Purpose purpose);
  Session(const Arguments& arguments, const std::function<Agenda(const Registry&)>& draw_up);

  Campaign& campaign() { return campaign_; }
  Outputs& outputs() { return outputs_; }
  /// Runs the campaign with paired rounds.
  void race();

  /// Completes the results file, and prints the report if that is wanted.
  int finish(bool print_report = true);

 private:
  Campaign campaign_of(Agenda agenda);

  const Arguments& arguments_;
  Registry registry_;
  Outputs outputs_;
  int least_rounds_ = 0;  ///< For the cases of all shards together.
  Campaign campaign_;
  Demands demands_;
};

}  // namespace assay
