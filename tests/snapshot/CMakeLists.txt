gambol_sources(sources runs)
add_library(test_runs STATIC ${sources})
gambol_configure_target(test_runs OWN_HEADERS)
target_include_directories(test_runs PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_runs PUBLIC app_stage)

gambol_add_tests(snapshot test_runs)
set_property(SOURCE controllers_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_STORED="${CMAKE_CURRENT_SOURCE_DIR}/version-1")

add_executable(pinned_hashes pinned/pinned_hashes.cpp)
gambol_configure_target(pinned_hashes OWN_HEADERS)
target_link_libraries(pinned_hashes PRIVATE test_runs)
add_test(NAME PinnedHashes COMMAND pinned_hashes)
set_tests_properties(PinnedHashes PROPERTIES LABELS snapshot)
