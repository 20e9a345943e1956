# The library as WebAssembly. web/build.sh runs this with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.25)
project(gambol_web CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A target is compiled as one file, several times faster.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include_directories("${root}/include" "${root}/src")
# With -msse2 the mover's SSE2 kernel becomes WebAssembly's SIMD.
add_compile_options(-DNDEBUG -ffp-contract=off -fno-math-errno -fno-exceptions -fno-rtti -msimd128 -msse2)
# Each program says, as it is linked, whether it keeps the descriptions of the settings.
add_compile_definitions(GAMBOL_OPTIONAL_MEANINGS)
# Each of these makes the download smaller.
add_compile_options(-flto -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)
# The tests link with the same system libraries as the package, and not with those for debugging.
add_link_options(-O1 -sASSERTIONS=0 -Wno-version-check -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc)

# Adds the sources to the library as one piece. `level` is -O2 or -Os for what every step runs, and -Oz for the rest.
function(add_piece name level)
    add_library(${name} OBJECT ${ARGN})
    target_compile_options(${name} PRIVATE ${level})
    target_link_libraries(library PRIVATE ${name})
endfunction()

add_library(library STATIC)
# The files beside a step's own that most steps never enter, or leave at once.
string(JOIN | seldom_run assembly convex_hull debug dynamic_bodies fields hits kinematic_push layered penetration
    predict recover reshape root_motion settings shape soft_collision standing tessellate tunnelling zones)
# Each folder without a build of its own is part of gambol::gambol.
file(GLOB folders LIST_DIRECTORIES ON CONFIGURE_DEPENDS RELATIVE "${root}/src" "${root}/src/*")
# Neither the package nor the pinned hashes use it.
list(REMOVE_ITEM folders rollback)
foreach(folder IN LISTS folders)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/src/${folder}/*.cpp")
    if(NOT sources OR EXISTS "${root}/src/${folder}/CMakeLists.txt")
        continue()
    endif()
    # The kernels share their names, and the package has a number_text of its own.
    set(apart ${sources})
    list(FILTER apart INCLUDE REGEX "/(kernel_[^/]*|core/error[.]cpp)$")
    set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

    set(hot ${sources})
    list(FILTER hot INCLUDE REGEX "/src/(mover/.*|core/(portable_)?math|world/[^/]*|character/[^/]*)[.]cpp$")
    list(FILTER hot EXCLUDE REGEX "/(${seldom_run})[.]cpp$")
    if(hot)
        # A step spends most of its time in the mover and the maths, so only those are compiled for speed alone.
        add_piece(${folder}_hot $<IF:$<IN_LIST:${folder},mover$<SEMICOLON>core>,-O2,-Os> ${hot})
        list(REMOVE_ITEM sources ${hot})
    endif()
    if(sources)
        add_piece(${folder} -Oz ${sources})
    endif()
endforeach()

# What gambol::io has that needs no other library: the reader of field lists, and the rules of levels.
file(GLOB io_sources CONFIGURE_DEPENDS "${root}/src/io/level/*.cpp")
foreach(name IN ITEMS camera_volumes document gltf/affine read_fields text)
    list(APPEND io_sources "${root}/src/io/${name}.cpp")
endforeach()
add_piece(io -Oz ${io_sources})

add_piece(no_meanings -Oz scripts/keeps_meanings.cpp)
target_compile_definitions(no_meanings PRIVATE KEEPS_MEANINGS=false)

file(GLOB sources CONFIGURE_DEPENDS glue/*.cpp)
add_library(glue OBJECT ${sources} "${root}/apps/common/move_animation.cpp")
target_include_directories(glue PRIVATE "${root}/apps")
target_compile_options(glue PRIVATE -Oz -Wall -Wextra -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers -Werror)

# `gambol` is what users download. `described` is the same objects with the descriptions, for scripts/generate.js. Its
# own definition of keeps_meanings keeps the library's from being linked.
add_executable(gambol)
target_link_options(gambol PRIVATE -O2 -sBINARYEN_EXTRA_PASSES=-Oz)
add_executable(described scripts/keeps_meanings.cpp)
target_compile_definitions(described PRIVATE KEEPS_MEANINGS=true)
target_link_options(described PRIVATE -Wl,--lto-O0)
foreach(target IN ITEMS gambol described)
    set_target_properties(${target} PROPERTIES SUFFIX .wasm)
    target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=4MB)
    target_link_libraries(${target} PRIVATE glue library)
endforeach()

# The native table of pinned hashes, from its own source, over the very objects that the package is linked from.
add_library(gambol::gambol ALIAS library)
include("${root}/tests/snapshot/pinned/in_another_project.cmake")
set_target_properties(pinned_hashes PROPERTIES SUFFIX .cjs EXCLUDE_FROM_ALL ON)

# For tests/determinism.test.js.
add_executable(server EXCLUDE_FROM_ALL tests/support/server.cpp)
set_target_properties(server PROPERTIES SUFFIX .cjs)
target_link_libraries(server PRIVATE library)

# The native benchmark's levels and scenes, for bench/scenes.js.
file(GLOB sources CONFIGURE_DEPENDS "${root}/apps/audit/*.cpp")
foreach(name IN ITEMS bench/behaviour bench/fault_scenes bench/runners stage/stage)
    list(APPEND sources "${root}/apps/${name}.cpp")
endforeach()
add_executable(scenes EXCLUDE_FROM_ALL bench/scenes.cpp ${sources})
set_target_properties(scenes PROPERTIES SUFFIX .wasm UNITY_BUILD OFF)
target_include_directories(scenes PRIVATE "${root}/apps")
target_compile_options(scenes PRIVATE -O1)
target_link_options(scenes PRIVATE --no-entry -sSTANDALONE_WASM)
target_link_libraries(scenes PRIVATE library)
