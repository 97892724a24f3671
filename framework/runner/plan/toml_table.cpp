#include "runner/plan/toml_table.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t max_bytes = 64 << 10;

[[noreturn]] void refuse_at(const toml::source_region& place, std::string_view cause) {
  invalid(place.path ? *place.path : "", ", line ", std::max<int>(place.begin.line, 1), ": ",
          cause);
}

/// toml++ limits the nesting of values but not of keys, which would overflow the stack.
void require_short_keys(std::string_view text, const std::string& file) {
  constexpr int max_parts = 8;
  int parts = 1;
  std::string_view closer;  // The closing quote of the current string, if any.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (!closer.empty()) {
      if (rest[0] == '\\' && closer[0] == '"') {
        ++i;
      } else if (rest.starts_with(closer)) {
        i += std::exchange(closer, {}).size() - 1;
      }
    } else if (rest[0] == '"' || rest[0] == '\'') {
      closer = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
      i += closer.size() - 1;
    } else if (rest[0] == '#') {
      i += std::min(rest.find('\n'), rest.size()) - 1;
    } else if (contains(std::string_view("=,\n"), rest[0])) {
      parts = 1;
    } else if (rest[0] == '.' && ++parts > max_parts) {
      invalid(file, ", line ", std::ranges::count(text.substr(0, i), '\n') + 1, ": a key has over ",
              max_parts, " parts");
    }
  }
}

}  // namespace

TomlTable::TomlTable(const toml::table& table, const char* keys) : table_(&table) {
  const std::vector<std::string> known = words(keys);
  for (const std::string& key : this->keys()) {
    if (!known.empty() && !contains(known, key)) validate(key, [&] { unknown("key", key, known); });
  }
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *table_) names.emplace_back(key.str());
  return names;
}

std::string TomlTable::required_text(const std::string& key) const {
  if (text(key).empty()) refuse(key, "'" + key + "' is missing");
  return text(key);
}

std::string TomlTable::text(const std::string& key, const std::string& preset) const {
  if (!has(key)) return preset;
  if (!table_->get(key)->is_string()) refuse(key, "'" + key + "' needs text in quotes");
  return table_->get(key)->as_string()->get();
}

std::string TomlTable::choice(const std::string& key, const std::vector<std::string>& choices,
                              const std::string& preset) const {
  std::string word = text(key, preset);
  if (has(key) && !contains(choices, word))
    validate(key, [&] { unknown("'" + key + "' value", word, choices); });
  return word;
}

bool TomlTable::flag(const std::string& key, bool preset) const {
  if (!has(key)) return preset;
  if (!table_->get(key)->is_boolean()) refuse(key, "'" + key + "' needs true or false");
  return table_->get(key)->as_boolean()->get();
}

std::optional<double> TomlTable::number(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  if (table_->get(key)->is_array()) refuse(key, "'" + key + "' needs one number");
  return numbers(key)[0];
}

std::vector<const toml::node*> TomlTable::items(const std::string& key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> all;
  for (const toml::node& item : *node->as_array()) all.push_back(&item);
  return all;
}

std::vector<std::string> TomlTable::texts(const std::string& key) const {
  std::vector<std::string> all;
  for (const toml::node* item : items(key)) {
    if (!item->is_string()) refuse(key, "'" + key + "' needs a quoted string, or a list of them");
    all.push_back(item->as_string()->get());
  }
  return all;
}

std::vector<double> TomlTable::numbers(const std::string& key) const {
  std::vector<double> all;
  for (const toml::node* item : items(key)) {
    const double value = item->value<double>().value_or(-1);
    if (!(value >= 0 && std::isfinite(value)))
      refuse(key, "'" + key + "' needs a finite number of 0 or more, with no quotes");
    all.push_back(value);
  }
  return all;
}

std::vector<TomlTable> TomlTable::tables(const std::string& key, const char* keys) const {
  std::vector<TomlTable> all;
  for (const toml::node* item : items(key)) {
    if (!item->is_table()) refuse(key, "'" + key + "' needs a table");
    all.emplace_back(*item->as_table(), keys);
  }
  return all;
}

void TomlTable::refuse(const std::string& key, const std::string& cause) const {
  refuse_at(has(key) ? table_->get(key)->source() : table_->source(), cause);
}

toml::table parse_toml(const std::string& file) {
  const std::string text = read_text_file(file, max_bytes);
  require_short_keys(text, file);
  try {
    return toml::parse(text, file);
  } catch (const toml::parse_error& error) {
    refuse_at(error.source(), error.description());
  }
}

}  // namespace assay
