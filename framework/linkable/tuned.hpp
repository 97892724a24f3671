// Drives the variant that is linked into this library. It is the plugin's own object code, so what
// a program calls is what Assay checked and timed. That variant keeps its state in the workspace.
#pragma once

#include <assay/problem.hpp>

#include "linkable/memory.hpp"

namespace assay::library {

/// The plugin ABI's names for the headers' values.
std::int32_t element_type(int number);
std::int32_t real_type(int number);
const char* operator_name(int op);

enum class Steps { prepare, run, both };

/// What the caller must give, for a problem that needs no data yet.
std::size_t workspace_bytes_for(const assay_problem& problem);

void enqueue(const assay_problem& problem, Steps steps, const GivenWorkspace& given);

}  // namespace assay::library
