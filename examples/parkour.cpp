// A runner vaults a fence at the pace of a clip, climbs a tower, and mantles onto its top.

#include <cstdio>

// [step]
#include <gambol/parkour.hpp>
// [/step]

using namespace gambol;

int main() {
    StaticWorld world;  // A floor, a fence 1 m high, and a tower of 4 m.
    if (!world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}}) || !world.add({BoxShape{{6, 1, 0.3f}}, {{0, 0.5, -4}}}) ||
        !world.add({BoxShape{{6, 4, 40}}, {{0, 2, -30}}})) {
        return 1;
    }

    // [step]
    parkour::Settings settings;  // .body is the character's, .moves the rest. See also runner_preset().
    parkour::State state;        // Copy it to roll back.
    parkour::Cache cache;
    // [/step]
    // [clip]
    settings.moves.root_motion = {
        {.move = parkour::Move::vault, .duration = 0.9f, .keys = {{0, 0, 0}, {0, 0.8f, -0.5f}, {0, 0, -1.5f}}}};
    // [/clip]

    const float dt = 1.0f / 60;
    const Vec2 stick{0, 1};
    const Vec3 ground_direction{0, 0, -1};
    std::string moves;
    for (int tick = 0; tick < 600; ++tick) {
        // This player presses the button whenever a prompt would show.
        const bool traverse_pressed =
            is_grounded(state.body) && check_traverse(settings, {.move = ground_direction}, world, state, cache);

        // [step]
        // Each tick:
        const parkour::Input input{.move = is_climbing(state) ? wall_relative(state, stick) : ground_direction,
                                   .traverse = traverse_pressed};
        EventBuffer<character::Event> body_events;
        EventBuffer<parkour::Event> events;
        parkour::step(settings, input, world, dt, state, cache, body_events, events);
        // [/step]

        for (const parkour::Event& event : events) {
            if (event.type == parkour::EventType::move_finished) {
                moves.append(name_of(event.move)).append(" ");
            }
        }
    }
    std::printf("%sto a height of %.2f\n", moves.c_str(), state.body.pose.position.y);
    return moves == "vault climb mantle " && state.body.pose.position.y > 4 ? 0 : 1;
}
