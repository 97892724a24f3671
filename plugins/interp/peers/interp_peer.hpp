// Makes a variant of interp from a peer's steps, which take the arguments of spread.
#pragma once

#include "../common/point_sum.hpp"

namespace spread {

template <class Steps>
struct InterpPeer {
  template <class T>
  static void supports(const InterpArgs<T>& args, Context& context) {
    Steps::supports(args.spread, context);
  }

  template <class T>
  void create(const InterpArgs<T>& args, Context& context) {
    steps.create(args.spread, context);
  }

  template <class T>
  void prepare(const InterpArgs<T>& args, Context& context) {
    steps.prepare(args.spread, context);
  }

  template <class T>
  void run(const InterpArgs<T>& args, Context& /*context*/) {
    steps.plan.execute(args.values.data(), args.result.data());
  }

  Steps steps;
};

}  // namespace spread
