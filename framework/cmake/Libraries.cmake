# The tuned kernels behind plain C headers, for other programs. They need only the CUDA runtime.

# One library's header may include another's, as they are installed in one folder.
file(GLOB ASSAY_LIBRARY_HEADERS "${PROJECT_SOURCE_DIR}/plugins/*/library/include"
     "${PROJECT_SOURCE_DIR}/framework/linkable/include")

# Links `target` from the operation's C interface, its variant `auto` or `cpu_auto` with all that
# this may choose, and the object library `device`. It exports assay_<operation>* and nothing else.
function(assay_link_library target operation variant device)
  add_library(${target} SHARED $<TARGET_OBJECTS:${operation}.library> $<TARGET_OBJECTS:${device}>)
  assay_link_variants(${target} ${operation}.${variant})
  target_include_directories(${target} PUBLIC ${ASSAY_LIBRARY_HEADERS})
  get_target_property(libraries ${operation}.library LINK_LIBRARIES)
  target_link_libraries(${target} PRIVATE ${libraries})
  set(exports "${CMAKE_CURRENT_BINARY_DIR}/${operation}.map")
  file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: assay_${operation}*; local: *; };\n")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}" "LINKER:--no-undefined")
endfunction()

# assay_add_library(<operation> <source>... [LIBRARIES <library>...])
#
# Builds libassay_<operation>.so, from the sources in target <operation>.library. The tests link the
# same sources to cpu_auto, to run them without a GPU.
function(assay_add_library operation)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  add_library(${operation}.library OBJECT ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${operation}.library PRIVATE ${ASSAY_LIBRARY_HEADERS})
  target_link_libraries(${operation}.library PRIVATE assay_linkable ${arg_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY ASSAY_LIBRARIES ${operation})
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()

  set(target assay_${operation})
  assay_link_library(${target} ${operation} auto assay_linkable_cuda)
  get_target_property(members ${operation}.auto ASSAY_MEMBERS)
  foreach(part ${operation}.auto ${operation}.shared_code ${members})
    if(TARGET ${part})
      set_target_properties(${part} PROPERTIES ASSAY_IN_LIBRARY ON)
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE CUDA::cudart)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" CUDA_RUNTIME_LIBRARY Shared)
  if(NOT SKBUILD)  # A wheel cannot hold a symbolic link, so it would hold each library twice.
    set_target_properties(${target} PROPERTIES SOVERSION 1)
  endif()
  add_library(Assay::${operation} ALIAS ${target})
  assay_install(${target})
  assay_ship("${CMAKE_CURRENT_SOURCE_DIR}/${operation}/library/include" include *)
endfunction()
