// Chooses among the variants that are linked into this plugin or library, and calls the choice.
#pragma once

#include <assay/problem.hpp>

#include <initializer_list>

namespace assay::library {

inline constexpr std::uint64_t any_bytes = UINT64_MAX;

/// A variant, with a value for each of its options.
struct Setting {
  const assay_variant* variant = nullptr;  ///< Null if it is not linked.
  detail::List<assay_scalar> options;
};

struct Choice {
  const Setting* setting;
  std::uint64_t workspace_bytes;
};

class Rule {
 public:
  using Follow = const Setting& (*)(const assay_problem&);

  /// With no rule to follow, only the fallbacks are tried.
  Rule(std::initializer_list<const assay_plugin*> plugins,
       std::initializer_list<const char*> fallbacks, Follow follow = nullptr);

  /// Fills in a new setting from its name, such as "reduce/last_block:block_dims=2".
  void read_name(std::string_view name, Setting& setting) const;

  /// Returns the first of the rule's choice and the fallbacks that supports the problem within
  /// `max_bytes` of workspace. If none does, it returns the one that needs least. With
  /// `accuracies`, a variant must name one of those classes, and otherwise it must name none.
  Choice choose(const assay_problem& problem, std::uint64_t max_bytes = any_bytes,
                std::string_view accuracies = "") const;

  const std::vector<const assay_variant*>& variants() const { return variants_; }

 private:
  std::vector<const assay_variant*> variants_;
  std::deque<Setting> fallbacks_;
  Follow follow_;
};

/// The source that the build writes for `auto` defines this.
const Rule& linked_rule();

inline assay_call call_on(const assay_problem& problem, void* workspace = nullptr,
                          void* stream = nullptr) {
  return {
      .size = sizeof(assay_call), .problem = &problem, .workspace = workspace, .stream = stream};
}

/// A chosen variant's plan for one problem. Its calls throw an Error if they fail.
class Instance {
 public:
  Instance(Choice choice, const assay_problem& problem);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  /// These fill in the call's options and the size of its workspace.
  void prepare(const assay_call& given) const;
  void run(const assay_call& given) const;

  const assay_variant& variant() const { return *choice_.setting->variant; }
  std::uint64_t workspace_bytes() const { return choice_.workspace_bytes; }

 private:
  Choice choice_;
  void* plan_ = nullptr;
};

}  // namespace assay::library
