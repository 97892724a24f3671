cmake_minimum_required(VERSION 3.25)
project(library_examples LANGUAGES C)

find_package(Assay REQUIRED)
find_package(CUDAToolkit REQUIRED)

foreach(operation bisection interp nufft reduce scan spread transpose)
  add_executable(${operation} ${operation}.c)
  target_link_libraries(${operation} PRIVATE Assay::${operation} CUDA::cudart)
endforeach()
