gambol_add_tests(vr)
# parts_test.cpp tests each part of a player alone.
target_include_directories(vr_tests PRIVATE "${PROJECT_SOURCE_DIR}/src")
set_property(SOURCE stored_test.cpp
    PROPERTY COMPILE_DEFINITIONS GAMBOL_STORED="${PROJECT_SOURCE_DIR}/tests/snapshot/version-1")
