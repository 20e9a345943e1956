gambol_add_tests(animation $<TARGET_NAME_IF_EXISTS:gambol::io>)
if(TARGET gambol::io)
    set_property(SOURCE animator_test.cpp avatar_test.cpp fingers_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_TEST_RIGS)
endif()
