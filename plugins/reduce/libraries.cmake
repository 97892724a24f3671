# What these variants need beyond the kit.
find_package(Eigen3 REQUIRED NO_MODULE)
assay_link_variant(reduce.cpu_eigen Eigen3::Eigen)
target_compile_options(reduce.cpu_eigen PRIVATE -fwrapv)  # Integer sums wrap round.

assay_add_library(reduce SOURCES reduce/library/reduce.cpp VARIANT balanced_rows CPU_VARIANT cpu_simd)
