# The Python package, and the worker as a module for it to load. Building them needs no Python.
add_library(assay-heap-meter SHARED ../worker/device/heap_meter.cpp)
target_include_directories(assay-heap-meter PRIVATE ..)
target_compile_options(assay-heap-meter PRIVATE -fno-exceptions)
target_link_options(assay-heap-meter PRIVATE LINKER:--as-needed)

add_library(assay_worker_module MODULE)
target_link_libraries(assay_worker_module PRIVATE assay_worker assay-heap-meter)
target_link_options(assay_worker_module PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/../worker/python.map" "LINKER:--no-undefined")
set_target_properties(assay_worker_module PROPERTIES OUTPUT_NAME assay-worker INSTALL_RPATH "$ORIGIN")

foreach(target assay-heap-meter assay_worker_module)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
  assay_install(${target})
endforeach()
add_dependencies(assay-worker assay_worker_module)

assay_ship("${CMAKE_CURRENT_SOURCE_DIR}/libexec" libexec *.py)
assay_ship("${CMAKE_CURRENT_SOURCE_DIR}/assay" "${ASSAY_PYTHON_PACKAGE}" *.py py.typed)
file(GLOB folders "${PROJECT_SOURCE_DIR}/plugins/*/library")
foreach(folder IN LISTS folders)
  assay_ship("${folder}" "${ASSAY_PYTHON_PACKAGE}/_binders" bind_*.py)
  assay_ship("${folder}/python" "${ASSAY_PYTHON_PACKAGE}" *.py)
endforeach()

if(SKBUILD)
  install(FILES AssayConfig.cmake DESTINATION "${SKBUILD_DATA_DIR}/lib/cmake/Assay")
endif()
