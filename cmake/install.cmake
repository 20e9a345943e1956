# What `cmake --install` and CPack put in a package. Every path in it is relative, so it may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gambol")
set(pkg_config_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
    OUTPUT_VARIABLE pkg_config_to_prefix)

# Installs a library if it is built, with its CMake and pkg-config files. `requires` and `libraries` are
# pkg-config's fields, and further arguments go into its Cflags.
function(gambol_install_library target summary requires libraries)
    if(NOT TARGET ${target})
        return()
    endif()
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ${target} NAMESPACE gambol:: DESTINATION "${config_folder}")
    list(JOIN ARGN " " flags)
    string(REPLACE "_" "-" package ${target})
    configure_file(cmake/gambol.pc.in ${package}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION "${pkg_config_folder}")
endfunction()

# The package that pkg-config knows each of gambol::io's libraries by. meshoptimizer has none.
set(io_requires gambol)
foreach(pair IN ITEMS tomlplusplus::tomlplusplus=tomlplusplus TinyGLTF::TinyGLTF=tinygltf
        tinyobjloader::tinyobjloader=tinyobjloader PkgConfig::gambol_images=stb draco::draco=draco WebP::webp=libwebp
        ICU::uc=icu-uc)
    string(REGEX MATCH "(.*)=(.*)" pair "${pair}")
    if(TARGET ${CMAKE_MATCH_1})
        string(APPEND io_requires " ${CMAKE_MATCH_2}")
    endif()
endforeach()
set(io_libraries "")
if(GAMBOL_MESHOPT)
    set(io_libraries " -lmeshoptimizer")
endif()

gambol_install_library(gambol "${PROJECT_DESCRIPTION}" "" "" ${gambol_deterministic_flags})
gambol_install_library(gambol_io "TOML, glTF and OBJ files for Gambol" "${io_requires}" "${io_libraries}")
gambol_install_library(gambol_jolt "Gambol over a game's Jolt system" "gambol" " -lJolt")
gambol_install_library(gambol_bullet "Gambol over a game's Bullet world" "gambol bullet" "")
gambol_install_library(gambol_c "Gambol's C API" "" "")
gambol_install_library(gambol_c_jolt "Gambol's C API, with a host's Jolt system" "" " -lJolt")
install(DIRECTORY include/ TYPE INCLUDE)

configure_package_config_file(cmake/gambolConfig.cmake.in gambolConfig.cmake INSTALL_DESTINATION "${config_folder}")
write_basic_package_version_file(gambolConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/gambolConfig.cmake" "${PROJECT_BINARY_DIR}/gambolConfigVersion.cmake"
    cmake/engines.cmake cmake/formats.cmake DESTINATION "${config_folder}")
install(FILES LICENSE NOTICES.md TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

if(TARGET gambol_cli AND WIN32)
    install(TARGETS gambol_cli)
    install(DIRECTORY assets DESTINATION "${CMAKE_INSTALL_DATADIR}/gambol")
elseif(TARGET gambol_cli)
    # Shared libraries that are not the system's, such as conda-forge's Jolt and SDL, go along in a folder of their own.
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}"
        OUTPUT_VARIABLE program_to_libraries)
    set_target_properties(gambol_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${program_to_libraries}/gambol")
    install(TARGETS gambol_cli RUNTIME_DEPENDENCY_SET bundled)
    install(RUNTIME_DEPENDENCY_SET bundled POST_EXCLUDE_REGEXES "^(/usr)?/lib" DESTINATION "${CMAKE_INSTALL_LIBDIR}/gambol")
    install(DIRECTORY assets DESTINATION "${CMAKE_INSTALL_DATADIR}/gambol")
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The Gambol authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$);/[.]deps(/|$);/build/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
