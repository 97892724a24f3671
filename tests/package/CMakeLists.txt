# These tests install Assay, move it, and build against it from outside, as its users do.
foreach(language C CXX CUDA)
  list(APPEND launchers "CMAKE_${language}_COMPILER_LAUNCHER=${CMAKE_${language}_COMPILER_LAUNCHER}")
endforeach()

function(assay_test_package name step)
  add_test(NAME Package.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/use.sh" "${PROJECT_BINARY_DIR}" ${step})
  set_tests_properties(Package.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};CUDACXX=${CMAKE_CUDA_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};${launchers}")
endfunction()

assay_test_package(StartersPassOnTheCpu cpu_starters)
assay_test_package(StartersCompileForCuda cuda_starters_build)
assay_test_package(StartersPassOnTheGpu cuda_starters_pass)
assay_test_package(APluginInCPasses plain_c)
assay_test_package(TheCiGateStopsAWrongBuild gate)
assay_test_package(AVariantLinksItsLibraries linking)
assay_test_package(EveryGpuThatTheToolkitKnowsIsATarget toolkits)
assay_test_package(TwoBuildsOfALibraryRace wrapper)
assay_test_package(ANewOperationIsCheckedAndRaced operation)
assay_test_package(TheLibraryExamplesLink library)
assay_test_package(FetchContentGivesTheKit fetch_content)
assay_test_package(TheArchivesGiveAVerdict archives)
assay_test_package(TheManualsLinksResolve manual)
