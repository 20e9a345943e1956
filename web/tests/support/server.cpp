// A server's side of a run, on the C++ API alone. It prints the hash and the snapshot that tests/determinism.test.js
// must get from the package.

#include <cinttypes>
#include <cstdio>

#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/world/static_world.hpp>

using namespace gambol;

int main() {
    StaticWorld world;
    if (!world.add({BoxShape{{80, 1, 80}}, {{0, -0.5, 0}}}) || !world.add({BoxShape{{20, 1, 0.3f}}, {{0, 0.5, -4}}})) {
        return 1;
    }
    using Hero = character::ModeSet<moves::Dash, parkour::Parkour, moves::AirJump>;
    const Hero::Settings settings;
    Hero::State state;
    character::Cache cache;
    for (int tick = 0; tick < 240; ++tick) {
        Hero::Input input;
        input.body = {.move = {0.25f, 0, -0.9f}, .jump = tick == 200 || tick == 220, .traverse = tick == 70};
        input.of<moves::Dash>().pressed = tick == 235;
        Hero::Events events;
        Hero::step(settings, input, world, 1.0f / 60, state, cache, events);
    }
    std::printf("%" PRIu64 " ", hash_fields(state));
    for (const std::byte byte : save_snapshot(state)) {
        std::printf("%02x", std::to_integer<unsigned>(byte));
    }
    std::printf("\n");
}
