// Calls the variant that is linked into this library. It is the plugin's own object code, so a
// program runs what Assay checked and timed. The variant keeps its state in the workspace.
#pragma once

#include <assay/problem.hpp>

#include "linkable/memory.hpp"

namespace assay::library {

/// These convert the C headers' enum values to the plugin ABI's.
std::int32_t element_type(int number);
std::int32_t real_type(int number);
const char* operator_name(int op);

enum class Steps { prepare, run, both };

/// Returns the workspace size that the caller must provide. The problem needs no data pointers.
std::size_t workspace_bytes_for(const assay_problem& problem);

void enqueue(const assay_problem& problem, Steps steps, const GivenWorkspace& given);

}  // namespace assay::library
