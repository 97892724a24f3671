# Every source in <operation>/ is a deliberately wrong variant, written as an ordinary plugin.
#
# Most of a mutant's compile time goes to the headers. So those of one operation and device are
# compiled as one file, each in its own namespace, and every plugin exports one of its entry points.
function(assay_add_mutants operation extension device)
  file(GLOB sources CONFIGURE_DEPENDS ${operation}/*.${extension})
  if(NOT sources)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  set(all ${operation}.mutants_${extension})
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    file(STRINGS "${source}" lines REGEX "^#include")
    list(APPEND includes ${lines})
    string(APPEND bodies "#define ASSAY_PLUGIN_NAME \"${name}\"\n#define assay_plugin_entry entry_${name}\n"
           "namespace mutant_${name} {\n#include \"${source}\"\n}\n"
           "#undef ASSAY_PLUGIN_NAME\n#undef assay_plugin_entry\n")

    add_library(${operation}.${name} MODULE)
    target_link_libraries(${operation}.${name} PRIVATE ${all})
    target_link_options(${operation}.${name} PRIVATE "LINKER:--defsym=assay_plugin_entry=entry_${name}"
                        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/framework/cmake/plugin.map")
    set_target_properties(${operation}.${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${operation}" CUDA_RUNTIME_LIBRARY Shared)
  endforeach()

  list(JOIN includes "\n" includes)
  set(combined "${CMAKE_CURRENT_BINARY_DIR}/Unity/${operation}.${extension}")
  file(CONFIGURE OUTPUT "${combined}" CONTENT "${includes}\n${bodies}")
  add_library(${all} OBJECT "${combined}")
  target_include_directories(${all} PRIVATE ${operation} "${PROJECT_SOURCE_DIR}/plugins")
  target_compile_definitions(${all} PRIVATE ASSAY_PLUGIN_DEVICE=${device})
  target_link_libraries(${all} PUBLIC ${operation}.contract OpenMP::OpenMP_CXX)
  # Their defects are for Assay to find, and not for a sanitizer.
  target_compile_options(${all} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1;-fno-sanitize=all>")
endfunction()

file(GLOB operations CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(operation IN LISTS operations)
  assay_add_mutants(${operation} cpp ASSAY_DEVICE_CPU)
  if(CMAKE_CUDA_COMPILER_LOADED)
    assay_add_mutants(${operation} cu ASSAY_DEVICE_CUDA)
  endif()
endforeach()
