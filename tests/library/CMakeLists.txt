# These link the libraries and the CUDA runtime alone, as a user's program does.
add_executable(transpose_example "${PROJECT_SOURCE_DIR}/library/examples/transpose.c")
set_target_properties(transpose_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(transpose_example PRIVATE Assay::transpose CUDA::cudart)
add_test(NAME Library.TheTransposeExampleRuns COMMAND transpose_example)
set_tests_properties(Library.TheTransposeExampleRuns PROPERTIES
  PASS_REGULAR_EXPRESSION "^1 4\n2 5\n3 6\n$" SKIP_REGULAR_EXPRESSION "cannot use a GPU")

add_executable(library_tests transpose.cpp)
target_include_directories(library_tests PRIVATE ..)
target_link_libraries(library_tests PRIVATE Assay::transpose CUDA::cudart GTest::gmock_main)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST)
