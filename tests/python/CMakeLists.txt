# Each file is one test, which pytest.sh skips if the interpreter lacks NumPy or pytest.
set(ASSAY_TEST_PYTHON "${PROJECT_BINARY_DIR}/python/bin/python" CACHE FILEPATH
    "The interpreter for the Python tests")
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WE)
  add_test(NAME Python.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/pytest.sh"
           "${ASSAY_TEST_PYTHON}" "${PROJECT_BINARY_DIR}" "${file}")
  set_tests_properties(Python.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
