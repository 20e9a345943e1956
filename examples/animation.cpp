// A character walks up a step. Its animator keeps its feet on the ground and its eyes on a lamp.

#include <cstdio>

// [animator]
#include <gambol/animation.hpp>
// [/animator]
#include <gambol/character.hpp>

using namespace gambol;

int main() {
    StaticWorld world;  // A floor, and a step 0.2 m high.
    if (!world.add({BoxShape{{40, 1, 40}}, {{0, -0.5, 0}}}) || !world.add({BoxShape{{6, 0.2f, 20}}, {{0, 0.1, -12}}})) {
        return 1;
    }
    const character::Settings settings;
    character::State state;
    character::Cache cache;
    const Position lamp{2, 2, -20};

    // [animator]
    // Or the `rig` of what io::load_character("hero.glb") returns.
    const Result<animation::Rig> rig = animation::make_rig(animation::standard_skeleton());
    if (!rig) {
        return 1;
    }
    animation::Animator animator(*rig);
    // [/animator]

    const float dt = 1.0f / 60;
    int footsteps = 0;
    for (int tick = 0; tick < 240; ++tick) {
        EventBuffer<character::Event> events;
        character::step(settings, {.move = tick < 180 ? -unit_z : Vec3{}}, world, dt, state, cache, events);

        // [animator]
        // Each tick, after the character's step:
        animator.step({.pose = visual_pose(state),
                       .velocity = own_velocity(state),
                       .grounded = is_grounded(state),
                       .crouched = state.crouched,
                       .look_at = lamp,
                       .scale = settings.height / animation::standard_height},
                      world, dt);
        // [/animator]
        footsteps += animator.footfalls()[0] || animator.footfalls()[1] ? 1 : 0;
    }

    const int toe = rig->humanoid.of(animation::Role::left_toe);
    const Position place = to_world(visual_pose(state), animator.pose()[toe].translation);
    std::printf("%d footsteps, and the left toe is at a height of %.2f\n", footsteps, place.y);
    return footsteps >= 6 && place.y > 0.2 && place.y < 0.24 ? 0 : 1;
}
