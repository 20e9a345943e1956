// A glider of the game's own beside the library's moves, and then a layered move, a warped clip and a prediction.

#include <cstdio>

#include <gambol/character.hpp>

using namespace gambol;

namespace {

// [mode]
struct Glide {
    static constexpr std::string_view name = "glide";

    struct Settings {
        float sink_speed = 1.0f;  // m/s
    };
    using Input = character::NoInput;
    struct State {
        float airtime = 0.0f;  // s
    };
    enum class Event : std::uint8_t { opened };

    static bool prepare(const Settings&, const Input&, const character::CharacterView& body, State&) {
        return body.input.jump_held && body.state.mode == character::Mode::falling;
    }

    static bool start(character::ModeStep<Glide>& glide) {
        const character::State& body = glide.step.state;
        if (dot(own_velocity(body), body.up) > -glide.settings.sink_speed) {
            return false;
        }
        glide.events.push(Event::opened);
        return true;
    }

    static character::Flow run(character::ModeStep<Glide>& glide) {
        character::Step& step = glide.step;
        character::State& body = step.state;
        if (!step.input.jump_held) {
            return character::Flow::pass_on;
        }
        glide.state.airtime += step.dt;
        body.mode = character::Mode::custom;
        body.velocity = flatten(body.velocity, body.up) - body.up * glide.settings.sink_speed;
        const bool landed = slide(body.velocity * step.dt, wanted_turn(step), step, mover::Footing::airborne).landed;
        return landed ? character::Flow::leave : character::Flow::stay;
    }
};

void visit_fields(Glide::Settings& settings, FieldVisitor& field) {
    field({"sink_speed", "m/s", above(0), "How fast a glider comes down."}, settings.sink_speed);
}
void visit_fields(Glide::State& state, FieldVisitor& field) { field({"airtime", "s"}, state.airtime); }
// [/mode]

constexpr float dt = 1.0f / 60;

bool glides_and_dashes(const World& world) {
    const bool dash_pressed = true;
    // [set]
    using Hero = character::ModeSet<moves::Dash, moves::AirJump, Glide>;
    Hero::Settings settings;  // Check it with validate.
    settings.of<moves::AirJump>().count = 2;
    Hero::State state;  // Copy it to roll back.
    character::Cache cache;

    // Each tick:
    Hero::Input input;
    input.body.move = {0, 0, -1};
    input.of<moves::Dash>().pressed = dash_pressed;
    Hero::Events events;
    Hero::step(settings, input, world, dt, state, cache, events);
    // [/set]

    const bool dashed = !events.of<moves::Dash>().empty();
    input.of<moves::Dash>().pressed = false;
    input.body.jump = input.body.jump_held = true;
    // [predict]
    std::array<character::PredictedStep, 60> path;  // A second, in steps of 1/60 s.
    character::predict<Hero>(settings, input, world, dt, state, cache, path);
    // [/predict]
    const bool glides = path.back().mode == character::Mode::custom;
    return validate(settings) && hash_fields(state) != hash_fields(Hero::State()) && dashed && glides;
}

bool lunges_and_is_thrown_back(const World& world) {
    character::State state;
    character::Cache cache;
    EventBuffer<character::Event> events;
    const Position enemy{1, 0, -3};
    // [clip]
    const character::RootKey keys[] = {{{0, 0, 0}}, {{0, 0, -1.6f}}, {{0, 0, -2}}};
    const character::Warp warps[] = {{.opens = 0.1f, .closes = 0.5f, .target = {enemy}, .facing = unit_x}};
    character::Playback playback;
    // [/clip]
    for (int tick = 0; tick < 60; ++tick) {
        // [clip]
        // Each tick:
        character::Input input;
        play_root_motion({keys, 0.5f}, warps, world, state, dt, playback, input);
        character::step({}, input, world, dt, state, cache, events);
        // [/clip]
    }
    const bool arrived = distance(state.pose.position, enemy) < 0.02f;

    // [layered]
    add_move(character::knock_back({-6, 0, 0}, 0.5f), state.layers);
    // [/layered]
    for (int tick = 0; tick < 60; ++tick) {
        character::step({}, {}, world, dt, state, cache, events);
    }
    return arrived && distance(state.pose.position, enemy - unit_x * 1.5f) < 0.02f;
}

}  // namespace

int main() {
    StaticWorld world;
    if (!world.add({BoxShape{{100, 1, 100}}, {{0, -0.5, 0}}})) {
        return 1;
    }
    const bool glided = glides_and_dashes(world);
    const bool lunged = lunges_and_is_thrown_back(world);
    std::printf("glide: %s\nlunge: %s\n", glided ? "as foreseen" : "failed", lunged ? "on target" : "missed");
    return glided && lunged ? 0 : 1;
}
