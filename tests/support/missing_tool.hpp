#pragma once

#include <cstdlib>

#include <gtest/gtest.h>

/// Ends a test that cannot run on this machine. It is skipped, unless GAMBOL_REQUIRE_TOOLS is set, as it is in CI: then
/// it fails, so that a broken display or a lost package cannot switch tests off unnoticed.
#define GAMBOL_CANNOT_RUN(reason)                             \
    do {                                                      \
        if (std::getenv("GAMBOL_REQUIRE_TOOLS") != nullptr) { \
            FAIL() << "this test cannot run: " << (reason);   \
        }                                                     \
        GTEST_SKIP() << (reason);                             \
    } while (false)
