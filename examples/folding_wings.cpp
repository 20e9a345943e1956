// A ship folds its wings to pass a narrow door.

#include <cstdio>

#include <gambol/character.hpp>

using namespace gambol;

namespace {

// [assembly]
/// A hull, and a wing on each of two hinges that swing back by `sweep` degrees.
character::Assembly ship(float sweep) {
    return {.parts = {{.name = "hull", .radius = 0.4f, .a = Vec3{0, 0, -1.5f}, .b = Vec3{0, 0, 1.5f}},
                      {.parent = "left", .radius = 0.2f, .a = Vec3{}, .b = Vec3{-2.5f, 0, 0}},
                      {.parent = "right", .radius = 0.2f, .a = Vec3{}, .b = Vec3{2.5f, 0, 0}}},
            .sockets = {{.name = "left", .position = {-0.4f, 0, 0}, .rotation = from_euler({0, radians(sweep), 0})},
                        {.name = "right", .position = {0.4f, 0, 0}, .rotation = from_euler({0, radians(-sweep), 0})}}};
}
// [/assembly]

}  // namespace

int main() {
    StaticWorld world;  // A wall at z = -6, with a door 2 m wide.
    for (const double x : {-6.0, 6.0}) {
        if (!world.add({BoxShape{{10, 10, 0.5f}}, {{x, 0, -6}}})) {
            return 1;
        }
    }

    character::Settings settings{.parts = *assemble(ship(0))};
    character::State state{.mode = character::Mode::flying};
    character::Cache cache;
    float sweep = 0;
    for (int tick = 0; tick < 360; ++tick) {
        EventBuffer<character::Event> events;
        const character::Output output = step(settings, {.move = {0, 0, -1}}, world, 1.0f / 60, state, cache, events);
        // While a wing is in the way, fold a little more. A change that has no room is refused.
        if (!output.blockers.empty() && set_parts(*assemble(ship(sweep + 5)), {}, world, settings, state, cache)) {
            sweep += 5;
        }
    }
    std::printf("reached z = %.1f with the wings swept %.0f degrees\n", state.pose.position.z, sweep);
    return state.pose.position.z < -10 ? 0 : 1;
}
