// Writes files atomically, with one writer at a time. Errors are reported as bad input. A device or
// a pipe, such as /dev/stdout, is written to directly.
#pragma once

#include "base/temporary.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>

namespace assay {

using Writer = std::function<void(std::FILE*)>;

/// `text` must outlive the returned writer.
Writer text_writer(std::string_view text);

/// Holds a file's new content on disk under a temporary name.
class Draft {
 public:
  Draft(std::filesystem::path path, const Writer& write);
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

/// An exclusive lock on writing a file, held until it is destroyed or the process dies.
class WriteLock {
 public:
  /// Throws if the file cannot be written, or if another process holds the lock.
  explicit WriteLock(const std::filesystem::path& path);
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock();

 private:
  int descriptor_ = -1;
  std::optional<Temporary> file_;
};

/// Returns true for a non-empty regular file, whose content would be lost by replacing it.
bool holds_data(const std::filesystem::path& path);

/// Returns the absolute path with symbolic links resolved. The file need not exist.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Creates the folder and its parents, unless they exist.
void make_folder(const std::filesystem::path& path);

}  // namespace assay
