#include "base/installation.hpp"
#include "worker/device/device.hpp"
#include "worker/load/library.hpp"

#include <assay/error.hpp>

#include <boost/dll/runtime_symbol_info.hpp>

namespace assay {

std::unique_ptr<Device> make_cuda_device(int gpu) {
  // This code is one folder below the root, also when the program is Python.
  const auto here = std::filesystem::canonical(boost::dll::this_line_location());
  const std::filesystem::path module = Installation{here.parent_path().parent_path()}.cuda_device();
  if (!std::filesystem::exists(module)) {
    throw Error(ASSAY_UNAVAILABLE, "this build of Assay has no CUDA support");
  }
  using Factory = Device*(int gpu, assay_message* message);
  auto* factory = reinterpret_cast<Factory*>(load_function(module, "assay_cuda_device"));
  assay_message message{};
  std::unique_ptr<Device> device(factory(gpu, &message));
  if (!device) throw Error(ASSAY_UNAVAILABLE, message.text);
  return device;
}

}  // namespace assay
