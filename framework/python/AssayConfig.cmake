# A wheel puts this where find_package(Assay) looks when the environment's bin/ is on the PATH. The
# kit itself is inside the Python package.
file(GLOB _assay_config "${CMAKE_CURRENT_LIST_DIR}/../../python3*/*-packages/assay/lib/cmake/Assay/AssayConfig.cmake")
list(GET _assay_config 0 _assay_config)
include("${_assay_config}")
