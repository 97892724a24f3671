#include "support/program.hpp"

#include "base/text.hpp"
#include "model/results_file.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

namespace assay::test {

namespace fs = std::filesystem;

std::string tests_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

InFolder::InFolder() {
  std::string pattern = fs::temp_directory_path() / "assay-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

InFolder::~InFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path InFolder::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string InFolder::read(const std::string& name) const {
  std::ifstream in(path(name), std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

Finished InFolder::shell(const std::string& command) const {
  const std::string line =
      concat("cd ", shell_quoted(folder_.string()),
             " && unset ASSAY_PLUGIN_PATH && export XDG_CACHE_HOME=$PWD/.cache && PATH=",
             shell_quoted(tests_folder() + "/../bin"), ":$PATH && { ", command, "\n} >.out 2>.err");
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

Finished InFolder::with_fixtures(const std::string& arguments) const {
  return shell("export ASSAY_PLUGIN_PATH=" + shell_quoted(tests_folder() + "/plugins") +
               "; assay " + arguments);
}

void InFolder::expect_refusals(
    const std::string& command,
    const std::vector<std::pair<std::string, std::string>>& faults) const {
  for (const auto& [arguments, cause] : faults) {
    const Finished run = assay(command + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_EQ(run.out, "");
  }
}

Results InFolder::results() const { return read_results(path("r.json")); }

bool InFolder::has_gpu() const {
  const std::vector<std::string> rows = split(assay("list --format csv").out, '\n');
  return std::any_of(rows.begin(), rows.end(), [](const std::string& row) {
    const std::vector<std::string> fields = split(row, ',');
    return fields.size() > 4 && fields[1] == "cuda" && fields[4] == "yes";
  });
}

}  // namespace assay::test
