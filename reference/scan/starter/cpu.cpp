// A variant of scan. <assay/scan/contract.hpp> defines the arguments and the result.
#include <assay/scan/contract.hpp>
#include <assay/variant.hpp>

struct Mine {
  static constexpr assay::About about{.idea = "a sequential loop", .deterministic = true};

  template <class Args>
  static void run(const Args& args, assay::Context& /*context*/) {
    const typename Args::Op combine{};  // It is not always commutative.
    auto write = args.sink.writer();
    auto before = args.initial;
    for (std::int64_t i = 0; i < args.n; ++i) {
      const auto after = combine(before, args.source(i));
      write(i, args.exclusive ? before : after);
      before = after;
    }
  }
};
ASSAY_VARIANT(assay::Scan, Mine)
