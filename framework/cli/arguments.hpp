// The command line: one table of flags, of which each command takes some.
#pragma once

#include "report/render/document.hpp"
#include "runner/runner.hpp"

#include <optional>

namespace assay {

struct Arguments {
  Request request;  ///< Its `filters` hold the operands, whatever the command takes.
  Format format = Format::table;
  std::string output_file;
  std::string html_file;
  std::string svg_folder;
  std::string known_failures_file;
  std::string expected;
  std::vector<std::string> benchmark_flags;
  std::string directory;
};

struct Command {
  const char* name;
  const char* operands;
  const char* summary;
  const char* example;
  const char* flags;  ///< Their names, separated by blanks.
  int (*run)(const Arguments& arguments);
};

/// Gives nothing if it was asked for help, which it then has printed.
std::optional<Arguments> parse_arguments(const Command& command,
                                         const std::vector<std::string>& given);

}  // namespace assay
