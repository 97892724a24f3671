#include "base/text.hpp"
#include "cli/commands.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstring>

namespace assay {
namespace {

const Command* const commands[] = {&list_command,      &check_command,  &bench_command,
                                   &decide_command,    &tune_command,   &run_command,
                                   &reproduce_command, &report_command, &compare_command,
                                   &merge_command,     &new_command};

void print_usage(std::FILE* file) {
  fmt::print(file,
             "Assay says whether a numerical kernel is right, and whether it is worth keeping.\n\n"
             "Usage: assay COMMAND [FILTER...] [OPTION...]\n\n");
  for (const Command* command : commands)
    fmt::print(file, "  {:<11}{}\n", command->name, command->summary);
  fmt::print(file, "\nFor a command's options: assay COMMAND --help\n\nExample:\n  {}\n",
             decide_command.example);
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h") {
    print_usage(words.empty() ? stderr : stdout);
    return words.empty() ? exit_bad_input : exit_fine;
  }
  if (words[0] == "--version") {
    fmt::print("assay {} ({})\n", version, commit);
    return exit_fine;
  }
  std::vector<std::string> names;
  for (const Command* command : commands) {
    names.emplace_back(command->name);
    if (words[0] != command->name) continue;
    const auto arguments = parse_arguments(*command, {words.begin() + 1, words.end()});
    return arguments ? command->run(*arguments) : exit_fine;
  }
  unknown("command", words[0], names);
}

}  // namespace
}  // namespace assay

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // Exceeding the file size limit is then an ordinary write error.
  assay::remove_temporaries_on_signals();
  try {
    const int status = assay::dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      assay::invalid("cannot write to stdout: ", std::strerror(errno));
    }
    return status;
  } catch (const assay::Error& error) {
    assay::tell(error.what());
    return error.status() == ASSAY_INVALID ? assay::exit_bad_input : assay::exit_nothing_ran;
  } catch (const std::exception& error) {
    assay::tell(error.what());
    return assay::exit_nothing_ran;
  }
}
