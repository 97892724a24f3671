// Interp plans as spread does, since a plan concerns the points alone.
#pragma once

#include "point_sum.hpp"

namespace spread {

/// Implements every step except run by those of `Method`, which takes the arguments of spread.
template <class Method>
struct PlannedAs : Method {
  template <class T>
  static void supports(const InterpArgs<T>& args, Context& context) {
    Method::supports(args.spread, context);
  }

  template <class T>
  static auto reserve(const InterpArgs<T>& args, Context& context) {
    return Method::reserve(args.spread, context);
  }

  template <class T>
  static void prepare(const InterpArgs<T>& args, Context& context) {
    Method::prepare(args.spread, context);
  }
};

}  // namespace spread
