// What every kind of request starts with: the plugins, and a worker that describes them and cases.
#pragma once

#include "runner/plan/selection.hpp"
#include "runner/runner.hpp"

namespace assay {

/// If any plugin is in Python, all the workers run inside Python.
WorkerOptions worker_options(const Installation& installation, const Request& request);

struct Session {
  Session(const Installation& installation, const Request& request, Observer& observer)
      : options(worker_options(installation, request)),
        cuda_module(installation.cuda_device()),
        describer(options),
        registry(installation, request.plugin_path, request.plugins, describer, observer),
        planner(describer, observer) {}

  /// Returns why the device cannot be used, or nothing if it can.
  std::string unavailable(const std::string& device) const {
    return WorkerPool(device, {}, options).unavailable();
  }

  WorkerOptions options;
  std::filesystem::path cuda_module;
  WorkerClient describer;
  Registry registry;
  Planner planner;
};

/// Validates the request, and runs nothing.
RunPlan plan_run(Session& session, const Request& request);

}  // namespace assay
