// The other side of src/character.ts.

#include <gambol/camera/view.hpp>
#include <gambol/character/assembly.hpp>
#include <gambol/character/debug.hpp>

#include "host_character.hpp"
#include "values.hpp"
#include "world/placement.hpp"

namespace gambol::web {
namespace {

using character::Crowd;
using parkour::Parkour;

/// A state with only the modes that are chosen: to a field list, the same as that of a native `ModeSet` of those, or
/// without any, as a plain `character::State`.
struct ChosenState {
    struct Holdings {
        ChosenState* owner = nullptr;

        friend void visit_fields(Holdings& holdings, FieldVisitor& field) {
            Moves::for_each(holdings.owner->moves,
                            [&]<class M>() { field({M::name}, holdings.owner->state.holding.of<M>()); });
        }
    };

    Moves::State& state;
    std::uint64_t moves = 0;

    friend void visit_fields(ChosenState& chosen, FieldVisitor& field) {
        if (chosen.moves == 0) {
            visit_fields(chosen.state.body, field);
            return;
        }
        Holdings holdings{&chosen};
        field({"body"}, chosen.state.body);
        field({"holding"}, holdings);
        Moves::for_each(chosen.moves, [&]<class M>() { field({M::name}, chosen.state.of<M>()); });
    }
};

/// The moves of JavaScript's list: none, parkour's, and then the modes.
template <class M> double move_number() {
    const auto index = std::ranges::find(Moves::names, M::name) - Moves::names.begin();
    return static_cast<double>(choice_names(parkour::Move{}).size() + index);
}

double move_under_way(const HostCharacter& hero) {
    auto move = static_cast<double>(hero.state.of<Parkour>().move);
    Moves::for_each(hero.settings.moves, [&]<class M>() {
        if (!std::is_same_v<M, Parkour> && hero.state.is_in<M>()) {
            move = move_number<M>();
        }
    });
    return find_move(moves::Dash::move_id, hero.state.body.layers) != nullptr ? move_number<moves::Dash>() : move;
}

void give_state(const HostCharacter& hero) {
    const character::State& body = hero.state.body;
    const bool has_moves = hero.settings.moves != 0;
    Out out;
    out << body.pose << body.velocity << body.mode << is_grounded(body) << body.crouched << body.height;
    out << body.ground.body << body.ground.normal << body.up;
    out << (has_moves ? move_under_way(hero) : 0.0) << hero.state.of<Parkour>().on_wall;
    out << hero.state.of<Parkour>().hold.normal << static_cast<double>(hero.output.impulses.size());
}

void place_in_crowd(HostCharacter& hero) {
    HostWorld& world = *hero.world;
    if (hero.settings.solid) {
        world.crowd.place(hero.member, hero.settings.all.body, hero.state.body);
    } else if (hero.is_in_crowd) {
        world.crowd.remove(hero.member);
    }
    world.crowd_size += (hero.settings.solid ? 1 : 0) - (hero.is_in_crowd ? 1 : 0);
    hero.is_in_crowd = hero.settings.solid;
}

std::optional<character::Anchor> take_anchor(In& in) {
    const bool is_given = in.flag();
    const character::Anchor anchor{in.position(), in.body()};
    return is_given ? std::optional(anchor) : std::nullopt;
}

/// The inputs that are rarely given.
void take_rare_input(In& in, bool is_given, Moves::Input& input) {
    character::Input& body = input.body;
    body.turn = is_given ? in.optional(&In::vec3) : std::nullopt;
    body.control_rotation = is_given ? in.optional(&In::quat) : std::nullopt;
    body.root_motion = is_given ? in.optional(&In::vec3) : std::nullopt;
    const std::optional<std::uint32_t> mode = is_given ? in.optional(&In::integer) : std::nullopt;
    body.mode = mode ? std::optional(static_cast<character::Mode>(*mode)) : std::nullopt;
    input.of<moves::RopeSwing>().grab = is_given ? take_anchor(in) : std::nullopt;
    const std::optional<character::Anchor> from = is_given ? take_anchor(in) : std::nullopt;
    const std::optional<character::Anchor> to = is_given ? take_anchor(in) : std::nullopt;
    input.of<moves::ZipLine>().grab = from && to ? std::optional(moves::ZipLine::Cable{*from, *to}) : std::nullopt;
}

/// The events of the smaller moves take the names of parkour's.
template <class Event> parkour::EventType as_parkour(Event event) {
    if constexpr (requires { Event::ended; }) {
        if (event == Event::ended) {
            return parkour::EventType::move_finished;
        }
        return event == Event::started ? parkour::EventType::move_started : parkour::EventType::jumped_off;
    }
    return parkour::EventType::move_started;
}

}  // namespace

void visit_fields(CharacterSettings& settings, FieldVisitor& field) {
    field({"moves", "", {}, "The character can make these moves, as well as walking, jumping, swimming and flying."},
          FlagsRef{&settings.moves, Moves::names});
    visit_fields(settings.all, field);
    field({"solid", "", {}, "Other characters and rays collide with this character."}, settings.solid);
    visit_fields(settings.collision, field);
}

GAMBOL_EXPORT HostCharacter* character_new(HostWorld* world, std::uint32_t member) {
    return new HostCharacter{.world = world, .member = member, .settings = {.collision = {.groups = {&world->mirror}}}};
}

GAMBOL_EXPORT void character_delete(HostCharacter* hero) {
    if (hero->is_in_crowd) {
        hero->settings.solid = false;
        place_in_crowd(*hero);
        hero->world->crowd.index();
    }
    delete hero;
}

GAMBOL_EXPORT bool character_configure(HostCharacter* hero) {
    const std::uint64_t before = hero->settings.moves;
    if (!configure(hero->settings)) {
        return false;
    }
    // A move that is removed while it is active ends, and the character falls from the next step on.
    Moves::for_each(before & ~hero->settings.moves, [&]<class M>() {
        hero->state.of<M>() = {};
        hero->state.holding.of<M>().reset();
    });
    give_state(*hero);
    return true;
}

GAMBOL_EXPORT void character_settings(HostCharacter* hero) { give_values(struct_ref(hero->settings)); }

/// Shows other characters where this one begins the tick.
GAMBOL_EXPORT void character_place_in_crowd(HostCharacter* hero) { place_in_crowd(*hero); }

/// `buttons` has a bit for each, in the order of src/input.ts, and then one that says whether rare input follows.
GAMBOL_EXPORT void character_step(HostCharacter* hero, std::uint32_t buttons) {
    In in;
    const float dt = in.real();
    character::Input& input = hero->input.body;
    input.move = in.vec3();
    input.up = in.vec3();
    input.knock_back = in.vec3();
    for (bool* button : {&input.jump, &input.jump_held, &input.crouch, &input.sprint, &input.traverse,
                         &input.drop_through, &hero->input.of<moves::Dash>().pressed}) {
        *button = (buttons & 1U) != 0;
        buttons >>= 1U;
    }
    take_rare_input(in, buttons != 0, hero->input);
    const CharacterSettings& settings = hero->settings;
    input.filter = settings.collision.combined();
    input.self = hero->is_in_crowd ? Crowd::id_of(hero->member) : BodyId{};

    const World& world = hero->world->seen();
    hero->events.clear();
    hero->output =
        settings.moves == 0
            ? step(settings.all.body, input, world, dt, hero->state.body, hero->cache, hero->events.body)
            : Moves::step(settings.moves, settings.all, hero->input, world, dt, hero->state, hero->cache, hero->events);
    hero->drawn.push(visual_pose(hero->state.body));
    give_state(*hero);
}

/// False if the last step had no event of that index. The types of moves' events follow those of the body's.
GAMBOL_EXPORT bool character_event(const HostCharacter* hero, std::size_t index) {
    const auto& events = hero->events;
    if (index < events.body.size()) {
        const character::Event& event = events.body[index];
        Out() << event.type << 0.0 << 0.0 << event.body << event.point << event.normal << event.speed << event.part;
        return true;
    }
    std::size_t at = events.body.size();
    const auto give = [&](parkour::EventType type, double move, parkour::Reason reason, const Position& point) {
        if (at++ == index) {
            const auto first = static_cast<double>(choice_names(character::EventType{}).size());
            Out() << first + static_cast<double>(type) << move << reason << 0.0 << point << Vec3{} << 0.0 << 0.0;
        }
    };
    Moves::for_each(hero->settings.moves, [&]<class M>() {
        for (const auto& event : events.of<M>()) {
            if constexpr (std::is_same_v<M, Parkour>) {
                give(event.type, static_cast<double>(event.move), event.reason, event.hand);
            } else {
                give(as_parkour(event), move_number<M>(), parkour::Reason::none, hero->state.body.pose.position);
            }
        }
    });
    return at > index;
}

GAMBOL_EXPORT void character_impulse(const HostCharacter* hero, std::size_t index) {
    const Impulse& impulse = hero->output.impulses[index];
    Out() << impulse.body << impulse.point << impulse.impulse;
}

GAMBOL_EXPORT bool character_teleport(HostCharacter* hero) {
    const Pose pose = In().pose();
    if (!is_in_world(pose.position) || !is_rotation(pose.rotation)) {
        return refuse({"Character: the position must be finite, and the quaternion of unit length"});
    }
    const bool flies = hero->state.body.mode == character::Mode::flying;
    hero->state = Moves::State();
    hero->state.body.pose = {pose.position, renormalized(pose.rotation)};
    hero->state.body.mode = flies ? character::Mode::flying : hero->state.body.mode;
    hero->drawn.reset(hero->state.body.pose);
    ++hero->teleports;
    give_state(*hero);
    return true;
}

GAMBOL_EXPORT void character_drawn_pose(const HostCharacter* hero) { Out() << hero->drawn.at(In().real()); }

GAMBOL_EXPORT void character_steer(const HostCharacter* hero) {
    In in;
    const Vec2 stick = in.vec2();
    const Quat view = in.quat();
    const Vec3 move = hero->state.of<Parkour>().on_wall ? wall_relative(parkour::state_in(hero->state), stick)
                                                        : camera::view_relative(view, hero->state.body.up, stick);
    Out() << clamp_length(move, 1.0f);
}

/// The move that `traverse` would start, or 0.
GAMBOL_EXPORT int character_offer(HostCharacter* hero) {
    parkour::Offer offer;
    Moves::for_each(hero->settings.moves, [&]<class M>() {
        if constexpr (std::is_same_v<M, Parkour>) {
            offer = check_traverse(parkour::settings_in(hero->settings.all), hero->input.body, hero->world->seen(),
                                   parkour::state_in(hero->state), hero->cache);
        }
    });
    return offer ? static_cast<int>(offer.move) : 0;
}

GAMBOL_EXPORT bool character_set_parts(HostCharacter* hero) {
    character::Assembly assembly;
    if (!configure(assembly)) {
        return false;
    }
    const character::Refit refit{.filter = hero->settings.collision.combined(), .self = hero->input.body.self};
    // A body that has not stepped yet needs no check, since its first step depenetrates it.
    if (!hero->state.body.started) {
        CharacterSettings settings = hero->settings;
        settings.all.body.parts = *assemble(assembly);
        if (!succeeded(validate(settings))) {
            return false;
        }
        hero->settings = settings;
    } else if (!succeeded(set_parts(*assemble(assembly), refit, hero->world->seen(), hero->settings.all.body,
                                    hero->state.body, hero->cache))) {
        return false;
    }
    give_state(*hero);
    return true;
}

GAMBOL_EXPORT bool character_add_move(HostCharacter* hero) {
    character::LayeredMove move;
    return configure(move) &&
           (add_move(move, hero->state.body.layers) ||
            refuse({"addMove: there is room for " + std::to_string(character::max_layered_moves) + " at once"}));
}

GAMBOL_EXPORT bool character_cancel_move(HostCharacter* hero, std::uint32_t id) {
    return cancel_move(id, hero->state.body.layers);
}

GAMBOL_EXPORT std::uint64_t character_hash(HostCharacter* hero) {
    return hash_fields(ChosenState{hero->state, hero->settings.moves});
}

GAMBOL_EXPORT void character_save(HostCharacter* hero) {
    give_snapshot(read_only_ref(ChosenState{hero->state, hero->settings.moves}));
}

GAMBOL_EXPORT bool character_load(HostCharacter* hero) {
    Moves::State loaded = Moves::State();
    if (!take_snapshot(read_only_ref(ChosenState{loaded, hero->settings.moves}))) {
        return false;
    }
    hero->state = loaded;
    hero->drawn.reset(visual_pose(loaded.body));
    give_state(*hero);
    return true;
}

/// Gives two ends and a kind for each line, and returns their count.
GAMBOL_EXPORT int character_debug_lines(const HostCharacter* hero) {
    Out out;
    int count = 0;
    draw_debug(hero->settings.all.body, hero->input.body, hero->world->seen(), hero->state.body, hero->output,
               [&](const character::DebugLine& line) {
                   out << line.from << line.to << line.kind;
                   ++count;
               });
    return count;
}

}  // namespace gambol::web
