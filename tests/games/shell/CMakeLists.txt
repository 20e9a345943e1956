find_package(SDL3 CONFIG REQUIRED)
gambol_add_tests(shell app_games app_window game_test_support SDL3::SDL3)
set_property(SOURCE recording_test.cpp PROPERTY COMPILE_DEFINITIONS RECORDINGS="${CMAKE_CURRENT_SOURCE_DIR}/recordings")
set_property(SOURCE levels_test.cpp PROPERTY
    COMPILE_DEFINITIONS STICK_FIGURE="${PROJECT_SOURCE_DIR}/tests/fuzz/inputs/character/stick.gltf")
set_property(SOURCE shaders_test.cpp PROPERTY COMPILE_DEFINITIONS SHADER_FOLDER="${PROJECT_SOURCE_DIR}/apps/shell/window")
