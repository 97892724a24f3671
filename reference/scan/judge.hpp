// Judges every output of a stored scan, in chunks that any device can process in parallel.
#pragma once

#include "prefixes.hpp"
#include "settings.hpp"

#include <assay/operation.hpp>
#include <assay/scan/contract.hpp>

#include <iomanip>
#include <utility>

namespace scan_reference {

/// Balances a GPU thread's walk through its chunk against the host's through all the chunks.
inline std::int64_t chunk_items_for(std::int64_t n) {
  return std::min<std::int64_t>(1 + std::llround(std::sqrt(n) / 4), 4096);
}

/// What a chunk passes on. If a row starts in it, nothing before the chunk counts.
template <class Op>
struct ChunkTotal {
  Prefix<Op> prefix;
  bool has_head;
};

template <class Op>
struct TotalChunk {
  ASSAY_HOST_DEVICE ChunkTotal<Op> operator()(std::int64_t chunk) const {
    ChunkTotal<Op> total{};
    for (std::int64_t i = chunk * chunk_items; i < items.n && i < (chunk + 1) * chunk_items; ++i) {
      const auto own = Prefix<Op>::of(items(i));
      if (heads[i]) {
        total = {initial.then(own), true};
      } else {
        total.prefix = i == chunk * chunk_items ? own : total.prefix.then(own);
      }
    }
    return total;
  }

  Items<Op> items;
  Marks heads;
  Prefix<Op> initial;
  std::int64_t chunk_items;
};

template <class Item>
struct Finding {
  double share;
  std::int64_t wrong;
  std::int64_t first;
  Item actual;
  Item expected;
  double bound;
  double relative_error;
};

template <class Op>
struct JudgeChunk {
  using Item = typename Op::Item;

  ASSAY_HOST_DEVICE Finding<Item> operator()(std::int64_t chunk) const {
    Finding<Item> finding{};
    Prefix<Op> before = carries[chunk];
    for (std::int64_t i = chunk * chunk_items; i < items.n && i < (chunk + 1) * chunk_items; ++i) {
      if (heads[i]) before = initial;
      if (overflows[i]) continue;
      const Prefix<Op> through = before.then(Prefix<Op>::of(items(i)));
      const Prefix<Op> wanted = exclusive ? before : through;
      const double share = wanted.error_share(output[i], known);
      finding.share = std::fmax(finding.share, share);
      if (share > 0)
        finding.relative_error =
            std::fmax(finding.relative_error, wanted.relative_error(share, known));
      if (!(share <= 1) && finding.wrong++ == 0)
        finding = {finding.share, 1, i, output[i], wanted.expected(), wanted.bound(known)};
      before = through;
    }
    return finding;
  }

  Items<Op> items;
  const Prefix<Op>* carries;
  const Item* output;
  bool exclusive;
  Known known;
  Marks heads;
  Prefix<Op> initial;
  Marks overflows;
  std::int64_t chunk_items;
};

template <class Item>
std::string text_of(Item item) {
  if constexpr (std::is_arithmetic_v<Item>) {
    return assay::concat(std::setprecision(std::numeric_limits<Item>::max_digits10), item);
  } else {
    return assay::concat("(", text_of(item.factor), ", ", text_of(item.offset), ")");
  }
}

/// `Device::map(f, count)` returns f(0) to f(count - 1), and `Device::hold(vector)` returns an
/// owning copy whose `data()` f can access. Unless `kept` holds the items, they are generated
/// again.
template <class Device, class Op>
assay::Judgement judge_stored(const Settings& settings, const assay::Scan::Args<Op>& args,
                              const void* kept = nullptr) {
  using Item = typename Op::Item;
  const auto given = Device::hold(settings.file_items<Item>());
  Items<Op> items = settings.items<Op>(given.data());
  if (kept != nullptr) items.given = static_cast<const Item*>(kept);
  const std::int64_t chunk_items = chunk_items_for(args.n);
  const std::int64_t chunks = assay::ceil_div(args.n, chunk_items);

  const auto heads = Device::hold(settings.heads());
  const auto initial = Prefix<Op>::of(args.initial);
  std::vector<Prefix<Op>> carries{initial};
  for (const auto& total :
       Device::map(TotalChunk<Op>{items, Marks(heads), initial, chunk_items}, chunks))
    carries.push_back(total.has_head ? total.prefix : carries.back().then(total.prefix));
  const auto held = Device::hold(std::move(carries));

  const auto overflows = Device::hold(settings.overflows());
  Finding<Item> all{};
  double relative_error = 0;
  for (const Finding<Item>& finding : Device::map(
           JudgeChunk<Op>{items, held.data(), args.sink.data, args.exclusive, settings.known(),
                          Marks(heads), initial, Marks(overflows), chunk_items},
           chunks)) {
    const double share = std::max(all.share, finding.share);
    const std::int64_t wrong = all.wrong + finding.wrong;
    if (all.wrong == 0) all = finding;
    all.share = share;
    all.wrong = wrong;
    relative_error = std::max(relative_error, finding.relative_error);
  }
  if (all.wrong == 0) return {true, all.share, "", relative_error};
  return {false, all.share,
          assay::concat(all.wrong, " of ", args.n, " outputs are wrong; the first is output ",
                        all.first, ", which is ", text_of(all.actual), " and should be ",
                        all.bound > 0 ? assay::concat("within ", all.bound, " of ") : "exactly ",
                        text_of(all.expected))};
}

/// The tally is in host memory.
assay::Judgement judge_tally(const std::uint64_t* tally, std::int64_t n);

}  // namespace scan_reference
