add_library(nufft.reference STATIC
  about.cpp nufft_case.cpp nufft_judge.cpp nufft_settings.cpp size_limits.cpp)
target_include_directories(nufft.reference PUBLIC .)
target_link_libraries(nufft.reference PUBLIC nufft.contract interp.reference PRIVATE OpenMP::OpenMP_CXX)

assay_add_operation(nufft SOURCES operation.cpp CUDA_SOURCES companion.cu LIBRARIES nufft.reference)
