# Every folder here with a CMakeLists.txt is an operation.
file(GLOB operations CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(operation IN LISTS operations)
  get_filename_component(folder "${operation}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
