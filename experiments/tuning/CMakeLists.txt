# The kernel that against_exhaustive.py tunes. It lies apart, so that it is nobody's rival.
assay_add_variant(transpose cpu_tiles.cpp DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
