cmake_minimum_required(VERSION 3.25)
project(kernel_examples LANGUAGES CXX)

find_package(Assay REQUIRED)
assay_enable_cuda()

foreach(example axpy_norm own_operator)
  add_executable(${example} ${example}.cu)
  target_link_libraries(${example} PRIVATE Assay::kit)
  set_target_properties(${example} PROPERTIES CUDA_STANDARD 20)
endforeach()
