gambol_add_tests(project $<TARGET_NAME_IF_EXISTS:app_sim>)
set(definitions GAMBOL_SOURCE="${PROJECT_SOURCE_DIR}")
if(TARGET app_games)
    target_link_libraries(project_tests PRIVATE game_explore game_hover)
    list(APPEND definitions GAMBOL_HAS_GAMES)
elseif(NOT TARGET app_sim)
    set_property(SOURCE toml_samples_test.cpp PROPERTY HEADER_FILE_ONLY ON)
endif()
target_compile_definitions(project_tests PRIVATE ${definitions})

# The page has the games' settings too, so only a build with the games can print it.
if(TARGET app_games)
    add_test(NAME Manual.SettingsPageIsWhatTheProgramPrints COMMAND sh -c [[
        "$0" settings | diff -u "$1" - || { echo "Refresh the page: ./run settings > docs/settings.md"; exit 1; }
        ]] $<TARGET_FILE:gambol_cli> "${PROJECT_SOURCE_DIR}/docs/settings.md")
    add_test(NAME Manual.SettingsAreFoundByAWordInAnyCase COMMAND sh -c [[
        "$0" settings JUMP | grep -q jump_grace && ! "$0" settings jump | grep -q swim_speed && ! "$0" settings zebra
        ]] $<TARGET_FILE:gambol_cli>)
    set_tests_properties(Manual.SettingsPageIsWhatTheProgramPrints Manual.SettingsAreFoundByAWordInAnyCase
        PROPERTIES LABELS project)
endif()
