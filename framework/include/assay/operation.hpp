// The kit for authors of operations: write a class whose objects are cases, and end the file with
// ASSAY_OPERATION. The calls mean what they do in abi.h.
//
//   class Mine {
//    public:
//     static assay::Operation about();
//     Mine(const assay::Problem& given, assay::Seeds seeds);  // May call assay::invalid.
//     assay::CaseFacts describe(assay::ProblemBuilder& problem) const;
//     void fill(const assay_buffer& buffer) const;
//     void expect(const assay::Problem& problem);
//     assay::Judgement judge(const assay::Problem& problem, std::string_view accuracy) const;
//   };
//   ASSAY_OPERATION(Mine)
//
// <assay/stock_case.hpp> supplies most of this for an operation on dense arrays.
#pragma once

#include <assay/abi.h>
#include <assay/build_info.h>
#include <assay/error.hpp>
#include <assay/problem.hpp>

#include <charconv>
#include <cmath>
#include <string>
#include <vector>

namespace assay {

/// See assay_parameter.
struct Parameter {
  const char* name;
  std::int32_t kind;
  const char* help;
  const char* choices = nullptr;
  const char* range = nullptr;
  const char* preset = nullptr;
  const char* timed_range = nullptr;
};

struct InputRole {
  const char* name;
  const char* help;
  std::uint64_t text_form = 0;  ///< See assay_parameter.
};

struct Suite {
  const char* name;
  const char* help;
  const char* cases;
};

/// See assay_operation.
struct Operation {
  const char* summary;
  const char* unit = "elements";
  const char* accuracies = "rounding";
  std::vector<Parameter> parameters;
  std::vector<InputRole> inputs;
  std::vector<Suite> suites;
  const char* usual_accuracy = nullptr;
};

/// See assay_request.
struct Seeds {
  std::uint64_t plan;  ///< For the shapes, the scalars and the plan-time inputs.
  std::uint64_t run;   ///< For the values of the other inputs.
};

/// See assay_case.
struct CaseFacts {
  std::string label;
  double items = 0;
  double bytes = 0;
  double flops = 0;
  std::int32_t flop_type = ASSAY_F64;
  std::uint64_t judge_bytes = 0;
  double cost = 0;
};

/// See assay_judgement.
struct Judgement {
  bool passed = false;
  double error_share = 0;
  std::string reason;
  double relative_error = 0;
};

/// Returns the shortest text that --set reads back as `value`, such as 300, 1e8 or 1e-6.
inline std::string short_number(double value) {
  const auto print = [&](std::chars_format format) {
    char text[400];
    return std::string(text, std::to_chars(text, text + sizeof text, value, format).ptr);
  };
  std::string fixed = print(std::chars_format::fixed);
  std::string scientific = print(std::chars_format::scientific);
  const std::size_t e = scientific.find('e');
  if (e == std::string::npos) return fixed;
  scientific = scientific.substr(0, e + 1) + std::to_string(std::stoi(scientific.substr(e + 1)));
  return scientific.size() < fixed.size() + (std::abs(value) < 1 ? 1 : 0) ? scientific : fixed;
}

namespace detail {

template <class Case>
class OperationTable {
 public:
  OperationTable(const char* name, std::int32_t device) {
    const Operation about = Case::about();
    for (const auto& p : about.parameters)
      parameters_.add({0, p.kind, p.name, p.help, p.choices, 0, p.range, p.preset, p.timed_range});
    for (const auto& role : about.inputs)
      inputs_.add({0, 0, role.name, role.help, nullptr, role.text_form});
    for (const auto& suite : about.suites) suites_.add({0, suite.name, suite.help, suite.cases});
    operation_.size = sizeof operation_;
    operation_.device = device;
    operation_.name = name;
    operation_.summary = about.summary;
    operation_.unit = about.unit;
    operation_.accuracies = about.accuracies;
    operation_.usual_accuracy = about.usual_accuracy;
    operation_.parameters = parameters_.get();
    operation_.inputs = inputs_.get();
    operation_.suites = suites_.get();
    operation_.open = open;
    operation_.fill = fill;
    operation_.expect = expect;
    operation_.judge = judge;
    operation_.close = [](const assay_case* opened) { delete static_cast<Open*>(opened->state); };
  }

  const assay_plugin* plugin() const { return &plugin_; }

 private:
  struct Open {
    explicit Open(const assay_request& request)
        : body(Problem(*request.given), Seeds{request.seed, request.run_seed}),
          facts(body.describe(problem)),
          view{sizeof view, &problem.get(),  facts.label.c_str(), facts.items, facts.bytes,
               facts.flops, facts.flop_type, facts.judge_bytes,   this,        facts.cost} {}

    Case body;
    ProblemBuilder problem;
    CaseFacts facts;
    assay_case view;
  };

  static Case& body(const assay_case* opened) { return static_cast<Open*>(opened->state)->body; }

  static assay_status open(const assay_request* request, const assay_case** opened,
                           assay_message* message) {
    return guarded(message, [&] { *opened = &(new Open(*request))->view; });
  }

  static assay_status fill(const assay_case* opened, const assay_buffer* buffer,
                           assay_message* message) {
    return guarded(message, [&] { body(opened).fill(*buffer); });
  }

  static assay_status expect(const assay_case* opened, const assay_problem* problem,
                             assay_message* message) {
    return guarded(message, [&] { body(opened).expect(Problem(*problem)); });
  }

  static assay_status judge(const assay_case* opened, const assay_problem* problem,
                            const char* accuracy, assay_judgement* judgement,
                            assay_message* message) {
    return guarded(message, [&] {
      const Judgement found = body(opened).judge(Problem(*problem), accuracy);
      judgement->passed = found.passed ? 1 : 0;
      judgement->error_share = found.error_share;
      judgement->relative_error = found.relative_error;
      write(judgement->reason, found.reason.c_str());
    });
  }

  List<assay_parameter> parameters_;
  List<assay_parameter> inputs_;
  List<assay_suite> suites_;
  assay_operation operation_{};
  assay_plugin plugin_{sizeof(assay_plugin), ASSAY_ABI_VERSION, nullptr, &operation_,
                       ASSAY_BUILD_INFO};
};

}  // namespace detail
}  // namespace assay

/// Exports the operation. assay_add_operation() supplies its name and device.
#define ASSAY_OPERATION(Case)                                                    \
  extern "C" const assay_plugin* assay_plugin_entry() {                          \
    static const assay::detail::OperationTable<Case> table(ASSAY_PLUGIN_NAME,    \
                                                           ASSAY_PLUGIN_DEVICE); \
    return table.plugin();                                                       \
  }
