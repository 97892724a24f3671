#include "scan_case.hpp"

namespace scan_reference {
namespace {

struct Host {
  template <class T>
  static std::vector<T> hold(std::vector<T> values) {
    return values;
  }

  template <class Function>
  static auto map(Function function, std::int64_t count) {
    std::vector<decltype(function(0))> results(count);
#pragma omp parallel for if (count > 1024)
    for (std::int64_t i = 0; i < count; ++i) results[i] = function(i);
    return results;
  }
};

bool keeps_items(const Settings& s) { return s.is_stored() && s.file == nullptr && s.n < 1 << 25; }

}  // namespace

assay::CaseFacts ScanCase::describe(assay::ProblemBuilder& problem) const {
  const Settings& s = settings_;
  std::size_t bytes = 0;
  if (s.is_stored()) {
    std::vector<std::int64_t> shape{s.n};
    if (s.rows != 1 && !s.ragged) shape = {s.rows, s.mean_length()};
    if (s.width() > 1) shape.push_back(s.width());
    assay_buffer& values =
        problem.add_buffer("values", s.type, s.in_place ? ASSAY_IN_OUT : ASSAY_INPUT, shape);
    values.alignment = s.width() * assay::element_bytes(s.type);
    values.independent = 1;
    bytes = 2 * assay::byte_count(values);
    if (!s.in_place)
      problem.add_buffer("result", s.type, ASSAY_OUTPUT, shape).alignment = values.alignment;
    if (s.ragged)
      bytes +=
          assay::byte_count(problem.add_buffer("offsets", ASSAY_I64, ASSAY_INPUT, {s.rows + 1}));
  } else {
    problem.add_buffer("tally", ASSAY_U64, ASSAY_IN_OUT,
                       {assay::Scan::tally_rows, assay::Scan::tally_slots});
  }
  problem.add_integer("n", s.n);
  problem.add_text("op", s.op);
  problem.add_integer("exclusive", s.exclusive ? 1 : 0);
  problem.add_real("initial", s.initial.value_or(0));
  problem.add_integer("has_initial", s.initial ? 1 : 0);
  problem.add_integer("rows", s.rows);
  if (s.is_segmented()) problem.add_text("extension", assay::Scan::segments);
  return {.label = s.label(),
          .items = static_cast<double>(s.n),
          .bytes = static_cast<double>(bytes),
          .judge_bytes = (s.file != nullptr || keeps_items(s) ? bytes : bytes / 100) +
                         (s.is_segmented() ? s.n / 8 : 0) + (s.ragged ? 16 * s.rows : 0),
          .cost = static_cast<double>(s.n) * (!s.is_stored()     ? 3
                                              : s.op == "affine" ? 90
                                                                 : 40) +
                  (s.ragged ? 150 * static_cast<double>(s.rows) : 0)};
}

void ScanCase::fill(const assay_buffer& buffer) const {
  if (!settings_.is_stored()) {
    std::memset(buffer.data, 0, assay::byte_count(buffer));
    return;
  }
  if (std::string_view(buffer.name) == "offsets") {
    std::ranges::copy(settings_.offsets(), static_cast<std::int64_t*>(buffer.data));
    return;
  }
  visit_op([&]<class Op>(Op /*op*/) {
    using Item = typename Op::Item;
    const std::vector<Item> given = settings_.file_items<Item>();
    const Items<Op> items = settings_.items<Op>(given.data());
#pragma omp parallel for if (items.n > 1 << 16)
    for (std::int64_t i = 0; i < items.n; ++i) static_cast<Item*>(buffer.data)[i] = items(i);
  });
}

void ScanCase::expect(const assay::Problem& problem) {
  if (!keeps_items(settings_)) return;
  const assay_buffer& values = problem.buffer("values");
  const auto* const first = static_cast<const std::byte*>(values.data);
  kept_items_.assign(first, first + assay::byte_count(values));
}

assay::Judgement ScanCase::judge(const assay::Problem& problem,
                                 std::string_view /*accuracy*/) const {
  return assay::Scan::visit(problem, [&]<class Args>(const Args& args) {
    if constexpr (Args::in_memory) {
      return judge_stored<Host>(settings_, args,
                                kept_items_.empty() ? nullptr : kept_items_.data());
    } else {
      return judge_tally(args.sink.tally, args.n);
    }
  });
}

}  // namespace scan_reference
