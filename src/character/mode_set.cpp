// Which of a character's added modes has the body, and the pieces that only such modes use.

#include <gambol/character/mode_set.hpp>

#include <algorithm>
#include <utility>

#include "character/pieces.hpp"
#include "core/compiler.hpp"

namespace gambol::character {
namespace {

/// Says whether any mode is active or wants to start.
bool prepare_all(const CharacterView& view, AddedModes modes) {
    bool involved = false;
    for (AddedMode* mode : modes) {
        mode->wants_start = mode->prepare(view);
        involved = involved || mode->wants_start || mode->holding;
    }
    return involved;
}

/// Leaves the body in a basic mode.
void stop_mode(AddedMode& mode, Step& step) {
    mode.stop(step);
    mode.holding.reset();
    if (!detail::is_basic(step.state.mode)) {
        detach(step);
    }
}

/// Whether the game has moved the body in some way of its own, which no mode may override in this step.
bool is_overridden(const Step& step) {
    const Input& input = step.input;
    return input.knock_back != Vec3{} || input.mode == Mode::flying || detail::has_new_replacement(step.state.layers);
}

/// Whether a move that replaces the stick ranks above the modes, which have priority 0 as root motion does.
bool outranks_modes(const Layers& layers) {
    return std::ranges::any_of(layers.moves,
                               [](const LayeredMove& move) { return move.mixing != Mixing::add && move.priority > 0; });
}

bool is_knocked_off(const AddedMode& mode, const Step& step) {
    return mode.anchored && detail::breaks_grip(step.state.layers);
}

/// Stops the active mode if the game has taken over. Returns the mode that is still active, or null.
AddedMode* confirm_active_mode(Step& step, AddedModes modes) {
    AddedMode* active = nullptr;
    const bool has_pending_input = !detail::is_basic(step.state.mode);
    for (AddedMode* mode : modes) {
        if (!mode->holding) {
            continue;
        }
        if (active == nullptr && mode->holding == step.state.mode && !is_overridden(step) &&
            step.input.mode != Mode::falling && !is_knocked_off(*mode, step)) {
            active = mode;
        } else {
            stop_mode(*mode, step);
        }
    }
    if (active == nullptr && has_pending_input) {
        if (!detail::is_basic(step.state.mode)) {
            detach(step);
        }
        detail::take_orders(step);
    }
    return active;
}

/// The first of the modes before `active` that starts, or null. It ends whatever replaces the stick.
AddedMode* first_to_start(const AddedMode* active, Step& step, AddedModes modes) {
    // A mode must not see the speed of a dash, or it would carry that on.
    const Vec3 velocity = std::exchange(step.state.velocity, detail::velocity_without_replacement(step));
    for (AddedMode* mode : modes) {
        if (mode == active) {
            break;
        }
        if (mode->wants_start && !is_knocked_off(*mode, step) && mode->start(step)) {
            detail::drop_replacements(step.state.layers);
            step.input.root_motion.reset();
            step.lifted = false;
            return mode;
        }
    }
    step.state.velocity = velocity;
    return nullptr;
}

void run_prepared(Step& step, AddedModes modes) {
    AddedMode* active = confirm_active_mode(step, modes);
    const bool may_start = !is_overridden(step) && !outranks_modes(step.state.layers);
    if (AddedMode* starter = may_start ? first_to_start(active, step, modes) : nullptr) {
        if (active != nullptr) {
            stop_mode(*active, step);
        }
        active = starter;
    }

    const Flow flow = active != nullptr ? active->run(step) : Flow::pass_on;
    if (flow == Flow::stay) {
        active->holding = step.state.mode;
        step.anchored = active->anchored;
        return;
    }
    if (active != nullptr) {
        stop_mode(*active, step);
    }
    if (flow == Flow::pass_on) {
        if (active != nullptr && detail::has_new_replacement(step.state.layers)) {
            detail::take_layers(step);  // The mode has just added it.
        }
        run_mode(step);
    }
}

/// Not inlined, or the stack would hold this `Step` beside that of a plain step.
[[GAMBOL_NOINLINE]] Output step_prepared(const Settings& settings, const Input& input, const World& world, float dt,
                                         State& state, Cache& cache, Events<Event>& events, AddedModes modes) {
    Step step(settings, input, world, dt, state, cache, events);
    if (begin(step)) {
        run_prepared(step, modes);
    } else {
        for (AddedMode* mode : modes) {
            if (mode->holding) {
                stop_mode(*mode, step);
            }
        }
    }
    return finish(step);
}

}  // namespace

Output step(const Settings& settings, const Input& input, const World& world, float dt, State& state, Cache& cache,
            Events<Event>& events, AddedModes modes) {
    return dt > 0.0f && prepare_all({settings, input, state, std::min(dt, 1.0f)}, modes)
               ? step_prepared(settings, input, world, dt, state, cache, events, modes)
               : step(settings, input, world, dt, state, cache, events);
}

void run_modes(Step& step, AddedModes modes) {
    prepare_all({step.settings, step.input, step.state, step.dt}, modes);
    run_prepared(step, modes);
}

mover::Parts colliding_parts(const Settings& settings, const State& state) {
    return state.tucked ? tucked_parts(settings, state.height) : colliding_parts(settings, state.height);
}

void tuck(float height, Step& step) {
    State& state = step.state;
    state.height = std::max(height, 2.0f * step.settings.radius);
    state.tucked = !step.settings.parts.empty();
    step.parts = colliding_parts(step.settings, state);
}

void leap(Vec3 velocity, Step& step) {
    State& state = step.state;
    Event jumped = detail::event_of(EventType::jumped, state, state.ground.body);
    jumped.speed = dot(velocity, state.up);
    step.events.push(jumped);
    state.velocity = state.base_velocity + flatten(velocity, step.plane_normal);
    detach(step);
    state.coyote_time_left = state.buffer_left = 0.0f;
    state.jump_rising = jumped.speed > 0.0f;
    step.input.jump_held = step.input.jump_held || step.input.jump;
    step.input.jump = false;
}

}  // namespace gambol::character
