#include "device/device.hpp"
#include "registry/library.hpp"
#include "support/installation.hpp"

#include <assay/error.hpp>

namespace assay {

std::unique_ptr<Device> make_cuda_device(int gpu) {
  if (!std::filesystem::exists(cuda_device_module())) {
    throw Error(ASSAY_UNAVAILABLE, "this build of Assay has no CUDA support");
  }
  using Factory = Device*(int gpu, assay_message* message);
  auto* factory =
      reinterpret_cast<Factory*>(load_function(cuda_device_module(), "assay_cuda_device"));
  assay_message message{};
  std::unique_ptr<Device> device(factory(gpu, &message));
  if (!device) throw Error(ASSAY_UNAVAILABLE, message.text);
  return device;
}

}  // namespace assay
