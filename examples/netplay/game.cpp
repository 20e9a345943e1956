#include "netplay/game.hpp"

namespace netplay {
namespace {

// m along Z.
constexpr double start_line = 4.0;
constexpr double wall_face = -8.0;
constexpr double wall_back = -12.0;
constexpr double near_stop = -13.55;  // Of the platform's centre.
constexpr double far_stop = -17.55;
constexpr double deck_edge = -19.1;

constexpr double top = 3.0;       // m: the height of the wall, the platform and the deck.
constexpr double abyss = -10.0;   // m: whoever falls this low starts again.
constexpr Tick round_trip = 256;  // Of the platform. A power of two, so that it does not jump where ticks wrap.
constexpr Tick stop_time = 48;

/// The platform's pose is a function of the tick alone, so it takes no history and no bytes on the wire.
Pose platform_pose(Tick tick) {
    const Tick leg = round_trip / 2;
    const Tick since_arrival = tick % leg;
    const float way = saturate((static_cast<float>(since_arrival) - stop_time) / (leg - stop_time));
    const float eased = way * way * (3.0f - 2.0f * way);
    const bool outward = tick % round_trip < leg;
    return {mix(Position{0, top - 0.25, near_stop}, Position{0, top - 0.25, far_stop}, outward ? eased : 1.0f - eased)};
}

/// Whether the platform is at `stop`, and will be for long enough to step on or off.
bool platform_waits(Tick tick, double stop) {
    return platform_pose(tick).position.z == stop && platform_pose(tick + stop_time / 2).position.z == stop;
}

Command walk_to(double z, const State& state) {
    const double ahead = z - state.body.pose.position.z;
    const Vec3 direction = ahead > 0.0 ? unit_z : -unit_z;
    return {.move = std::abs(ahead) > 0.5 ? direction : Vec3{}};
}

}  // namespace

void visit_fields(Command& command, FieldVisitor& field) {
    field({"move"}, command.move);
    field({"sprint"}, command.sprint);
    field({"crouch"}, command.crouch);
    field({"jump"}, command.jump);
    field({"traverse"}, command.traverse);
}

void visit_fields(Event& event, FieldVisitor& field) {
    field({"body"}, event.body);
    field({"parkour"}, event.parkour);
    field({"move"}, event.move);
}

std::string describe(const Event& event) {
    std::string text;
    text.append(event.body ? name_of(*event.body) : "").append(event.parkour ? name_of(*event.parkour) : "");
    return event.move == parkour::Move::none ? text : text.append(":").append(name_of(event.move));
}

State spawn_state(std::uint32_t number) { return {.body = {.pose = {{number - 3.5, 0.0, start_line}}}}; }

// Bodies are added in one order everywhere, so the ids in a state mean the same on every machine.
Game::Game()
    : ground_(*world_.add({BoxShape{{16, 1, 14}}, {{0, -0.5, wall_face + 7}}})),
      wall_(*world_.add({BoxShape{{16, 3, 4}}, {{0, top - 1.5, wall_face - 2}}})),
      platform_(*world_.add({BoxShape{{16, 0.5f, 3}}, platform_pose(0)})),
      deck_(*world_.add({BoxShape{{16, 1, 12}}, {{0, top - 0.5, deck_edge - 6}}})) {}

void Game::step(Tick tick, const Command& command, Vec3 shove, State& state, Events<Event>& events) {
    // Coming from the tick before gives the platform its velocity as well as its pose.
    world_.set_pose(platform_, platform_pose(tick - 1));
    world_.move_to(platform_, platform_pose(tick), 1.0f / tick_rate);

    const parkour::Input input{.move = command.move,
                               .jump = command.jump,
                               .crouch = command.crouch,
                               .sprint = command.sprint,
                               .traverse = command.traverse,
                               .knock_back = shove};
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> parkour_events;
    parkour::step(settings_, input, world_, 1.0f / tick_rate, state, cache_, body_events, parkour_events);
    for (const character::Event& event : body_events) {
        events.push({.body = event.type});
    }
    for (const parkour::Event& event : parkour_events) {
        events.push({.parkour = event.type, .move = event.move});
    }

    if (state.body.pose.position.y < abyss) {
        state = spawn_state(0);
    }
}

bool Game::is_on_deck(const State& state) const {
    return state.body.ground.body == deck_ && state.body.pose.position.z < deck_edge - 1.0;
}

// It remembers nothing, so it carries on from wherever a correction puts the body.
Command Game::autopilot(Tick tick, const State& state) const {
    const BodyId under = state.body.ground.body;
    const double z = state.body.pose.position.z;
    if (is_climbing(state)) {
        return {.move = wall_relative(state, {0, 1})};
    }
    if (under == ground_) {
        return {.move = -unit_z, .sprint = true, .jump = 1.5 < z && z < 2.0, .traverse = z < wall_face + 0.6};
    }
    if (under == wall_) {
        return walk_to(platform_waits(tick, near_stop) ? near_stop : wall_back + 0.7, state);
    }
    if (under == platform_) {
        return walk_to(platform_waits(tick, far_stop) ? deck_edge - 1.0 : platform_pose(tick).position.z, state);
    }
    return under == deck_ && !is_on_deck(state) ? Command{.move = -unit_z} : Command{};
}

}  // namespace netplay
