# The tuned kernels behind plain C headers, for other programs. They need only the CUDA runtime.

# Links `target` from the objects that follow. It exports assay_<operation>* and nothing else.
function(assay_link_library target operation)
  add_library(${target} SHARED ${ARGN})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/framework/linkable/include"
                             "${PROJECT_SOURCE_DIR}/plugins/${operation}/library/include")
  target_link_libraries(${target} PRIVATE assay_linkable)
  set(exports "${CMAKE_CURRENT_BINARY_DIR}/${operation}.map")
  file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: assay_${operation}*; local: *; };\n")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" "LINKER:--no-undefined")
endfunction()

# assay_add_library(<operation> SOURCES <source>... [VARIANT <name>] [CPU_VARIANT <name>])
#
# Builds libassay_<operation>.so from the sources, in target <operation>.library, and the object code
# of VARIANT. The tests link the same sources to CPU_VARIANT, to run them without a GPU.
function(assay_add_library operation)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VARIANT;CPU_VARIANT" SOURCES)
  if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT arg_CPU_VARIANT)
    return()
  endif()
  add_library(${operation}.library OBJECT ${arg_SOURCES})
  target_include_directories(${operation}.library PRIVATE ${operation}/library/include .)
  target_link_libraries(${operation}.library PRIVATE assay_linkable)
  set_target_properties(${operation}.library PROPERTIES ASSAY_CPU_VARIANT "${arg_CPU_VARIANT}")
  set_property(GLOBAL APPEND PROPERTY ASSAY_LIBRARIES ${operation})
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()

  set(target assay_${operation})
  assay_link_library(${target} ${operation} $<TARGET_OBJECTS:${operation}.library>
                     $<TARGET_OBJECTS:assay_linkable_cuda>)
  if(arg_VARIANT)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${operation}.${arg_VARIANT}>)
    get_target_property(libraries ${operation}.${arg_VARIANT} LINK_LIBRARIES)
    target_link_libraries(${target} PRIVATE ${libraries})
  endif()
  foreach(part library shared_code ${arg_VARIANT})
    if(TARGET ${operation}.${part})
      set_target_properties(${operation}.${part} PROPERTIES ASSAY_IN_LIBRARY ON)
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE CUDA::cudart)
  set_target_properties(${target} PROPERTIES
    SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" CUDA_RUNTIME_LIBRARY Shared)
  add_library(Assay::${operation} ALIAS ${target})
  assay_install(${target})
  assay_ship("${CMAKE_CURRENT_SOURCE_DIR}/${operation}/library/include" include *)
endfunction()
