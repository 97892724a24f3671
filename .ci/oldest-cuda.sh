#!/usr/bin/env bash
# Usage: oldest-cuda.sh [TARGET...]
#
# Builds with the oldest CUDA toolkit that Assay supports, which it takes from conda-forge. With no
# target it builds everything.
set -euo pipefail
cd "$(dirname "$0")/.."

release=$(sed -n 's/^set(ASSAY_LEAST_CUDA \([0-9.]*\).*/\1/p' framework/cmake/AssayCuda.cmake)
toolkit=$PWD/build-oldest/toolkit-$release
[[ -x $toolkit/bin/nvcc ]] ||
  micromamba create --yes --quiet --prefix "$toolkit" --override-channels --channel conda-forge \
    "cuda-version=$release" cuda-nvcc-impl cuda-cudart-dev libcublas-dev libcusolver-dev libcusparse-dev \
    libcufft-dev

cmake --preset default -B build-oldest --log-level=NOTICE -DASSAY_TESTS=OFF \
  -DCMAKE_CUDA_COMPILER="$toolkit/bin/nvcc" -DCUDAToolkit_ROOT="$toolkit/targets/$(uname -m)-linux"
cmake --build build-oldest --parallel "$(nproc)" --target "${@:-all}"

contracts=(reference/*/include) # The kit installs them all in one folder.
for starter in reference/*/starter/cuda.cu; do
  ccache "$toolkit/bin/nvcc" -std=c++20 -arch=sm_90 -c -o build-oldest/starter.o "$starter" -Iframework/include \
    "${contracts[@]/#/-I}" '-DASSAY_PLUGIN_NAME="mine"' -DASSAY_PLUGIN_DEVICE=ASSAY_DEVICE_CUDA
done
