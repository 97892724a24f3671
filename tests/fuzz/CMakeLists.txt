# A libFuzzer target for each reader of files. Other builds only compile them.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC assay_report assay_runner)
target_compile_options(fuzz_readers PRIVATE $<$<CONFIG:Release>:-O0>)

if(ASSAY_SANITIZERS MATCHES fuzzer)
  add_executable(fuzzers)
  target_link_libraries(fuzzers PRIVATE fuzz_readers)
  target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzers PROPERTIES OUTPUT_NAME fuzz_reader)
endif()
