#include "worker/check/case_buffers.hpp"

#include "worker/load/plugin.hpp"

namespace assay {

CaseBuffers::CaseBuffers(const assay_problem& problem, Device& device)
    : device_(device), scalars_(problem.scalars) {
  for (const assay_buffer* buffer : detail::listed(problem.buffers)) {
    slots_.push_back({.shape = read_struct(buffer)});
    for (auto& view : views_) view.add(slots_.back().shape).data = nullptr;
  }
}

std::uint64_t CaseBuffers::bytes() const {
  std::uint64_t total = 0;
  for (const Slot& slot : slots_) total += byte_count(slot.shape);
  return total;
}

void CaseBuffers::allocate(bool with_mirrors) {
  std::vector<std::unique_ptr<GuardedBuffer>> all;  // All are freed if one does not fit.
  for (const Slot& slot : slots_) {
    all.push_back(
        std::make_unique<GuardedBuffer>(device_, byte_count(slot.shape), slot.shape.memory));
    all.back()->enqueue_poison(0);  // Touched pages no longer count as free memory.
  }
  device_.synchronise();
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (with_mirrors) slots_[i].mirror.resize(all[i]->bytes());
    slots_[i].memory = std::move(all[i]);
  }
  update_views();
}

void CaseBuffers::place(Placement placement, std::size_t alignment, bool skewed) {
  for (Slot& slot : slots_) {
    const auto min_alignment =
        std::max<std::size_t>({alignment, slot.shape.alignment, element_bytes(slot.shape.type)});
    // Skewed buffers each get another offset, one of which may be zero. It varies with the case.
    const std::size_t steps = skewed ? (mix_bits(bytes()) + (&slot - slots_.data())) % 4 : 1;
    if (slot.memory->place(placement, min_alignment, steps)) slot.checksum.reset();
  }
  device_.synchronise();
  update_views();
}

void CaseBuffers::update_views() {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto show = [&](Visibility visibility, void* data) {
      const_cast<assay_buffer*>(view(visibility).buffers[i])->data = data;
    };
    Slot& slot = slots_[i];
    if (slot.shape.access == ASSAY_PLAN_INPUT) show(Visibility::plan_inputs, slot.memory->data());
    show(Visibility::everything, slot.memory->data());
    show(Visibility::mirrors, slot.mirror.data());
  }
}

assay_problem CaseBuffers::view(Visibility visibility) const {
  return {sizeof(assay_problem), views_[static_cast<int>(visibility)].get(), scalars_};
}

void CaseBuffers::poison_outputs(int byte) {
  for (Slot& slot : slots_) {
    if (!slot.is_input()) slot.memory->enqueue_poison(byte);
  }
  device_.synchronise();
}

Inspection CaseBuffers::inspect(const GuardedBuffer& workspace) const {
  std::vector<Bytes> ranges{workspace.canaries_before(), workspace.canaries_after()};
  for (const Slot& slot : slots_) {
    const GuardedBuffer& memory = *slot.memory;
    ranges.insert(ranges.end(),
                  {memory.canaries_before(), memory.canaries_after(), memory.content()});
  }
  const std::vector<std::uint64_t> sums = device_.checksums(ranges);

  if (const auto where = workspace.damage(sums[0], sums[1]))
    return {Violation{detector::canary, "wrote " + *where + " of its workspace", true}};
  Inspection found;
  auto own = sums.begin() + 2;
  for (const Slot& slot : slots_) {
    if (const auto where = slot.memory->damage(own[0], own[1])) {
      return {Violation{detector::canary, concat("wrote ", *where, " of '", slot.shape.name, "'"),
                        true}};
    }
    if (slot.checksum && own[2] != *slot.checksum) {
      return {Violation{detector::read_only,
                        concat("changed the read-only input '", slot.shape.name, "'"), true}};
    }
    if (slot.is_output()) found.output_checksum = mix_bits(found.output_checksum) + own[2];
    own += 3;
  }
  return found;
}

std::optional<std::uint64_t> CaseBuffers::checksum_if_partly_used() const {
  if (std::ranges::all_of(slots_,
                          [](const Slot& slot) { return slot.shape.length_from == nullptr; }))
    return std::nullopt;
  std::vector<Bytes> used;
  for (const Slot& slot : slots_) {
    if (slot.is_output()) used.push_back(slot.memory->content().first(byte_count(used_part(slot))));
  }
  std::uint64_t all = 0;
  for (const std::uint64_t sum : device_.checksums(used)) all = mix_bits(all) + sum;
  return all;
}

assay_buffer CaseBuffers::used_part(const Slot& slot) const {
  assay_buffer used = slot.shape;
  for (const Slot& other : slots_) {
    if (used.length_from == nullptr || std::string_view(used.length_from) != other.shape.name)
      continue;
    std::int64_t length = 0;
    device_.copy(&length, other.memory->data(), sizeof length);
    used.shape[0] = std::clamp<std::int64_t>(length, 0, used.shape[0]);
  }
  return used;
}

Array CaseBuffers::result() const {
  const auto slot = std::find_if(slots_.begin(), slots_.end(), std::mem_fn(&Slot::is_output));
  if (slot == slots_.end()) throw Error(ASSAY_FAILED, "the operation has no output");
  const assay_buffer used = used_part(*slot);
  Array array{
      used.type, {used.shape, used.shape + used.rank}, std::vector<std::byte>(byte_count(used))};
  device_.copy(array.bytes.data(), slot->memory->data(), array.bytes.size());
  if (used.column_major != 0) from_column_major(array);
  if (used.axes != nullptr) array.axes = used.axes;
  return array;
}

}  // namespace assay
