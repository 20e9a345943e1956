function(gambol_configure_c target)
    gambol_configure_target(${target} OWN_HEADERS)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_compile_definitions(${target} PRIVATE GAMBOL_BUILDING_C)
    target_include_directories(${target}
        PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
        PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(${target} PRIVATE gambol::gambol)
endfunction()

# The whole C API as `gambol::<name>`. Further arguments are more sources.
function(gambol_add_c_library name type)
    add_library(gambol_${name} ${type} $<TARGET_OBJECTS:gambol_c_objects> ${ARGN})
    add_library(gambol::${name} ALIAS gambol_${name})
    gambol_configure_c(gambol_${name})
    set_target_properties(gambol_${name} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(WIN32 AND type STREQUAL "SHARED")
        set_target_properties(gambol_${name} PROPERTIES PREFIX "")
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gambol_c_objects OBJECT ${sources})
gambol_configure_c(gambol_c_objects)

gambol_add_c_library(c SHARED)

# Jolt has globals, so a shared library with its own copy of a static Jolt could not work on the host's system.
if(GAMBOL_JOLT)
    get_target_property(jolt_type Jolt::Jolt TYPE)
    if(jolt_type STREQUAL "SHARED_LIBRARY")
        gambol_add_c_library(c_jolt SHARED jolt/jolt.cpp)
    else()
        gambol_add_c_library(c_jolt STATIC jolt/jolt.cpp)
    endif()
    target_link_libraries(gambol_c_jolt PRIVATE gambol::jolt Jolt::Jolt)
endif()
