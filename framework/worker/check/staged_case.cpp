#include "worker/check/staged_case.hpp"

#include "worker/load/library.hpp"
#include "worker/load/plugin.hpp"

#include <cmath>
#include <utility>

namespace assay {
namespace {

constexpr std::uint64_t max_small_bytes = 256 << 20;
constexpr double max_small_flops = 1e11;

}  // namespace

StagedCase::StagedCase(const CaseSpec& spec, Device& device, bool separate_memory, FileCache& files)
    : spec_(spec),
      device_(device),
      separate_memory_(separate_memory),
      files_(files),
      draws_([&] {
        std::deque<Draw> first(1);
        first[0].open =
            std::make_unique<OpenCase>(spec, Seeds{spec.seed, spec.seed}, separate_memory, files);
        return first;
      }()),
      mirrored_(separate_memory && draws_[0].open->operation().device == ASSAY_DEVICE_CPU),
      buffers_(*facts().problem, device) {}

bool StagedCase::is_large() const {
  // A case that stores nothing can still have many items.
  return std::max(static_cast<double>(buffers_.bytes()), facts().items) > max_small_bytes ||
         facts().flops > max_small_flops;
}

Transfers StagedCase::stage(Staging staging) {
  if (!allocated_) {
    allocate(staging.references != References::none);
    allocated_ = true;
    if (staging.time_transfers) measure_transfers();
  }
  if (draws_[0].checksums.empty()) fill_first_time(draws_[0]);
  const bool judged = staging.references != References::none;
  if (staging.round_seed != 0) stage_round(staging.round_seed, judged);
  if (judged && !draws_[0].has_reference && (staging.round_seed == 0 || !round_)) {
    load({});
    expect(draws_[0]);
  }
  if (staging.references == References::all_draws && !std::exchange(has_other_draws_, true)) {
    add_other_draws();
    can_keep_copies_ =
        !separate_memory_ && !is_large() && draws() * buffers_.bytes() <= device_.free_bytes() / 8;
  }
  return transfers_;
}

void StagedCase::allocate(bool with_reference) {
  const std::uint64_t bytes = buffers_.bytes();
  const std::uint64_t with_judge = bytes + (with_reference ? facts().judge_bytes : 0);
  const char* purpose = with_reference ? "the case and its reference" : "the case";
  require_memory(device_, mirrored_ ? bytes : with_judge, purpose);
  if (mirrored_) require_memory(*make_host_device(), with_judge, concat(purpose, " on the host"));
  buffers_.allocate(mirrored_);
}

void StagedCase::measure_transfers() {
  for (const Slot& slot : buffers_.slots()) {
    if (slot.shape.memory == ASSAY_MEMORY_HOST) continue;
    const GuardedBuffer& memory = *slot.memory;
    if (slot.is_input())
      transfers_.upload_ms += device_.transfer_ms(memory.data(), memory.bytes(), true);
    if (slot.is_output())
      transfers_.download_ms += device_.transfer_ms(memory.data(), memory.bytes(), false);
  }
}

bool StagedCase::fits_another_reference(int parts) const {
  return facts().judge_bytes <=
         (mirrored_ ? make_host_device()->free_bytes() : device_.free_bytes()) / parts;
}

bool StagedCase::has_plan_inputs() {
  return std::ranges::any_of(
      buffers_.slots(), [](const Slot& slot) { return slot.shape.access == ASSAY_PLAN_INPUT; });
}

void StagedCase::add_other_draws() {
  // Another reference must not take the memory that a workspace will need.
  if (!fits_another_reference(8)) return;
  const Random other(spec_.seed, -1);
  add_draw({spec_.seed, other.bits(0)});
  if (has_plan_inputs() && !is_large()) add_draw({other.bits(1), other.bits(1)});
}

void StagedCase::add_draw(Seeds seeds) {
  if (auto draw = new_draw(seeds)) expect(draws_.emplace_back(std::move(*draw)));
}

void StagedCase::stage_round(std::uint64_t seed, bool judged) {
  if (std::exchange(staged_round_, {seed, judged}) == staged_round_) return;
  round_.reset();
  draws_.resize(1);  // This frees the checker's other references.
  has_other_draws_ = false;
  if (judged && draws_[0].has_reference && !fits_another_reference(2)) return;
  if (has_plan_inputs()) round_ = new_draw({seed, seed});
  if (!round_) round_ = new_draw({spec_.seed, seed});
  if (round_ && judged) expect(*round_);
}

/// Fills the inputs. Returns nothing if their shapes differ, or their values repeat the first set.
std::optional<StagedCase::Draw> StagedCase::new_draw(Seeds seeds) {
  Draw draw{std::make_unique<OpenCase>(spec_, seeds, separate_memory_, files_)};
  if (!draw.open->has_shapes_of(*draws_[0].open)) return std::nullopt;
  buffers_.place(Placement::ordinary, 0);
  fill_first_time(draw);
  if (draw.checksums == draws_[0].checksums) return std::nullopt;
  for (std::size_t i = 0; i < draw.checksums.size(); ++i) {
    if (buffers_.slots()[i].shape.access == ASSAY_PLAN_INPUT &&
        draw.checksums[i] != draws_[0].checksums[i])
      draw.shares_plan = false;
  }
  return draw;
}

void StagedCase::fill(const Draw& draw, Slot& slot) {
  assay_buffer buffer = slot.shape;
  buffer.size = sizeof buffer;
  buffer.data = mirrored_ ? slot.mirror.data() : slot.memory->data();
  slot.checksum.reset();
  call_plugin(draw.open->operation().fill, draw.open->handle(), &buffer);
  if (mirrored_) device_.copy(slot.memory->data(), slot.mirror.data(), slot.mirror.size());
}

void StagedCase::fill_first_time(Draw& draw) {
  std::vector<std::uint64_t> checksums;
  for (Slot& slot : buffers_.slots()) {
    if (slot.is_input()) fill(draw, slot);
    checksums.push_back(slot.is_input() ? device_.checksums({slot.memory->content()})[0] : 0);
    if (!slot.is_output()) slot.checksum = checksums.back();
  }
  draw.checksums = checksums;
}

void StagedCase::fill_from_copy(Draw& draw, std::size_t slot) {
  Slot& target = buffers_.slots()[slot];
  if (const auto copy = draw.copies.find(slot); copy != draw.copies.end())
    return device_.copy(target.memory->data(), copy->second.data(), copy->second.size());
  fill(draw, target);
  const Bytes content = target.memory->content();
  draw.copies[slot].assign(content.begin(), content.end());
}

void StagedCase::expect(Draw& draw) {
  const KeptThreadCount kept;
  const assay_problem problem = operation_view();
  call_plugin(draw.open->operation().expect, draw.open->handle(), &problem);
  draw.has_reference = true;
}

assay_problem StagedCase::operation_view() const {
  return buffers_.view(mirrored_ ? Visibility::mirrors : Visibility::everything);
}

void StagedCase::load(Setup setup) {
  buffers_.place(setup.placement, setup.alignment, setup.skewed);
  loaded_ = setup.draw;
  Draw& draw = draw_at(loaded_);
  for (std::size_t i = 0; i < draw.checksums.size(); ++i) {
    Slot& slot = buffers_.slots()[i];
    if (!slot.is_input() || slot.checksum == draw.checksums[i]) continue;
    if (setup.from_copies && can_keep_copies_) {
      fill_from_copy(draw, i);
    } else {
      fill(draw, slot);
    }
    if (!slot.is_output()) slot.checksum = draw.checksums[i];
  }
}

Judgement StagedCase::judge(const char* accuracy, std::uint64_t output_checksum) {
  Draw& draw = draw_at(loaded_);
  const assay_operation& operation = draw.open->operation();
  const std::pair key(accuracy != nullptr ? accuracy : usual_accuracy(operation), output_checksum);
  if (const auto known = draw.judged.find(key); known != draw.judged.end()) return known->second;

  for (Slot& slot : buffers_.slots()) {
    if (mirrored_ && slot.is_output()) {
      device_.copy(slot.mirror.data(), slot.memory->data(), slot.mirror.size());
    }
  }
  const assay_problem problem = operation_view();
  assay_judgement found{.size = sizeof found};
  call_plugin(operation.judge, draw.open->handle(), &problem, key.first.c_str(), &found);
  found.reason.text[sizeof found.reason.text - 1] = 0;
  // JSON has no infinity.
  draw.judged[key] = {found.passed != 0, std::fmin(found.error_share, 1e30), found.reason.text,
                      std::fmin(found.relative_error, 1e30)};
  return draw.judged[key];
}

}  // namespace assay
