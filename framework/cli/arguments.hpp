// The command line: one table of flags, of which each command takes some.
#pragma once

#include "campaign/lab.hpp"
#include "report/document.hpp"

#include <optional>

namespace assay {

struct Arguments {
  std::vector<std::string> filters;
  std::vector<std::string> plugins;
  CaseChoice cases;
  LabSettings lab;
  Format format = Format::table;
  std::string results_file;
  bool resume = false;
  bool sanitize = false;
  std::string output_file;
  std::string html_file;
  std::string svg_folder;
  int shard = 0;  ///< From 1; 0 for the whole run.
  int shards = 0;
  bool quick = false;

  std::vector<std::string> required;
  std::string known_failures_file;

  bool warm_cache = false;
  std::vector<std::string> benchmark_flags;

  std::vector<std::string> against;
  std::vector<std::string> ignored;
  std::string expected;
  double margin = 0;
  int rounds = 0;

  std::string directory;
  bool for_cuda = false;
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
