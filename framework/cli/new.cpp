// `assay new` writes a project that already passes: a variant, or a whole operation.
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

namespace assay {
namespace {

namespace fs = std::filesystem;
using Project = std::map<fs::path, std::string>;

constexpr const char* project_text = R"(cmake_minimum_required(VERSION 3.25)
project({name} LANGUAGES CXX)

find_package(Assay REQUIRED HINTS [=[{root}]=])
{set_up}assay_add_variant({operation} {source})
)";

constexpr const char* operation_set_up =
    R"(set(ASSAY_PLUGIN_DIRECTORY "${{PROJECT_BINARY_DIR}}/plugins")
add_subdirectory([=[{}]=] operation)
)";

constexpr const char* next_steps = R"(Wrote {source} and its CMakeLists.txt. Next:

  cmake -S {folder} -B {build} && cmake --build {build}
  assay check --plugin {plugin}
  assay decide --plugin {plugin}
)";

std::string source_text(const fs::path& file) { return read_text_file(file, 1 << 20); }

bool file_has(const fs::path& file, const std::string& text) {
  std::error_code ignored;
  return is_regular_file(file, ignored) && source_text(file).find(text) != std::string::npos;
}

void write_project(const fs::path& folder, const Project& files, const fs::path& source,
                   const fs::path& plugin) {
  for (const auto& [file, text] : files) {
    std::error_code ignored;
    if (exists(folder / file, ignored))
      invalid((folder / file).string(), " exists; choose another --dir");
  }
  for (const auto& [file, text] : files) {
    make_folder((folder / file).parent_path());
    write_text_file(folder / file, text);
  }
  const auto shown = [](const fs::path& path) { return printable(shell_quoted(path.string())); };
  fmt::print(next_steps, fmt::arg("source", shown(folder / source)),
             fmt::arg("folder", shown(folder)), fmt::arg("build", shown(folder / "build")),
             fmt::arg("plugin", shown(folder / plugin)));
}

/// The new operation is the softmax example under another name.
void start_operation(const Installation& installation, const std::string& name,
                     const fs::path& folder) {
  if (std::isalpha(static_cast<unsigned char>(name[0])) == 0)
    invalid("'", name, "': an operation's name begins with a letter");
  const std::string type = static_cast<char>(std::toupper(name[0])) + name.substr(1);
  Project files;
  for (const auto& entry : fs::recursive_directory_iterator(installation.new_operation())) {
    if (entry.is_directory()) continue;
    std::string text = source_text(entry);
    boost::replace_all(text, "softmax", "\1");  // The new name may itself contain the old one.
    boost::replace_all(text, "Softmax", type);
    boost::replace_all(text, "\1", name);
    boost::replace_all(text, "Assay REQUIRED",
                       "Assay REQUIRED HINTS [=[" + installation.root.string() + "]=]");
    files[boost::replace_all_copy(
        entry.path().lexically_relative(installation.new_operation()).string(), "softmax", name)] =
        text;
  }
  write_project(folder, files, "operation.cpp", "build/plugins");
}

/// Looks for the project of a user's operation: around each plugin, here, and in a folder here.
std::optional<fs::path> project_of(const std::string& operation, const Request& request) {
  std::vector<std::string> starts = request.plugins;
  starts.insert(starts.end(), request.plugin_path.begin(), request.plugin_path.end());
  starts.push_back(operation);
  for (const auto& entry : fs::directory_iterator(".")) starts.push_back(entry.path());
  for (const std::string& start : starts) {
    if (start.empty()) continue;
    for (fs::path folder = fs::absolute(start).lexically_normal(); folder.has_relative_path();
         folder = folder.parent_path()) {
      if (file_has(folder / "CMakeLists.txt", "assay_add_operation(" + operation + " "))
        return folder;
    }
  }
  return std::nullopt;
}

/// Without a starter, any variant of the project will do.
fs::path starter_in(const fs::path& project, const fs::path& name) {
  if (exists(project / "starter" / name)) return project / "starter" / name;
  const std::string extension = name.extension();
  for (const std::string& stem : names_in(project, extension)) {
    if (file_has(project / (stem + extension), "ASSAY_VARIANT("))
      return project / (stem + extension);
  }
  invalid(project.string(), " has neither starter/", name.string(), " nor a ", extension,
          " variant to start from");
}

void start_variant(const Installation& installation, const Request& request,
                   const std::string& operation, const std::string& name, const fs::path& folder) {
  if (contains(names_in(installation.plugins() / operation, ".so"), name))
    invalid("Assay has a ", operation, "/", name, " of its own; choose another name");
  const bool cuda = request.device == cuda_device;
  std::string set_up = cuda ? "assay_enable_cuda(REQUIRED)\n" : "";
  fs::path starter = installation.starters() / operation / (cuda ? "cuda.cu" : "cpu.cpp");
  fs::path plugin = "build/plugins";
  if (exists(starter)) {
    plugin /= operation + "/" + name + ".so";
  } else if (const auto project = project_of(operation, request)) {
    starter = starter_in(*project, starter.filename());
    set_up += fmt::format(operation_set_up, relative(*project, fs::absolute(folder)).string());
  } else {
    unknown("operation (--plugin finds one of yours)", operation,
            names_in(installation.starters(), ""));
  }
  const std::string source = name + starter.extension().string();
  const std::string cmake =
      fmt::format(project_text, fmt::arg("name", name), fmt::arg("operation", operation),
                  fmt::arg("root", installation.root.string()), fmt::arg("set_up", set_up),
                  fmt::arg("source", source));
  write_project(folder, {{source, source_text(starter)}, {"CMakeLists.txt", cmake}}, source,
                plugin);
}

int start(const Arguments& arguments) {
  const Request& request = arguments.request;
  const auto parts = split(request.filters.size() == 1 ? request.filters[0] : "//", '/');
  const Installation installation = Installation::of_this_program();
  if (parts.size() > 2 ||
      (parts.size() == 1 && contains(names_in(installation.starters(), ""), parts[0])))
    invalid(
        "new needs one OPERATION/NAME, as in: assay new reduce/mine; or the name of a new "
        "operation");
  for (const std::string& name : parts) {
    if (!is_plain_name(name)) invalid("'", name, "': a name has letters, digits and underscores");
  }
  const fs::path folder = arguments.directory.empty() ? parts.back() : arguments.directory;
  if (parts.size() == 1) {
    start_operation(installation, parts[0], folder);
  } else {
    start_variant(installation, request, parts[0], parts[1], folder);
  }
  return exit_fine;
}

}  // namespace

const Command new_command{
    .name = "new",
    .operands = "OPERATION[/NAME]",
    .summary = "Writes a small, correct variant for you to make fast; with no NAME, an operation.",
    .example = "assay new reduce/mine --dir mine --device cuda",
    .flags = "dir device plugin",
    .run = start};

}  // namespace assay
