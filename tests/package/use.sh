#!/usr/bin/env bash
# Usage: use.sh BUILD_FOLDER STEP. Installs Assay, moves it, and does one thing that users do.
set -euo pipefail
build=$1
source=$(realpath "$(dirname "$0")/../..")
work=$build/tests/package/${2:?}  # ccache finds nvcc's objects again only under the same path.
rm -rf "$work"
mkdir "$work"
trap 'rm -rf "$work"' EXIT
cd "$work"
export CCACHE_BASEDIR=$work  # Lets ccache find objects that were compiled in another such folder.

prefix="$work/moved here"
cmake --install "$build" --prefix "$work/first" >/dev/null
mv first "$prefix"
export PATH="$prefix/bin:$PATH"
unset ASSAY_PLUGIN_PATH
CCACHE_DIR=$(ccache --get-config cache_dir || true)
export CCACHE_DIR XDG_CACHE_HOME=$work/cache
mapfile -t operations < <(ls "$prefix/share/assay/starters")

skip() {
  echo "$1"
  exit 77
}

status_of() {
  local status=0
  "$@" >&2 || status=$?
  echo "$status"
}

need_toolkit() {
  [[ -f $prefix/lib/assay/cuda_device.so ]] || skip "Assay was built without CUDA"
}

compile() {
  cmake -S "$1" -B "$1/build" "${@:2}" >/dev/null
  cmake --build "$1/build"
}

example() {
  cp -r "$prefix/share/doc/assay/examples/$1" .
  compile "$1"
}

# Each starter, alone in a project, on the given device.
starters() {
  for operation in "${operations[@]}"; do
    assay new "$operation/mine" --dir "$operation" --device "$1"
    compile "$operation"
  done
}

starters_pass() {
  starters "$1"
  for operation in "${operations[@]}"; do
    assay check --plugin "$operation/build/plugins/$operation/mine.so" --within type=f32,f64 --budget 1.5
  done
  assay decide --plugin reduce/build/plugins/reduce/mine.so --set n=1e5 --within n=0..99 --budget 0.2 --rounds 6 | grep -E '^(KEEP|DROP|UNDECIDED) reduce/mine'
}

case $2 in
  cpu_starters) starters_pass cpu ;;
  cuda_starters_build)
    need_toolkit
    starters cuda
    assay list --plugin spread/build/plugins/spread/mine.so --format csv | grep '^spread/mine,cuda'
    ;;
  cuda_starters_pass)
    need_toolkit
    nvidia-smi -L 2>/dev/null | grep '^GPU' || skip "there is no GPU here"
    starters_pass cuda
    ;;
  plain_c)
    example plain_c
    assay check --plugin plain_c/build/plugins --budget 1
    ;;
  gate)
    export BUDGET=0
    gate=("$prefix/share/doc/assay/examples/ci/gate.sh" reduce/mine)
    for side in old new; do
      assay new reduce/mine --dir "$side"
      [[ $side == old ]] || sed -i 's/Op::identity()/typename Op::Item{}/' new/mine.cpp
      compile "$side"
    done
    brief=(--set n=1 --within n=0..9)
    "${gate[@]}" old/build/plugins old/build/plugins "${brief[@]}" >said
    grep 'NO REGRESSION reduce/mine' said
    grep 'tests="1" failures="0"' junit.xml
    "${gate[@]}" mistyped old/build/plugins --set n=1 2>err && exit 1
    grep 'mistyped: there is no such' err
    "${gate[@]}" old/build/plugins new/build/plugins --set n=1 && exit 1
    grep 'REGRESSION reduce/mine: the new build fails' check.html
    for side in old new; do
      cp -r old/build/plugins "damaged_$side"
      echo text >"damaged_$side/reduce/other.so"
    done
    [[ $(status_of "${gate[@]}" old/build/plugins damaged_new "${brief[@]}") == 2 ]]
    [[ $(status_of "${gate[@]}" damaged_old old/build/plugins "${brief[@]}") == 2 ]]
    ;;
  linking)
    assay new reduce/mine
    echo 'int helper() { return 0; }' >mine/helper.cpp
    echo 'int helper(); int used = helper();' >>mine/mine.cpp
    sed -i 's/^assay_add_variant.*/add_library(helper SHARED helper.cpp)\nassay_add_variant(reduce mine.cpp LIBRARIES helper)/' mine/CMakeLists.txt
    compile mine
    sed -i 's/LIBRARIES/LIBS/' mine/CMakeLists.txt
    compile mine 2>err && exit 1
    grep 'assay_add_variant does not know the arguments: LIBS helper' err
    ;;
  toolkits)
    need_toolkit
    mkdir project tools
    # shellcheck disable=SC2016  # The variable is CMake's.
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(p LANGUAGES CXX)' 'find_package(Assay REQUIRED)' \
      'assay_enable_cuda()' 'message(NOTICE "targets <${CMAKE_CUDA_ARCHITECTURES}>")' >project/CMakeLists.txt
    # Configures as on a machine with GPUs of these compute capabilities.
    configure_with() {
      printf '#!/bin/sh\nprintf "%%s\\n" %s\n' "$*" >tools/nvidia-smi
      chmod +x tools/*
      rm -rf project/build
      env -u CUDAARCHS PATH="$PWD/tools:$PATH" cmake -S project -B project/build >said 2>&1
    }
    configure_with 8.0 9.0 9.0 3.5
    grep -F 'targets <80;90>' said
    grep 'cannot target the GPU of compute capability 3.5' said
    configure_with 3.5
    grep 'building for the CPU only' said
    printf '#!/bin/sh\necho Cuda compilation tools, release 12.0, V12.0.76\n' >tools/nvcc
    CUDACXX=$PWD/tools/nvcc configure_with 9.0
    grep 'is of CUDA 12.0, and Assay needs .* building for the CPU only' said
    ;;
  wrapper)
    example wrapper
    # It takes one row alone, though short rows leave a case's size to their number.
    assay check --plugin wrapper/build/plugins --within n=0..9 --budget 0.2 | grep -E 'passed [0-9]+ drawn case'
    brief=(--set type=f32 --set n=1e6 --within n=0..9 --within rows=1 --within components=1 --budget 0.5)
    assay decide --plugin wrapper/build/plugins "${brief[@]}" --cache warm --rounds 6 >report
    grep 'Timed by the wall clock' report
    [[ $(grep -cE '^(KEEP|DROP|UNDECIDED) reduce/(old|new)' report) == 2 ]]
    assay compare wrapper/build/plugins/reduce/{old,new}.so "${brief[@]}" --cache warm --margin 100 >report
    grep '^NO REGRESSION reduce/new' report
    ;;
  operation)
    example spmv
    assay decide --plugin spmv/build/plugins --budget 1 --cache warm --rounds 6 >report
    [[ $(grep -cE '^(KEEP|DROP|UNDECIDED) spmv/' report) == 2 ]]
    # Its variants get the framework's detectors, and not its judge alone.
    sed -i '/args.y.begin()/d' spmv/by_entries.cpp
    sed -i 's/row < args.y.size()/row <= args.y.size()/' spmv/by_rows.cpp
    cmake --build spmv/build
    assay check --plugin spmv/build/plugins --format csv >report || [[ $? == 1 ]]
    grep -m1 '^spmv/by_entries,.*,poison,' report
    grep -m1 -E '^spmv/by_rows,.*,(canary|guard page),' report
    ;;
  new_operation)
    assay new row_max
    compile row_max
    assay check --plugin row_max/build/plugins --budget 1 | grep -E 'row_max/plain passed [0-9]+ drawn cases'
    assay new row_max/mine
    sed -i 's/float max = -HUGE_VALF/float max = 0/' mine/mine.cpp
    compile mine
    [[ $(status_of assay check row_max/mine --plugin mine/build/plugins) == 1 ]]
    ;;
  tuning)
    example tuning
    assay tune --plugin tuning/build/plugins --within n=1..1e4 --budget 2 --cache warm --emit tuning/sum_rule.hpp | grep '^BEST reduce/mine:lanes='
    printf '%s\n' '#include "library.hpp"' \
      'int main() { float x[] = {1, 2, 3, 4}, y[2]; tuned_row_sums(x, 2, 2, y); return y[0] != 3 || y[1] != 7; }' >tuning/main.cpp
    "$CXX" -std=c++14 -fopenmp -Wall -Wextra -Werror tuning/main.cpp -o sums
    ./sums
    ;;
  library)
    need_toolkit
    export CUDAToolkit_ROOT=${CUDACXX%/bin/*}
    example library
    for operation in "${operations[@]}"; do
      ldd "library/build/$operation" | grep -F "$prefix/lib/libassay_$operation.so"
      foreign=$(nm -D --defined-only -j "$prefix/lib/libassay_$operation.so" | grep -vc "^assay_$operation" || true)
      [[ $foreign == 0 ]]
    done
    ;;
  fetch_content)
    git -C "$source" rev-parse HEAD || skip "the source is not in git"
    assay new scan/mine
    sed -i "s|^find_package.*|include(FetchContent)\nFetchContent_Declare(Assay GIT_REPOSITORY \"file://$source\" GIT_TAG $(git -C "$source" rev-parse HEAD))\nFetchContent_MakeAvailable(Assay)|" mine/CMakeLists.txt
    compile mine
    assay check --plugin mine/build/plugins --set n=1000
    ;;
  tutorial) python3 "$source/tests/package/tutorial.py" "$prefix/share/doc/assay/docs/tutorial.md" ;;
  kernels)
    need_toolkit
    example kernels
    [[ -x kernels/build/axpy_norm && -x kernels/build/own_operator ]]
    ;;
  fusion)
    example fusion
    assay check --plugin fusion/build/plugins --budget 1
    assay reproduce fusion/fused-reduction.toml --plugin fusion/build/plugins --quick --rounds 6 |
      grep -E 'The fused kernel is right +holds'
    ;;
  manual)
    links=0
    for page in "$prefix"/share/doc/assay/{README.md,docs/*.md}; do
      while read -r link; do
        ls -d "$(dirname "$page")/$link" >/dev/null
        links=$((links + 1))
      done < <(sed "/^\`\`\`/,/^\`\`\`/d" "$page" | grep -oP '\]\(\K[^):#]+(?=[)#])')
    done
    ((links > 0))
    ;;
  archives)
    cpack --config "$build/CPackConfig.cmake" -G TGZ -B .
    tar xf assay-*.tar.gz
    programs=(assay-*/bin/assay)
    if command -v dpkg-shlibdeps && command -v file; then
      cpack --config "$build/CPackConfig.cmake" -G DEB -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
      dpkg-deb --field assay_*.deb Depends | grep libboost-program-options
      dpkg-deb --extract assay_*.deb root
      programs+=(root/usr/bin/assay)
    fi
    for program in "${programs[@]}"; do
      "$program" decide reduce/cpu_serial --set n=1000 --within n=0..99 --budget 0.1 --cache warm --rounds 6 | grep -E '^(KEEP|DROP|UNDECIDED) reduce/'
      "$program" reproduce | grep block-gather
    done
    ;;
  *) exit 2 ;;
esac
