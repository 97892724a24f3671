#include "model/json.hpp"

#include "model/results_file.hpp"

#include <assay/error.hpp>

namespace nlohmann {

template <>
struct adl_serializer<std::optional<double>> {
  static void to_json(json& out, const std::optional<double>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<double>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<double>());
  }
};

void adl_serializer<assay::Value>::to_json(json& out, const assay::Value& value) {
  std::visit([&](const auto& held) { out = held; }, value);
}

void adl_serializer<assay::Value>::from_json(const json& in, assay::Value& value) {
  value = in.is_number_integer() ? assay::Value(in.get<std::int64_t>())
          : in.is_number()       ? assay::Value(in.get<double>())
                                 : assay::Value(in.get<std::string>());
}

}  // namespace nlohmann

namespace assay {

template <class Field>
static bool is_set(const Field& field) {
  if constexpr (std::ranges::range<Field>)
    return !field.empty();
  else
    return field != Field{};
}

// Each struct lists the fields that are always stored, and then those that are left out when they
// are empty or zero.
#define ASSAY_WRITE(field) json[#field] = value.field;
#define ASSAY_READ(field) json.at(#field).get_to(value.field);
#define ASSAY_WRITE_IF_SET(field) \
  if (is_set(value.field)) ASSAY_WRITE(field)
#define ASSAY_READ_IF_SET(field) \
  if (json.contains(#field)) ASSAY_READ(field)
#define ASSAY_EACH(action, ...) __VA_OPT__(NLOHMANN_JSON_PASTE(action, __VA_ARGS__))
#define ASSAY_LIST(...) __VA_ARGS__
#define ASSAY_JSON(Type, always, if_set)                                         \
  void to_json(Json& json, const Type& value) {                                  \
    json = Json::object();                                                       \
    ASSAY_EACH(ASSAY_WRITE, ASSAY_LIST always)                                   \
    ASSAY_EACH(ASSAY_WRITE_IF_SET, ASSAY_LIST if_set)                            \
  }                                                                              \
  void from_json(const Json& json, Type& value) { /* NOLINT(bugprone-macro-*) */ \
    ASSAY_EACH(ASSAY_READ, ASSAY_LIST always)                                    \
    ASSAY_EACH(ASSAY_READ_IF_SET, ASSAY_LIST if_set)                             \
  }

void to_json(Json& json, Outcome outcome) { json = name_of(outcome); }

void from_json(const Json& json, Outcome& outcome) {
  const auto* name = std::ranges::find(outcome_names, json.get<std::string>());
  if (name == std::end(outcome_names)) invalid("unknown outcome '", json.get<std::string>(), "'");
  outcome = static_cast<Outcome>(name - std::begin(outcome_names));
}

void to_json(Json& json, const Sample& sample) {
  json = Json::array_t{sample.worker, sample.round, sample.prepare_ms, sample.run_ms};
}

/// The samples are binary if parse_results has packed them.
void from_json(const Json& json, std::vector<Sample>& samples) {
  if (json.is_binary()) {
    samples.resize(json.get_binary().size() / sizeof(Sample));
    std::ranges::copy(json.get_binary(), reinterpret_cast<std::uint8_t*>(samples.data()));
    return;
  }
  for (const Json& one : json) samples.push_back({one.at(0), one.at(1), one.at(2), one.at(3)});
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Ceilings, bytes_per_s, f32_flops_per_s,
                                                f64_flops_per_s, read_bytes_per_s)
ASSAY_JSON(DeviceFacts, (model, details, ceilings), ())
ASSAY_JSON(Work, (items, bytes, flops, f32_flops), ())
ASSAY_JSON(Shards, (count, held, schedule), ())
ASSAY_JSON(BuildInfo, (), (compiler, flags, architectures))
ASSAY_JSON(InputRecord, (role, file, hash), (shape, header))
ASSAY_JSON(VariantResult, (variant, outcome),
           (reason, detector, shrunk_label, shrunk_reason, unrepeated, error_share, relative_error,
            workspace_bytes, create_ms, samples, weak_bound, phases, drawn_relative_errors,
            drawn_error_shares, failed_draw))
ASSAY_JSON(VariantRecord,
           (name, operation, device, plugins, hash, properties, accuracy, accuracy_rank, named,
            subject, rival),
           (options, build, depends_on, checked_on, declined_share, build_of, successor,
            has_defaults, finalist))
ASSAY_JSON(CaseResult,
           (operation, device, label, settings, inputs, timed, wall_clock, unit, work, upload_ms,
            download_ms, entries, control),
           (groups, place, drawn, draws, confirming, traits, buffer_bytes, throttled_rounds,
            timed_while_throttled, min_clock_mhz, max_clock_mhz))

ASSAY_JSON(CaseGroup, (name, sweeps, suite, quick_sweeps, timed, plot), (inputs, headers, draws))
ASSAY_JSON(Quantity, (variant, group, where, measure, over), ())
ASSAY_JSON(PublishedFigure, (of, value, hardware, checked), ())
ASSAY_JSON(Claim, (text, of, per, per_where, at_least, at_most, published, passes, verdict),
           (per_group))
ASSAY_JSON(Experiment,
           (name, question, source, hardware, checked, notes, variants, judged, cpu_variants,
            stand_ins, groups, published, claims, quick, on_cpu),
           (optional))

#define ASSAY_RESULTS_FIELDS                                                                  \
  assay_version, commit, date, command, complete, seed, warm_cache, margin, ignored, devices, \
      variants

Json header_json(const Results& value) {
  Json json = {{"format", results_format_name}, {"format_version", results_format_version}};
  ASSAY_EACH(ASSAY_WRITE, ASSAY_RESULTS_FIELDS, floor_ms)
  ASSAY_EACH(ASSAY_WRITE_IF_SET, sanitized, sanitized_by, shards, within, overall_margin,
             searched_s)
  if (value.experiment) json["experiment"] = *value.experiment;
  return json;
}

void from_json(const Json& json, Results& value) {
  ASSAY_EACH(ASSAY_READ, ASSAY_RESULTS_FIELDS, cases)
  ASSAY_EACH(ASSAY_READ_IF_SET, sanitized, sanitized_by, shards, within, floor_ms, overall_margin,
             searched_s)
  if (json.contains("experiment")) value.experiment = json["experiment"].get<Experiment>();
}

}  // namespace assay
