#include "kernel.cuh"

namespace spread::tensor {
template struct Sweep<float>;
}
