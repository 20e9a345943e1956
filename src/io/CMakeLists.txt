include("${PROJECT_SOURCE_DIR}/cmake/formats.cmake")
gambol_find_formats(REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

gambol_add_library(gambol_io io .)
# <windows.h> must reach no other file.
file(GLOB platform_sources platform_*.cpp)
set_source_files_properties(${platform_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gambol_io
    PUBLIC gambol::gambol
    PRIVATE ${gambol_format_targets} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
foreach(decoder IN ITEMS GAMBOL_DRACO GAMBOL_MESHOPT GAMBOL_WEBP)
    target_compile_definitions(gambol_io PRIVATE $<$<BOOL:${${decoder}}>:${decoder}>)
endforeach()

# Compiles the implementation that `header` holds behind `macro`. Each is an object file of its own, so a game that has
# the same library links only one copy.
function(gambol_compile_header header macro)
    find_path(${macro}_DIR ${header} PATH_SUFFIXES stb REQUIRED)
    target_include_directories(gambol_io SYSTEM PRIVATE "${${macro}_DIR}")
    file(CONFIGURE OUTPUT ${macro}.cpp CONTENT "#define ${macro}\n#include <${header}>\n")
    target_sources(gambol_io PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${macro}.cpp")
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${macro}.cpp" PROPERTIES COMPILE_OPTIONS -w)
endfunction()

if(GAMBOL_HEADER_ONLY_FORMATS)
    find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
    target_include_directories(gambol_io SYSTEM PRIVATE "${TOML_INCLUDE_DIR}")
    gambol_compile_header(tiny_gltf.h TINYGLTF_IMPLEMENTATION)
    gambol_compile_header(tiny_obj_loader.h TINYOBJLOADER_IMPLEMENTATION)
    gambol_compile_header(stb_image.h STB_IMAGE_IMPLEMENTATION)
    target_compile_definitions(gambol_io PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
