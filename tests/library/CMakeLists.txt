# The C libraries, used as a program would use them. "OnHost" tests link the same C interface to
# cpu_auto, so they cover the argument checks and the problem set-up, but no CUDA code.
get_property(operations GLOBAL PROPERTY ASSAY_LIBRARIES)

# The example must print exactly what tests/<operation>/example.txt holds.
function(assay_test_example place operation)
  set(target ${operation}_example_${place})
  add_executable(${target} "${PROJECT_SOURCE_DIR}/examples/library/${operation}.c")
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(${target} PRIVATE ${ARGN})
  file(READ ../${operation}/example.txt expected)
  add_test(NAME Example${place}.${operation} COMMAND ${target})
  set_tests_properties(Example${place}.${operation} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0
    PASS_REGULAR_EXPRESSION "^${expected}$" SKIP_REGULAR_EXPRESSION "cannot use a GPU")
endfunction()

add_library(host_device OBJECT host/device.cpp)
target_link_libraries(host_device PRIVATE assay_linkable)
foreach(operation IN LISTS operations)
  assay_link_library(host_${operation} ${operation} cpu_auto host_device)
  target_include_directories(host_${operation} INTERFACE host)
  assay_test_example(OnHost ${operation} host_${operation})
  list(APPEND host_libraries host_${operation})
  if(CMAKE_CUDA_COMPILER_LOADED)
    assay_test_example(OnGpu ${operation} Assay::${operation} CUDA::cudart)
    list(APPEND gpu_libraries Assay::${operation})
  endif()
endforeach()

assay_add_test_program(calls_OnHost calls.cpp)
target_link_libraries(calls_OnHost PRIVATE ${host_libraries})
gtest_discover_tests(calls_OnHost TEST_PREFIX OnHost. DISCOVERY_MODE PRE_TEST)

if(NOT CMAKE_CUDA_COMPILER_LOADED)
  return()
endif()

# The CUDA headers, in the examples and in the uses that no variant makes.
foreach(example "axpy_norm;= 25\n.*= 9\n.*= 1\n$" "own_operator;^111122222\n01233333\n$")
  list(POP_FRONT example name)
  add_executable(${name} "${PROJECT_SOURCE_DIR}/examples/kernels/${name}.cu")
  target_link_libraries(${name} PRIVATE Assay::kit)
  add_test(NAME ExampleOnGpu.${name} COMMAND ${name})
  set_tests_properties(ExampleOnGpu.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${example}" SKIP_REGULAR_EXPRESSION "cannot use a GPU")
endforeach()
assay_add_test_program(header_tests headers.cu)
target_link_libraries(header_tests PRIVATE Assay::kit)
gtest_discover_tests(header_tests TEST_PREFIX OnGpu. DISCOVERY_MODE PRE_TEST)

assay_add_test_program(library_tests calls.cpp misuse.cpp no_device.cpp transpose.cpp)
set_target_properties(library_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(library_tests PRIVATE ${gpu_libraries} Assay::kit CUDA::cudart)
gtest_discover_tests(library_tests TEST_PREFIX OnGpu. TEST_FILTER -WithoutADevice.* DISCOVERY_MODE PRE_TEST)
gtest_discover_tests(library_tests TEST_FILTER WithoutADevice.* DISCOVERY_MODE PRE_TEST
                     PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
