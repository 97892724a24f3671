// A TOML table, read with errors that name the file and the line.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

namespace assay {

class TomlTable {
 public:
  /// Refuses any key that is not in the space-separated `keys`. An empty list allows every key.
  TomlTable(const toml::table& table, const char* keys);

  bool has(const std::string& key) const { return table_->contains(key); }
  std::vector<std::string> keys() const;

  std::string required_text(const std::string& key) const;
  std::string text(const std::string& key, const std::string& preset = "") const;
  /// Returns one of `choices`, or `preset` if the key is absent.
  std::string choice(const std::string& key, const std::vector<std::string>& choices,
                     const std::string& preset = "") const;
  bool flag(const std::string& key, bool preset) const;
  /// The number must be finite and non-negative.
  std::optional<double> number(const std::string& key) const;

  /// One value reads as a list of one.
  std::vector<std::string> texts(const std::string& key) const;
  std::vector<double> numbers(const std::string& key) const;
  std::vector<TomlTable> tables(const std::string& key, const char* keys) const;

  /// Throws an error that names the key's line, or the table's line if the key is absent.
  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const;

  /// Puts the key's line before the message of what `body` throws.
  template <class Body>
  void validate(const std::string& key, Body body) const {
    try {
      body();
    } catch (const std::exception& error) {
      refuse(key, error.what());
    }
  }

 private:
  std::vector<const toml::node*> items(const std::string& key) const;

  const toml::table* table_;
};

/// The file may have at most 64 KiB.
toml::table parse_toml(const std::string& file);

}  // namespace assay
