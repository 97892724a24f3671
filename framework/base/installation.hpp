// Locates the parts of an installed Assay. A build folder has the same layout.
#pragma once

#include <filesystem>

namespace assay {

struct Installation {
  /// This is for `assay`, which is one folder below the root.
  static Installation of_this_program() {
    return {std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path()};
  }

  std::filesystem::path worker() const { return root / "libexec/assay-worker"; }
  std::filesystem::path python_worker() const { return root / "libexec/assay-worker.py"; }
  std::filesystem::path heap_meter() const { return root / "libexec/libassay-heap-meter.so"; }
  std::filesystem::path plugins() const { return root / "lib/assay/plugins"; }
  std::filesystem::path cuda_device() const { return root / "lib/assay/cuda_device.so"; }
  std::filesystem::path starters() const { return root / "share/assay/starters"; }
  std::filesystem::path new_operation() const { return root / "share/assay/new_operation"; }
  std::filesystem::path experiments() const { return root / "share/assay/experiments"; }

  std::filesystem::path root;
};

}  // namespace assay
