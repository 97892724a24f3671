cmake_minimum_required(VERSION 3.25)
project(Assay VERSION 0.2.0 LANGUAGES C CXX)

option(ASSAY_PROGRAM "Build the program and its plugins, and not the kit alone"
       ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_CUDA "Build the CUDA plugins if there is a toolkit" ON)
option(ASSAY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ASSAY_LARGE_PEERS "Build the peers that link cuBLAS, cuSOLVER or OpenBLAS, which no wheel could hold" ON)
option(ASSAY_WERROR "Treat warnings as errors" OFF)
set(ASSAY_PEER_CCCL "" CACHE PATH "The folder that holds cub/ of CCCL 3.5 or later, for the CUB peers")
set(ASSAY_SANITIZERS "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

include(framework/cmake/Kit.cmake)
if(NOT ASSAY_PROGRAM)
  return()
endif()

find_program(ASSAY_CCACHE ccache)
if(ASSAY_CCACHE)
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER "${ASSAY_CCACHE}")
  endforeach()
endif()

if(ASSAY_CUDA)
  assay_enable_cuda(LEAST_CAPABILITY 75)
else()
  message(NOTICE "ASSAY_CUDA is off: building for the CPU only.")
endif()
include(framework/cmake/Package.cmake)
include(framework/cmake/Auto.cmake)
include(framework/cmake/Libraries.cmake)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(ASSAY_PLUGIN_DIRECTORY "${PROJECT_BINARY_DIR}/lib/assay/plugins")

add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
  "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Wold-style-cast;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
# nvcc's -O is for host code alone, which only launches kernels, and -O1 saves a tenth of the build.
# Code that goes into a C library keeps -O3, since its callers wait for the launch.
string(REPLACE "-O3 " "" CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
set(host_level "$<IF:$<BOOL:$<TARGET_PROPERTY:ASSAY_IN_LIBRARY>>,3,1>")
add_compile_options("$<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CUDA>>:-O${host_level}>")
# No kernel here uses 16-bit floats or NVTX ranges, whose headers CUB would otherwise read.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CUDA>:CCCL_DISABLE_FP16_SUPPORT;CCCL_DISABLE_NVTX>")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)  # False alarms inside std::string.
endif()
if(ASSAY_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()
if(ASSAY_SANITIZERS)
  add_compile_options(-fsanitize=${ASSAY_SANITIZERS} -fno-sanitize-recover=all)
  string(REGEX REPLACE "fuzzer-no-link,?" "" linked_sanitizers "${ASSAY_SANITIZERS}")
  add_link_options(-fsanitize=${linked_sanitizers})
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)

add_subdirectory(framework)
add_subdirectory(reference)
add_subdirectory(plugins)
add_subdirectory(experiments)
if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
