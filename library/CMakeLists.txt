# The tuned kernels behind plain C headers, for other programs. They need the CUDA runtime alone.
add_library(assay_transpose SHARED transpose.cu)
add_library(Assay::transpose ALIAS assay_transpose)
target_include_directories(assay_transpose PUBLIC include PRIVATE "${PROJECT_SOURCE_DIR}/plugins")
target_link_libraries(assay_transpose PRIVATE Assay::kit)
target_link_options(assay_transpose PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:--no-undefined")
set_target_properties(assay_transpose PROPERTIES
  SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" CUDA_RUNTIME_LIBRARY Shared)
