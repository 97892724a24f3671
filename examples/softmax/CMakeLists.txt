cmake_minimum_required(VERSION 3.25)
project(softmax LANGUAGES CXX)

find_package(Assay REQUIRED)
assay_add_operation(softmax SOURCES operation.cpp)
assay_add_variant(softmax starter/cpu.cpp NAME plain)
