#include "worker/load/python.hpp"

#include "protocol/json.hpp"
#include "worker/load/library.hpp"
#include "worker/load/plugin.hpp"
#include "worker/serve.hpp"

#include <assay/stock_case.hpp>

namespace assay {
namespace {

const Interpreter* interpreter = nullptr;

}  // namespace

bool hosts_python() { return interpreter != nullptr; }

const assay_plugin* load_python_plugin(const std::string& plugin) {
  const assay_plugin* table = nullptr;
  load_in_isolation(source_of(plugin),
                    [&] { call_plugin(interpreter->load, plugin.c_str(), &table); });
  return table;
}

PluginInfo index_python_file(const std::string& file) {
  const char* text = nullptr;
  load_in_isolation(file, [&] { call_plugin(interpreter->index, file.c_str(), &text); });
  const Json index = Json::parse(text);
  return {.members = index.at("members"), .libraries = index.at("libraries")};
}

MemoryUse meter_pools(const Device::Work& work) {
  MemoryUse use;
  call_plugin(interpreter->pooled, &use.peak, &use.net);
  work();
  call_plugin(interpreter->pooled, &use.peak, &use.net);
  return use;
}

}  // namespace assay

// Python calls these two through ctypes.

extern "C" void assay_python_serve(const assay::Interpreter* interpreter) {
  assay::interpreter = interpreter;
  assay::serve();
}

extern "C" void assay_python_fill(const assay_buffer* buffer, const char* kind, std::uint64_t seed,
                                  bool finite) {
  assay::fill_with_stock_values(*buffer, kind, seed, finite);
}
