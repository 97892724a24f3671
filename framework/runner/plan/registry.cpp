#include "runner/plan/registry.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace assay {
namespace {

namespace fs = std::filesystem;

/// Returns the shared objects in the folder and in its direct subfolders.
std::vector<fs::path> shared_objects(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied),
       end;
       it != end; ++it) {
    if (it.depth() > 0) it.disable_recursion_pending();
    // A broken link is kept so that it is reported.
    if (it->path().extension() == ".so" && !it->is_directory()) files.push_back(it->path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string real_path(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); }

template <class Info>
std::vector<std::string> keys_of(const std::map<std::string, Info>& infos) {
  std::vector<std::string> keys;
  keys.reserve(infos.size());
  for (const auto& [key, info] : infos) keys.push_back(key);
  return keys;
}

}  // namespace

Registry::Registry(const Installation& installation, const std::vector<std::string>& search_path,
                   const std::vector<std::string>& given, WorkerClient& worker, Observer& observer)
    : worker_(worker), observer_(observer) {
  if (fs::is_directory(installation.plugins())) list_built_in(installation.plugins());
  for (const std::string& path : search_path) {
    if (fs::exists(path)) {
      add_path(path, false, {});
    } else if (!path.empty()) {
      report("ASSAY_PLUGIN_PATH names " + path + ", which does not exist");
    }
  }

  if (!given.empty()) given_.emplace();
  for (const std::string& argument : given) {
    const std::size_t equals = argument.find('=');
    const bool aliased = equals != std::string::npos && !fs::exists(argument);
    const std::string alias = aliased ? argument.substr(0, equals) : "";
    const fs::path path = aliased ? argument.substr(equals + 1) : argument;
    if (!fs::exists(path)) invalid("--plugin ", argument, ": there is no such file or folder");
    if (aliased && (!is_plain_name(alias) || fs::is_directory(path))) {
      invalid("--plugin ", argument, ": an alias is letters, digits and underscores, for one file");
    }
    add_path(path, true, {alias});
  }
  link_loaded();
}

std::map<std::string, std::string> Registry::add_build(const fs::path& path,
                                                       const std::string& prefix) {
  if (!fs::exists(path)) invalid(path.string(), ": there is no such file or folder");
  given_.emplace();
  add_path(path, true, {.prefix = prefix});
  link_loaded();
  std::map<std::string, std::string> aliases;
  for (const std::string& name : given_.value()) {
    const VariantInfo& variant = variants_.at(name);
    aliases[variant.operation + "/" + variant.technique.substr(prefix.size())] = name;
  }
  return aliases;
}

void Registry::link_loaded() {
  for (const std::string& name : variant_names()) {
    const std::string error = unloaded_.contains(name) ? "" : link(variants_[name]);
    if (error.empty()) continue;
    report(error);
    variants_.erase(name);
    if (given_) given_->erase(name);
  }
}

std::vector<std::string> Registry::variant_names() const { return keys_of(variants_); }
std::vector<std::string> Registry::operation_names() const { return keys_of(operations_); }

/// The layout gives the names: OPERATION.so, OPERATION.cuda.so and OPERATION/VARIANT.so.
void Registry::list_built_in(const fs::path& folder) {
  for (const fs::path& file : shared_objects(folder)) {
    const std::string stem = file.stem();
    if (file.parent_path() != folder) {
      // The device is taken from the name only if the plugin turns out not to load.
      VariantInfo variant{.operation = file.parent_path().filename(),
                          .technique = stem,
                          .device = stem.starts_with("cpu_") ? cpu_device : cuda_device,
                          .file = real_path(file)};
      variants_[*unloaded_.insert(variant.name()).first] = variant;
    } else if (file.stem().extension() == ".cuda") {
      companion_files_[file.stem().stem()] = real_path(file);
    } else {
      operations_[*unloaded_.insert(stem).first] = {.name = stem, .file = real_path(file)};
    }
  }
}

const VariantInfo& Registry::variant(const std::string& name) {
  VariantInfo& variant = variants_.at(name);
  if (unloaded_.erase(name) == 0) return variant;
  try {
    VariantInfo loaded = worker_.probe(variant.file).variant;
    if (loaded.name() != name) invalid("its file holds ", loaded.name());
    loaded.file = variant.file;
    variant = loaded;
  } catch (const Error& error) {
    variant.load_error = error.what();
  }
  if (variant.load_error.empty()) variant.load_error = link(variant);
  return variant;
}

const OperationInfo& Registry::operation(const std::string& name) {
  if (!operations_.contains(name)) unknown("operation", name, operation_names());
  OperationInfo& operation = operations_[name];
  if (unloaded_.erase(name) != 0) {
    const std::string file = operation.file;
    try {
      operation = worker_.probe(file).operation;
    } catch (const Error& error) {
      invalid("cannot use the operation ", name, ": ", error.what());
    }
    operation.file = file;
  }
  operation.companion_file = companion_files_[name];
  return operation;
}

void Registry::add_path(const fs::path& path, bool given, const Naming& naming) {
  const bool folder = fs::is_directory(path);
  const std::vector<fs::path> files = folder ? shared_objects(path) : std::vector{path};
  std::vector<std::pair<fs::path, std::string>> failed;
  std::set<std::string> linked;
  for (const fs::path& file : files) {
    // Each is loaded alone, so that it cannot rely on another's libraries. Python files of one
    // folder will share a worker anyway, and their imports can take seconds.
    const fs::path real = real_path(file);
    const fs::path python_folder = is_python(real) ? real.parent_path() : "";
    if (python_folder.empty() || python_folder != python_folder_) worker_.dismiss();
    python_folder_ = python_folder;
    try {
      for (const std::string& library : add_file(file, given, naming))
        linked.insert(real_path(library));
    } catch (const WorkerError& error) {
      failed.emplace_back(file, error.what());
    }
    if (python_folder.empty()) worker_.dismiss();
  }

  std::size_t libraries = 0;
  for (const auto& [file, why] : failed) {
    // A folder may also hold the libraries that its plugins use.
    if (folder && why.starts_with("does not export") &&
        (file.filename().string().starts_with("lib") || linked.contains(real_path(file)))) {
      ++libraries;
    } else {
      report(concat("cannot use ", file.string(), ": ", why));
    }
  }
  if (given && libraries == files.size())
    report(concat("there is no plugin in ", path.string(), ", or one folder below it"));
}

std::vector<std::string> Registry::add_file(const fs::path& file, bool given,
                                            const Naming& naming) {
  const std::string real = real_path(file);
  const PluginInfo plugin = worker_.probe(real);
  if (is_python(real)) {
    add_members(file, plugin.members, given, naming);
  } else {
    add_plugin(plugin, real, file, given, naming);
  }
  return plugin.libraries;
}

// What a file only imports can be a rival, but is not selected by default unless there is no other.
void Registry::add_members(const fs::path& file, const std::vector<MemberInfo>& members, bool given,
                           const Naming& naming) {
  const std::string source = real_path(file);
  std::vector<std::string> own;
  for (const bool imported_too : {false, true}) {
    for (const MemberInfo& member : members) {
      if (contains(member.name, '/') && (imported_too || member.origin == source))
        own.push_back(member.name);
    }
    if (!own.empty()) break;
  }
  if (!naming.alias.empty() && own.size() != 1)
    invalid(file.string(), " has ", counted(own.size(), "variant"), ", and an alias is for one");
  for (const MemberInfo& member : members) {
    const bool is_own = contains(own, member.name);
    const Naming named = contains(member.name, '/') && !is_own ? Naming{"", naming.prefix} : naming;
    const std::string address = concat(source, "::", member.name);
    const std::string key = (is_own ? named.alias + named.prefix : "") + member.name;
    add_plugin(worker_.probe(address),
               members_.try_emplace({member.origin, key}, address).first->second, file,
               given && is_own, named);
  }
}

void Registry::add_plugin(PluginInfo plugin, const std::string& address, const fs::path& file,
                          bool given, const Naming& naming) {
  VariantInfo& variant = plugin.variant;
  OperationInfo& operation = plugin.operation;
  variant.file = operation.file = address;
  if (is_python(address)) variant.modules = operation.modules = plugin.libraries;
  const std::string alias = naming.prefix.empty() || !operation.name.empty()
                                ? naming.alias
                                : naming.prefix + variant.technique;
  // A Python file can have several variants, so a command cannot give them a build's prefix.
  const bool is_plain = alias.empty() || (is_python(address) && !naming.prefix.empty());
  variant.argument = operation.argument = (is_plain ? "" : alias + "=") + file.string();
  if (!operation.name.empty()) return add_operation(operation, !naming.prefix.empty());
  if (!alias.empty()) variant.technique = alias;
  const VariantInfo& known = variants_.try_emplace(variant.name(), variant).first->second;
  if (known.file != variant.file) {
    invalid("two plugins are named ", variant.name(), ": ", source_of(known.file), " and ",
            source_of(variant.file),
            "; give them aliases, as in --plugin old=a.so --plugin new=b.so");
  }
  if (given) given_.value().insert(variant.name());
}

void Registry::add_operation(const OperationInfo& operation, bool may_be_known) {
  const std::string known =
      operation.device == cpu_device
          ? operations_.try_emplace(operation.name, operation).first->second.file
          : companion_files_.try_emplace(operation.name, operation.file).first->second;
  if (known != operation.file && !may_be_known)
    invalid("two operations are named ", operation.name, ": ", source_of(known), " and ",
            source_of(operation.file));
}

std::string Registry::link(VariantInfo& variant) {
  if (!operations_.contains(variant.operation)) {
    return concat(variant.name(), " needs the operation ", variant.operation,
                  ": add it with --plugin");
  }
  const OperationInfo& own = operation(variant.operation);
  if (variant.accuracy.empty()) variant.accuracy = own.usual_accuracy;
  if (contains(own.accuracies, variant.accuracy)) return "";
  return concat(variant.name(), " claims the unknown accuracy class '", variant.accuracy, "'");
}

void Registry::report(const std::string& error) {
  has_errors_ = true;
  observer_.message(error);
}

}  // namespace assay
