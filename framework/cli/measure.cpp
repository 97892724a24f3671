// The commands that evaluate variants and print a report: check, bench, decide, tune, reproduce.
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/google_benchmark.hpp"
#include "cli/reported_run.hpp"
#include "cli/rule_file.hpp"
#include "report/report.hpp"
#include "runner/plan/experiment_file.hpp"

namespace assay {
namespace {

int check(const Arguments& arguments) { return ReportedRun(arguments).run(Purpose::check); }

int bench(const Arguments& arguments) {
  const GoogleBenchmark google(arguments.benchmark_flags);
  ReportedRun run(arguments);
  run.outputs.claim_benchmarks(google.output_file());
  google.adjust(run.request);
  const int status = run.run(Purpose::bench, !google.prints());
  const std::size_t count = google.report(run.results);
  return status == exit_fine && count == 0 && run.request.shards <= 1 ? exit_nothing_ran : status;
}

int decide_worth(const Arguments& arguments) {
  if (arguments.request.filters.empty() && arguments.request.plugins.empty())
    invalid("decide needs a variant, as in: assay decide spread/block_gather");
  return ReportedRun(arguments).run(Purpose::decide);
}

int tune(const Arguments& arguments) {
  if (arguments.request.filters.empty() && arguments.request.plugins.empty())
    invalid("tune needs a variant or an operation, as in: assay tune spread/shared_tile");
  if (arguments.request.budget_s == 0.0) invalid("--budget 0 leaves no time for tuning");
  if (arguments.format == Format::junit) invalid("tune has no --format junit");
  ReportedRun run(arguments);
  const RuleFile rule(arguments.rule_file, run.outputs);
  const int status = run.run(Purpose::tune);
  if (!rule.write(run.results)) tell(arguments.rule_file + " is not written");
  return status;
}

int reproduce(const Arguments& arguments) {
  const std::filesystem::path folder = Installation::of_this_program().experiments();
  const std::vector<std::string> shipped = names_in(folder, ".toml");
  const std::vector<std::string>& operands = arguments.request.filters;
  if (operands.empty()) {
    if (arguments.format == Format::junit) invalid("--format junit needs an experiment to run");
    Table table{{{"experiment"}, {"question"}}};
    for (const std::string& name : shipped)
      table.rows.push_back({name, read_experiment(folder / (name + ".toml")).question});
    std::fputs(table_text(table, arguments.format).c_str(), stdout);
    return exit_fine;
  }
  if (operands.size() > 1) invalid("reproduce takes one experiment");
  const std::string& name = operands[0];
  const bool is_shipped = contains(shipped, name);
  if (!is_shipped && name.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(name))
    unknown("experiment", name, shipped);
  ReportedRun run(arguments);
  run.request.experiment_file = is_shipped ? (folder / (name + ".toml")).string() : name;
  return run.run(Purpose::reproduce);
}

}  // namespace

const Command check_command{
    .name = "check",
    .operands = "[FILTER...]",
    .summary =
        "Checks variants against their operation's reference, by default all over its domain.",
    .example = "assay check spread --set grid=96x96 --set width=2,7,16 --set points=1e4",
    .flags =
        "device within budget set suite input header plugin seed timeout gpu require sanitize "
        "known-failures shard results resume html format",
    .run = check};

const Command bench_command{
    .name = "bench",
    .operands = "[FILTER...]",
    .summary = "Checks variants, and times those that pass, by default on the speed suite.",
    .example = "assay bench spread --set grid=64x64x64 --set points=1e5 --set tol=1e-2,1e-5",
    .flags =
        "device set suite input header plugin seed timeout gpu cache rounds require known-failures "
        "shard results resume html format benchmark_*",
    .run = bench};

const Command decide_command{
    .name = "decide",
    .operands = "FILTER...",
    .summary =
        "Checks variants, searches for cases on which they beat their rivals, and says which to "
        "keep.",
    .example = "assay decide spread/block_gather --against spread/shared_tile --within width=2..8",
    .flags =
        "against device within budget set suite input header plugin seed timeout gpu cache margin "
        "floor rounds ignore expect require known-failures shard results resume html format",
    .run = decide_worth};

const Command tune_command{
    .name = "tune",
    .operands = "FILTER...",
    .summary = "Finds the fastest options and variants, and a rule that picks among them.",
    .example = "assay tune spread/shared_tile --within type=f32 --emit spread_rule.hpp",
    .flags =
        "device within budget set suite input header plugin seed timeout gpu cache margin floor "
        "emit results resume html format",
    .run = tune};

const Command reproduce_command{
    .name = "reproduce",
    .operands = "[NAME or FILE.toml]",
    .summary =
        "Runs an experiment, and says which of its claims hold here. With no name, lists them.",
    .example = "assay reproduce block-gather --quick --html report.html",
    .flags = "quick data plugin seed timeout gpu rounds shard results resume html format",
    .run = reproduce};

}  // namespace assay
