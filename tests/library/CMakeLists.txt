# The libraries, used as a program would. "OnHost" is the same C interface over each operation's
# tuned CPU variant: it tests the checks and the stating of problems, and no CUDA code.
set(prints_bisection "0.585786\n2.000000\n3.414214")
set(prints_reduce "6 15")
set(prints_scan "0 3 4 8")
set(prints_spread "0.511\n1.000\n0.511")
set(prints_transpose "1 4\n2 5\n3 6")

function(assay_test_example place operation)
  set(target ${operation}_example_${place})
  add_executable(${target} "${PROJECT_SOURCE_DIR}/examples/library/${operation}.c")
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(${target} PRIVATE ${ARGN})
  add_test(NAME Example${place}.${operation} COMMAND ${target})
  set_tests_properties(Example${place}.${operation} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0
    PASS_REGULAR_EXPRESSION "^${prints_${operation}}\n$" SKIP_REGULAR_EXPRESSION "cannot use a GPU")
endfunction()

function(assay_test_calls place)
  add_executable(calls_${place} calls.cpp)
  target_compile_options(calls_${place} PRIVATE -O0)
  target_link_libraries(calls_${place} PRIVATE ${ARGN} GTest::gmock_main)
  gtest_discover_tests(calls_${place} TEST_PREFIX ${place}. DISCOVERY_MODE PRE_TEST)
endfunction()

add_library(host_device OBJECT host/device.cpp)
target_include_directories(host_device PRIVATE "${PROJECT_SOURCE_DIR}/library")
target_link_libraries(host_device PRIVATE library.common)
foreach(variant bisection.cpu_simd reduce.cpu_simd scan.cpu_blocked spread.cpu_tiled)
  string(REGEX MATCH "^[a-z]+" operation ${variant})
  assay_add_library(host_${operation} ${operation}
    $<TARGET_OBJECTS:library.${operation}> $<TARGET_OBJECTS:${variant}> $<TARGET_OBJECTS:host_device>)
  target_include_directories(host_${operation} INTERFACE host)
  target_link_libraries(host_${operation} PRIVATE OpenMP::OpenMP_CXX)
  assay_test_example(OnHost ${operation} host_${operation})
endforeach()
assay_test_calls(OnHost host_bisection host_reduce host_scan host_spread)

if(NOT CMAKE_CUDA_COMPILER_LOADED)
  return()
endif()

foreach(operation bisection reduce scan spread transpose)
  assay_test_example(OnGpu ${operation} Assay::${operation} CUDA::cudart)
endforeach()
assay_test_calls(OnGpu Assay::bisection Assay::reduce Assay::scan Assay::spread CUDA::cudart)

add_executable(library_tests misuse.cpp transpose.cpp)
target_include_directories(library_tests PRIVATE ..)
target_compile_options(library_tests PRIVATE -O0)
target_link_libraries(library_tests PRIVATE Assay::bisection Assay::kit Assay::reduce Assay::scan
  Assay::spread Assay::transpose CUDA::cudart GTest::gmock_main)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST)

add_executable(no_device_test no_device.cpp)
target_compile_options(no_device_test PRIVATE -O0)
target_link_libraries(no_device_test PRIVATE
  Assay::bisection Assay::reduce Assay::scan Assay::spread Assay::transpose GTest::gmock_main)
gtest_discover_tests(no_device_test DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
