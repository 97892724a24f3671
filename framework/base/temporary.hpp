// Temporary files, which are removed once the program no longer needs them.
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

/// Returns a random hidden file name that no other process, on any machine, will choose.
std::string unique_name();

/// Makes an empty file in the system's temporary folder, which only the user can read.
std::string make_private_file();

/// Makes SIGINT, SIGTERM and similar signals remove every Temporary before they end the process.
void remove_temporaries_on_signals();

}  // namespace assay
