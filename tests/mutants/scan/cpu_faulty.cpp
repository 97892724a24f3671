// cpu_serial, with one fault.
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

namespace {

struct Faulty {
  enum Fault { swaps_operands, skips_a_write, misplaces_a_write, loses_an_item };
  static constexpr assay::About about{.idea = "a serial scan with one fault"};
  static constexpr assay::Option options[] = {{"fault", 0, swaps_operands, loses_an_item, "which"}};

  template <class Args>
  static void run(const Args& args, assay::Context& context) {
    const std::int64_t fault = context.option("fault");
    const typename Args::Op op;
    auto write = args.sink.writer();
    auto running = args.initial;
    for (std::int64_t i = 0; i < args.n; ++i) {
      const bool here = i == args.n / 2;
      const auto before = running;
      const auto item = here && fault == loses_an_item ? op.identity() : args.source(i);
      running = fault == swaps_operands ? op(item, running) : op(running, item);
      if (here && fault == skips_a_write) continue;
      write(here && fault == misplaces_a_write ? 0 : i, args.exclusive ? before : running);
    }
  }
};

}  // namespace
ASSAY_VARIANT(assay::Scan, Faulty)
