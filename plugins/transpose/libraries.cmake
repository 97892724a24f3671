# What these variants need beyond the kit.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
foreach(variant c2r r2c skinny cpu_decomposed)
  assay_link_variant(transpose.${variant} Boost::headers)
endforeach()
assay_link_variant(transpose.cpu_eigen Eigen3::Eigen)
assay_link_variant(transpose.cublas_geam CUDA::cublas)

assay_add_library(transpose SOURCES transpose/library/transpose.cu)
