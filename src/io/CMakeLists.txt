include("${PROJECT_SOURCE_DIR}/cmake/formats.cmake")
gambol_find_formats(REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

gambol_add_library(gambol_io io .)
target_link_libraries(gambol_io
    PUBLIC gambol::gambol
    PRIVATE ${gambol_format_targets} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
