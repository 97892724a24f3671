// Writes files whole or not at all, and one writer at a time. Faults are reported as bad input.
// A device or a pipe, such as /dev/stdout, is simply written to.
#pragma once

#include "base/temporary.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>

namespace assay {

using Writer = std::function<void(std::FILE*)>;

/// `text` must outlive it.
Writer text_writer(std::string_view text);

/// A file's new content, on disk under another name.
class Draft {
 public:
  Draft(std::filesystem::path path, const Writer& write);
  /// Puts it in the file's place.
  void commit();

 private:
  std::filesystem::path path_;
  std::optional<Temporary> file_;
};

inline void replace_file(const std::filesystem::path& path, const Writer& write) {
  Draft(path, write).commit();
}

inline void write_text_file(const std::filesystem::path& path, std::string_view text) {
  replace_file(path, text_writer(text));
}

/// The right to write a file, which a process holds until this is destroyed or the process dies.
class WriteLock {
 public:
  /// Refuses a file that cannot be written, or that another process is to write.
  explicit WriteLock(const std::filesystem::path& path);
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock();

 private:
  int descriptor_ = -1;
  std::optional<Temporary> file_;
};

/// Whether it is a regular file with something in it, which replacing it would lose.
bool holds_data(const std::filesystem::path& path);

/// Absolute, with links followed. It need not exist.
std::filesystem::path resolved(const std::filesystem::path& path);

/// With its parents, unless it is there.
void make_folder(const std::filesystem::path& path);

}  // namespace assay
