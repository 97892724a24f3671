find_package(GTest REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
include(GoogleTest)

function(assay_add_test_program target)
  add_executable(${target} ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE GTest::gmock_main)
endfunction()

set(ASSAY_PLUGIN_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins")
add_subdirectory(fixtures)
add_subdirectory(mutants)
add_subdirectory(abi)
add_subdirectory(fuzz)
add_subdirectory(library)
add_subdirectory(package)

# The tests of one folder are compiled as one file. Those in the folder of an operation may use its
# reference.
assay_add_test_program(assay_tests support/program.cpp)
target_include_directories(assay_tests PRIVATE "${PROJECT_SOURCE_DIR}/plugins" "${PROJECT_SOURCE_DIR}/reference")
target_compile_definitions(assay_tests PRIVATE ASSAY_SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}")
target_link_libraries(assay_tests PRIVATE assay_report assay_runner Eigen3::Eigen)
set_target_properties(assay_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
foreach(source IN LISTS sources)
  get_filename_component(folder "${source}" DIRECTORY)
  target_sources(assay_tests PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
  target_link_libraries(assay_tests PRIVATE $<TARGET_NAME_IF_EXISTS:${folder}.reference>)
endforeach()
gtest_discover_tests(assay_tests DISCOVERY_MODE PRE_TEST)

add_test(NAME Layers.AnIncludeAgainstTheTableIsNamed COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/layers.sh")

# This is a separate program because it needs the CUDA runtime.
if(CMAKE_CUDA_COMPILER_LOADED)
  assay_add_test_program(stream_tests scan/streams.cpp ../framework/worker/load/library.cpp
                         ../framework/worker/load/plugin.cpp)
  set_target_properties(stream_tests PROPERTIES UNITY_BUILD ON)
  target_compile_definitions(stream_tests PRIVATE BOOST_DLL_USE_STD_FS)
  target_link_libraries(stream_tests PRIVATE assay_model CUDA::cudart ${CMAKE_DL_LIBS})
  gtest_discover_tests(stream_tests DISCOVERY_MODE PRE_TEST)
endif()
