# What these variants need beyond the kit.
find_package(Eigen3 REQUIRED NO_MODULE)
find_library(LAPACKE_LIBRARY lapacke REQUIRED)
find_path(LAPACKE_INCLUDE_DIR lapacke.h PATH_SUFFIXES lapacke REQUIRED)
target_include_directories(bisection.cpu_lapack_stebz SYSTEM PRIVATE "${LAPACKE_INCLUDE_DIR}")
assay_link_variant(bisection.cpu_lapack_stebz "${LAPACKE_LIBRARY}")
assay_link_variant(bisection.cpu_eigen Eigen3::Eigen)
assay_link_variant(bisection.cusolver_syevd CUDA::cusolver)

assay_add_library(bisection SOURCES bisection/library/bisection.cpp VARIANT root_fit CPU_VARIANT cpu_simd)
