gambol_add_app_library(app_common .)
find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(app_common PUBLIC gambol::io PRIVATE nlohmann_json::nlohmann_json)

include(GNUInstallDirs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE data)
set_property(SOURCE assets.cpp PROPERTY COMPILE_DEFINITIONS
    GAMBOL_INSTALLED_ASSETS="${data}/gambol/assets" GAMBOL_SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets")
