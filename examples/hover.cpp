// A hovercraft in a game's own Jolt system flies ahead, jumps, and settles at its ride height.

#include <cstdio>

// [craft]
#include <gambol/hover.hpp>
// [/craft]
#include <gambol/jolt.hpp>

#include "jolt_physics.hpp"

using namespace gambol;

int main() {
    Physics physics;
    physics.add_box({400, 1, 400}, {0, -0.5f, 0});
    const jolt::JoltWorld world(physics.system, layers::moving);
    const float dt = 1.0f / 60;
    const Vec3 ahead{0, 0, -1};

    // [craft]
    const hover::CraftSettings settings;
    hover::CraftState state;
    // Give the body this size and mass, and no linear damping.
    const Vec3 size = settings.size;
    const BodyId body = jolt::to_body_id(physics.add_box({size.x, size.y, size.z}, {0, 1, 0}, settings.mass));
    // [/craft]

    double highest = 0;
    for (int tick = 0; tick < 480; ++tick) {
        const bool jump_down = tick == 60;
        physics.step(dt);
        // [craft]
        // Each tick, after the physics step:
        EventBuffer<hover::CraftEvent> events;
        const hover::CraftInput input{.body = body, .move = ahead, .facing = ahead, .jump = jump_down};
        const hover::CraftOutput output = hover::step(settings, input, world, dt, state, events);
        for (const Impulse& impulse : hover::point_impulses(output)) {
            jolt::apply(impulse, physics.system);
        }
        // [/craft]
        highest = std::fmax(highest, output.center.y);
    }

    const Position end = world.find(body)->pose.position;
    std::printf("jumped to %.2f m, and rides at %.2f m, %.0f m ahead\n", highest, end.y, -end.z);
    return highest > 3 && std::abs(end.y - hover::ride_height(settings)) < 0.05 && end.z < -100 ? 0 : 1;
}
