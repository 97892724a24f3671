#include "worker/check/stream_order.hpp"

#include <list>

namespace assay {

void run_in_stream_order(StagedCase& staged, Trial& trial) {
  Device& device = staged.device();
  struct Shadow {
    Shadow(Device& device, const Slot& of)
        : slot(of), data(of.memory->data()), copy(device, of.memory->bytes()) {}
    bool comes_late() const { return slot.is_input() && slot.shape.memory == ASSAY_MEMORY_DEVICE; }

    const Slot& slot;
    void* data;
    GuardedBuffer copy;
  };
  std::list<Shadow> shadows;
  for (const Slot& slot : staged.buffers().slots()) shadows.emplace_back(device, slot);

  for (const Shadow& s : shadows) {
    if (!s.comes_late()) continue;
    device.enqueue_copy(s.copy.data(), s.data, s.copy.bytes());
    device.enqueue_fill(s.data, 0, s.copy.bytes());
  }
  device.synchronise();

  device.enqueue_gate();
  device.enqueue_delay();
  for (const Shadow& s : shadows) {
    if (s.comes_late()) device.enqueue_copy(s.data, s.copy.data(), s.copy.bytes());
    if (!s.slot.is_input()) device.enqueue_fill(s.data, poisons[0], s.copy.bytes());
  }
  device.enqueue_fill(trial.workspace().data(), poisons[0], trial.workspace().bytes());
  trial.prepare();
  trial.run();
  for (const Shadow& s : shadows) {
    if (s.slot.is_output()) device.enqueue_copy(s.copy.data(), s.data, s.copy.bytes());
  }
  device.synchronise();

  for (const Shadow& s : shadows) {
    if (s.slot.is_output()) device.copy(s.data, s.copy.data(), s.copy.bytes());
  }
}

}  // namespace assay
