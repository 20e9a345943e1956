// A mode of the game's own: jump at a wall at a slant, and run along it. It uses nothing but the public headers.

#include <cstdio>

#include <gambol/character/modes.hpp>
#include <gambol/world/static_world.hpp>

using namespace gambol;
using character::Mode;

namespace {

constexpr float least_speed = 3.0f;    // m/s along the wall.
constexpr float longest_run = 1.6f;    // s
constexpr float gravity_share = 0.2f;  // Of what a fall has.
constexpr float push_off = 4.0f;       // m/s away from the wall, in a jump.

/// The character's state with the mode's own beside it. It is still plain data, so a copy still rolls it back.
struct Runner {
    character::State body{};
    float run_left = longest_run;  // s, until the next landing.
};

std::optional<mover::Contact> wall_beside(character::Step& step) {
    std::optional<mover::Contact> wall;
    step.scene.contacts(step.body(), step.state.pose, 0.1f, [&](const mover::Contact& contact) {
        if (!wall && std::abs(dot(contact.normal, step.state.up)) < 0.2f) {
            wall = contact;
        }
    });
    return wall;
}

/// Spends the step on the wall if the body can run on it, and says whether it did.
bool run_on_wall(character::Step& step, float& run_left) {
    character::State& body = step.state;
    const std::optional<mover::Contact> wall = run_left > 0.0f ? wall_beside(step) : std::nullopt;
    if (!wall) {
        return false;
    }
    const Vec3 along = flatten(flatten(own_velocity(body), wall->normal), body.up);
    if (length(along) < least_speed || dot(step.input.move, along) <= 0.0f) {
        return false;
    }
    if (step.input.jump) {
        body.velocity = body.base_velocity + along + wall->normal * push_off + body.up * step.settings.jump_speed;
        return false;
    }

    const float most_rise = 0.5f * longest_run * gravity_share * length(step.gravity);
    const float rise = std::fmin(dot(own_velocity(body), body.up), most_rise);
    const Vec3 velocity = along + body.up * rise + step.gravity * (gravity_share * step.dt);
    body.mode = Mode::custom;
    character::attach(*wall, step);  // From now on a moving wall carries the body.
    body.velocity = body.base_velocity + velocity;
    const Vec3 travel = velocity * step.dt - wall->normal * (wall->gap - step.settings.skin);
    const bool landed = character::slide(travel, wanted_turn(step), step, mover::Footing::airborne).landed;
    run_left = landed ? 0.0f : run_left - step.dt;
    return true;
}

/// Takes the place of `character::step`.
character::Output step_runner(const character::Input& input, const World& world, float dt, Runner& runner,
                              character::Cache& cache) {
    static const character::Settings settings{.walk_speed = 6.0f};
    EventBuffer<character::Event> events;
    // [step]
    character::Step step(settings, input, world, dt, runner.body, cache, events);
    if (character::begin(step)) {
        const Mode mode = runner.body.mode;
        runner.run_left = mode == Mode::walking ? longest_run : runner.run_left;
        if (!((mode == Mode::falling || mode == Mode::custom) && run_on_wall(step, runner.run_left))) {
            character::run_mode(step);  // It turns any mode that it does not know into a fall.
        }
    }
    return character::finish(step);
    // [/step]
}

/// Runs at a pit 10 m wide, which no jump clears, and says whether the body got across.
bool crosses_the_pit(const World& world) {
    Runner runner;
    character::Cache cache;
    for (int tick = 0; tick < 240; ++tick) {
        const bool at_edge = is_grounded(runner.body) && std::abs(runner.body.pose.position.z + 4.8) < 0.1;
        step_runner({.move = {0.1f, 0, -1}, .jump = at_edge}, world, 1.0f / 60, runner, cache);
    }
    return is_grounded(runner.body) && runner.body.pose.position.z < -15;
}

}  // namespace

int main() {
    StaticWorld world;
    if (!world.add({BoxShape{{20, 1, 10}}, {{0, -0.5, 0}}}) || !world.add({BoxShape{{20, 1, 20}}, {{0, -0.5, -25}}})) {
        return 1;
    }
    const bool without_wall = crosses_the_pit(world);
    const bool with_wall = world.add({BoxShape{{1, 8, 14}}, {{1.3, 2, -10}}}) && crosses_the_pit(world);
    std::printf("without a wall: %s\nwith one: %s\n", without_wall ? "across" : "fell", with_wall ? "across" : "fell");
    return with_wall && !without_wall ? 0 : 1;
}
