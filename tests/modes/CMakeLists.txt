gambol_add_tests(modes $<TARGET_NAME_IF_EXISTS:gambol::io>)
if(TARGET gambol::io)
    set_property(SOURCE moves_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_TEST_TOML)
endif()
