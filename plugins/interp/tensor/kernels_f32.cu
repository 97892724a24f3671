#include "kernel.cuh"

namespace spread::tensor {
template struct WindowReading<float>;
}
