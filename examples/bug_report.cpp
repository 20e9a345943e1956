// A game keeps the player's last five seconds, and writes them as a scenario for `gambol sim`.

#include <cstdio>

#include <gambol/io.hpp>

using namespace gambol;

int main() {
    StaticWorld world;
    if (!world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}}) || !world.add({BoxShape{{4, 2, 1}}, {{0, 1, -3}}})) {
        return 1;
    }
    const character::Settings settings;
    const character::Input input{.move = {0, 0, -1}};
    const float dt = 1.0f / 60;
    character::State state;
    character::Cache cache;

    // [record]
    io::ScenarioRecorder recorder({.steps = 300});
    for (int tick = 0; tick < 600; ++tick) {
        EventBuffer<character::Event> events;
        recorder.record(settings, input, world, dt, state);
        character::step(settings, input, world, dt, state, cache, events);
    }
    if (const Result<void> saved = recorder.save("bug.toml", world); !saved) {
        std::puts(saved.error().message.c_str());
        return 1;
    }
    // [/record]
    std::puts("now run: gambol sim bug.toml");
    return 0;
}
