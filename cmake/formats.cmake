# Finds the libraries that gambol::io links to, for this build and for the installed package.

# Sets `gambol_format_targets` to the names of their targets. Arguments go on to each search.
function(gambol_find_formats)
    foreach(package IN ITEMS tomlplusplus TinyGLTF tinyobjloader draco meshoptimizer)
        find_package(${package} CONFIG GLOBAL ${ARGN})
    endforeach()
    find_package(ICU MODULE GLOBAL ${ARGN} COMPONENTS uc)
    find_package(PkgConfig ${ARGN})
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(gambol_images ${ARGN} IMPORTED_TARGET GLOBAL stb libwebp)
    endif()
    set(gambol_format_targets
        tomlplusplus::tomlplusplus TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader draco::draco
        meshoptimizer::meshoptimizer ICU::uc PkgConfig::gambol_images PARENT_SCOPE)
endfunction()
