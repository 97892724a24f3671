find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(benchmark 1.7 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)

set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(assay_version BYPRODUCTS "${version_source}"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${version_source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/WriteVersion.cmake")

# What the supervisor and the worker both need.
add_library(assay_common STATIC
  device/memory_limit.cpp io/cfl.cpp io/files.cpp io/formats.cpp io/matrix_market.cpp io/npy.cpp
  io/npz.cpp io/number.cpp io/numbers.cpp io/output.cpp io/read_array.cpp io/table.cpp
  io/table_lines.cpp io/temporary.cpp io/write_array.cpp
  results/experiment_json.cpp results/results_file.cpp support/installation.cpp support/text.cpp
  worker/channel.cpp)
target_include_directories(assay_common PUBLIC .)
target_link_libraries(assay_common
  PUBLIC Assay::kit Boost::headers fmt::fmt nlohmann_json::nlohmann_json PRIVATE "${MINIZIP_LIBRARY}")
target_include_directories(assay_common SYSTEM PRIVATE "${MINIZIP_INCLUDE_DIR}")

add_executable(assay-worker
  check/case_buffers.cpp check/checker.cpp check/open_case.cpp check/plan.cpp check/staged_case.cpp
  check/stream_order.cpp check/trial.cpp
  device/cuda_loader.cpp device/guarded_buffer.cpp device/heap_meter.cpp device/host_ceilings.cpp
  device/host_device.cpp measure/sampler.cpp registry/library.cpp registry/plugin.cpp
  worker/last_words.cpp worker/main.cpp)
target_compile_definitions(assay-worker PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(assay-worker PRIVATE assay_common OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
set_target_properties(assay-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

add_library(assay_supervisor STATIC
  campaign/builds.cpp campaign/history.cpp campaign/inputs.cpp
  campaign/campaign.cpp campaign/field_check.cpp campaign/lab.cpp
  campaign/labels.cpp campaign/resume.cpp campaign/sanitize.cpp
  campaign/schedule.cpp campaign/selection.cpp campaign/shards.cpp campaign/shrink.cpp
  campaign/sweep.cpp experiment/agenda.cpp experiment/experiment_file.cpp experiment/toml_table.cpp
  measure/race.cpp registry/registry.cpp
  report/cases.cpp report/claims.cpp report/document.cpp report/json_report.cpp report/markup.cpp
  report/measurements.cpp report/numbers.cpp report/plot.cpp report/plots.cpp report/progress.cpp
  report/report.cpp report/value_axis.cpp report/untimed.cpp report/verdicts.cpp report/winners.cpp
  verdict/claims.cpp verdict/comparison.cpp verdict/cover.cpp verdict/measures.cpp
  verdict/regression.cpp verdict/statistics.cpp verdict/status.cpp verdict/verdict.cpp
  worker/process.cpp worker/supervisor.cpp)
target_link_libraries(assay_supervisor PUBLIC assay_common
  PRIVATE Threads::Threads tomlplusplus::tomlplusplus)

add_executable(assay
  cli/arguments.cpp cli/bench.cpp cli/check.cpp cli/commands.cpp cli/compare.cpp cli/decide.cpp
  cli/list.cpp cli/main.cpp cli/merge.cpp cli/new.cpp cli/report.cpp cli/reproduce.cpp cli/run.cpp
  cli/outputs.cpp measure/benchmarks.cpp "${version_source}")
target_link_libraries(assay PRIVATE assay_supervisor Boost::program_options benchmark::benchmark)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# The value of --benchmark_min_time that ends a benchmark after its first batch.
target_compile_definitions(assay PRIVATE
  ASSAY_BENCHMARK_ONE_BATCH="$<IF:$<VERSION_LESS:${benchmark_VERSION},1.8>,0,1x>")
add_dependencies(assay assay-worker assay_version)
assay_install(assay)
assay_install(assay-worker)

# No kernel is here, and -O1 compiles in about half the time.
foreach(target assay assay_common assay_supervisor)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
set_source_files_properties(io/files.cpp io/formats.cpp io/number.cpp io/numbers.cpp io/table.cpp io/table_lines.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(CMAKE_CUDA_COMPILER_LOADED)
  add_library(assay_cuda_device MODULE device/cuda_device.cu)
  target_include_directories(assay_cuda_device PRIVATE .)
  target_link_libraries(assay_cuda_device PRIVATE Assay::kit ${CMAKE_DL_LIBS})
  set_target_properties(assay_cuda_device PROPERTIES
    PREFIX "" OUTPUT_NAME cuda_device LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/assay"
    CUDA_VISIBILITY_PRESET hidden CUDA_RUNTIME_LIBRARY Shared)
  assay_install(assay_cuda_device)
endif()
