find_package(Eigen3 REQUIRED NO_MODULE)

add_library(spread.reference STATIC
  about.cpp extents.cpp host_reference.cpp kernel_fit.cpp samples.cpp settings.cpp spread_case.cpp
  user_arrays.cpp)
target_include_directories(spread.reference PUBLIC . ../common)
target_link_libraries(spread.reference PUBLIC spread.contract PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)

assay_add_operation(spread SOURCES operation.cpp CUDA_SOURCES companion.cu LIBRARIES spread.reference)
