# app_shell is what a game sees, and needs no window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp editor/*.cpp kit/*.cpp)
add_library(app_shell STATIC ${sources})
gambol_configure_target(app_shell)
target_include_directories(app_shell PUBLIC "${PROJECT_SOURCE_DIR}/apps")
find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(app_shell PUBLIC gambol::gambol app_stage app_common PRIVATE app_fit app_sim nlohmann_json::nlohmann_json)

add_subdirectory(window)
add_subdirectory(xr)
