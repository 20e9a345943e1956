if(NOT TARGET gambol::c)
    return()
endif()

# These compare the C API with the C++ one. The programs below are plain C.
gambol_add_tests(c gambol::c)

enable_language(C)

function(gambol_add_c_program name library)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
    target_compile_options(${name} PRIVATE "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang>:-Wall;-Wno-missing-braces;-pedantic-errors>")
    target_link_libraries(${name} PRIVATE ${library} $<$<BOOL:${UNIX}>:m>)
    if(GAMBOL_SANITIZE)
        target_link_options(${name} PRIVATE -fsanitize=address,undefined)
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS systems/*.c)
gambol_add_c_program(c_systems gambol::c ${sources})
foreach(source IN LISTS sources)
    cmake_path(GET source STEM system)
    if(NOT system STREQUAL "main")
        add_test(NAME FromC.${system} COMMAND c_systems ${system})
    endif()
endforeach()

# Version 1's own header and example, unchanged, on today's library. The header is found before today's.
gambol_add_c_program(c_version_1 gambol::c version_1/from_c.c)
target_include_directories(c_version_1 BEFORE PRIVATE version_1)
add_test(NAME FromC.version_1 COMMAND c_version_1)

if(TARGET gambol::c_jolt)
    gambol_add_c_program(c_jolt "gambol::c_jolt;Jolt::Jolt" jolt/jolt.c jolt/host.cpp)
    target_compile_features(c_jolt PRIVATE cxx_std_20)
    target_include_directories(c_jolt PRIVATE "${PROJECT_SOURCE_DIR}/examples")
    add_test(NAME FromC.jolt COMMAND c_jolt)
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS c)
