# [project]
cmake_minimum_required(VERSION 3.25)
project(first_steps LANGUAGES CXX)

if(NOT TARGET gambol::gambol)
    add_subdirectory(gambol)
endif()

add_executable(first_steps main.cpp)
target_link_libraries(first_steps PRIVATE gambol::gambol)
# [/project]
