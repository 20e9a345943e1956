# Each file is a whole program that checks its own outcome. Further arguments are libraries to link.
function(gambol_add_example name)
    add_executable(example_${name} ${name}.cpp)
    gambol_configure_target(example_${name})
    target_link_libraries(example_${name} PRIVATE gambol::gambol ${ARGN})
    add_test(NAME Examples.${name} COMMAND example_${name})
    set_tests_properties(Examples.${name} PROPERTIES LABELS examples)
endfunction()

gambol_add_example(walk)
gambol_add_example(modes)
gambol_add_example(folding_wings)
gambol_add_example(own_world)
gambol_add_example(camera)
gambol_add_example(action_cameras)
gambol_add_example(parkour)
gambol_add_example(animation)
gambol_add_example(combat)
if(TARGET gambol::io)
    gambol_add_example(level gambol::io)
    gambol_add_example(input gambol::io)
    gambol_add_example(bug_report gambol::io)
endif()
if(TARGET gambol::jolt)
    gambol_add_example(jolt_world gambol::jolt Jolt::Jolt)
    gambol_add_example(hover gambol::jolt Jolt::Jolt)
    gambol_add_example(vr gambol::jolt Jolt::Jolt)
endif()
if(TARGET gambol::bullet)
    gambol_add_example(bullet_world gambol::bullet Bullet::Bullet)
endif()

add_subdirectory(tutorial)
gambol_configure_target(first_steps)
add_test(NAME Examples.tutorial COMMAND first_steps)
# As its reader has it: in a folder of its own, with Gambol's source inside.
add_test(NAME Examples.tutorial_configures_alone COMMAND sh -c [[
    folder=$(mktemp -d) && trap 'rm -rf "$folder"' EXIT && cp "$1"/examples/tutorial/* "$folder" &&
        ln -s "$1" "$folder/gambol" && "$0" -S "$folder" -B "$folder/build" -G "$2"
    ]] "${CMAKE_COMMAND}" "${PROJECT_SOURCE_DIR}" "${CMAKE_GENERATOR}")
set_tests_properties(Examples.tutorial Examples.tutorial_configures_alone PROPERTIES LABELS examples)

if(TARGET gambol::c)
    enable_language(C)
    add_executable(example_from_c from_c.c)
    set_target_properties(example_from_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_compile_options(example_from_c PRIVATE "$<$<C_COMPILER_ID:GNU,Clang>:-Wall;-pedantic-errors>")
    target_link_libraries(example_from_c PRIVATE gambol::c)
    add_test(NAME Examples.from_c COMMAND example_from_c)
    set_tests_properties(Examples.from_c PROPERTIES LABELS examples)

    # Python cannot load a library that was built with sanitizers.
    find_program(GAMBOL_PYTHON python3)
    if(GAMBOL_PYTHON AND NOT GAMBOL_SANITIZE)
        add_test(NAME Examples.from_python
            COMMAND "${GAMBOL_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/from_python.py" $<TARGET_FILE:gambol_c>)
        set_tests_properties(Examples.from_python PROPERTIES LABELS examples)
    endif()
endif()
