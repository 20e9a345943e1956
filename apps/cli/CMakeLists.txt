# Each command is one file here and one line in the table in main.cpp. Those in window/ need the games, and those in
# tools/ need GAMBOL_TOOLS.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gambol_cli ${sources})
gambol_configure_target(gambol_cli)
set_target_properties(gambol_cli PROPERTIES OUTPUT_NAME gambol RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
find_package(CLI11 CONFIG REQUIRED)
target_link_libraries(gambol_cli PRIVATE CLI11::CLI11 app_common)
target_compile_definitions(gambol_cli PRIVATE GAMBOL_VERSION="${PROJECT_VERSION}")

# The manifest makes the arguments, the environment and narrow paths UTF-8, and allows long paths.
if(MSVC)
    target_sources(gambol_cli PRIVATE gambol.manifest)
elseif(WIN32)
    enable_language(RC)
    target_sources(gambol_cli PRIVATE gambol.rc)
endif()

if(GAMBOL_TOOLS)
    gambol_sources(sources tools)
    target_sources(gambol_cli PRIVATE ${sources})
    target_link_libraries(gambol_cli PRIVATE app_bench app_check app_fit app_sim)
    target_compile_definitions(gambol_cli PRIVATE GAMBOL_HAS_TOOLS)
endif()

if(TARGET app_games)
    gambol_sources(sources window)
    if(NOT TARGET app_net)
        list(FILTER sources EXCLUDE REGEX "/network[.]cpp$")
    endif()
    target_sources(gambol_cli PRIVATE ${sources})
    target_link_libraries(gambol_cli PRIVATE app_games $<TARGET_NAME_IF_EXISTS:app_net> app_window game_hover)
    target_compile_definitions(gambol_cli PRIVATE GAMBOL_HAS_GAMES)
endif()
