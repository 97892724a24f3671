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
  std::string rule_file;
  std::string html_file;
  std::string svg_folder;
  std::string known_failures_file;
  std::string expected;
  std::vector<std::string> benchmark_flags;
  std::string directory;
  std::vector<std::string> flags;  ///< The names of those that were given.
};

struct Command {
  const char* name;
  const char* operands;
  const char* summary;
  const char* example;
  const char* flags;  ///< The names of its flags, separated by spaces.
  int (*run)(const Arguments& arguments);
};

/// For --help, prints the help and returns nothing.
std::optional<Arguments> parse_arguments(const Command& command,
                                         const std::vector<std::string>& given);

}  // namespace assay
