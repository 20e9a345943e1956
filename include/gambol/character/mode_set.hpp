#pragma once

// Any number of modes in one character, the library's and a game's, none of which knows another. See docs/modes.md.
//
//     using Hero = character::ModeSet<moves::Dash, parkour::Parkour, Glide>;
//     Hero::step(settings, input, world, dt, state, cache, events);
//
// A mode is a struct with a `name`, the types `Settings`, `Input`, `State` and `Event`, and these static functions:
//
//     bool prepare(const Settings&, const Input&, const CharacterView&, State&)
//         Every step, first. Counts timers down, and says whether `start` is worth trying.
//     bool start(ModeStep<Self>&)
//         Looks at the world and says whether the mode starts. Another mode may still be active, so this changes only
//         the mode's own state.
//     Flow run(ModeStep<Self>&)
//         Moves the body with the pieces of modes.hpp, in the step in which it starts and in each until it leaves.
//     void stop(ModeStep<Self>&)
//         Optional. Once for each start, when it has left or has been interrupted.
//
// A mode that holds the body to something, as a ladder does, also has `static constexpr bool anchored = true`. A
// knock-back then stops the mode, which would otherwise pull the body straight back.

#include <gambol/character/modes.hpp>

namespace gambol::character {

/// What a mode does with the body after a `run`.
enum class Flow : std::uint8_t {
    stay,     ///< It has spent the step, and runs again in the next.
    leave,    ///< It has spent the step, and is over.
    pass_on,  ///< It is over, and the basic mode spends the step.
};

/// The character as a step begins, with no view of the world.
struct CharacterView {
    const Settings& settings;
    const Input& input;  ///< As the game gave it, so it need not be finite.
    const State& state;
    float dt = 0.0f;  ///< s, > 0.
};

/// All that mode `M` works with in a step.
template <class M> struct ModeStep {
    const typename M::Settings& settings;
    const typename M::Input& input;
    Step& step;
    typename M::State& state;
    Events<typename M::Event>& events;
};

/// The `Input` of a mode that reads only the character's.
struct NoInput {};
inline void visit_fields(NoInput& /*input*/, FieldVisitor& /*field*/) {}

/// Set while a mode is active, to the `State::mode` that its last step left. A change means that the game took over.
using Holding = std::optional<Mode>;

/// A mode with its data, as a step sees it. `ModeSet` makes these; make them yourself to choose modes at run time.
class AddedMode {
public:
    AddedMode(Holding& its_holding, bool is_anchored) : holding(its_holding), anchored(is_anchored) {}
    AddedMode(const AddedMode&) = delete;
    AddedMode& operator=(const AddedMode&) = delete;

    virtual bool prepare(const CharacterView& view) = 0;
    virtual bool start(Step& step) = 0;
    virtual Flow run(Step& step) = 0;
    virtual void stop(Step& step) = 0;

    Holding& holding;
    const bool anchored;
    bool wants_start = false;  ///< What `prepare` said.

protected:
    ~AddedMode() = default;
};

/// Borrows all that it is given, for one step.
template <class M> class Added final : public AddedMode {
public:
    Added(const typename M::Settings& settings, const typename M::Input& input, typename M::State& state,
          Holding& its_holding, Events<typename M::Event>& events)
        : AddedMode(its_holding, is_anchored), settings_(settings), input_(input), state_(state), events_(events) {}

    bool prepare(const CharacterView& view) override { return M::prepare(settings_, input_, view, state_); }
    bool start(Step& step) override {
        ModeStep<M> own = with(step);
        return M::start(own);
    }
    Flow run(Step& step) override {
        ModeStep<M> own = with(step);
        return M::run(own);
    }
    void stop([[maybe_unused]] Step& step) override {
        if constexpr (requires(ModeStep<M>& own) { M::stop(own); }) {
            ModeStep<M> own = with(step);
            M::stop(own);
        }
    }

private:
    static constexpr bool is_anchored = requires { requires M::anchored; };

    ModeStep<M> with(Step& step) { return {settings_, input_, step, state_, events_}; }

    const typename M::Settings& settings_;
    const typename M::Input& input_;
    typename M::State& state_;
    Events<typename M::Event>& events_;
};

using AddedModes = std::span<AddedMode* const>;

/// `step` with `modes` added. docs/modes.md gives the order in which they are prepared, stopped, started and run.
Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<Event>& events, AddedModes modes);

/// Stands in for `run_mode` in a step that the game makes of the pieces itself: all that `step` does between
/// `begin` and `finish`.
void run_modes(Step& step, AddedModes modes);

namespace detail {

template <class M, class T> struct Slot {
    T value{};
};

/// One `Part<M>` for each mode. Unlike a tuple, it copies like a plain struct.
template <template <class> class Part, class... Modes> struct EachMode : Slot<Modes, Part<Modes>>... {
    template <class M> [[nodiscard]] Part<M>& of() { return static_cast<Slot<M, Part<M>>&>(*this).value; }
    template <class M> [[nodiscard]] const Part<M>& of() const {
        return static_cast<const Slot<M, Part<M>>&>(*this).value;
    }
};

template <class M> using SettingsOf = typename M::Settings;
template <class M> using InputOf = typename M::Input;
template <class M> using StateOf = typename M::State;
template <class M> using HoldingOf = Holding;
template <class M> using EventsOf = EventBuffer<typename M::Event, 16>;

/// The settings' own `validate`, or else their ranges, with the mode's name before the field at fault.
template <class M> Result<void> validate_mode(const typename M::Settings& settings) {
    Result<void> valid;
    if constexpr (requires { validate(settings); }) {
        valid = validate(settings);
    } else {
        valid = check_ranges(settings);
    }
    const std::string table = std::string(M::name) + ".";
    return valid ? valid : Error{table + valid.error().message, table + valid.error().field};
}

template <class... Modes> constexpr bool have_distinct_names() {
    const std::array<std::string_view, sizeof...(Modes) + 2> names{"body", "holding", Modes::name...};
    for (std::size_t later = 0; later < names.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (names[earlier] == names[later]) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace detail

/// A character with `Modes` added. One that is listed earlier is tried first, and may interrupt one listed later.
/// In each of the four structs, `body` is the character's part and `of<M>()` is that of mode `M`.
template <class... Modes> struct ModeSet {
    static_assert(sizeof...(Modes) > 0, "without modes, call character::step");
    static_assert(detail::have_distinct_names<Modes...>(), "files and snapshots tell modes apart by their names");

    /// A file holds the character's settings, and a table for each mode by its name.
    struct Settings : detail::EachMode<detail::SettingsOf, Modes...> {
        character::Settings body{};

        friend void visit_fields(Settings& settings, FieldVisitor& field) {
            visit_fields(settings.body, field);
            (field({Modes::name, "", {}, "The settings of this mode."}, settings.template of<Modes>()), ...);
        }

        /// Names the first field out of range. Call it when settings change; `step` assumes that it passed.
        [[nodiscard]] friend Result<void> validate(const Settings& settings) {
            Result<void> valid = validate(settings.body);
            ((valid = valid ? detail::validate_mode<Modes>(settings.template of<Modes>()) : valid), ...);
            return valid;
        }
    };

    struct Input : detail::EachMode<detail::InputOf, Modes...> {
        character::Input body{};

        friend void visit_fields(Input& input, FieldVisitor& field) {
            field({"body"}, input.body);
            (field({Modes::name}, input.template of<Modes>()), ...);
        }
    };

    struct Holdings : detail::EachMode<detail::HoldingOf, Modes...> {
        friend void visit_fields(Holdings& holdings, FieldVisitor& field) {
            (field({Modes::name}, holdings.template of<Modes>()), ...);
        }
    };

    /// All that the next step depends on. Copy it to roll back. Its snapshot opens in any set that has these modes.
    struct State : detail::EachMode<detail::StateOf, Modes...> {
        character::State body{};
        Holdings holding{};

        /// Whether `M` is the active mode.
        template <class M> [[nodiscard]] bool is_in() const { return holding.template of<M>().has_value(); }

        friend void visit_fields(State& state, FieldVisitor& field) {
            field({"body"}, state.body);
            field({"holding"}, state.holding);
            (field({Modes::name}, state.template of<Modes>()), ...);
        }
    };

    struct Events : detail::EachMode<detail::EventsOf, Modes...> {
        EventBuffer<Event> body{};

        void clear() {
            body.clear();
            (this->template of<Modes>().clear(), ...);
        }
    };

    static Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state,
                       Cache& cache, Events& events) {
        const auto step_with = [&](Added<Modes>&&... added) {
            const std::array<AddedMode*, sizeof...(Modes)> modes{&added...};
            return character::step(settings.body, input.body, world, dt, state.body, cache, events.body, modes);
        };
        return step_with(Added<Modes>(settings.template of<Modes>(), input.template of<Modes>(),
                                      state.template of<Modes>(), state.holding.template of<Modes>(),
                                      events.template of<Modes>())...);
    }
};

}  // namespace gambol::character
