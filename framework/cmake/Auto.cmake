# The variants that follow a generated rule, and the targets that generate the rules again.
add_custom_target(gpu_rules)
add_custom_target(cpu_rules)

# assay_add_auto(<operation> gpu|cpu [TUNES <filter>...] FALLBACKS <setting>... [BUDGET <seconds>])
#
# Builds <operation>/auto, or cpu_auto, from <operation>/tuning/<device>_rule.hpp and the object code
# of the variants that are named here. Target <operation>.<device>_rule writes that header, by
# tuning TUNES. Where the rule's choice declines a problem or wants too much workspace, the first
# of FALLBACKS that will do is taken, as it is until there is such a header. One of them must support
# every problem.
function(assay_add_auto operation device)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "BUDGET" "TUNES;FALLBACKS")
  if(NOT arg_BUDGET)
    set(arg_BUDGET 90)
  endif()
  set(name cpu_auto)
  set(extension cpp)
  if(device STREQUAL gpu)
    set(name auto)
    set(extension cu)
  endif()
  set(rule "${CMAKE_CURRENT_SOURCE_DIR}/${operation}/tuning/${device}_rule.hpp")
  set(members ${arg_TUNES} ${arg_FALLBACKS})
  list(TRANSFORM members REPLACE ":.*" "")
  list(REMOVE_DUPLICATES members)
  list(TRANSFORM arg_TUNES PREPEND ${operation}/)

  file(GLOB has_rule CONFIGURE_DEPENDS "${rule}")
  list(JOIN members "(), *entry_${operation}_" declared)
  list(JOIN members "(), entry_${operation}_" entries)
  list(JOIN arg_FALLBACKS "\", \"" fallbacks)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${operation}/${name}.${extension}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/auto.cpp.in" "${source}" @ONLY)
  assay_add_own_variant(${operation} "${source}")
  if(NOT TARGET ${operation}.${name})
    return()
  endif()
  list(TRANSFORM members PREPEND ${operation}.)
  assay_link_variants(${operation}.${name} ${members})
  target_link_libraries(${operation}.${name} PRIVATE assay_linkable)
  if(NOT arg_TUNES)
    return()
  endif()

  add_custom_target(${operation}.${device}_rule USES_TERMINAL VERBATIM
    COMMAND assay tune ${arg_TUNES} --budget ${arg_BUDGET} --emit "${rule}"
    DEPENDS ${members} ${operation} $<TARGET_NAME_IF_EXISTS:${operation}.cuda>
            $<TARGET_NAME_IF_EXISTS:assay_cuda_device>)
  add_dependencies(${device}_rules ${operation}.${device}_rule)
endfunction()

# Gives `target` the object code of these variants, which is what Assay checked and timed, and of
# those that they are made from. Its property ASSAY_MEMBERS lists them all.
function(assay_link_variants target)
  foreach(variant IN LISTS ARGN)
    get_property(parts TARGET ${variant} PROPERTY ASSAY_MEMBERS)
    list(APPEND members ${variant} ${parts})
  endforeach()
  list(REMOVE_DUPLICATES members)
  set_target_properties(${target} PROPERTIES ASSAY_MEMBERS "${members}")
  foreach(variant IN LISTS members)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${variant}>)
    get_target_property(libraries ${variant} LINK_LIBRARIES)
    target_link_libraries(${target} PRIVATE ${libraries})
  endforeach()
endfunction()
