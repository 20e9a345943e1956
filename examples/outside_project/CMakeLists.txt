# A game's own project, which takes Gambol in whichever way GAMBOL_FROM says. It is not part of Gambol's build.
cmake_minimum_required(VERSION 3.25)
project(my_game LANGUAGES C CXX)

set(GAMBOL_FROM "package" CACHE STRING "package, a folder that holds Gambol's source, or a git URL")

if(GAMBOL_FROM STREQUAL "package")
    # [package]
    find_package(gambol 0.1 REQUIRED COMPONENTS io jolt bullet c)
    # [/package]
elseif(IS_DIRECTORY "${GAMBOL_FROM}")
    add_subdirectory("${GAMBOL_FROM}" gambol)
else()
    # [fetch]
    include(FetchContent)
    FetchContent_Declare(gambol GIT_REPOSITORY "${GAMBOL_FROM}" GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(gambol)
    # [/fetch]
endif()

enable_testing()
function(add_program source)
    cmake_path(GET source STEM name)
    add_executable(${name} ../${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(../tutorial tutorial)
add_test(NAME tutorial COMMAND first_steps)
add_program(walk.cpp gambol::gambol)
add_program(own_world.cpp gambol::gambol)
if(GAMBOL_FROM STREQUAL "package")
    add_program(from_c.c gambol::c)
    add_program(level.cpp gambol::io)
    add_program(jolt_world.cpp gambol::jolt Jolt::Jolt)
    add_program(bullet_world.cpp gambol::bullet Bullet::Bullet)
endif()
