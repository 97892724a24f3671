// Judges every output of a stored scan, in chunks that any device can process in parallel.
#pragma once

#include "prefixes.hpp"
#include "settings.hpp"

#include <assay/operation.hpp>
#include <assay/scan/contract.hpp>

#include <iomanip>
#include <utility>

namespace scan_reference {

inline constexpr std::int64_t chunk_items = 4096;

template <class Op>
struct TotalChunk {
  ASSAY_HOST_DEVICE Prefix<Op> operator()(std::int64_t chunk) const {
    auto total = Prefix<Op>::of(items(chunk * chunk_items));
    for (std::int64_t i = chunk * chunk_items + 1; i < items.n && i < (chunk + 1) * chunk_items;
         ++i) {
      total = total.then(Prefix<Op>::of(items(i)));
    }
    return total;
  }

  Items<Op> items;
};

template <class Item>
struct Finding {
  double share;
  std::int64_t wrong;
  std::int64_t first;
  Item actual;
  Item expected;
  double bound;
};

template <class Op>
struct JudgeChunk {
  using Item = typename Op::Item;

  ASSAY_HOST_DEVICE Finding<Item> operator()(std::int64_t chunk) const {
    Finding<Item> finding{};
    Prefix<Op> before = carries[chunk];
    for (std::int64_t i = chunk * chunk_items; i < items.n && i < (chunk + 1) * chunk_items; ++i) {
      if (i - (exclusive ? 1 : 0) >= first_overflow) break;
      const Prefix<Op> through = before.then(Prefix<Op>::of(items(i)));
      const Prefix<Op> wanted = exclusive ? before : through;
      const double share = wanted.error_share(output[i], known);
      finding.share = std::fmax(finding.share, share);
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
  std::int64_t first_overflow;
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
/// owning copy whose `data()` f can access.
template <class Device, class Op>
assay::Judgement judge_stored(const Settings& settings, const assay::Scan::Args<Op>& args) {
  using Item = typename Op::Item;
  const auto given = Device::hold(settings.file_items<Item>());
  const Items<Op> items = settings.items<Op>(given.data());
  const std::int64_t chunks = assay::ceil_div(args.n, chunk_items);

  std::vector<Prefix<Op>> carries = Device::map(TotalChunk<Op>{items}, chunks);
  auto running = Prefix<Op>::of(args.initial);
  for (Prefix<Op>& carry : carries) running = running.then(std::exchange(carry, running));
  const auto held = Device::hold(std::move(carries));

  Finding<Item> all{};
  for (const Finding<Item>& finding :
       Device::map(JudgeChunk<Op>{items, held.data(), args.sink.data, args.exclusive,
                                  settings.known(), settings.first_overflow()},
                   chunks)) {
    const double share = std::max(all.share, finding.share);
    const std::int64_t wrong = all.wrong + finding.wrong;
    if (all.wrong == 0) all = finding;
    all.share = share;
    all.wrong = wrong;
  }
  if (all.wrong == 0) return {true, all.share, ""};
  return {false, all.share,
          assay::concat(all.wrong, " of ", args.n, " outputs are wrong; the first is output ",
                        all.first, ", which is ", text_of(all.actual), " and should be ",
                        all.bound > 0 ? assay::concat("within ", all.bound, " of ") : "exactly ",
                        text_of(all.expected))};
}

/// The tally is in host memory.
assay::Judgement judge_tally(const std::uint64_t* tally, std::int64_t n);

}  // namespace scan_reference
