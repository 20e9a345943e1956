#include "c/character.hpp"

#include <gambol/character/assembly.hpp>

namespace gambol::c {
namespace {

constexpr std::size_t max_foreseen = 65536;

/// What gambol_character_create makes.
struct ParkourCharacter final : CharacterWith<parkour::Settings, parkour::State> {
    [[nodiscard]] std::optional<Runner> runner() const override { return Runner{tuning.own, now}; }

    [[nodiscard]] ActiveMode active_mode() const override {
        const bool holds = now.moves.move != parkour::Move::none || is_climbing(now);
        return holds ? ActiveMode{parkour::Parkour::name} : ActiveMode{};
    }

    character::Output step(const character::Input& input, const gambol_modes_input& /*modes*/, const World& world,
                           float dt, CharacterEvents& events) override {
        EventBuffer<parkour::Event> move_events;
        const character::Output output =
            parkour::step(tuning.own, input, world, dt, now, cache, events.body, move_events).body;
        for (const parkour::Event& event : move_events) {
            events.modes.push(to_c(event));
        }
        return output;
    }
};

void add_event(const gambol_event& event, gambol_character_output& output) {
    if (output.event_count < std::size(output.events)) {
        output.events[output.event_count++] = event;
    } else {
        ++output.events_dropped;
    }
}

}  // namespace

void write_output(const character::State& body, const CharacterEvents& events, const character::Output& pushes,
                  gambol_character_output& output) {
    output = {.pose = to_c(body.pose),
              .velocity = to_c(body.velocity),
              .mode = text_of(body.mode),
              .grounded = is_grounded(body),
              .height = body.height,
              .visual_offset = body.visual_offset,
              .ground = body.ground.body.value,
              .events_dropped = events.body.dropped() + events.modes.dropped()};
    for (const character::Event& event : events.body) {
        add_event({text_of(event.type), "none", "none", event.body.value, to_c(event.point), to_c(event.normal),
                   event.speed, event.part},
                  output);
    }
    for (const gambol_event& event : events.modes) {
        add_event(event, output);
    }
    static_assert(sizeof(output.impulses) / sizeof(gambol_impulse) == decltype(pushes.impulses)::capacity());
    for (const Impulse& impulse : pushes.impulses) {
        output.impulses[output.impulse_count++] = {impulse.body.value, to_c(impulse.point), to_c(impulse.impulse)};
    }
}

Placed::Placed(gambol_handle character, gambol_handle world)
    : character_(object_of<Character>(character)),
      world_(object_of<WorldObject>(world)),
      own_body_(world_->body_of(character)) {
    // The cache knows bodies by id, and ids mean other bodies in another world.
    if (std::exchange(character_->cached_world, world) != world) {
        character_->cache.clear();
    }
}

character::Input Placed::input(const gambol_character_input& c_input) const {
    character::Input input{.move = read(c_input.move, "move"),
                           .jump = c_input.jump,
                           .jump_held = c_input.jump_held,
                           .crouch = c_input.crouch,
                           .sprint = c_input.sprint,
                           .traverse = c_input.traverse,
                           .drop_through = c_input.drop_through,
                           .up = read_up(c_input.up),
                           .knock_back = read(c_input.knock_back, "knock_back"),
                           .filter = character_->filter(),
                           .self = own_body_};
    if (c_input.has_turn) {
        input.turn = read(c_input.turn, "turn");
    }
    if (c_input.has_control_rotation) {
        input.control_rotation = read(c_input.control_rotation, "control_rotation");
    }
    if (c_input.has_root_motion) {
        input.root_motion = read(c_input.root_motion, "root_motion");
    }
    if (c_input.fly != c_input.walk) {
        input.mode = c_input.fly ? character::Mode::flying : character::Mode::walking;
    }
    return input;
}

}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_character_create(const gambol_pose* start, gambol_handle* character) {
    return create<ParkourCharacter>(character, "character",
                                    [&](Character& self) { self.body().pose = read(given(start, "start"), "start"); });
}

gambol_status gambol_character_teleport(gambol_handle character, const gambol_pose* pose) {
    return with<Character>(character, [&](Character& self) { self.body().pose = read(given(pose, "pose"), "pose"); });
}

gambol_status gambol_character_set_parts(gambol_handle character, gambol_handle world, const gambol_capsule* parts,
                                         size_t count) {
    return guarded([&] {
        const Placed placed(character, world);
        Character& self = placed.self();
        require(count <= mover::max_parts, "count", "must be at most 64");
        character::Settings wanted = self.body_settings();
        wanted.parts.clear();
        for (const gambol_capsule& part : given(parts, count, "parts")) {
            wanted.parts.push_back(read(part, "each part"));
        }
        require(validate(wanted));
        require(character::set_parts(wanted.parts, {.filter = self.filter(), .self = placed.input({}).self},
                                     placed.world(), self.body_settings(), self.body(), self.cache),
                GAMBOL_BLOCKED);
    });
}

gambol_status gambol_character_step(gambol_handle character, gambol_handle world, const gambol_character_input* input,
                                    float dt, gambol_character_output* output) {
    const gambol_modes_input none{};
    return gambol_character_step_with(character, world, input, &none, dt, output);
}

gambol_status gambol_character_step_with(gambol_handle character, gambol_handle world,
                                         const gambol_character_input* input, const gambol_modes_input* modes, float dt,
                                         gambol_character_output* output) {
    return guarded([&] {
        const Placed placed(character, world);
        gambol_character_output& result = given(output, "output");
        CharacterEvents events;
        const character::Output pushes = placed.self().step(placed.input(given(input, "input")), given(modes, "modes"),
                                                            placed.world(), read_above_zero(dt, "dt"), events);
        write_output(placed.self().body(), events, pushes, result);
    });
}

gambol_status gambol_character_check_traverse(gambol_handle character, gambol_handle world,
                                              const gambol_character_input* input, gambol_event* offer) {
    return guarded([&] {
        const Placed placed(character, world);
        const std::optional<Runner> runner = placed.self().runner();
        require(runner.has_value(), "character", "must have the mode parkour");
        const parkour::Offer found = parkour::check_traverse(runner->settings, placed.input(given(input, "input")),
                                                             placed.world(), runner->state, placed.self().cache);
        const auto type = found ? parkour::EventType::move_started : parkour::EventType::move_refused;
        given(offer, "offer") =
            to_c(parkour::Event{type, found.move, found.refusal, found ? hand_point(found.path) : Position{}});
    });
}

gambol_status gambol_character_predict(gambol_handle character, gambol_handle world,
                                       const gambol_character_input* input, float dt, gambol_foreseen* path,
                                       size_t count) {
    return guarded([&] {
        const Placed placed(character, world);
        Character& self = placed.self();
        const character::Input held = placed.input(given(input, "input"));
        const float step_time = read_above_zero(dt, "dt");
        require(count <= max_foreseen, "count", "must be at most 65536");
        const std::span<gambol_foreseen> result = given(path, count, "path");
        std::vector<character::PredictedStep>& predicted_path = self.predicted_path;
        predicted_path.resize(count);
        self.try_out([&] {
            character::detail::predict_steps(held, placed.world(), step_time, self.body(), predicted_path,
                                             [&](const character::Input& then, const World& later) {
                                                 CharacterEvents unheard;
                                                 self.step(then, {}, later, step_time, unheard);
                                             });
        });
        for (std::size_t index = 0; index < count; ++index) {
            result[index] = {to_c(predicted_path[index].pose), to_c(predicted_path[index].velocity),
                             text_of(predicted_path[index].mode)};
        }
    });
}
