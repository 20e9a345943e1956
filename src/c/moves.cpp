// Characters whose modes are chosen at run time, layered moves and root motion.

#include <algorithm>

#include <gambol/character/moves/air_jump.hpp>
#include <gambol/character/moves/crouch_slide.hpp>
#include <gambol/character/moves/dash.hpp>
#include <gambol/character/moves/ladder.hpp>
#include <gambol/character/moves/rope_swing.hpp>
#include <gambol/character/moves/wall_run.hpp>
#include <gambol/character/moves/zip_line.hpp>

#include "c/character.hpp"

namespace gambol::c {
namespace {

template <class... Modes> struct Catalogue {
    using Set = character::ModeSet<Modes...>;
    /// Indices into `names`, in the order in which the modes are tried.
    using Order = FixedVector<std::uint8_t, sizeof...(Modes)>;

    static constexpr std::array<std::string_view, sizeof...(Modes)> names{Modes::name...};

    /// Calls `visit` with a value of the type of each mode in `order`.
    template <class Visit> static void for_each(const Order& order, const Visit& visit) {
        for (const std::uint8_t wanted : order) {
            std::uint8_t index = 0;
            ((index++ == wanted ? visit(Modes{}) : void()), ...);
        }
    }

    /// As `Set::step`, with only the modes in `order`.
    static character::Output step(const Order& order, const typename Set::Settings& settings,
                                  const typename Set::Input& input, const World& world, float dt,
                                  typename Set::State& state, character::Cache& cache,
                                  Events<character::Event>& body_events, typename Set::Events& events) {
        const auto step_with = [&](character::Added<Modes>&&... added) {
            const std::array<character::AddedMode*, sizeof...(Modes)> all{&added...};
            FixedVector<character::AddedMode*, sizeof...(Modes)> chosen;
            for (const std::uint8_t index : order) {
                chosen.push_back(all[index]);
            }
            return character::step(settings.body, input.body, world, dt, state.body, cache, body_events, chosen);
        };
        return step_with(character::Added<Modes>(settings.template of<Modes>(), input.template of<Modes>(),
                                                 state.template of<Modes>(), state.holding.template of<Modes>(),
                                                 events.template of<Modes>())...);
    }
};

using AllModes = Catalogue<moves::AirJump, moves::CrouchSlide, moves::Dash, moves::Ladder, parkour::Parkour,
                           moves::RopeSwing, moves::WallRun, moves::ZipLine>;

// These list the same fields as a `ModeSet` of the chosen modes, so hashes and snapshots agree with one.

struct ChosenSettings : AllModes::Set::Settings {
    AllModes::Order order{};
};

struct ChosenState : AllModes::Set::State {
    AllModes::Order order{};
};

struct ChosenHoldings {
    ChosenState& state;
};

void visit_fields(ChosenSettings& settings, FieldVisitor& field) {
    visit_fields(settings.body, field);
    AllModes::for_each(settings.order,
                       [&]<class M>(M) { field({M::name, "", {}, "The settings of this mode."}, settings.of<M>()); });
}

void visit_fields(ChosenHoldings& holdings, FieldVisitor& field) {
    AllModes::for_each(holdings.state.order, [&]<class M>(M) { field({M::name}, holdings.state.holding.of<M>()); });
}

void visit_fields(ChosenState& state, FieldVisitor& field) {
    ChosenHoldings holdings{state};
    field({"body"}, state.body);
    field({"holding"}, holdings);
    AllModes::for_each(state.order, [&]<class M>(M) { field({M::name}, state.of<M>()); });
}

/// Converts an event of a mode, using the type names that parkour's events have.
template <class M> gambol_event event_of(const typename M::Event& event) {
    using Event = typename M::Event;
    if constexpr (std::is_same_v<M, parkour::Parkour>) {
        return to_c(event);
    } else {
        parkour::EventType type = parkour::EventType::move_started;
        if constexpr (requires { Event::ended; }) {
            if (event != Event::started) {
                type = event == Event::ended ? parkour::EventType::move_finished : parkour::EventType::jumped_off;
            }
        }
        return {text_of(type), literal(M::name), "none"};
    }
}

character::Anchor read_anchor(const gambol_anchor& anchor, const char* name) {
    return {read(anchor.point, name), {anchor.body}};
}

struct ChosenCharacter final : CharacterWith<ChosenSettings, ChosenState> {
    [[nodiscard]] std::optional<Runner> runner() const override {
        std::optional<Runner> found;
        AllModes::for_each(now.order, [&]<class M>(M) {
            if constexpr (std::is_same_v<M, parkour::Parkour>) {
                found = Runner{parkour::settings_in(tuning.own), parkour::state_in(now)};
            }
        });
        return found;
    }

    [[nodiscard]] ActiveMode active_mode() const override {
        ActiveMode active;
        AllModes::for_each(now.order, [&]<class M>(M) {
            if (now.is_in<M>()) {
                active.name = M::name;
                if constexpr (requires(typename M::State state) { state.hands; }) {
                    active.hands = now.of<M>().hands;
                }
            }
        });
        return active;
    }

    character::Output step(const character::Input& input, const gambol_modes_input& modes, const World& world, float dt,
                           CharacterEvents& events) override {
        AllModes::Set::Input all;
        all.body = input;
        all.of<moves::Dash>().pressed = modes.dash;
        if (modes.grab_rope) {
            all.of<moves::RopeSwing>().grab = read_anchor(modes.rope_pivot, "rope_pivot");
        }
        if (modes.grab_cable) {
            all.of<moves::ZipLine>().grab = {read_anchor(modes.cable_from, "cable_from"),
                                             read_anchor(modes.cable_to, "cable_to")};
        }
        AllModes::Set::Events heard;
        const character::Output output =
            AllModes::step(now.order, tuning.own, all, world, dt, now, cache, events.body, heard);
        AllModes::for_each(now.order, [&]<class M>(M) {
            for (const auto& event : heard.of<M>()) {
                events.modes.push(event_of<M>(event));
            }
        });
        return output;
    }

    void load_state(std::span<const std::byte> snapshot) override {
        ChosenState loaded;
        loaded.order = now.order;
        require(load_snapshot(snapshot, struct_ref(loaded)));
        now = loaded;
    }
};

static_assert(GAMBOL_MIX_REPLACE_LEVEL == static_cast<int>(character::Mixing::replace_level) &&
              GAMBOL_MIX_REPLACE_ALL == static_cast<int>(character::Mixing::replace_all));

character::LayeredMove read_move(const gambol_layered_move& move) {
    require(move.mixing >= GAMBOL_MIX_ADD && move.mixing <= GAMBOL_MIX_REPLACE_ALL, "mixing", "is unknown");
    const character::LayeredMove result{.velocity = read(move.velocity, "velocity"),
                                        .duration = move.duration,
                                        .mixing = static_cast<character::Mixing>(move.mixing),
                                        .seeks_target = move.seeks_target,
                                        .priority = move.priority,
                                        .fade = move.fade,
                                        .speed_left = move.speed_left,
                                        .id = move.id,
                                        .target = read_anchor(move.target, "target")};
    require(check_ranges(result));
    require(length(result.velocity) <= character::speed_limit, "velocity", "must be at most 10000 m/s");
    return result;
}

void read_root_clip(const gambol_root_clip& clip, Character& self) {
    require(clip.key_count <= max_items && clip.warp_count <= max_items, "clip", "has too many keys or warps");
    self.root_keys.clear();
    for (const gambol_root_key& key : given(clip.keys, clip.key_count, "clip.keys")) {
        self.root_keys.push_back({read(key.position, "each key"), read(key.yaw, "each key")});
    }
    self.warps.clear();
    for (const gambol_warp& warp : given(clip.warps, clip.warp_count, "clip.warps")) {
        const Vec3 facing = read(warp.facing, "each warp");
        self.warps.push_back({read(warp.opens, "each warp"), read(warp.closes, "each warp"),
                              read_anchor(warp.target, "each warp"),
                              facing == Vec3{} ? std::nullopt : std::optional(facing)});
    }
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_character_create_with(const gambol_pose* start, const char* modes, gambol_handle* character) {
    return create<ChosenCharacter>(character, "character", [&](ChosenCharacter& self) {
        self.body().pose = read(given(start, "start"), "start");
        for (const std::size_t index : indices_among("a mode", &given(modes, "modes"), AllModes::names)) {
            require(!self.now.order.contains(static_cast<std::uint8_t>(index)), literal(AllModes::names[index]),
                    "is listed twice");
            self.now.order.push_back(static_cast<std::uint8_t>(index));
        }
        self.tuning.own.order = self.now.order;
    });
}

gambol_status gambol_character_active_mode(gambol_handle character, const char** mode) {
    return with<Character>(character,
                           [&](const Character& self) { given(mode, "mode") = literal(self.active_mode().name); });
}

gambol_status gambol_character_add_move(gambol_handle character, const gambol_layered_move* move) {
    return with<Character>(character, [&](Character& self) {
        if (!add_move(read_move(given(move, "move")), self.body().layers)) {
            throw Refusal{GAMBOL_BLOCKED, "the character has as many layered moves as it can hold"};
        }
    });
}

gambol_status gambol_character_cancel_move(gambol_handle character, uint32_t id, bool* found) {
    return with<Character>(character, [&](Character& self) { give(found, cancel_move(id, self.body().layers)); });
}

gambol_status gambol_character_play_root_motion(gambol_handle character, gambol_handle world,
                                                const gambol_root_clip* clip, float dt, float* time,
                                                gambol_character_input* input) {
    return guarded([&] {
        const Placed placed(character, world);
        Character& self = placed.self();
        gambol_character_input& result = given(input, "input");
        read_root_clip(given(clip, "clip"), self);
        character::Playback playback{read_at_least_zero(given(time, "time"), "time")};
        character::Input played;
        play_root_motion({self.root_keys, read_above_zero(clip->duration, "clip.duration")}, self.warps, placed.world(),
                         self.body(), read_above_zero(dt, "dt"), playback, played);
        *time = playback.time;
        result.has_root_motion = played.root_motion.has_value();
        result.root_motion = to_c(played.root_motion.value_or(Vec3{}));
        result.has_turn = played.turn.has_value();
        result.turn = to_c(played.turn.value_or(Vec3{}));
    });
}
