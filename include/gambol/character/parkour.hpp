#pragma once

// Climbing, hanging, mantling, vaulting and hopping on unmarked geometry. `Parkour` is a mode for a `ModeSet`, like
// any that a game might add, and `step` is a character with that one alone. It reads the character's own input:
//
//     traverse   On the ground, starts the first that fits of climb, climb down, vault and mantle. In the air,
//                takes hold of a ledge or a wall. On a wall, lets go.
//     move       On a wall, its upward part climbs and the rest moves along the wall: see `wall_relative`.
//     jump       On a wall, hops in the direction of `move`, or jumps off if that points away from the wall.
//                A hanging body leaps to a ledge that lies that way.

#include <gambol/character/mode_set.hpp>
#include <gambol/character/parkour_state.hpp>

namespace gambol::parkour {

using character::Cache;
using character::Input;

enum class EventType : std::uint8_t {
    move_started,
    move_finished,
    move_interrupted,  ///< The body falls.
    move_refused,      ///< Nothing has changed.
    entered_climb,     ///< The time to switch to the controls for a wall.
    left_climb,
    jumped_off,  ///< Away from a wall.
};

[[nodiscard]] Names choice_names(EventType type);

struct Event {
    EventType type = EventType::move_started;
    Move move = Move::none;
    Reason reason = Reason::none;
    Position hand{};    ///< Where the hands go, in an event about a move that was not refused.
    Position target{};  ///< Where the body's origin ends, in the same events.

    friend bool operator==(const Event&, const Event&) = default;
};

void visit_fields(Event& event, FieldVisitor& field);

/// A shape that a check tried, for a debug view.
struct Probe {
    enum class Kind : std::uint8_t {
        ray,
        sweep,    ///< A sphere that moved from `from` toward `to`.
        capsule,  ///< One that stood still, with its axis between the two.
        path,     ///< A leg of a move's path.
    };

    Kind kind = Kind::ray;
    Position from{};
    Position to{};
    float radius = 0.0f;            ///< m
    std::optional<Position> hit{};  ///< What it touched, if anything.
};

/// Once it is full, further probes go unlisted.
using Probes = FixedVector<Probe, 160>;

struct Output {
    character::Output body{};
    Probes probes{};  ///< Empty without `MoveSettings::debug_probes`.
};

/// All the moves, as one mode.
struct Parkour {
    static constexpr std::string_view name = "parkour";
    static constexpr bool anchored = true;

    using Settings = MoveSettings;
    struct Input {
        Probes* probes = nullptr;  ///< If given, it receives what the step tries. It has no effect on the step.
    };
    using State = MoveState;
    using Event = parkour::Event;

    static bool prepare(const Settings& settings, const Input& input, const character::CharacterView& body,
                        State& state);
    static bool start(character::ModeStep<Parkour>& parkour);
    static character::Flow run(character::ModeStep<Parkour>& parkour);
    static void stop(character::ModeStep<Parkour>& parkour);
};

inline void visit_fields(Parkour::Input& /*input*/, FieldVisitor& /*field*/) {}

/// The character's and parkour's parts of a `ModeSet`, for the functions below and those of `State`.
template <class SetSettings> [[nodiscard]] Settings settings_in(const SetSettings& set) {
    return {set.body, set.template of<Parkour>()};
}
template <class SetState> [[nodiscard]] State state_in(const SetState& set) {
    return {set.body, set.template of<Parkour>()};
}

/// `character::step`, with the parkour moves added.
Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<character::Event>& body_events, Events<Event>& events);

/// Stands in for `character::run_mode`, in a step that a game makes of the pieces itself. `probes` may be null.
void run_mode(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events,
              Probes* probes = nullptr);

/// Ends any move or climb with a fall. A game that calls `run_mode` calls this where `character::begin` returns false.
void release(const MoveSettings& settings, character::Step& step, MoveState& state, Events<Event>& events);

/// What a move would do if it started now.
struct Offer {
    Move move = Move::none;
    Reason refusal = Reason::nothing_there;
    Path path{};  ///< Set unless it is refused.

    [[nodiscard]] explicit operator bool() const { return refusal == Reason::none; }
};

/// Tries one move and changes nothing. A hop, a catch or a climb from the air takes its direction from `input.move`.
[[nodiscard]] Offer check(Move move, const Settings& settings, const Input& input, const World& world,
                          const State& state, Cache& cache, Probes* probes = nullptr);

/// What `Input::traverse` would start, for a prompt; failing that, the refusal that says most.
[[nodiscard]] Offer check_traverse(const Settings& settings, const Input& input, const World& world, const State& state,
                                   Cache& cache, Probes* probes = nullptr);

/// Where a hand or a foot belongs, for a game's IK.
struct Limb {
    Position point{};     ///< On the real surface.
    Vec3 normal{};        ///< Unit length, of the surface there.
    float weight = 0.0f;  ///< 0..1: how far to blend to it. With 0 there is no point.
    float lift = 0.0f;    ///< 0..1: how far off the surface to draw it, on its way to the next hold.
};

/// Left, then right.
struct Limbs {
    std::array<Limb, 2> hands{};
    std::array<Limb, 2> feet{};
};

/// Costs a few casts, so call it only for characters that are drawn. Outside the parkour modes every weight is 0.
[[nodiscard]] Limbs limb_targets(const Settings& settings, const Input& input, const World& world, const State& state);

}  // namespace gambol::parkour
