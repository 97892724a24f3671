// Loads a plugin and reads its ABI tables. Only a worker does so.
#pragma once

#include "model/plugin_info.hpp"

#include <assay/abi.h>
#include <assay/error.hpp>

#include <algorithm>
#include <cstring>

namespace assay {

/// Copies an ABI struct. Fields that the plugin's older header lacks are set to zero.
template <class T>
T read_struct(const T* foreign) {
  T copy{};
  std::memcpy(&copy, foreign, std::min<std::size_t>(foreign->size, sizeof copy));
  return copy;
}

/// Calls into a plugin, and throws the status and message of a failure.
template <class Function, class... Arguments>
void call_plugin(Function* function, Arguments... arguments) {
  assay_message message{};
  const assay_status status = function(arguments..., &message);
  if (status == ASSAY_OK) return;
  message.text[sizeof message.text - 1] = 0;
  throw Error(status > ASSAY_OK && status < ASSAY_FAILED ? status : ASSAY_FAILED,
              message.text[0] != 0 ? message.text : concat("returned status ", status));
}

/// Returns the accuracy class of a variant that declares none.
std::string usual_accuracy(const assay_operation& operation);

/// These throw ASSAY_UNAVAILABLE if the file is not a plugin of the right kind.
assay_variant load_variant(const std::string& file);
assay_operation load_operation(const std::string& file);
PluginInfo describe_plugin(const std::string& file);

}  // namespace assay
