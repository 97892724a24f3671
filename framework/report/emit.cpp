#include "report/emit.hpp"

#include "base/text.hpp"
#include "report/cases.hpp"
#include "report/tuning.hpp"

#include <fmt/format.h>

namespace assay {
namespace {

Json node_json(const Tuning& tuning, std::size_t index) {
  const DispatchRule::Node& node = tuning.rule.nodes[index];
  if (node.yes == 0) return {{"use", tuning.settings[node.setting]->name}};
  const TraitTest& test = node.test;
  Json condition{{"trait", tuning.traits[test.first].name}};
  if (test.kind > TraitTest::below)
    condition[test.kind == TraitTest::product_below ? "times" : "over"] =
        tuning.traits[test.second].name;
  if (test.kind == TraitTest::equals) {
    condition["is"] = test.word;
  } else {
    condition["below"] = test.limit;
  }
  return {{"if", condition},
          {"then", node_json(tuning, node.yes)},
          {"else", node_json(tuning, node.yes + 1)}};
}

std::string identifier(std::string name) {
  static const std::vector<std::string> taken = words(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t "
      "char32_t class co_await co_return co_yield compl concept const const_cast consteval "
      "constexpr "
      "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
      "extern false float for friend goto if inline int long mutable namespace new noexcept not "
      "not_eq "
      "nullptr operator or or_eq private protected public register reinterpret_cast requires "
      "return "
      "short signed sizeof static static_assert static_cast struct switch template this "
      "thread_local "
      "throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t "
      "while "
      "xor xor_eq variant");
  std::ranges::replace_if(
      name,
      [](char letter) {
        return !is_plain_name({&letter, 1});
      },
      '_');
  if (name.empty() || std::isdigit(name[0]) != 0) name.insert(0, "n");
  return contains(taken, name) ? name + "_" : name;
}

std::string variant_of(const VariantRecord& setting) {
  return identifier(short_name(split(setting.name, ':')[0]));
}

/// A backslash at the end of a line would join the next one to the comment.
std::string comment(const std::string& text) {
  std::string lines = "//";
  for (const std::string& word : words(printable(text))) {
    if (lines.size() - (lines.rfind('\n') + 1) + word.size() >= 100) lines += "\n//";
    lines += " " + word + (word.ends_with('\\') ? "." : "");
  }
  return lines + "\n";
}

class HeaderWriter {
 public:
  HeaderWriter(const Results& results, const Tuning& tuning) : tuning_(tuning) {
    for (const VariantRecord& setting : results.variants) {
      variants_.insert(variant_of(setting));
      for (const auto& [name, value] : setting.options) options_.insert(name);
    }
  }

  std::string declarations() const {
    std::string fields;
    std::string visits;
    for (const Trait& trait : tuning_.traits) {
      const bool is_real = std::ranges::any_of(
          trait.values, [](const Value& v) { return std::holds_alternative<double>(v); });
      fields += fmt::format("  {} {};  {}",
                            trait.is_text() ? "const char*"
                            : is_real       ? "double"
                                            : "long long",
                            identifier(trait.name), comment(trait.source));
      visits += fmt::format("  visit(call.{}, {:?});\n", identifier(trait.name), trait.source);
    }
    std::string members;
    std::string parameters;
    std::string constants;
    std::string values;
    std::size_t count = 0;
    for (const std::string& option : options_) {
      members += fmt::format("  long long {};\n", identifier(option));
      parameters += fmt::format(", long long Option{}", ++count);
      constants +=
          fmt::format("  static constexpr long long {} = Option{};\n", identifier(option), count);
      values += fmt::format(", Option{}", count);
    }
    std::string names;
    for (const std::size_t index : tuning_.recommended()) {
      const VariantRecord& record = *tuning_.settings[index];
      names += fmt::format("constexpr const char* name_of({}) {{ return {:?}; }}\n",
                           setting(record), record.name);
    }
    return fmt::format(
        R"(// What the rule may look at. Set every field; one whose source a call lacks is 0 or "".
struct Call {{
{}}};

// Calls visit(field, source) for each field, for code that fills in a Call by name.
template <class Visit>
void each_trait(Call& call, Visit&& visit) {{
{}}}

enum class Variant {{ {} }};

// An option that the variant lacks is 0.
struct Choice {{
  Variant variant;
{}}};

// The same, as a type.
template <Variant Chosen{}>
struct Setting {{
  static constexpr Variant variant = Chosen;
{}  constexpr operator Choice() const {{ return {{Chosen{}}}; }}
}};

// The best single setting. Use it too where the rule's choice does not support a call.
using Best = {};

// Returns a setting's name in Assay.
{})",
        fields,
        visits.empty() ? "  static_cast<void>(call);\n  static_cast<void>(visit);\n" : visits,
        join({variants_.begin(), variants_.end()}, ", "), members, parameters, constants, values,
        setting(tuning_.best()), names);
  }

  std::string branches(std::size_t index, const std::string& indent) const {
    const DispatchRule::Node& node = tuning_.rule.nodes[index];
    if (node.yes == 0)
      return fmt::format("{}return run({}{{}});\n", indent,
                         setting(*tuning_.settings[node.setting]));
    return fmt::format("{0}if ({1}) {{\n{2}{0}}}\n{3}", indent, condition(node.test),
                       branches(node.yes, indent + "  "), branches(node.yes + 1, indent));
  }

 private:
  std::string setting(const VariantRecord& record) const {
    std::string text = "Setting<Variant::" + variant_of(record);
    for (const std::string& option : options_) {
      const auto found = record.options.find(option);
      text += fmt::format(
          ", {}", found == record.options.end() ? 0 : std::get<std::int64_t>(found->second));
    }
    return text + ">";
  }

  std::string condition(const TraitTest& test) const {
    const auto field = [&](std::size_t trait) {
      return "call." + identifier(tuning_.traits[trait].name);
    };
    const auto real = [&](std::size_t trait) { return "double(" + field(trait) + ")"; };
    if (test.kind == TraitTest::equals)
      return fmt::format("is({}, {:?})", field(test.first), test.word);
    if (test.kind == TraitTest::below) return fmt::format("{} < {}", real(test.first), test.limit);
    if (test.kind == TraitTest::product_below)
      return fmt::format("{} * {} < {}", real(test.first), real(test.second), test.limit);
    return fmt::format("{} > 0 && {} / {} < {}", field(test.second), real(test.first),
                       real(test.second), test.limit);
  }

  const Tuning& tuning_;
  std::set<std::string> variants_;
  std::set<std::string> options_;
};

}  // namespace

Json rule_json(const Results& results, const Tuning& tuning) {
  const CaseResult& first = *tuning.cases[0];
  Json json{{"best", tuning.best().name}, {"rule", node_json(tuning, 0)},
            {"traits", Json::object()},   {"operation", first.operation},
            {"device", first.device},     {"hardware", results.devices.at(first.device).model},
            {"within", results.within},   {"cases", tuning.cases.size()}};
  for (const Trait& trait : tuning.traits) json["traits"][trait.name] = trait.source;
  if (const auto& loss = tuning.held_out)
    json["held_out"] = {{"mean", loss->mean}, {"worst", loss->worst}, {"declined", loss->declined}};
  return json;
}

std::string rule_json_text(const Results& results, const Tuning& tuning) {
  const std::string rest =
      rule_json(results, tuning).dump(2, ' ', false, Json::error_handler_t::replace);
  return fmt::format("{{\n  {},\n  \"format_version\": 1,{}\n", rule_json_mark, rest.substr(1));
}

std::string rule_header(const Results& results, const Tuning& tuning, const std::string& space) {
  const HeaderWriter writer(results, tuning);
  return fmt::format(R"({0} It needs C++14, and no other header.
//
{1}// clang-format off
#pragma once

namespace {2} {{

{3}
constexpr bool is(const char* a, const char* b) {{
  return *a == *b && (*a == 0 || is(a + 1, b + 1));
}}

// Returns run(Setting<...>{{}}), whose members can be template arguments.
template <class Run>
constexpr decltype(auto) dispatch(const Call& call, Run&& run) {{
{4}}}

struct AsChoice {{
  constexpr Choice operator()(Choice choice) const {{ return choice; }}
}};

constexpr Choice choose(const Call& call) {{ return dispatch(call, AsChoice{{}}); }}

}}  // namespace {2}
)",
                     rule_header_mark,
                     comment(tuning_scope(results, tuning) + " " + held_out_text(tuning)),
                     identifier(space), writer.declarations(),
                     (tuning.rule.nodes.size() == 1 ? "  static_cast<void>(call);\n" : "") +
                         writer.branches(0, "  "));
}

}  // namespace assay
