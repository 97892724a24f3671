#include "cli/commands.hpp"
#include "measure/benchmarks.hpp"

namespace assay {
namespace {

int bench(const Arguments& arguments) {
  const BenchmarkOutput output = configure_benchmarks(arguments.benchmark_flags);
  Session session(arguments, Purpose::bench);
  session.outputs().claim_benchmarks(output.file);
  const BenchmarkRun run = run_benchmarks(session.campaign(), output);
  const int status = session.finish(!output.to_stdout);
  if (!run.file_text.empty()) write_text_file(output.file, run.file_text);
  const bool timed_elsewhere = arguments.resume || arguments.shards > 1;
  return status == exit_fine && run.count == 0 && !timed_elsewhere ? exit_nothing_ran : status;
}

}  // namespace

const Command bench_command{
    .name = "bench",
    .operands = "[FILTER...]",
    .summary =
        "Checks variants, then times side by side those that pass, by default on the speed suite.",
    .example = "assay bench spread --set grid=64x64x64 --set points=1e5 --set tol=1e-2,1e-5",
    .flags =
        "set suite input header plugin seed timeout gpu cache require known-failures shard results "
        "resume "
        "html format benchmark_*",
    .run = bench};

}  // namespace assay
