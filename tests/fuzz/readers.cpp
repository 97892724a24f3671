// Feeds libFuzzer's input to the reader that ASSAY_FUZZ names, through a file in the working
// folder. A reader may refuse it as bad input, and do nothing else.
#include "analysis/status.hpp"
#include "arrays/array.hpp"
#include "base/files.hpp"
#include "model/results_file.hpp"
#include "report/report.hpp"
#include "runner/plan/experiment_file.hpp"

#include <assay/problem.hpp>

#include <cstdlib>
#include <map>

namespace {

using namespace assay;

const char* saved(const char* name, std::string_view content) {
  std::ofstream(name, std::ios::binary) << content;
  return name;
}

void require_whole(const Array& array) {
  std::size_t bytes = element_bytes(array.type);
  for (const std::int64_t extent : array.shape) bytes *= extent;
  if (bytes != array.bytes.size()) std::abort();
}

const std::map<std::string, void (*)(std::string_view)> readers{
    {"npy", [](std::string_view input) { require_whole(read_array(saved("input.npy", input))); }},
    {"text",
     [](std::string_view input) {
       require_whole(read_array(saved("input.txt", input), {.text_form = input.size() % 16}));
     }},
    {"cfl",
     [](std::string_view input) {
       saved("input.cfl", std::string(96, 'x'));
       require_whole(read_array(saved("input.hdr", input)));
     }},
    {"known_failures", [](std::string_view input) { read_known_failures(saved("input", input)); }},
    {"experiment", [](std::string_view input) { read_experiment(saved("input.toml", input)); }},
    {"results", [](std::string_view input) {
       report_text(read_results(saved("input", input)), static_cast<Format>(input.size() % 5));
     }}};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const name = std::getenv("ASSAY_FUZZ");
  try {
    readers.at(name != nullptr ? name : "text")({data, size});
  } catch (const Error& error) {
    if (error.status() != ASSAY_INVALID) throw;
  }
  return 0;
}
