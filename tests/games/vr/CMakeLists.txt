find_package(OpenXR CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_library(xr_test_runtime MODULE runtime/runtime.cpp runtime/actions.cpp runtime/frames.cpp runtime/driver.cpp)
gambol_configure_target(xr_test_runtime)
# It defines functions whose names libepoxy makes into macros.
set_source_files_properties(runtime/driver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(xr_test_runtime PRIVATE OpenXR::headers PkgConfig::epoxy ${CMAKE_DL_LIBS})
set(manifest "${CMAKE_CURRENT_BINARY_DIR}/xr_test_runtime.json")
file(GENERATE OUTPUT "${manifest}" CONTENT
    "{\"file_format_version\": \"1.0.0\", \"runtime\": {\"library_path\": \"$<TARGET_FILE:xr_test_runtime>\"}}\n")

gambol_add_tests(vr_game game_vr game_test_support app_window PkgConfig::epoxy glm::glm-header-only)
add_dependencies(vr_game_tests xr_test_runtime)
set_property(SOURCE headset_test.cpp PROPERTY COMPILE_DEFINITIONS GAMBOL_XR_MANIFEST="${manifest}"
    GAMBOL_XR_LIBRARY="$<TARGET_FILE:xr_test_runtime>")
set_property(SOURCE picture_test.cpp PROPERTY
    COMPILE_DEFINITIONS STICK_FIGURE="${PROJECT_SOURCE_DIR}/tests/fuzz/inputs/character/stick.gltf")
