add_library(bisection.reference STATIC
  about.cpp bisection_case.cpp host_counter.cpp judge.cpp settings.cpp user_matrix.cpp)
target_include_directories(bisection.reference PUBLIC . ../common)
target_link_libraries(bisection.reference PUBLIC bisection.contract PRIVATE OpenMP::OpenMP_CXX)

assay_add_operation(bisection SOURCES operation.cpp CUDA_SOURCES companion.cu
                    LIBRARIES bisection.reference)
