# The tests' own code does little of their work, and optimising it would take longer than running it.
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang>:-Og>")

# A cross build has no GoogleTest to find, so it builds one from the folder that this names.
set(GAMBOL_GTEST_SOURCE "" CACHE PATH "GoogleTest's source, to build in place of finding it installed")
if(GAMBOL_GTEST_SOURCE)
    set(INSTALL_GTEST OFF)
    set(BUILD_GMOCK OFF)
    add_subdirectory("${GAMBOL_GTEST_SOURCE}" googletest EXCLUDE_FROM_ALL SYSTEM)
else()
    find_package(GTest CONFIG REQUIRED)
endif()
include(GoogleTest)

gambol_sources(sources support)
add_library(test_support STATIC ${sources})
gambol_configure_target(test_support OWN_HEADERS)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC gambol::gambol app_audit $<TARGET_NAME_IF_EXISTS:app_stage> GTest::gtest_main)
target_precompile_headers(test_support PRIVATE <gtest/gtest.h> ${gambol_standard_headers})

# Makes the program `<name>_tests` of the .cpp files in the current folder, and gives its tests the label `name`.
# Further arguments are libraries to link.
function(gambol_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    gambol_configure_target(${name}_tests OWN_HEADERS)
    target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
    target_precompile_headers(${name}_tests REUSE_FROM test_support)
    if(GAMBOL_SANITIZE)
        # Starting a sanitized program and checking it for leaks takes longer than most tests, so it is done once.
        add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
        set_tests_properties(${name} PROPERTIES LABELS ${name} TIMEOUT 600)
    else()
        gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
            PROPERTIES LABELS ${name} TIMEOUT 600)
    endif()
endfunction()

file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
