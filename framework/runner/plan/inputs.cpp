#include "runner/plan/inputs.hpp"

#include "arrays/formats.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

#include <assay/error.hpp>

#include <fnmatch.h>

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

/// The role is empty if none is given.
std::pair<std::string, std::string> role_and_value(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  std::error_code ignored;
  if (equals == std::string::npos || !is_plain_name(argument.substr(0, equals)) ||
      fs::exists(argument, ignored))
    return {"", argument};
  return {argument.substr(0, equals), argument.substr(equals + 1)};
}

void copy_stream(const std::string& from, const std::string& to) {
  std::ifstream in = open_for_reading(from);
  std::ofstream out(to, std::ios::binary);
  std::vector<char> block(1 << 16);
  while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0) {
    if (!out.write(block.data(), in.gcount()).flush()) cannot("write", to);
    require_room(from, static_cast<long double>(out.tellp()));
  }
}

/// Only the last part of a path can be a glob.
std::vector<std::string> files_matching(const fs::path& pattern) {
  std::error_code ignored;
  if (fs::exists(pattern, ignored)) return {pattern};
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(pattern.parent_path() / ".", ignored)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.filename().c_str(), name.c_str(), FNM_PERIOD) == 0)
      found.push_back(pattern.parent_path() / name);
  }
  if (found.empty())
    invalid("there is no file ", pattern.string(),
            "; --data names the folder of an experiment's files");
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<Inputs> Inputs::matching(const std::vector<std::string>& files,
                                     const std::vector<std::string>& headers,
                                     const fs::path& folder) {
  std::vector<Inputs> all{Inputs({}, headers)};
  for (const std::string& argument : files) {
    const auto [role, name] = role_and_value(argument);
    const std::vector<std::string> found = files_matching(folder / name);
    if (found.size() > 1 && all.size() > 1)
      invalid("only one 'input' of a group can match several files");
    all.resize(std::max(all.size(), found.size()), Inputs(all[0]));
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i].files_.push_back((role.empty() ? "" : role + "=") + found[i % found.size()]);
  }
  return all;
}

std::vector<std::string> Inputs::names() const {
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const std::string& argument : files_) names.push_back(role_and_value(argument).second);
  return names;
}

std::string Inputs::readable_path(const std::string& name) const {
  std::error_code ignored;
  const bool is_pipe = fs::is_fifo(name, ignored) || fs::is_socket(name, ignored);
  if (!is_pipe && fs::is_other(name, ignored))
    invalid("cannot read ", name, ": it is a device, not a file or a pipe");
  // A worker cannot open this process's file descriptors by name, so those are copied too.
  if (!is_pipe && name != "/dev/stdin" && !name.starts_with("/dev/fd/")) return name;
  if (!copies_->contains(name))
    copy_stream(name, copies_->emplace(name, make_private_file()).first->second.path());
  return copies_->at(name).path();
}

std::map<std::string, InputSpec> Inputs::by_role(const OperationInfo& operation) const {
  std::map<std::string, InputSpec> inputs;
  for (const std::string& argument : files_) {
    if (operation.inputs.empty()) invalid(operation.name, " takes no --input");
    auto [role, name] = role_and_value(argument);
    if (role.empty()) role = operation.inputs[0].name;
    if (find_by_name(operation.inputs, role) == nullptr)
      unknown(operation.name + " input role", role, names_of(operation.inputs));
    if (inputs.contains(role)) {
      invalid("two files were given as '", role, "'; write --input ROLE=FILE, where the roles are ",
              in_prose(names_of(operation.inputs)));
    }
    inputs[role] = {.name = name,
                    .path = readable_path(name),
                    .header_flag = files_.size() == 1 ? "--header " : "--header " + role + "="};
  }
  for (const std::string& argument : headers_) {
    auto [role, answer] = role_and_value(argument);
    if (role.empty() && inputs.size() == 1) role = inputs.begin()->first;
    if (!inputs.contains(role) || (answer != "yes" && answer != "no")) {
      invalid("--header ", argument,
              ": needs yes or no, after ROLE= if there are several files for --input");
    }
    inputs[role].header = answer;
  }
  return inputs;
}

}  // namespace assay
