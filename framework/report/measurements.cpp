#include "report/measurements.hpp"

#include "analysis/status.hpp"
#include "base/text.hpp"
#include "model/detectors.hpp"
#include "model/plugin_info.hpp"
#include "report/cases.hpp"
#include "report/numbers.hpp"
#include "report/verdicts.hpp"

#include <assay/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t max_notes = 8;
/// A good kernel can be slightly faster than the kernels that measure the ceilings.
constexpr double ceiling_slack = 1.15;

double median_prepare_ms(const VariantResult& entry) {
  std::vector<double> prepares;
  prepares.reserve(entry.samples.size());
  for (const Sample& sample : entry.samples) prepares.push_back(sample.prepare_ms);
  return median(prepares);
}

/// The medians of an entry that has samples.
struct Figures {
  Figures(const Results& results, const CaseResult& result, const VariantResult& entry)
      : run_ms(median_interval(times_ms(entry, Metric::run), 0.05)),
        items_per_s(result.work.items / run_ms.median * 1e3),
        prepare_ms(median_prepare_ms(entry)),
        ceiling_share(min_ms(results, result) / run_ms.median) {}

  Interval run_ms;
  double items_per_s;
  double prepare_ms;
  double ceiling_share;
};

const char* rate_remark(const Results& results, const CaseResult& result,
                        const VariantResult& entry) {
  if (is_impossibly_fast(results, result, entry))
    return "faster than memory allows: it skipped work";
  const bool beats_memory =
      !results.warm_cache && memory_share(results, result, entry) > ceiling_slack;
  return beats_memory ? "faster than memory: its data stayed in a cache" : "";
}

std::vector<std::string> timing_row(const Results& results, const CaseResult& result,
                                    const VariantResult& entry) {
  std::vector<std::string> row{entry.variant};
  if (entry.outcome == Outcome::passed && !entry.samples.empty()) {
    const Figures figures(results, result, entry);
    row.insert(row.end(), {significant(figures.prepare_ms), significant(figures.run_ms.median),
                           with_prefix(figures.items_per_s), percent(figures.ceiling_share),
                           human_bytes(entry.workspace_bytes), percent(entry.error_share),
                           entry.relative_error > 0 ? plain_number(entry.relative_error) : "",
                           rate_remark(results, result, entry)});
  } else {
    row.resize(8);
    row.push_back(entry.outcome == Outcome::passed ? "passed, not timed"
                  : is_failure(entry.outcome)
                      ? name_of(entry.outcome)
                      : fmt::format("{}: {}", name_of(entry.outcome), entry.reason));
  }
  return row;
}

void write_job_timings(Document& document, const Results& results, const Cases& cases) {
  const CaseNames names(cases);
  Table table{{{"case"},
               {"variant"},
               {"prepare ms", true},
               {"run ms", true},
               {cases[0]->unit + "/s", true},
               {"of ceiling", true},
               {"workspace", true},
               {"error/bound", true},
               {"relative error", true},
               {"outcome"}}};
  std::map<std::string, std::vector<std::string>> notes;
  const bool all_by_wall_clock = std::ranges::all_of(cases, &CaseResult::wall_clock);
  for (const CaseResult* result : cases) {
    for (const VariantResult& entry : result->entries) {
      std::vector<std::string>& row = table.rows.emplace_back(timing_row(results, *result, entry));
      row.insert(row.begin(), &entry == result->entries.data() ? names.own(*result) : "");
    }
    const std::string where = cases.size() > 1 ? " (" + names.own(*result) + ")" : "";
    if (result->upload_ms + result->download_ms > 0) {
      notes["Upload and download, not included, in ms"].push_back(
          significant(result->upload_ms) + " and " + significant(result->download_ms) + where);
    }
    if (result->wall_clock && (!all_by_wall_clock || result == cases[0])) {
      notes["Timed by the wall clock, since a variant allocates or synchronises"].push_back(
          all_by_wall_clock ? "all cases" : names.own(*result));
    }
  }
  document.heading(fmt::format("Median times of {} on {}: {}", cases[0]->operation,
                               cases[0]->device, names.shared()));
  document.table(table);
  for (const auto& [note, items] : notes) {
    if (items.size() <= max_notes) {
      document.paragraph(note + ": " + join(items, "; ") + ".");
    } else {
      document.paragraph(
          fmt::format("{}: {}, and so on for {}.", note, items[0], counted(items.size(), "case")));
    }
  }
}

void write_job_phases(Document& document, const Cases& cases) {
  const CaseNames names(cases);
  Table table{{{"case"}, {"variant"}, {"prepare", true}}};
  for (const CaseResult* result : cases) {
    std::string name = names.own(*result);
    for (const VariantResult& entry : result->entries) {
      if (entry.phases.empty() || entry.samples.empty()) continue;
      std::vector<std::string> row{std::exchange(name, ""), entry.variant,
                                   significant(median_prepare_ms(entry))};
      for (const auto& [phase, ms] : entry.phases) {
        const std::size_t column = std::ranges::find(table.columns.begin() + 3, table.columns.end(),
                                                     phase, &Column::title) -
                                   table.columns.begin();
        if (column == table.columns.size()) table.columns.push_back({phase, true});
        row.resize(table.columns.size());
        row[column] = significant(ms);
      }
      table.rows.push_back(row);
    }
  }
  if (table.rows.empty()) return;
  for (std::vector<std::string>& row : table.rows) row.resize(table.columns.size());
  document.heading("Where the time of one run goes, in ms");
  document.table(table);
}

std::string clock_text(const Results& results, const std::string& device) {
  std::vector<int> clocks;
  for (const CaseResult& result : results.cases) {
    if (result.device == device && result.max_clock_mhz > 0)
      clocks.insert(clocks.end(), {result.min_clock_mhz, result.max_clock_mhz});
  }
  if (clocks.empty()) return "";
  const auto [least, most] = std::ranges::minmax(clocks);
  return fmt::format(" Its clock was {}{} MHz.", least == most ? "" : fmt::format("{} to ", least),
                     most);
}

std::string sanitizer_note(const Results& results) {
  if (results.complete) {
    return results.devices.contains(cuda_device)
               ? "GPU variants were also run under memcheck and racecheck."
               : "No GPU variant ran, so nothing was run under compute-sanitizer.";
  }
  std::vector<std::string> finished;
  for (const auto& [variant, tools] : results.sanitized_by) {
    if (tools.size() == std::size(detector::sanitizers)) finished.push_back(variant);
  }
  return concat("When the run was cut short, memcheck and racecheck had finished ",
                finished.empty() ? "no variant" : in_prose(finished), ".");
}

}  // namespace

void write_machine(Document& document, const Results& results) {
  for (const auto& [device, facts] : results.devices) {
    std::vector<std::string> details;
    details.reserve(facts.details.size());
    for (const auto& [key, value] : facts.details)
      details.push_back(fmt::format("{} {}", key, value));
    std::string text = fmt::format("{}: {} ({}).", device, facts.model, join(details, ", "));
    if (const Ceilings& peak = facts.ceilings; peak.bytes_per_s > 0) {
      text += fmt::format(
          " Ceilings: copy {}B/s, {}f32 {}flop/s, f64 {}flop/s. Caches are {}.",
          with_prefix(peak.bytes_per_s),
          peak.read_bytes_per_s > 0 ? "read " + with_prefix(peak.read_bytes_per_s) + "B/s, " : "",
          with_prefix(peak.f32_flops_per_s), with_prefix(peak.f64_flops_per_s),
          results.warm_cache ? "warm" : "flushed");
    }
    document.paragraph(text + clock_text(results, device));
  }
}

std::string throttling_text(const Results& results) {
  std::size_t rounds = 0;
  bool kept = false;
  for (const CaseResult& result : results.cases) {
    rounds += result.throttled_rounds;
    kept = kept || result.timed_while_throttled;
  }
  if (rounds == 0) return "";
  return fmt::format(
      "The GPU was throttled in {}, {}. A lower, locked clock (nvidia-smi -lgc) avoids that.",
      counted(rounds, "round"),
      kept ? "too many to leave out, so some times are of a slowed clock"
           : "which are not counted");
}

void write_checks(Document& document, const Results& results) {
  Table table{{{"variant"}}};
  for (const char* outcome : outcome_names) table.columns.push_back({outcome, true});
  table.columns.insert(table.columns.end(),
                       {{"error/bound", true}, {"caught by"}, {"first reason"}});

  for (const VariantRecord& variant : results.variants) {
    int counts[std::size(outcome_names)] = {};
    double error_share = -1;
    std::string reason;
    std::vector<std::string> detectors;
    for (const CaseResult& result : results.cases) {
      const VariantResult* entry = result.entry(variant.name);
      if (result.timed || entry == nullptr) continue;
      ++counts[static_cast<int>(entry->outcome)];
      if (entry->outcome == Outcome::passed)
        error_share = std::max(error_share, entry->error_share);
      if (!entry->detector.empty() && !contains(detectors, entry->detector))
        detectors.push_back(entry->detector);
      if (reason.empty() && !is_failure(entry->outcome)) reason = entry->reason;
    }
    if (*std::max_element(std::begin(counts), std::end(counts)) == 0) continue;
    std::vector<std::string>& row = table.rows.emplace_back(1, variant.name);
    for (const int& count : counts)
      row.push_back(count > 0 || &count == counts ? std::to_string(count) : "");
    row.insert(row.end(),
               {error_share < 0 ? "" : percent(error_share), join(detectors, ", "), reason});
  }
  if (table.rows.empty()) return;
  document.heading("Cases checked");
  document.table(table);
  if (results.sanitized) document.paragraph(sanitizer_note(results));
}

void write_timings(Document& document, const Results& results) {
  for (Cases cases : timed_jobs(results)) {
    // A search has hundreds of cases, which --format csv lists.
    std::erase_if(cases, [](const CaseResult* result) { return result->drawn; });
    if (cases.empty()) continue;
    write_job_timings(document, results, cases);
    write_job_phases(document, cases);
  }
}

void write_stages(Document& document, const Results& results) {
  for (const Cases& cases : timed_jobs(results)) {
    const CaseNames names(cases);
    Table table{{{"case"}, {"variant"}}};
    for (const char* title : {"upload", "prepare", "run", "download", "amortised"})
      table.columns.push_back({title, true});
    bool prepares = false;
    for (const CaseResult* result : cases) {
      const auto rate = [&](double ms) {
        return ms < 1e-3 ? "" : with_prefix(result->work.items / ms * 1e3);
      };
      std::string name = names.own(*result);
      for (const VariantResult& entry : result->entries) {
        if (entry.samples.empty()) continue;
        const Figures f(results, *result, entry);
        prepares = prepares || f.prepare_ms > 0.1;
        table.rows.push_back(
            {std::exchange(name, ""), entry.variant, rate(result->upload_ms), rate(f.prepare_ms),
             rate(f.run_ms.median), rate(result->download_ms),
             rate(result->upload_ms + f.prepare_ms + f.run_ms.median + result->download_ms)});
      }
    }
    if (!prepares) continue;
    document.heading("Rates of each stage, in " + cases[0]->unit + "/s");
    document.paragraph("The amortised rate counts each of the stages once.");
    document.table(table);
  }
}

void write_failures(Document& document, const Results& results) {
  for (const VariantRecord& variant : results.variants) {
    std::size_t count = 0;
    for (const CaseResult& result : results.cases) {
      const VariantResult* entry = result.entry(variant.name);
      if (entry == nullptr || !is_failure(entry->outcome) || ++count > failures_shown) continue;
      if (count == 1) document.heading("Failures of " + variant.name);
      std::string text = fmt::format("On {}, {}{}: {}.", full_name(result), name_of(entry->outcome),
                                     entry->detector.empty() ? "" : " (" + entry->detector + ")",
                                     first_line(entry->reason));
      if (!entry->shrunk_label.empty())
        text += fmt::format(" It shrinks to {}: {}.", entry->shrunk_label,
                            first_line(entry->shrunk_reason));
      document.paragraph(text + " To repeat it:");
      document.command(repeat_command(results, result, *entry));
      if (count == 1) write_further_lines(document, entry->reason);
    }
    if (count > failures_shown) {
      document.paragraph(
          fmt::format("And {} more, which --format csv lists.", count - failures_shown));
    }
  }

  std::size_t count = 0;
  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      if (entry.unrepeated.empty() || ++count > failures_shown) continue;
      if (count == 1) document.heading("Failures that did not repeat");
      document.paragraph(unrepeated_text(entry, full_name(result)) + ".");
    }
  }
  if (count > failures_shown)
    document.paragraph(
        fmt::format("And {} more, which --format csv lists.", count - failures_shown));
}

Table flat_table(const Results& results, const std::vector<Verdict>& verdicts) {
  Table table{{{"variant"},
               {"case"},
               {"outcome"},
               {"verdict"},
               {"device"},
               {"error_share", true},
               {"workspace_bytes", true},
               {"create_ms", true},
               {"prepare_ms", true},
               {"run_ms", true},
               {"run_ms_low", true},
               {"run_ms_high", true},
               {"samples", true},
               {"items_per_s", true},
               {"ceiling_share", true},
               {"upload_ms", true},
               {"download_ms", true},
               {"relative_error", true},
               {"detector"},
               {"reason"}}};
  const auto number = [](double value) {
    return std::isfinite(value) ? fmt::format("{:.7g}", value) : "";
  };
  std::map<std::string, std::string> decisions;
  for (const Verdict& verdict : verdicts)
    decisions[verdict.subject->is_old_build() ? verdict.subject->successor
                                              : verdict.subject->name] =
        answer_of(results, verdict).label;

  for (const CaseResult& result : results.cases) {
    for (const VariantResult& entry : result.entries) {
      std::vector<std::string> row{entry.variant, full_name(result), name_of(entry.outcome),
                                   decisions[entry.variant], result.device};
      if (entry.outcome == Outcome::passed || entry.outcome == Outcome::wrong) {
        row.insert(row.end(), {number(entry.error_share), std::to_string(entry.workspace_bytes)});
      }
      if (!entry.samples.empty()) {
        const Figures f(results, result, entry);
        for (const double value :
             {entry.create_ms, f.prepare_ms, f.run_ms.median, f.run_ms.low, f.run_ms.high,
              static_cast<double>(entry.samples.size()), f.items_per_s, f.ceiling_share,
              result.upload_ms, result.download_ms}) {
          row.push_back(number(value));
        }
      }
      row.resize(table.columns.size() - 3);
      row.insert(row.end(),
                 {entry.relative_error > 0 ? number(entry.relative_error) : "", entry.detector,
                  entry.reason.empty() && !entry.unrepeated.empty()
                      ? "a failure did not repeat: " + entry.unrepeated
                      : entry.reason});
      table.rows.push_back(row);
    }
  }
  return table;
}

}  // namespace assay
