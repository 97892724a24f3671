#include "registry/registry.hpp"

#include "support/installation.hpp"
#include "support/text.hpp"
#include "worker/supervisor.hpp"

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

namespace fs = std::filesystem;

/// The folder's own shared objects, and those of the folders in it.
std::vector<fs::path> shared_objects(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied),
       end;
       it != end; ++it) {
    if (it.depth() > 0) it.disable_recursion_pending();
    // A link that leads nowhere is kept, to be reported.
    if (it->path().extension() == ".so" && !it->is_directory()) files.push_back(it->path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

Registry::Registry(const std::vector<std::string>& given, double timeout_s)
    : was_given_plugins_(!given.empty()) {
  Supervisor prober({cpu_device}, timeout_s);
  prober_ = &prober;
  if (fs::is_directory(plugin_directory())) add_path(plugin_directory(), Source::built_in, "");

  const char* search_path = std::getenv("ASSAY_PLUGIN_PATH");
  for (const std::string& path : split(search_path != nullptr ? search_path : "", ':')) {
    if (fs::exists(path)) {
      add_path(path, Source::environment, "");
    } else if (!path.empty()) {
      refusals_.push_back("ASSAY_PLUGIN_PATH names " + path + ", which does not exist");
    }
  }

  for (const std::string& argument : given) {
    const std::size_t equals = argument.find('=');
    const bool aliased = equals != std::string::npos && !fs::exists(argument);
    const std::string alias = aliased ? argument.substr(0, equals) : "";
    const fs::path path = aliased ? argument.substr(equals + 1) : argument;
    if (!fs::exists(path)) invalid("--plugin ", argument, ": there is no such file or folder");
    if (aliased && (!is_plain_name(alias) || fs::is_directory(path))) {
      invalid("--plugin ", argument, ": an alias is letters, digits and underscores, for one file");
    }
    add_path(path, Source::given, alias);
  }
  prober_ = nullptr;
  link();
}

const OperationInfo& Registry::operation(const std::string& name) const {
  if (const OperationInfo* found = find_by_name(operations_, name)) return *found;
  unknown("operation", name, names_of(operations_));
}

void Registry::add_path(const fs::path& path, Source source, const std::string& alias) {
  const bool folder = fs::is_directory(path);
  const std::vector<fs::path> files = folder ? shared_objects(path) : std::vector{path};
  std::vector<std::pair<fs::path, std::string>> failed;
  for (const fs::path& file : files) {
    // Somebody else's plugin is loaded alone, so that it cannot lean on another's libraries.
    if (source != Source::built_in) prober_->dismiss();
    try {
      add_file(file, source, alias);
    } catch (const Error& error) {
      if (error.status() == ASSAY_INVALID) throw;
      failed.emplace_back(file, error.what());
    }
  }

  std::size_t libraries = 0;
  for (const auto& [file, why] : failed) {
    // A folder may also hold the libraries that its plugins use.
    if (folder && why.starts_with("does not export") &&
        (file.filename().string().starts_with("lib") || contains(linked_, fs::canonical(file)))) {
      ++libraries;
    } else if (source == Source::built_in) {
      add_unloadable(file, why);
    } else {
      refusals_.push_back(concat("cannot use ", file.string(), ": ", why));
    }
  }
  if (source == Source::given && libraries == files.size())
    refusals_.push_back(
        concat("there is no plugin in ", path.string(), ", or one folder below it"));
}

void Registry::add_file(const fs::path& file, Source source, const std::string& alias) {
  const std::string real = fs::weakly_canonical(fs::absolute(file));
  PluginInfo info = prober_->probe(real);
  for (const std::string& library : info.libraries)
    linked_.push_back(fs::weakly_canonical(library));
  std::string argument;
  if (source != Source::built_in) argument = (alias.empty() ? "" : alias + "=") + file.string();
  if (!info.operation.name.empty()) {
    info.operation.file = real;
    info.operation.argument = argument;
    return add_operation(info.operation);
  }
  VariantInfo& variant = info.variant;
  variant.file = real;
  variant.given = source == Source::given;
  variant.argument = argument;
  if (!alias.empty()) variant.technique = alias;
  add_variant(variant);
}

/// One of our own, most likely for want of the CUDA runtime. Its place says what it is.
void Registry::add_unloadable(const fs::path& file, const std::string& why) {
  if (file.parent_path() == plugin_directory()) {
    if (file.stem().extension() != ".cuda")
      warnings_.push_back(file.filename().string() + ": " + why);
    return;
  }
  const std::string technique = file.stem();
  add_variant({.operation = file.parent_path().filename(),
               .technique = technique,
               .device = technique.starts_with("cpu_") ? cpu_device : cuda_device,
               .file = file,
               .load_error = why});
}

void Registry::add_variant(VariantInfo variant) {
  for (VariantInfo& known : variants_) {
    if (known.name() != variant.name()) continue;
    if (known.file != variant.file) {
      invalid("two plugins are named ", variant.name(), ": ", known.file, " and ", variant.file,
              "; give them aliases, as in --plugin old=a.so --plugin new=b.so");
    }
    known.given = known.given || variant.given;
    return;
  }
  variants_.push_back(std::move(variant));
}

void Registry::add_operation(const OperationInfo& operation) {
  auto& list = operation.device == cpu_device ? operations_ : companions_;
  const OperationInfo* known = find_by_name(list, operation.name);
  if (known == nullptr) {
    list.push_back(operation);
  } else if (known->file != operation.file) {
    invalid("two operations are named ", operation.name, ": ", known->file, " and ",
            operation.file);
  }
}

void Registry::link() {
  for (OperationInfo& operation : operations_) {
    if (const auto* companion = find_by_name(companions_, operation.name)) {
      operation.companion_file = companion->file;
    }
  }
  std::erase_if(variants_, [&](const VariantInfo& variant) {
    const OperationInfo* operation = find_by_name(operations_, variant.operation);
    const bool claim_known =
        operation != nullptr &&
        (variant.accuracy.empty() || contains(operation->accuracies, variant.accuracy));
    if (claim_known) return false;
    (variant.argument.empty() && !variant.given ? warnings_ : refusals_)
        .push_back(concat("cannot use ", variant.name(), ": ",
                          operation == nullptr
                              ? "there is no such operation"
                              : "it claims the unknown accuracy class '" + variant.accuracy + "'"));
    return true;
  });
  for (VariantInfo& variant : variants_) {
    if (variant.accuracy.empty()) variant.accuracy = operation(variant.operation).usual_accuracy;
  }
  std::sort(variants_.begin(), variants_.end(),
            [](const VariantInfo& a, const VariantInfo& b) { return a.name() < b.name(); });
}

}  // namespace assay
