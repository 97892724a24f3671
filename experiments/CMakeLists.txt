assay_ship("${CMAKE_CURRENT_SOURCE_DIR}" share/assay/experiments *.toml)

# Measurements of Assay itself.
if(ASSAY_TESTS)
  add_subdirectory(tuning)
  add_subdirectory(verdicts)
endif()
