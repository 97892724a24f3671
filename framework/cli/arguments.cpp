#include "cli/arguments.hpp"

#include "analysis/cover.hpp"
#include "analysis/shards.hpp"
#include "base/number.hpp"
#include "base/text.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/program_options.hpp>

#include <algorithm>
#include <iostream>

namespace assay {
namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

enum class Arity { none, once, repeated, many_words };

struct Flag {
  const char* name;
  const char* value;
  Arity arity;
  const char* help;
};

constexpr Flag all_flags[] = {
    {"against", "FILTER...", Arity::many_words,
     "the rivals (the device's other variants, except peers and auto)"},
    {"device", "cpu|cuda", Arity::once,
     "only variants for this device; for new, the kind to write (cpu)"},
    {"quick", "", Arity::none, "use small sizes, and CPU variants if there is no GPU"},
    {"data", "FOLDER", Arity::once, "where an experiment's files are (beside the experiment)"},
    {"set", "KEY=VALUE[,VALUE...]", Arity::repeated,
     "set a parameter; several lists give every combination"},
    {"suite", "NAME", Arity::once, "a named list of cases, which --set can then change"},
    {"within", "KEY=LOW..HIGH|A,B", Arity::repeated,
     "draw a parameter only from this range or list"},
    {"budget", "SECONDS", Arity::once,
     "how long to draw cases and race (check: a fixed number of cases; otherwise that, and 60)"},
    {"input", "[ROLE=]FILE", Arity::repeated, "your own data, as .npy, .npz, .cfl, .mtx or text"},
    {"header", "[ROLE=]yes|no", Arity::repeated, "whether a text file's first line is a header"},
    {"output", "FILE", Arity::once, "write the result as .npy, .cfl, .csv, .tsv or text (stdout)"},
    {"emit", "FILE", Arity::once, "write the dispatch rule, as .json or as a C++ header, .hpp"},
    {"plugin", "[ALIAS=]PATH", Arity::repeated, "load a plugin, or a folder of plugins"},
    {"seed", "N", Arity::once, "the seed for generated data and the order in each round (1)"},
    {"timeout", "SECONDS", Arity::once, "the time limit for one run of a variant (60)"},
    {"gpu", "N", Arity::once, "which GPU to use (0)"},
    {"cache", "cold|warm", Arity::once, "whether caches are flushed before each timed step (cold)"},
    {"margin", "PERCENT", Arity::once,
     "the smallest difference in time that counts (10 in a search, otherwise 3)"},
    {"floor", "MICROSECONDS", Arity::once, "a smaller difference in time never counts (1)"},
    {"rounds", "N", Arity::once, "timing rounds per case (as many as the answer needs)"},
    {"ignore", "AXIS", Arity::repeated,
     "leave workspace, deterministic, accuracy or support out of the verdict"},
    {"expect", "keep|drop", Arity::once, "exit with 1 on any other verdict"},
    {"require", "FILTER", Arity::repeated,
     "fail if these variants are \"not run\" or \"unsupported\""},
    {"known-failures", "FILE", Arity::once,
     "failures to excuse, one per line: FILTER [KEY=VALUE...]"},
    {"shard", "I/N", Arity::once, "split the cases into N shards and run shard I, from 1"},
    {"results", "FILE", Arity::once, "save outcomes and raw samples in this JSON file"},
    {"resume", "", Arity::none, "finish the run that the --results file holds"},
    {"sanitize", "", Arity::none, "also run GPU variants under compute-sanitizer"},
    {"dir", "DIR", Arity::once, "the folder to write to (the variant's name)"},
    {"html", "FILE", Arity::once, "write the report, with plots, as one web page"},
    {"svg", "DIR", Arity::once, "write each plot to a file in this folder"},
    {"format", "FORMAT", Arity::once, "table, json, csv, markdown or junit (table)"}};

po::options_description describe(const Words& wanted) {
  po::options_description options("Options", 100);
  for (const Flag& flag : all_flags) {
    if (!contains(wanted, flag.name)) continue;
    if (flag.arity == Arity::none) {
      options.add_options()(flag.name, flag.help);
      continue;
    }
    auto* value = po::value<Words>()->value_name(flag.value);
    options.add_options()(flag.name, flag.arity == Arity::many_words ? value->multitoken() : value,
                          flag.help);
  }
  options.add_options()("help,h", "show this help");
  return options;
}

/// The values of the flags, checked as they are read.
class Values {
 public:
  explicit Values(po::variables_map map) : map_(std::move(map)) {
    for (const Flag& flag : all_flags) {
      if (flag.arity == Arity::none) continue;
      if (flag.arity == Arity::once && all(flag.name).size() > 1)
        invalid("--", flag.name, " is given twice");
      if (contains(all(flag.name), "")) invalid("--", flag.name, " has an empty value");
    }
  }

  bool has(const char* name) const { return map_.count(name) != 0; }
  Words all(const char* name) const { return has(name) ? map_[name].as<Words>() : Words{}; }
  std::string text(const char* name, const char* preset = "") const {
    return all(name).empty() ? preset : all(name)[0];
  }

  std::int64_t integer(const char* name, std::int64_t preset, std::int64_t min,
                       std::int64_t max) const {
    if (all(name).empty()) return preset;
    const auto value = parse_integer(text(name));
    if (!value || *value < min || *value > max) {
      invalid("--", name, " ", text(name), ": needs a whole number from ", min, " to ", max);
    }
    return *value;
  }

  /// `unit` may follow the number.
  double positive(const char* name, const char* preset, char unit, double max) const {
    std::string number = text(name, preset);
    if (number.ends_with(unit)) number.pop_back();
    const auto value = parse_real(number);
    if (!value || !(*value > 0 && *value <= max)) {
      invalid("--", name, " ", text(name), ": needs a number above 0, and at most ", max);
    }
    return *value;
  }

  /// Returns the value's index in `choices`, or 0 if the flag is not given.
  std::size_t choice(const char* name, const Words& choices) const {
    const std::string word = boost::to_lower_copy(text(name, choices[0].c_str()));
    if (!contains(choices, word)) unknown(concat("--", name), word, choices);
    return std::find(choices.begin(), choices.end(), word) - choices.begin();
  }

 private:
  po::variables_map map_;
};

void read_shard(const std::string& text, Request& request) {
  const Words parts = split(text, '/');
  const std::int64_t index = parse_integer(parts.front()).value_or(0);
  const std::int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > max_shards)
    invalid("--shard ", text, ": needs I/N, with I from 1 to N, and N at most ", max_shards);
  if (request.results_file.empty()) invalid("--shard needs --results FILE, for assay merge");
  request.shard = static_cast<int>(index);
  request.shards = static_cast<int>(count);
}

Request request_of(const Values& values) {
  const char* plugin_path = std::getenv("ASSAY_PLUGIN_PATH");
  Request request{
      .plugins = values.all("plugin"),
      .plugin_path = split(plugin_path != nullptr ? plugin_path : "", ':'),
      .filters = values.all("filter"),
      .device = !values.has("device")                           ? ""
                : values.choice("device", {"cpu", "cuda"}) == 0 ? cpu_device
                                                                : cuda_device,
      .against = values.all("against"),
      .required = values.all("require"),
      .cases = {.settings = values.all("set"),
                .inputs = {values.all("input"), values.all("header")},
                .suite = values.text("suite"),
                .seed = static_cast<std::uint64_t>(values.integer("seed", 1, 0, INT64_MAX))},
      .within = values.all("within"),
      .past_failures = values.has("known-failures"),
      .data_folder = values.text("data"),
      .quick = values.has("quick"),
      .gpu = static_cast<int>(values.integer("gpu", 0, 0, 1023)),
      .timeout_s = values.positive("timeout", "60", 's', 1e6),
      .sanitize = values.has("sanitize"),
      .warm_cache = values.choice("cache", {"cold", "warm"}) == 1,
      .rounds = static_cast<int>(values.integer("rounds", 0, 1, 10'000)),
      .floor_ms = values.text("floor") == "0" ? 0 : values.positive("floor", "1", ' ', 1e6) / 1e3,
      .results_file = values.text("results"),
      .resume = values.has("resume")};
  if (const char* python = std::getenv("ASSAY_PYTHON"); python != nullptr && *python != 0)
    request.python = python;
  if (values.has("margin")) request.margin = values.positive("margin", "", '%', 100) / 100;
  if (values.has("budget"))
    request.budget_s = values.text("budget") == "0" ? 0 : values.positive("budget", "", 's', 1e6);
  if (const char* home = std::getenv("HOME"))
    request.cache_folder = concat(home, "/.cache/assay/passes");
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/')
    request.cache_folder = concat(cache, "/assay/passes");
  if (request.resume && request.results_file.empty()) invalid("--resume needs --results FILE");
  if (values.has("shard")) read_shard(values.text("shard"), request);
  for (const std::string& list : values.all("ignore")) {
    for (const std::string& axis : split(list, ',')) {
      if (!contains(ignorable_axes, axis)) unknown("--ignore axis", axis, ignorable_axes);
      request.ignored.push_back(axis);
    }
  }
  return request;
}

Arguments read(const Values& values) {
  Arguments arguments{.request = request_of(values),
                      .format = static_cast<Format>(
                          values.choice("format", {"table", "json", "csv", "markdown", "junit"})),
                      .output_file = values.text("output"),
                      .rule_file = values.text("emit"),
                      .html_file = values.text("html"),
                      .svg_folder = values.text("svg"),
                      .known_failures_file = values.text("known-failures"),
                      .directory = values.text("dir")};
  for (const Flag& flag : all_flags) {
    if (values.has(flag.name)) arguments.flags.emplace_back(flag.name);
  }
  if (values.has("expect")) {
    if (values.has("shard")) invalid("a shard has no verdict, so --expect cannot go with --shard");
    arguments.expected = values.choice("expect", {"keep", "drop"}) == 0 ? "KEEP" : "DROP";
  }
  return arguments;
}

void print_help(const Command& command, const po::options_description& options,
                bool takes_benchmark_flags) {
  std::cout << "Usage: assay " << command.name << " " << command.operands << " [OPTION...]\n\n"
            << command.summary << "\n";
  if (std::string_view(command.operands).find("FILTER") != std::string_view::npos) {
    std::cout << "A FILTER is an operation, a variant or a glob, and may end in "
                 ":option=value[,value...].\n";
  }
  std::cout << "\n" << options;
  if (takes_benchmark_flags) std::cout << "  Google Benchmark's --benchmark_* flags work too.\n";
  std::cout << "\nExample:\n  " << command.example << "\n";
}

}  // namespace

std::optional<Arguments> parse_arguments(const Command& command, const Words& given) {
  const Words wanted = words(command.flags);
  const bool takes_benchmark_flags = contains(wanted, "benchmark_*");
  Words own;
  Words benchmark_flags;
  for (const std::string& word : given) {
    (takes_benchmark_flags && word.starts_with("--benchmark_") ? benchmark_flags : own)
        .push_back(word);
  }

  const po::options_description shown = describe(wanted);
  po::options_description all;
  all.add(shown).add_options()("filter", po::value<Words>());
  po::variables_map map;
  try {
    // No abbreviations: a flag added later would break the scripts that used them.
    po::store(
        po::command_line_parser(own)
            .options(all)
            .positional(po::positional_options_description().add("filter", -1))
            .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
            .run(),
        map);
  } catch (const po::unknown_option& error) {
    Words known;
    for (const auto& option : shown.options()) known.push_back("--" + option->long_name());
    const std::string typed = error.get_option_name();
    unknown(concat(command.name, " option"), typed.substr(0, typed.find('=')), known);
  } catch (const po::error& error) {
    invalid(error.what());
  }

  if (map.count("help") != 0) {
    print_help(command, shown, takes_benchmark_flags);
    return std::nullopt;
  }
  Arguments arguments = read(Values(map));
  arguments.benchmark_flags = benchmark_flags;
  return arguments;
}

}  // namespace assay
