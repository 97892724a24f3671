add_library(interp.reference STATIC about.cpp interp_case.cpp point_sums.cpp user_grid.cpp)
target_include_directories(interp.reference PUBLIC .)
target_link_libraries(interp.reference PUBLIC interp.contract spread.reference PRIVATE OpenMP::OpenMP_CXX)

assay_add_operation(interp SOURCES operation.cpp CUDA_SOURCES companion.cu LIBRARIES interp.reference)
target_link_libraries(interp.contract INTERFACE spread.contract)
