#include "runner/workers/rehearsal.hpp"

#include <algorithm>

namespace assay {

Rehearsal::Rehearsal(const WorkerOptions& options, const std::string& device) {
  // Each worker needs a core, and on a GPU a context of its own.
  const unsigned count = std::clamp(std::thread::hardware_concurrency() * 3 / 4, 2U, 12U);
  while (helpers_.size() < count) {
    helpers_.emplace_back([this, options, device](const std::stop_token& stop) {
      help(WorkerClient(options, device), stop);
    });
  }
}

void Rehearsal::add(const CaseSpec& spec, const VariantSpec& variant) {
  const std::lock_guard lock(mutex_);
  plans_.emplace_back(spec, variant);
  changed_.notify_one();
}

void Rehearsal::finish() {
  {
    const std::lock_guard lock(mutex_);
    is_complete_ = true;
    changed_.notify_all();
  }
  for (std::jthread& helper : helpers_) helper.join();
}

void Rehearsal::help(WorkerClient worker, const std::stop_token& stop) try {
  for (;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return is_complete_ || !plans_.empty(); });
    if (plans_.empty() || stop.stop_requested()) return;
    const auto [spec, variant] = std::move(plans_.front());
    plans_.pop_front();
    lock.unlock();
    worker.open(spec);
    worker.create_plan(variant);
  }
} catch (const std::exception&) {
  return;  // If the variant is at fault, its check will say so.
}

}  // namespace assay
