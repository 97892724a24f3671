add_library(scan.reference STATIC about.cpp scan_case.cpp settings.cpp tally.cpp)
target_include_directories(scan.reference PUBLIC . ../common)
target_link_libraries(scan.reference PUBLIC scan.contract PRIVATE OpenMP::OpenMP_CXX)

assay_add_operation(scan SOURCES operation.cpp CUDA_SOURCES companion.cu LIBRARIES scan.reference)
