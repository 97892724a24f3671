// Every wrong plugin in tests/mutants, and a detector that must catch it.
#include "base/files.hpp"
#include "base/text.hpp"
#include "support/program.hpp"

#include <algorithm>

namespace assay::test {
namespace {

struct Mutant {
  std::string name;
  std::string detector;
  /// These choose a part of the default check that is quick, or a case that it lacks.
  std::string arguments = needs_gpu() ? "--budget 0" : only_drawn();

  bool needs_gpu() const { return name.find("/cpu_") == std::string::npos; }
  /// Any --within leaves out the edge cases, and drawing ends at the first failure.
  std::string only_drawn() const {
    return name.starts_with("reduce")      ? "--within result=device,host"
           : name.starts_with("scan")      ? "--within kind=inclusive,exclusive"
           : name.starts_with("transpose") ? "--within layout=row,column"
                                           : "--within type=f32,f64";
  }
};

void PrintTo(const Mutant& mutant, std::ostream* out) { *out << mutant.name; }

const std::vector<Mutant> mutants{
    {"bisection/cpu_changes_input", "read-only"},
    {"bisection/cpu_flushes_tiny", "judge"},
    {"bisection/cpu_forgets_order_one", "judge"},
    {"bisection/cpu_ignores_small_tol", "judge", "--budget 0"},
    {"bisection/cpu_keeps_nans", "poison"},
    {"bisection/cpu_loses_repeats", "judge"},
    {"bisection/cpu_reads_before_start", "guard page"},
    {"bisection/one_is_off", "judge"},
    {"nufft/cpu_folds_few_periods", "judge"},
    {"reduce/allocates_in_stream", "stream capture"},
    {"reduce/assumes_alignment", "misalignment"},
    {"reduce/cpu_assumes_alignment", "misalignment"},
    {"reduce/cpu_changes_rounding", "settings"},
    {"reduce/cpu_counter_wraps", "repeats", "--within type=f32 --within n=1..500 --within rows=1"},
    {"reduce/cpu_does_nothing", "poison", "--budget 0"},
    {"reduce/cpu_drops_last_tile", "judge"},
    {"reduce/cpu_false_exactness", "judge"},
    {"reduce/cpu_forgets_empty", "poison", "--set n=0"},
    {"reduce/cpu_hangs", "watchdog", "--timeout 1 --set n=1"},
    {"reduce/cpu_keeps_its_sum", "new data"},
    {"reduce/cpu_loses_full_tile", "judge"},
    {"reduce/cpu_loses_one", "judge"},
    {"reduce/cpu_reads_past_end", "guard page"},
    {"reduce/cpu_throws", "status"},
    {"reduce/cpu_tires", "repeats", "--budget 0"},
    {"reduce/cpu_trusts_workspace", "poison"},
    {"reduce/cpu_wrong_identity", "judge"},
    {"reduce/default_stream", "stream order"},
    {"reduce/does_not_join", "stream order"},
    {"reduce/faults", "status"},
    {"reduce/hangs", "watchdog", "--timeout 2"},
    {"reduce/hides_scratch", "allocation"},
    {"reduce/ignores_failed_launch", "poison"},
    {"reduce/leaks", "leak"},
    {"reduce/pins_in_l2", "settings"},
    {"reduce/reads_past_end", "guard page"},
    {"reduce/waits", "stream capture"},
    {"scan/cpu_exits", "worker"},
    {"scan/cpu_faulty", "judge"},
    {"scan/cpu_ignores_rows", "judge"},
    {"scan/cpu_leaks", "leak"},
    {"scan/cpu_leaks_descriptors", "leak"},
    {"scan/cpu_leaks_mappings", "leak"},
    {"scan/cpu_leaves_a_spinner", "leak", "--set n=100 --set type=i32"},
    {"scan/cpu_shares_alignment", "misalignment"},
    {"scan/cpu_skips_first_call", "repeats"},
    {"scan/cpu_narrow_index", "judge", "--set n=2^32+1 --set source=constant"},
    {"scan/cpu_prints_over_protocol", "worker"},
    {"scan/cpu_replays", "new data"},
    {"scan/cpu_stale_counter", "second run"},
    {"scan/cpu_swaps_operands", "judge"},
    {"scan/cpu_writes_past_end", "canary"},
    {"spread/cpu_clamps", "judge"},
    {"spread/cpu_false_claim", "determinism"},
    {"spread/cpu_forgets_to_clear", "poison"},
    {"spread/cpu_one_nan", "judge"},
    {"spread/cpu_prepares_once", "new data"},
    {"spread/cpu_single_inside", "judge"},
    {"spread/loses_a_point", "judge"},
    {"transpose/cpu_assumes_coprime", "judge"},
    {"transpose/cpu_crashes", "worker"},
    {"transpose/cpu_does_not_wait", "judge"},
    {"transpose/cpu_flips_a_bit", "judge"},
    {"transpose/cpu_hides_a_copy", "allocation", "--set rows=257 --set cols=300"},
    {"transpose/cpu_overruns_workspace", "canary"},
    {"transpose/cpu_writes_before_start", "canary"},
    {"transpose/exceeds_grid_limit", "judge"},
    {"transpose/wraps_at_32_bits", "judge", "--set rows=65539 --set cols=65543 --set type=u8"}};

/// Caught only with some probability, or on a case too large for a test.
const std::vector<std::string> measured_apart{"reduce/missing_barrier", "reduce/plain_add",
                                              "scan/cpu_missing_barrier", "spread/cpu_plain_add",
                                              "spread/cpu_packed_index"};

class Mutants : public InFolder, public testing::WithParamInterface<Mutant> {};

TEST_P(Mutants, IsCaught) {
  const Mutant& mutant = GetParam();
  if (mutant.needs_gpu() && !has_gpu()) GTEST_SKIP() << "there is no GPU here";
  const Finished run = assay(concat("check --results r.json --plugin ",
                                    shell_quoted(tests_folder() + "/mutants/" + mutant.name),
                                    ".so ", mutant.arguments));
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("    assay check " + mutant.name + " --plugin "));

  std::vector<std::string> detectors;
  for (const CaseResult& result : results().cases) detectors.push_back(result.entries[0].detector);
  EXPECT_THAT(detectors, testing::Contains(mutant.detector)) << run.out;
}

INSTANTIATE_TEST_SUITE_P(Each, Mutants, testing::ValuesIn(mutants));

const std::filesystem::path source = ASSAY_SOURCE_DIRECTORY;

TEST(MutantTable, ListsEverySource) {
  std::vector<std::string> found;
  for (const auto& file : std::filesystem::recursive_directory_iterator(source / "tests/mutants")) {
    const std::filesystem::path& path = file.path();
    if (path.extension() == ".cpp" || path.extension() == ".cu")
      found.push_back(path.parent_path().filename() / path.stem());
  }
  std::vector<std::string> listed = measured_apart;
  for (const Mutant& mutant : mutants) listed.push_back(mutant.name);
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(listed));
}

TEST(MutantTable, IsThatOfTheManual) {
  const auto lines = split(read_text_file(source / "docs/checker.md", 1 << 20), '\n');
  for (const Mutant& mutant : mutants) {
    EXPECT_THAT(lines, testing::Contains(testing::AllOf(HasSubstr("`" + mutant.name + "`"),
                                                        HasSubstr("| " + mutant.detector + " |"))));
  }
}

}  // namespace
}  // namespace assay::test
