#include "worker/serve.hpp"

#include "protocol/channel.hpp"
#include "protocol/json.hpp"
#include "worker/check/checker.hpp"
#include "worker/fault_report.hpp"
#include "worker/load/plugin.hpp"
#include "worker/load/python.hpp"
#include "worker/sampler.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace assay {
namespace {

[[noreturn]] void end_with_children() {
  kill(0, SIGKILL);
  _exit(0);
}

class Worker {
 public:
  [[noreturn]] void serve() {
    try {
      for (;;) answer(channel_.receive({}));
    } catch (const ChannelFault&) {
      end_with_children();
    }
  }

 private:
  void answer(const Json& request) {
    Json value;
    assay_message message{};
    const assay_status status = detail::guarded(&message, [&] { value = perform(request); });
    watch_guard_pages({}, {});
    std::fflush(nullptr);  // Keep a plugin's output even if the worker is killed later.
    channel_.send({{"status", status}, {"value", value}, {"message", message.text}});
    if (status == ASSAY_OK && request.at("do") == "apply") channel_.send_bytes(result_.bytes);
  }

  Json perform(const Json& request) {
    const std::string verb = request.at("do");
    if (verb == "probe") return describe_plugin(request.at("file"));
    if (verb == "describe device") {
      Device& described = device(request.at("device"));
      DeviceFacts facts = described.describe();
      if (request.at("ceilings")) facts.ceilings = described.measure_ceilings();
      return facts;
    }
    if (verb == "describe case") {
      const CaseSpec spec = request.at("case");
      return OpenCase(spec, {spec.seed, spec.seed}, request.at("companion"), files_)
          .info(request.at("traits"));
    }
    if (verb == "read clock") return device(request.at("device")).read_clock();
    if (verb == "leave") std::exit(0);
    if (verb == "open") return open(request.at("case"), request.at("device"));
    if (verb == "stage") return staged_->stage(request.at("staging"));

    const VariantSpec variant = request.at("variant");
    if (verb == "support") return sampler_->plan(variant).workspace_bytes();
    if (verb == "create") {
      sampler_->plan(variant).create();
      return {};
    }
    if (verb == "check") {
      return check(*staged_, sampler_->plan(variant), request.at("effort"),
                   [&](const Step& step, const std::vector<GuardPage>& guard_pages) {
                     watch_guard_pages(step, guard_pages);
                     channel_.send({{"step", step}});
                   });
    }
    if (verb == "sample") return sampler_->sample(variant, request.at("timing"));
    if (verb == "judge") return judge_applied(*staged_, sampler_->plan(variant));
    result_ = apply(*staged_, sampler_->plan(variant));
    return {{"type", result_.type}, {"shape", result_.shape}, {"axes", result_.axes}};
  }

  /// A worker uses one device for its whole lifetime.
  Device& device(const DeviceSpec& spec) {
    if (device_) return *device_;
    device_ = spec.kind == cpu_device ? make_host_device() : make_cuda_device(spec.gpu);
    if (hosts_python()) device_->allow_for_slow_callers();
    return *device_;
  }

  Json open(const CaseSpec& spec, const DeviceSpec& where) {
    if (staged_ && spec == current_) return {};
    sampler_.reset();
    staged_.reset();
    staged_ = std::make_unique<StagedCase>(spec, device(where), where.kind != cpu_device, files_);
    sampler_ = std::make_unique<Sampler>(*staged_);
    current_ = spec;
    return {};
  }

  Channel channel_{worker_descriptor};
  FileCache files_;
  std::unique_ptr<Device> device_;
  CaseSpec current_;
  std::unique_ptr<StagedCase> staged_;
  std::unique_ptr<Sampler> sampler_;
  Array result_;
};

/// This works even during a call that never returns, and when the runner is not the parent.
void die_with_the_runner() {
  setpgid(0, 0);                  // Processes that a plugin forks are killed with this group.
  std::signal(SIGTTOU, SIG_IGN);  // The new group may still print to the terminal.
  std::thread([] {
    pollfd hang_up{worker_descriptor, POLLRDHUP, 0};
    while (poll(&hang_up, 1, -1) <= 0) {
    }
    end_with_children();
  }).detach();
}

}  // namespace

void serve() {
  if (fcntl(worker_descriptor, F_SETFD, FD_CLOEXEC) != 0) return;
  die_with_the_runner();
  Worker().serve();
}

}  // namespace assay
