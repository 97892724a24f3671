# Each folder is one target. layers.txt says which other folders it may use, and so what it links.
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(benchmark 1.7 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)

# Adds the folder's sources to `target`, except any that follow. They are compiled as one file, which
# takes a third of the time, so two sources of one folder cannot use the same private name.
function(assay_add_folder folder target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${folder}/*.cpp)
  list(REMOVE_ITEM sources "" ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC .)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  file(STRINGS layers.txt line REGEX "^${folder}:")
  string(REGEX MATCHALL " [a-z]+" used "${line}")
  list(TRANSFORM used REPLACE "^ " assay_)
  list(TRANSFORM used REPLACE "^assay_include$" Assay::kit)
  target_link_libraries(${target} PUBLIC ${used})
endfunction()

foreach(folder base model arrays protocol analysis runner report linkable)
  add_library(assay_${folder} STATIC)
  assay_add_folder(${folder} assay_${folder})
endforeach()
add_library(assay_worker OBJECT)
assay_add_folder(worker assay_worker worker/main.cpp worker/device/heap_meter.cpp)
add_executable(assay)
assay_add_folder(cli assay)

# No kernel is in these, and lower levels compile in as little as half the time.
target_compile_options(assay PRIVATE $<$<CONFIG:Release>:-O0>)
foreach(target assay_base assay_arrays assay_protocol assay_report assay_runner)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
foreach(target assay_worker assay_analysis assay_model)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

target_link_libraries(assay_base PUBLIC Boost::headers fmt::fmt)
target_link_libraries(assay_model PUBLIC nlohmann_json::nlohmann_json)
target_link_libraries(assay_arrays PRIVATE "${MINIZIP_LIBRARY}")
target_include_directories(assay_arrays SYSTEM PRIVATE "${MINIZIP_INCLUDE_DIR}")
# A plugin has no device code for the libraries' checks, so it must be able to link these alone.
set_source_files_properties(linkable/auto_variant.cpp linkable/rule.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(assay_linkable PUBLIC linkable/include)
assay_ship("${CMAKE_CURRENT_SOURCE_DIR}/linkable/include" include *)

set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(assay_version BYPRODUCTS "${version_source}"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${version_source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/WriteVersion.cmake")
set_source_files_properties("${version_source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(assay_runner PRIVATE "${version_source}")
target_link_libraries(assay_runner PRIVATE tomlplusplus::tomlplusplus)
add_dependencies(assay_runner assay_version)

target_compile_definitions(assay_worker PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(assay_worker PUBLIC OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
add_executable(assay-worker worker/main.cpp worker/device/heap_meter.cpp)
target_link_libraries(assay-worker PRIVATE assay_worker)
set_target_properties(assay-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
assay_install(assay-worker)
if(NOT ASSAY_SANITIZERS)  # Their runtime cannot be loaded into Python.
  add_subdirectory(python)
endif()

# This is the value of --benchmark_min_time that ends a benchmark after its first batch.
target_compile_definitions(assay PRIVATE
  ASSAY_BENCHMARK_ONE_BATCH="$<IF:$<VERSION_LESS:${benchmark_VERSION},1.8>,0,1x>")
target_link_libraries(assay PRIVATE Boost::program_options benchmark::benchmark)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(assay assay-worker)
assay_install(assay)

if(CMAKE_CUDA_COMPILER_LOADED)
  add_library(assay_cuda_device MODULE worker/device/cuda_device.cu)
  target_include_directories(assay_cuda_device PRIVATE .)
  target_link_libraries(assay_cuda_device PRIVATE Assay::kit ${CMAKE_DL_LIBS})
  set_target_properties(assay_cuda_device PROPERTIES
    PREFIX "" OUTPUT_NAME cuda_device LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/assay"
    CUDA_VISIBILITY_PRESET hidden CUDA_RUNTIME_LIBRARY Shared)
  assay_install(assay_cuda_device)

  add_library(assay_linkable_cuda OBJECT linkable/device.cu)
  target_link_libraries(assay_linkable_cuda PRIVATE assay_linkable)
  set_target_properties(assay_linkable_cuda PROPERTIES ASSAY_IN_LIBRARY ON)
endif()
