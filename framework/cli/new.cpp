#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"

#include <fmt/format.h>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr const char* project_text = R"(cmake_minimum_required(VERSION 3.25)
project({name} LANGUAGES CXX)

find_package(Assay REQUIRED HINTS [=[{root}]=])
{cuda}assay_add_variant({operation} {source})
)";

constexpr const char* next_steps = R"(Wrote {source} and its CMakeLists.txt. Next:

  cmake -S {folder} -B {build} && cmake --build {build}
  assay check --plugin {plugin}
  assay decide --plugin {plugin}
)";

int start_variant(const Arguments& arguments) {
  const auto parts =
      split(arguments.request.filters.size() == 1 ? arguments.request.filters[0] : "", '/');
  if (parts.size() != 2) invalid("new needs one OPERATION/NAME, as in: assay new reduce/mine");
  const std::string& operation = parts[0];
  const std::string& name = parts[1];
  const Installation installation = Installation::of_this_program();
  const std::vector<std::string> operations = names_in(installation.starters(), "");
  if (!contains(operations, operation)) unknown("operation", operation, operations);
  if (!is_plain_name(name)) invalid("'", name, "': a name has letters, digits and underscores");
  if (contains(names_in(installation.plugins() / operation, ".so"), name)) {
    invalid("Assay has a ", operation, "/", name, " of its own; choose another name");
  }

  const fs::path folder = arguments.directory.empty() ? name : arguments.directory;
  const fs::path starter = installation.starters() / operation /
                           (arguments.request.device == cuda_device ? "cuda.cu" : "cpu.cpp");
  const fs::path source = folder / (name + starter.extension().string());
  const fs::path project = folder / "CMakeLists.txt";
  for (const fs::path& file : {source, project}) {
    std::error_code ignored;
    if (exists(file, ignored)) invalid(file.string(), " exists; choose another --dir");
  }

  make_folder(folder);
  write_text_file(source, read_text_file(starter, 1 << 20));
  write_text_file(
      project, fmt::format(project_text, fmt::arg("name", name), fmt::arg("operation", operation),
                           fmt::arg("root", installation.root.string()),
                           fmt::arg("cuda", arguments.request.device == cuda_device
                                                ? "assay_enable_cuda(REQUIRED)\n"
                                                : ""),
                           fmt::arg("source", source.filename().string())));

  const auto shown = [](const fs::path& path) { return printable(shell_quoted(path.string())); };
  fmt::print(next_steps, fmt::arg("source", shown(source)), fmt::arg("folder", shown(folder)),
             fmt::arg("build", shown(folder / "build")),
             fmt::arg("plugin", shown(folder / "build/plugins" / operation / (name + ".so"))));
  return exit_fine;
}

}  // namespace

const Command new_command{
    .name = "new",
    .operands = "OPERATION/NAME",
    .summary = "Writes a small, correct variant and its CMakeLists.txt, for you to make fast.",
    .example = "assay new reduce/mine --dir mine --device cuda",
    .flags = "dir device",
    .run = start_variant};

}  // namespace assay
