cmake_minimum_required(VERSION 3.25)
project(tuning LANGUAGES CXX)

find_package(Assay REQUIRED)
find_package(OpenMP REQUIRED)
assay_add_variant(reduce mine.cpp LIBRARIES OpenMP::OpenMP_CXX)
