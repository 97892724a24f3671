// The commands of the program.
#pragma once

#include "analysis/status.hpp"
#include "cli/arguments.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"

namespace assay {

extern const Command list_command;
extern const Command check_command;
extern const Command bench_command;
extern const Command decide_command;
extern const Command tune_command;
extern const Command run_command;
extern const Command report_command;
extern const Command new_command;
extern const Command reproduce_command;
extern const Command compare_command;
extern const Command merge_command;

/// Calls one of the runner's functions, with messages and progress going to the terminal.
template <class Output>
Output with_terminal(Output (Runner::*function)(const Request&) const, const Request& request) {
  Terminal terminal;
  return (Runner(Installation::of_this_program(), terminal).*function)(request);
}

}  // namespace assay
