# What every target of this project shares. Only C++20 and the sanitizers reach a project that links to Gambol.

set(CMAKE_CXX_EXTENSIONS OFF)

# Windows looks for a DLL beside the program that uses it.
if(WIN32 AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

# A fused multiply-add rounds once instead of twice, so results would differ between processors. Microsoft's compiler
# fuses nothing under /fp:precise since Visual Studio 2022.
if(NOT MSVC)
    set(gambol_deterministic_flags -ffp-contract=off)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(gambol_deterministic_flags /fp:precise /clang:-ffp-contract=off)
else()
    set(gambol_deterministic_flags /fp:precise)
endif()

# Most of the time that a small file takes to compile goes into these. A target whose flags do not suit the precompiled
# form, as Jolt's do not, reads them as text without a word.
set(gambol_standard_headers
    <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <span> <string> <unordered_map> <variant> <vector>)
set(CMAKE_PCH_WARN_INVALID OFF)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(GAMBOL_PRECOMPILE OFF)
endif()

# Sets `variable` to the .cpp files in the given folders and below them.
function(gambol_sources variable)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# In a unity build each folder of a target is compiled as one file, several times faster, so the files of a folder
# must not repeat each other's private names. A file with options or definitions of its own is compiled by itself.
function(gambol_join_folders target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    list(LENGTH sources count)
    if(count LESS 2)
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    if(NOT MSVC)
        # These would only say that the files were joined.
        target_compile_options(${target} PRIVATE
            -Wno-shadow "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
    endif()
endfunction()

# With OWN_HEADERS, the caller sees to the target's precompiled headers.
function(gambol_configure_target target)
    if(GAMBOL_PRECOMPILE AND NOT "OWN_HEADERS" IN_LIST ARGN)
        target_precompile_headers(${target} REUSE_FROM gambol_precompiled)
    endif()
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(GAMBOL_UNITY OR CMAKE_UNITY_BUILD)
        # This waits for the end of the folder's list, by when the target has all of its sources.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL gambol_join_folders ${target})")
    endif()
    target_compile_options(${target} PRIVATE ${gambol_deterministic_flags})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
        return()
    elseif(MINGW)
        # A program or DLL then needs none of the compiler's own DLLs.
        target_link_options(${target} PRIVATE -static)
    endif()
    target_compile_options(${target} PRIVATE -fno-math-errno)
    if(GAMBOL_PRECOMPILE)
        # GCC otherwise spends a tenth of its time collecting its own garbage. The figure is in kB.
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=786432)
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    if(GAMBOL_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
        # Clang warns of a deprecated call inside the std::stable_sort of GCC 12's library.
        target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>")
    endif()
    if(GAMBOL_SANITIZE)
        # Jolt is built without RTTI, which the vptr check needs.
        set(flags -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${flags})
        target_link_options(${target} PUBLIC ${flags})
    endif()
endfunction()

if(GAMBOL_PRECOMPILE)
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(gambol_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
    gambol_configure_target(gambol_precompiled OWN_HEADERS)
    target_precompile_headers(gambol_precompiled PRIVATE ${gambol_standard_headers})
endif()

# One of the libraries that games link to, as `gambol::<name>`, made of the .cpp files in the given folders. It is
# position-independent, since a game is often itself a shared library that an engine loads.
function(gambol_add_library target name)
    gambol_sources(sources ${ARGN})
    add_library(${target} STATIC ${sources})
    add_library(gambol::${name} ALIAS ${target})
    gambol_configure_target(${target} OWN_HEADERS)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    # Once it has vectorised them, GCC 12 drops a rounding from double to float that is followed by a widening. The
    # public headers guard their own rounding, so a game needs no such flag.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>")
    list(LENGTH sources count)
    if(GAMBOL_PRECOMPILE AND count GREATER 8)
        target_precompile_headers(${target} PRIVATE ${gambol_standard_headers})
    endif()
endfunction()

# A static library of the program's own. Its users include its headers from apps/, as in "stage/stage.hpp".
function(gambol_add_app_library target)
    gambol_sources(sources ${ARGN})
    add_library(${target} STATIC ${sources})
    gambol_configure_target(${target})
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/apps")
    target_link_libraries(${target} PUBLIC gambol::gambol)
endfunction()
