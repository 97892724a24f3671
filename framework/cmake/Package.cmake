# Installation and packages. The build tree has the layout of an installation, so `assay` and
# find_package(Assay) work from either. The layout is fixed, since `assay` finds its parts by it.
include(CMakePackageConfigHelpers)

# Libraries outside the system's folders, such as conda's, are found where they were at build time.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# In a wheel, the whole installation is inside the Python package.
set(ASSAY_PYTHON_PACKAGE lib/python/assay)
if(SKBUILD)
  set(ASSAY_PYTHON_PACKAGE .)
endif()

# Installs a target at the same relative path that it has in the build tree.
function(assay_install target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    get_target_property(directory ${target} RUNTIME_OUTPUT_DIRECTORY)
  else()
    get_target_property(directory ${target} LIBRARY_OUTPUT_DIRECTORY)
  endif()
  file(RELATIVE_PATH destination "${PROJECT_BINARY_DIR}" "${directory}")
  install(TARGETS ${target} DESTINATION "${destination}")
endfunction()

# Puts the files of `folder` that match the patterns under `destination`, in both trees.
function(assay_ship folder destination)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" ${ARGN})
  foreach(file IN LISTS files)
    get_filename_component(directory "${destination}/${file}" DIRECTORY)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${directory}")
    file(CREATE_LINK "${folder}/${file}" "${PROJECT_BINARY_DIR}/${destination}/${file}"
         SYMBOLIC COPY_ON_ERROR)
    install(FILES "${folder}/${file}" DESTINATION "${directory}")
  endforeach()
endfunction()

assay_ship("${PROJECT_SOURCE_DIR}/framework/include" include *)
assay_ship("${PROJECT_SOURCE_DIR}/examples/softmax" share/assay/new_operation CMakeLists.txt *.cpp *.cu *.hpp)
assay_ship("${CMAKE_CURRENT_LIST_DIR}" lib/cmake/Assay Assay*.cmake plugin.map)
set(version_file "${PROJECT_BINARY_DIR}/lib/cmake/Assay/AssayConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY AnyNewerVersion)
install(FILES "${version_file}" DESTINATION lib/cmake/Assay)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/assay)
install(DIRECTORY docs examples DESTINATION share/doc/assay USE_SOURCE_PERMISSIONS
        PATTERN build EXCLUDE)
# The sources that the manual links to.
install(DIRECTORY framework/include DESTINATION share/doc/assay/framework)
install(DIRECTORY framework/linkable/include DESTINATION share/doc/assay/framework/linkable)
install(DIRECTORY tests/mutants DESTINATION share/doc/assay/tests)
install(DIRECTORY experiments plugins reference DESTINATION share/doc/assay USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME assay)
set(CPACK_PACKAGE_VENDOR "The Assay project")
set(CPACK_PACKAGE_CONTACT "The Assay project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks and times variants of numerical kernels")
set(CPACK_PACKAGE_DESCRIPTION "Says whether a GPU or CPU kernel is right, and worth keeping.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
if(PROJECT_IS_TOP_LEVEL)
  include(CPack)
endif()
