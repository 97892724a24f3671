// Runs the built program as a user would, in a folder of its own.
#pragma once

#include "base/installation.hpp"
#include "model/results.hpp"

#include <assay/error.hpp>

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

namespace assay::test {

using testing::HasSubstr;
using testing::Not;

/// The folder that holds the test program and its plugins.
std::string tests_folder();
/// The build that is under test.
inline Installation installation() { return {std::filesystem::path(tests_folder()).parent_path()}; }

/// The message of the bad-input error that `body` throws.
template <class Body>
std::string refusal(Body body) {
  try {
    body();
  } catch (const Error& error) {
    return error.status() == ASSAY_INVALID ? error.what() : "another status";
  }
  return "accepted";
}

struct Finished {
  int status;
  std::string out;
  std::string err;
};

class InFolder : public testing::Test {
 protected:
  InFolder();
  ~InFolder() override;

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;

  /// A shell command, with `assay` on the path.
  Finished shell(const std::string& command) const;
  Finished assay(const std::string& arguments) const { return shell("assay " + arguments); }
  /// Also with the plugins of tests/fixtures.
  Finished with_fixtures(const std::string& arguments) const;
  /// Each set of arguments, after `command`, must give status 2, its cause and no results.
  void expect_refusals(const std::string& command,
                       const std::vector<std::pair<std::string, std::string>>& faults) const;
  /// What `--results r.json` left.
  Results results() const;

  bool has_gpu() const;

 private:
  std::filesystem::path folder_;
};

/// Skips itself where there is no GPU.
class OnGpu : public InFolder {
 protected:
  void SetUp() override {
    if (!has_gpu()) GTEST_SKIP() << "there is no GPU here";
  }
};

}  // namespace assay::test
