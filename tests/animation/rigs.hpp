#pragma once

#include <cstdlib>

#include <gambol/animation/rig.hpp>

#include "support/checks.hpp"

#ifdef GAMBOL_TEST_RIGS
#include <gambol/io/character.hpp>
#include <gambol/io/files.hpp>
#endif

namespace gambol::test {

/// The standard rig, and then the characters in the folder that GAMBOL_RIGS names, if it is set.
inline const std::vector<animation::Rig>& rigs_to_test() {
    static const std::vector<animation::Rig> rigs = [] {
        std::vector<animation::Rig> all{*make_rig(animation::standard_skeleton())};
#ifdef GAMBOL_TEST_RIGS
        if (const char* folder = std::getenv("GAMBOL_RIGS")) {
            for (const char* extension : {".glb", ".gltf"}) {
                for (const std::string& path : io::list_files(folder, extension)) {
                    Result<io::Character> character = io::load_character(path);
                    EXPECT_TRUE(succeeded(character));
                    all.push_back(character ? std::move(character->rig) : all.front());
                }
            }
        }
#endif
        return all;
    }();
    return rigs;
}

}  // namespace gambol::test
