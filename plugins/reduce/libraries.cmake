# What these variants need beyond the kit.
find_package(Eigen3 REQUIRED NO_MODULE)
assay_link_variant(reduce.cpu_eigen Eigen3::Eigen)
target_compile_options(reduce.cpu_eigen PRIVATE -fwrapv)  # Integer sums wrap round.
if(ASSAY_PEER_CCCL AND TARGET reduce.cub)
  target_include_directories(reduce.cub PRIVATE "${ASSAY_PEER_CCCL}")
endif()

# These are all deterministic, and safe with any offsets, as <assay/reduce.h> promises.
assay_add_auto(reduce gpu
  TUNES balanced_rows two_pass row_vector last_block:block_dims=1 warp_shuffle
  FALLBACKS balanced_rows two_pass double_double exact)
assay_add_auto(reduce cpu TUNES cpu_simd cpu_serial FALLBACKS cpu_simd cpu_serial cpu_exact)
assay_add_library(reduce reduce/library/reduce.cpp)
