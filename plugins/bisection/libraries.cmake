# What these variants need beyond the kit.
find_package(Eigen3 REQUIRED NO_MODULE)
find_library(LAPACKE_LIBRARY lapacke REQUIRED)
find_path(LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES lapacke REQUIRED)
foreach(routine stebz sterf)
  target_include_directories(bisection.cpu_lapack_${routine} SYSTEM PRIVATE "${LAPACKE_INCLUDE_DIR}")
  assay_link_variant(bisection.cpu_lapack_${routine} "${LAPACKE_LIBRARY}")
endforeach()
assay_link_variant(bisection.cpu_eigen Eigen3::Eigen)
assay_link_variant(bisection.cusolver_syevd CUDA::cusolver)

assay_add_auto(bisection gpu
  TUNES divide_or_fit:least_probes=128 multisection:lanes=0 lane_secant thread_secant
  FALLBACKS divide_or_fit root_fit multisection BUDGET 240)
assay_add_auto(bisection cpu TUNES cpu_divide_or_fit:vector_bits=256,512 cpu_serial
  FALLBACKS cpu_divide_or_fit cpu_simd cpu_serial)
assay_add_library(bisection bisection/library/bisection.cpp)
