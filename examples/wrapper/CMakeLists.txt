cmake_minimum_required(VERSION 3.25)
project(wrapper LANGUAGES CXX)

find_package(Assay REQUIRED)
find_package(Threads REQUIRED)

foreach(build old new)
  # This represents a library that you have built twice: old/libtotal.so and new/libtotal.so.
  add_library(total_${build} SHARED total_${build}.cpp)
  target_link_libraries(total_${build} PRIVATE Threads::Threads)
  target_compile_options(total_${build} PRIVATE -O2)
  set_target_properties(total_${build} PROPERTIES OUTPUT_NAME total LIBRARY_OUTPUT_DIRECTORY ${build})

  assay_add_variant(reduce wrapper.cpp NAME ${build})
  target_link_libraries(reduce.${build} PRIVATE total_${build})
endforeach()
