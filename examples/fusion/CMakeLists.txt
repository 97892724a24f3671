cmake_minimum_required(VERSION 3.25)
project(fusion LANGUAGES CXX)

find_package(Assay REQUIRED)
assay_enable_cuda()

assay_add_operation(axpy_norm SOURCES operation.cpp)
assay_add_variant(axpy_norm last_block.cu)
assay_add_variant(axpy_norm cpu_serial.cpp)
