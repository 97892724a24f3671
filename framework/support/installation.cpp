#include "support/installation.hpp"

namespace assay {
namespace {

/// `assay` is in bin/ and its worker in libexec/, so both are one folder below the root.
std::filesystem::path root() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::filesystem::path worker_program() { return root() / "libexec/assay-worker"; }
std::filesystem::path plugin_directory() { return root() / "lib/assay/plugins"; }
std::filesystem::path cuda_device_module() { return root() / "lib/assay/cuda_device.so"; }

}  // namespace assay
