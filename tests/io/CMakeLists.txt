if(TARGET gambol::io)
    gambol_add_tests(io gambol::io PkgConfig::gambol_images)
    set_property(SOURCE exporters_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
