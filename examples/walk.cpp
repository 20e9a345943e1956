#include <cstdio>

#include <gambol/character.hpp>

using namespace gambol;

int main() {
    StaticWorld world;  // Or your own Jolt or Bullet world.
    const Result<BodyId> floor = world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}});
    const Result<BodyId> step = world.add({BoxShape{{4, 0.3f, 20}}, {{0, 0.15, -12}}});
    if (!floor || !step) {
        return 1;
    }

    const character::Settings settings;
    character::State state;  // Copy it to roll back.
    character::Cache cache;
    for (int tick = 0; tick < 180; ++tick) {
        const character::Input input{.move = {0, 0, -1}, .jump = tick == 90};
        EventBuffer<character::Event> events;
        character::step(settings, input, world, 1.0f / 60, state, cache, events);
        for (const character::Event& event : events) {
            std::printf("%s at tick %d\n", std::string(name_of(event.type)).c_str(), tick);
        }
    }
    const Position end = state.pose.position;
    std::printf("ended at %.2f %.2f %.2f\n", end.x, end.y, end.z);
    return state.ground.body == *step ? 0 : 1;
}
