find_package(SDL3 CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ui REQUIRED IMPORTED_TARGET imgui epoxy libwebpmux libwebp)

gambol_add_app_library(app_window .)
target_link_libraries(app_window PUBLIC app_shell PRIVATE SDL3::SDL3 PkgConfig::ui glm::glm-header-only)
