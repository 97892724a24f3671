// The scan operation on host memory.
#pragma once

#include "judge.hpp"

namespace scan_reference {

class ScanCase {
 public:
  static assay::Operation about();

  ScanCase(const assay::Problem& given, assay::Seeds seeds) : settings_(given, seeds.run) {}

  assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
  void fill(const assay_buffer& buffer) const;
  /// The judge computes prefixes on the fly, because there may be no memory to store them. This
  /// keeps only a copy of a moderate input, which saves generating it twice more.
  void expect(const assay::Problem& problem);
  assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;

  const Settings& settings() const { return settings_; }

  /// Calls `visitor` with the case's operator.
  template <class Visitor>
  void visit_op(Visitor visitor) const {
    assay::ProblemBuilder shapes;
    describe(shapes);
    assay::Scan::visit(assay::Problem(shapes.get()),
                       [&]<class Args>(const Args& /*args*/) { visitor(typename Args::Op{}); });
  }

 private:
  Settings settings_;
  std::vector<std::byte> kept_items_;
};

}  // namespace scan_reference
