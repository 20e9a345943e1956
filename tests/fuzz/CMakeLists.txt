if(NOT TARGET app_sim)
    return()
endif()

add_library(fuzz_readers STATIC readers/readers.cpp readers/packets.cpp)
gambol_configure_target(fuzz_readers)
target_include_directories(fuzz_readers PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_readers PUBLIC app_sim PRIVATE test_runs)
if(TARGET game_hover)
    target_link_libraries(fuzz_readers PRIVATE game_hover)
    target_compile_definitions(fuzz_readers PRIVATE GAMBOL_HAS_GAMES)
endif()

gambol_add_tests(fuzz fuzz_readers)
set_property(SOURCE kept_inputs_test.cpp readers/readers.cpp
    PROPERTY COMPILE_DEFINITIONS GAMBOL_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# .ci/fuzz builds and runs this.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer readers/fuzzer.cpp)
    gambol_configure_target(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_readers)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
