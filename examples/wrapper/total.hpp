// This library is independent of Assay. It allocates memory, and waits for a thread that it starts.
#pragma once

#include <cstddef>

float total(const float* values, std::size_t count);
