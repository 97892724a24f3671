# Functions that build plugins. A source ending in .cu is for CUDA, and any other for the CPU.
# Without a CUDA compiler, a CUDA plugin is left out and its target does not exist. Plugins go to
# ASSAY_PLUGIN_DIRECTORY, which is by default plugins/ in the calling project's build folder.

# Writes the header that <assay/build_info.h> reads. It leaves out warnings, and any flag that has a
# path or a quote in it.
function(_assay_record_flags target language)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(REPLACE " " ";" flags "${CMAKE_${language}_FLAGS} ${CMAKE_${language}_FLAGS_${type}}")
  list(FILTER flags EXCLUDE REGEX "^$|-W|[/\"\\]")
  list(JOIN flags " " flags)
  set(own "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,EXCLUDE,^$|-W|[/\"\\]>")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.flags/$<CONFIG>")
  file(GENERATE OUTPUT "${folder}/assay_plugin_flags.h"
       CONTENT "#define ASSAY_PLUGIN_FLAGS \"${flags} $<JOIN:${own}, >\"\n"
       CONDITION $<COMPILE_LANGUAGE:${language}> TARGET ${target})
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()

function(_assay_add_plugin target name directory file_name)
  set(device ASSAY_DEVICE_CPU)
  set(language CXX)
  if("${ARGN}" MATCHES "\\.c$")
    set(language C)
  endif()
  if("${ARGN}" MATCHES "\\.cu(;|$)")
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
      return()
    endif()
    set(device ASSAY_DEVICE_CUDA)
    set(language CUDA)
  endif()

  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE Assay::kit)
  _assay_record_flags(${target} ${language})
  # With no build type the compiler would not optimise, and the variant would lose for that alone.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  target_compile_definitions(${target} PRIVATE
    ASSAY_PLUGIN_NAME="${name}" ASSAY_PLUGIN_DEVICE=${device})
  # Only the entry is exported: CUB's and the standard library's unique symbols would otherwise be
  # shared by all the plugins in a process.
  target_link_options(${target} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map" "LINKER:--no-undefined")
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME "${file_name}" LIBRARY_OUTPUT_DIRECTORY "${directory}"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
    CXX_STANDARD 20 CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Shared)
endfunction()

macro(_assay_finish_arguments)
  if(arg_UNPARSED_ARGUMENTS)
    list(JOIN arg_UNPARSED_ARGUMENTS " " unknown)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION} does not know the arguments: ${unknown}")
  endif()
  if(NOT arg_DIRECTORY AND ASSAY_PLUGIN_DIRECTORY)
    set(arg_DIRECTORY "${ASSAY_PLUGIN_DIRECTORY}")
  elseif(NOT arg_DIRECTORY)
    set(arg_DIRECTORY "${PROJECT_BINARY_DIR}/plugins")
  endif()
endmacro()

# assay_add_variant(<operation> <source> [NAME <name>] [LIBRARIES <library>...] [DIRECTORY <dir>])
#
# Builds target <operation>.<name> as <dir>/<operation>/<name>.so. The name is by default the
# source's.
function(assay_add_variant operation source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAME;DIRECTORY" "LIBRARIES")
  if(NOT arg_NAME)
    get_filename_component(arg_NAME "${source}" NAME_WE)
  endif()
  _assay_finish_arguments()
  set(target ${operation}.${arg_NAME})
  _assay_add_plugin(${target} ${arg_NAME} "${arg_DIRECTORY}/${operation}" ${arg_NAME} "${source}")
  if(TARGET ${target})
    target_link_libraries(${target} PRIVATE
      $<TARGET_NAME_IF_EXISTS:${operation}.contract> ${arg_LIBRARIES})
  endif()
endfunction()

# assay_add_operation(<name> SOURCES <source>... [CUDA_SOURCES <source>...]
#                     [LIBRARIES <library>...] [DIRECTORY <dir>])
#
# Builds target <name> as <dir>/<name>.so, and from CUDA_SOURCES its companion <name>.cuda. Target
# <name>.contract gives variants the headers in the calling directory's include/.
function(assay_add_operation name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY" "SOURCES;CUDA_SOURCES;LIBRARIES")
  _assay_finish_arguments()
  add_library(${name}.contract INTERFACE)
  target_include_directories(${name}.contract INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
  target_link_libraries(${name}.contract INTERFACE Assay::kit)

  _assay_add_plugin(${name} ${name} "${arg_DIRECTORY}" ${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${name}.contract ${arg_LIBRARIES})
  if(arg_CUDA_SOURCES AND CMAKE_CUDA_COMPILER_LOADED)
    _assay_add_plugin(${name}.cuda ${name} "${arg_DIRECTORY}" ${name}.cuda ${arg_CUDA_SOURCES})
    target_link_libraries(${name}.cuda PRIVATE ${name}.contract ${arg_LIBRARIES})
  endif()
endfunction()
