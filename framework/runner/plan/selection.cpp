#include "runner/plan/selection.hpp"

#include "base/text.hpp"
#include "runner/plan/option_space.hpp"

namespace assay {
namespace {

bool same_job(const SelectedVariant& a, const SelectedVariant& b) {
  return a.record.operation == b.record.operation && a.record.device == b.record.device;
}

SelectedVariant with_options(Registry& registry, const VariantInfo& info, const Settings& chosen) {
  const OperationInfo& operation = registry.operation(info.operation);
  const auto place = [&](const std::string& name) {
    return std::ranges::find(operation.accuracies, name);
  };
  const std::string& accuracy = info.accuracy.empty() ? operation.usual_accuracy : info.accuracy;
  VariantRecord record{
      .name = info.name(),
      .operation = info.operation,
      .device = info.device,
      .properties = info.properties,
      .accuracy = accuracy,
      .accuracy_rank = static_cast<int>(place(accuracy) - place(operation.usual_accuracy)),
      .build = info.build};
  for (const std::string& argument : {operation.argument, info.argument}) {
    if (!argument.empty() && !contains(record.plugins, argument))
      record.plugins.push_back(argument);
  }
  for (const OptionInfo& option : info.options) {
    record.options[option.name] = option.preset;
    if (!chosen.contains(option.name)) continue;
    const std::int64_t value = std::get<std::int64_t>(chosen.at(option.name));
    const bool listed = !option.choices.empty();
    if (listed ? !contains(option.choices, value) : value < option.least || value > option.most)
      invalid(info.name(), ":", option.name, "=", value, listed ? ": needs one of " : ": needs ",
              option.range_text());
    record.options[option.name] = value;
    record.name += concat(":", option.name, "=", value);
  }
  return {record, &info};
}

/// Adds the variant unless it is there already, and returns its record in the list.
VariantRecord& add_once(Selection& list, const SelectedVariant& variant) {
  for (SelectedVariant& known : list) {
    if (known.record.name != variant.record.name) continue;
    known.record.named = known.record.named || variant.record.named;
    return known.record;
  }
  return list.emplace_back(variant).record;
}

[[noreturn]] void matched_nothing(const Registry& registry, const std::string& pattern) {
  std::vector<std::string> known = registry.operation_names();
  if (contains(known, pattern)) invalid(pattern, " has no variants");
  if (pattern.find_first_of("*?[") != std::string::npos)
    invalid("no variant matches '", pattern, "'");
  for (const std::string& name : registry.variant_names()) known.push_back(name);
  const std::string operation = pattern.substr(0, pattern.find('/'));
  if (contains(known, operation))
    std::erase_if(known,
                  [&](const std::string& name) { return !name.starts_with(operation + "/"); });
  unknown("operation or variant", pattern, known);
}

std::vector<Settings> settings_in(const Sweep& sweep, const VariantInfo& info) {
  std::vector<ParameterInfo> options;
  options.reserve(info.options.size());
  for (const OptionInfo& option : info.options) options.push_back({option.name, ASSAY_INTEGER});
  return expand(sweep, options, info.name() + " option");
}

void add_matches(Registry& registry, const std::string& filter, Selection& list) {
  const std::vector<std::string> parts = split(filter, ':');
  const Sweep sweep = parse_sweep({parts.begin() + 1, parts.end()});
  bool matched = false;
  for (const std::string& name : registry.variant_names()) {
    if (!matches(parts[0], name)) continue;
    matched = true;
    const VariantInfo& info = registry.variant(name);
    // A plugin that cannot be loaded cannot say what its options are.
    for (const Settings& chosen : settings_in(info.load_error.empty() ? sweep : Sweep{}, info)) {
      SelectedVariant variant = with_options(registry, info, chosen);
      variant.record.named = parts[0] == name;
      add_once(list, variant);
    }
  }
  if (!matched) matched_nothing(registry, parts[0]);
}

Selection default_selection(Registry& registry) {
  Selection list;
  const auto& given = registry.given_variants();
  for (const std::string& name : registry.variant_names()) {
    if (given && !given->contains(name)) continue;
    list.emplace_back(with_options(registry, registry.variant(name), {})).record.named =
        given.has_value();
  }
  if (list.empty())
    invalid(given ? "--plugin gave no variant that can be used" : "no variants were found");
  return list;
}

/// Returns the other variants for the device, without those that only wrap others. If --plugin gave
/// several, it returns those instead.
Selection default_rivals(Registry& registry, const SelectedVariant& subject,
                         const Selection& subjects) {
  Selection all;
  Selection given;
  for (const SelectedVariant& rival : select(registry, {subject.record.operation})) {
    if (!same_job(subject, rival)) continue;
    const auto& names = registry.given_variants();
    if (names && names->contains(rival.record.name)) given.push_back(rival);
    if (!rival.record.only_wraps()) all.push_back(rival);
  }
  Selection rivals = given.size() > 1 ? given : all;
  // A sweep of options may hold the default setting, which must not race itself.
  std::erase_if(rivals, [&](const SelectedVariant& rival) {
    return std::ranges::any_of(subjects, [&](const SelectedVariant& other) {
      return other.info == rival.info && other.record.options == rival.record.options;
    });
  });
  for (const SelectedVariant& other : subjects) {
    if (same_job(subject, other) && (!other.record.has("peer") || other.info == subject.info))
      rivals.push_back(other);
  }
  return rivals;
}

}  // namespace

Selection select(Registry& registry, const std::vector<std::string>& filters,
                 const std::string& device) {
  Selection list = filters.empty() ? default_selection(registry) : Selection{};
  for (const std::string& filter : filters) add_matches(registry, filter, list);
  if (device.empty()) return list;

  std::erase_if(list, [&](const SelectedVariant& v) {
    if (v.record.device != device && contains(filters, v.record.name))
      invalid(v.record.name, " runs on ", v.record.device, ", and --device is ", device);
    return v.record.device != device;
  });
  if (list.empty()) invalid("none of the selected variants runs on ", device);
  return list;
}

Selection select_with_rivals(Registry& registry, const std::vector<std::string>& filters,
                             const std::vector<std::string>& against, const std::string& device) {
  Selection subjects = select(registry, filters, device);
  std::erase_if(subjects,
                [](const SelectedVariant& v) { return v.record.only_wraps() && !v.record.named; });
  if (subjects.empty())
    invalid("the filter matches only peers and dispatchers; name one to make it the subject");
  for (SelectedVariant& subject : subjects) subject.record.subject = true;

  Selection all = subjects;
  const Selection named = against.empty() ? Selection{} : select(registry, against);
  for (const SelectedVariant& subject : subjects) {
    bool has_rival = false;
    for (const SelectedVariant& rival :
         against.empty() ? default_rivals(registry, subject, subjects) : named) {
      if (!same_job(subject, rival)) continue;
      add_once(all, rival).rival = true;
      has_rival = has_rival || rival.record.name != subject.record.name;
    }
    if (!against.empty() && !has_rival && subject.record.named) {
      invalid("--against names no rival for ", subject.record.name,
              ": that would be another variant of ", subject.record.operation, " for the ",
              subject.record.device, " device");
    }
  }
  return all;
}

Selection select_settings(Registry& registry, const std::vector<std::string>& filters,
                          const std::string& device) {
  Selection all;
  std::set<std::string> names;
  for (const auto& [record, info] : select(registry, filters, device)) {
    if (record.only_wraps() && !record.named) continue;
    std::vector<OptionInfo> free = info->options;
    std::erase_if(free, [&, &name = record.name](const OptionInfo& option) {
      return name.find(":" + option.name + "=") != std::string::npos;
    });
    const Settings defaults = with_options(registry, *info, {}).record.options;
    for (Settings chosen : settings_in(option_space(free), *info)) {
      chosen.insert(record.options.begin(), record.options.end());
      SelectedVariant setting = with_options(registry, *info, chosen);
      setting.record.has_defaults = chosen == defaults;
      if (names.insert(setting.record.name).second) all.push_back(std::move(setting));
    }
    if (all.size() > max_combinations)
      invalid("there are over ", max_combinations, " settings to tune; fix some options, as in ",
              info->name(), ":OPTION=VALUE");
  }
  if (all.empty()) invalid("the filter matches only peers and dispatchers; name one to tune it");
  return all;
}

Selection select_builds(Registry& registry, const std::string& old_path,
                        const std::string& new_path, std::vector<std::string> filters,
                        const std::string& device) {
  // Each is a map from a variant's own name to its alias.
  const auto news = registry.add_build(new_path, "new_");
  auto olds = registry.add_build(old_path, "old_");
  const auto is_file = [](const std::string& path) { return !std::filesystem::is_directory(path); };
  if (is_file(old_path) && is_file(new_path) && olds.size() == 1 && news.size() == 1)
    olds = {{news.begin()->first, olds.begin()->second}};

  if (filters.empty()) filters = {"*"};
  Selection all;
  for (const std::string& filter : filters) {
    const std::string pattern = filter.substr(0, filter.find(':'));
    bool matched = false;
    for (const bool is_old : {true, false}) {
      for (const auto& [name, alias] : is_old ? olds : news) {
        if (!matches(pattern, name)) continue;
        matched = true;
        for (SelectedVariant& variant : select(registry, {alias + filter.substr(pattern.size())})) {
          VariantRecord& record = variant.record;
          const std::string options = record.name.substr(alias.size());
          record.build_of = name + options;
          record.named = pattern == name || !record.has("peer");
          record.subject = is_old;
          record.rival = !is_old;
          if (is_old) record.successor = (news.contains(name) ? news.at(name) : name) + options;
          if (record.named && (device.empty() || record.device == device)) add_once(all, variant);
        }
      }
    }
    if (!matched) invalid("neither build has a variant that matches '", pattern, "'");
  }
  if (all.empty()) invalid("none of the builds' variants is selected");
  return all;
}

std::vector<Job> jobs_of(Registry& registry, const Selection& variants) {
  std::vector<Job> jobs;
  for (const SelectedVariant& variant : variants) {
    auto job = std::ranges::find_if(
        jobs, [&](const Job& known) { return same_job(known.variants[0], variant); });
    if (job == jobs.end())
      job =
          jobs.insert(job, {&registry.operation(variant.record.operation), variant.record.device});
    job->variants.push_back(variant);
  }
  return jobs;
}

}  // namespace assay
