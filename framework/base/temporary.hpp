// Files that last no longer than the program needs them.
#pragma once

#include <string>

namespace assay {

/// Removes a file when it goes out of scope.
class Temporary {
 public:
  explicit Temporary(std::string path);
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// A hidden name that no other process, on any machine, will choose.
std::string unique_name();

/// Makes an empty file in the system's temporary folder, which only the user can read.
std::string make_private_file();

/// Has SIGINT, SIGTERM and their like remove every Temporary before they end the process.
void remove_temporaries_on_signals();

}  // namespace assay
