#include "worker/check/one_change.hpp"

namespace assay {

bool run_with_one_change(StagedCase& staged, Trial& trial, const Step& step) {
  std::vector<Slot>& slots = staged.buffers().slots();
  const auto slot = std::ranges::find_if(slots, [](const Slot& one) {
    return one.shape.independent != 0 && one.is_input() && one.shape.access != ASSAY_PLAN_INPUT &&
           one.memory->bytes() > 0;
  });
  if (slot == slots.end() || staged.draws() < 2 || !staged.shares_plan(1)) return false;

  std::vector<std::byte> element(
      std::max<std::size_t>(slot->shape.alignment, element_bytes(slot->shape.type)));
  const std::size_t bytes = slot->memory->bytes();
  const std::size_t offset = Random(staged.seed(), -2).bits(static_cast<std::int64_t>(bytes)) %
                             (bytes / element.size()) * element.size();
  const auto place = [&] { return static_cast<std::byte*>(slot->memory->data()) + offset; };

  trial.begin(step, 1);
  staged.device().copy(element.data(), place(), element.size());
  trial.run();  // This makes the variant forget the first draw.
  staged.device().synchronise();
  trial.begin(step, 0);
  staged.device().copy(place(), element.data(), element.size());
  slot->checksum.reset();
  trial.run();
  trial.inspect_side_effects();
  return true;
}

}  // namespace assay
