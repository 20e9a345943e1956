find_package(OpenXR CONFIG REQUIRED)
find_package(X11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

gambol_add_app_library(app_xr .)
target_link_libraries(app_xr PUBLIC app_shell PRIVATE OpenXR::openxr_loader PkgConfig::epoxy X11::X11)
# Xlib's macros must reach no other file.
set_source_files_properties(system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
