// Runs every controller on the static world and compares the hashes with those below, which every compiler, level of
// optimisation and processor must give. After a change that is meant to alter motion, paste in the table that it
// prints.

#include <cinttypes>
#include <cstdio>

#include <gambol/core/random.hpp>

#include "snapshot/runs/run.hpp"

namespace {

using namespace gambol;

constexpr std::array<std::uint64_t, test::all_runs.size()> pins{
    0xa204212c07576d8d,  // walker
    0x44a53ce3d853ec03,  // flyer
    0x1cea9359e9fce25a,  // crowd
    0x24cd521ec748b2e2,  // parkour
    0x4d586a1382a40383,  // vr
    0x4ba7fac619629d13,  // camera
    0x05292532dd09f703,  // hover
    0x94f6ebaaaeca9b5f,  // combat
    0x54c85b11ff9d2895,  // input
};

/// Of every tick's states and outputs, and of the bytes of a snapshot each second.
std::uint64_t hash_of_whole(test::Run& run) {
    while (!run.finished()) {
        run.step();
        for (std::size_t index = 0; run.tick % 60 == 0 && index < run.pieces.size(); ++index) {
            for (const std::byte byte : run.pieces[index].save()) {
                run.hash = hash_combine(run.hash, std::to_integer<std::uint64_t>(byte));
            }
        }
    }
    return run.hash;
}

}  // namespace

int main() {
    bool passed = true;
    std::array<std::uint64_t, pins.size()> hashes{};
    for (std::size_t index = 0; index < pins.size(); ++index) {
        const test::RunMaker& maker = test::all_runs[index];
        const std::unique_ptr<test::Run> run = maker.make(app::Backend::static_world);
        hashes[index] = hash_of_whole(*run);
        if (const std::string missed = run->missed_goals(); !missed.empty()) {
            std::printf("The %s run no longer does these:%s\n", maker.name, missed.c_str());
            passed = false;
        }
        if (hashes[index] != pins[index]) {
            std::printf("The %s run has another hash.\n", maker.name);
            passed = false;
        }
    }
    if (hashes != pins) {
        std::printf("The table for %s is now:\n", __FILE__);
        for (std::size_t index = 0; index < pins.size(); ++index) {
            std::printf("    0x%016" PRIx64 ",  // %s\n", hashes[index], test::all_runs[index].name);
        }
    }
    return passed ? 0 : 1;
}
