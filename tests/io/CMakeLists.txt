# These tests take every decoder, and POSIX. Those in tests/windows cover a build without them.
if(TARGET gambol::io AND GAMBOL_DRACO AND GAMBOL_MESHOPT AND GAMBOL_WEBP AND NOT GAMBOL_HEADER_ONLY_FORMATS AND NOT WIN32)
    gambol_add_tests(io gambol::io PkgConfig::gambol_images WebP::webp)
    set_property(SOURCE exporters_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
