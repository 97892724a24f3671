# What these variants need beyond the kit.

# Of the variants that sort, only tensor_sweep is safe with a workspace that holds anything, as
# <assay/spread.h> promises. Its other options keep their defaults, which adapt to any size. A rule
# cannot see a cluster, on which many unsorted points are slow, so it may leave only a few unsorted.
set(sweep tensor_sweep:windows=0:run_points=0:cached_kib=65536:chunk_points=2^28)
set(any 1099511627776)
assay_add_auto(spread gpu
  TUNES ${sweep}:unsorted_kib=24576:unsorted_points=0,1200
  FALLBACKS tensor_sweep tensor_sweep:unsorted_kib=${any}:unsorted_points=${any})
assay_add_auto(spread cpu TUNES cpu_tiled:vector_bits=256,512 cpu_serial FALLBACKS cpu_tiled cpu_serial)

# Interp's library links this too.
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(spread.stencil_task STATIC spread/library/stencil_task.cpp ../reference/spread/kernel_fit.cpp)
target_include_directories(spread.stencil_task PRIVATE ../reference ${ASSAY_LIBRARY_HEADERS})
target_link_libraries(spread.stencil_task PRIVATE assay_linkable Eigen3::Eigen)
assay_add_library(spread spread/library/spread.cpp LIBRARIES spread.stencil_task)

# The peers of spread, interp and nufft are built only where FINUFFT 2.5 or later is installed, as by
# CMAKE_PREFIX_PATH. Its package gives the version alone: the targets of 2.5.1 name a folder and
# headers that it does not install.
find_package(finufft 2.5 QUIET CONFIG)
function(assay_add_finufft_peer operation source library)
  get_filename_component(name "${source}" NAME_WE)
  find_library(ASSAY_${library}_LIBRARY ${library} HINTS "${finufft_DIR}/../.." NO_CACHE)
  find_path(include ${library}.h HINTS "${finufft_DIR}/../../../include" NO_CACHE)
  if(NOT ASSAY_${library}_LIBRARY OR NOT include)
    return()
  endif()
  assay_add_own_variant(${operation} ${operation}/peers/${source})
  if(TARGET ${operation}.${name})
    set(stand_in "${CMAKE_CURRENT_BINARY_DIR}/finufft_include")
    file(CONFIGURE OUTPUT "${stand_in}/finufft_common/defines.h"
         CONTENT "#define FINUFFT_EXPORT\n#define FINUFFT_CDECL\n#define FINUFFT_DEPRECATED_ENUM(text)\n")
    file(CONFIGURE OUTPUT "${stand_in}/finufft_errors.h" CONTENT "")  # A build for CUDA alone lacks it.
    target_include_directories(${operation}.${name} SYSTEM PRIVATE "${include}" "${stand_in}")
    target_link_libraries(${operation}.${name} PRIVATE "${ASSAY_${library}_LIBRARY}" ${ARGN})
  endif()
endfunction()
if(NOT finufft_FOUND AND finufft_CONSIDERED_VERSIONS)
  message(NOTICE "The FINUFFT peers are left out: they need 2.5, and found ${finufft_CONSIDERED_VERSIONS}.")
elseif(finufft_FOUND)
  foreach(operation spread interp nufft)
    assay_add_finufft_peer(${operation} cufinufft.cu cufinufft CUDA::cufft)
    if(operation STREQUAL nufft OR finufft_VERSION VERSION_LESS 2.6)
      assay_add_finufft_peer(${operation} cpu_finufft.cpp finufft)
    else()
      message(NOTICE "${operation}/cpu_finufft is left out: FINUFFT ${finufft_VERSION} lacks the operation's kernel.")
    endif()
  endforeach()
endif()
