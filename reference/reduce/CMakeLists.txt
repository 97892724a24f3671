add_library(reduce.reference STATIC about.cpp judge.cpp reduce_case.cpp settings.cpp)
target_include_directories(reduce.reference PUBLIC . ../common)
target_link_libraries(reduce.reference PUBLIC reduce.contract PRIVATE OpenMP::OpenMP_CXX)
# GCC vectorises the judge's loop only at -O3.
target_compile_options(reduce.reference PRIVATE $<$<CONFIG:Release>:-O3>)

assay_add_operation(reduce SOURCES operation.cpp CUDA_SOURCES companion.cu LIBRARIES reduce.reference)
