gambol_add_tests(rollback)
if(NOT TARGET gambol::jolt)
    set_property(SOURCE physics_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
