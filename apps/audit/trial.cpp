#include "audit/trial.hpp"

namespace gambol::app {

mover::Parts random_parts(int count, Random& random) {
    mover::Parts parts;
    while (static_cast<int>(parts.size()) < count) {
        Vec3 joint;
        if (!parts.empty()) {
            const Capsule& parent = parts[random.below(static_cast<int>(parts.size()))];
            joint = mix(parent.a, parent.b, random.unit());
        }
        const Vec3 direction = random.direction();
        const Vec3 tip = joint + direction * (random.chance(0.15f) ? 0.0f : random.between(0.2f, 1.5f));
        if (length(tip) < 1.6f) {
            parts.push_back({joint, tip, random.between(0.05f, 0.4f)});
        }
    }
    return parts;
}

character::Settings settings_for(const InputPattern& pattern, const mover::Parts& parts) {
    constexpr float at_once = 10000.0f;
    return {.parts = parts,
            .walk_speed = pattern.speed > 0.0f ? pattern.speed : InputPattern{}.speed,
            .acceleration = at_once,
            .braking = at_once,
            .jump_grace = 0.0f,
            .jump_buffer = 0.0f,
            .air_control = 1.0f};
}

character::State state_for(const InputPattern& pattern, const Pose& start) {
    return {.pose = start, .mode = pattern.flies ? character::Mode::flying : character::Mode::walking};
}

character::Input input_for(const InputPattern& pattern, std::uint64_t seed, int step) {
    Random random{hash_combine(seed, step / steps_per_heading)};
    character::Input input;
    const Vec3 direction = random.direction();
    const Vec3 turn = random.in_cube() * radians(pattern.turn_rate);
    if (pattern.speed > 0.0f) {
        input.move = pattern.flies ? direction : normalized(flatten(direction, unit_y), unit_x);
    }
    if (pattern.turn_rate > 0.0f) {
        input.turn = pattern.flies ? turn : unit_y * turn.y;
    }
    input.jump = step % steps_per_heading == 0 && random.chance(pattern.jump_chance);
    return input;
}

}  // namespace gambol::app
