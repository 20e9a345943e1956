gambol_add_library(gambol gambol core world mover character animation camera input hover combat vr rollback)
target_include_directories(gambol PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(NOT MSVC)
    target_compile_options(gambol PRIVATE -fno-exceptions)
endif()
# The linker may take an inline function of the headers from the game's code, so that must round as the library does.
target_compile_options(gambol INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${gambol_deterministic_flags}>")
# GCC passes a Vec3 in a way that stalls the processor, so a step is a tenth quicker with its small functions inlined.
# A precompiled header would bring back the usual limit.
file(GLOB hot_sources mover/*.cpp character/*.cpp)
list(FILTER hot_sources EXCLUDE REGEX "/(kernel_[a-z0-9]+|assembly|fields|settings)[.]cpp$")
if(NOT CMAKE_UNITY_BUILD) # A file with options of its own would be left out of its group.
    set_source_files_properties(${hot_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-finline-limit=600>")
endif()

# The kernels share their names.
file(GLOB kernels mover/kernel_*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Its cone test is written for the vectoriser, and its loops have no doubles for that to get wrong.
set_source_files_properties(combat/targets.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-ftree-vectorize;-fno-tree-slp-vectorize>")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(avx2_flags -mavx2)
    if(MSVC)
        set(avx2_flags /arch:AVX2)
    elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # On Windows, GCC spills 32-byte vectors with aligned moves to a stack that it aligns to only 16.
        list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
    endif()
    set_source_files_properties(mover/kernel_avx2.cpp PROPERTIES
        COMPILE_OPTIONS "${avx2_flags}" SKIP_PRECOMPILE_HEADERS ON)
    target_compile_definitions(gambol PRIVATE GAMBOL_AVX2_KERNEL)
endif()
# The handshake compares it, since the bits of a simulation may change between versions.
set_property(SOURCE rollback/packets.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_VERSION="${PROJECT_VERSION}")

if(GAMBOL_IO)
    add_subdirectory(io)
endif()
if(GAMBOL_JOLT)
    add_subdirectory(jolt)
endif()
if(GAMBOL_BULLET)
    add_subdirectory(bullet)
endif()
if(GAMBOL_C)
    add_subdirectory(c)
endif()
