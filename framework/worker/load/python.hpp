// Reaches the plugins that are written in Python, when the worker runs inside an interpreter.
#pragma once

#include "model/plugin_info.hpp"
#include "worker/device/device.hpp"

#include <assay/abi.h>

namespace assay {

/// The callbacks of framework/python/assay/_serving.py. What they return stays valid.
struct Interpreter {
  /// Gives the table of FILE.py::NAME.
  assay_status (*load)(const char* plugin, const assay_plugin** table, assay_message* message);
  /// Gives the `members` and `libraries` of a file, as JSON.
  assay_status (*index)(const char* file, const char** json, assay_message* message);
  /// Gives the peak and net bytes that were taken from GPU memory pools since the last call.
  assay_status (*pooled)(std::int64_t* peak, std::int64_t* net, assay_message* message);
};

bool hosts_python();

const assay_plugin* load_python_plugin(const std::string& plugin);
/// Fills in the members and the libraries.
PluginInfo index_python_file(const std::string& file);
/// Meters the pools of PyTorch and CuPy, inside which the device cannot see.
MemoryUse meter_pools(const Device::Work& work);

}  // namespace assay
