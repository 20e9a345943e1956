#include <gambol/input/mapper.hpp>

#include <algorithm>
#include <utility>

#include <gambol/core/snapshot.hpp>

#include "core/usable.hpp"

namespace gambol::input {
namespace {

/// How far a control moves before it counts as actuated: for chords, captures and the last device.
constexpr float actuation_threshold = 0.5f;
/// A button lets go below this fraction of its threshold. The hysteresis keeps a noisy trigger from chattering.
constexpr float release_fraction = 0.75f;
/// Two presses and two releases. A longer backlog would act noticeably after the player had stopped.
constexpr int max_edges = 4;
/// Step lengths are rounded, so their sum may fall just short of a time that is a whole number of them.
constexpr float time_tolerance = 1e-4f;
/// s. Longer than any gesture, and far from overflowing the sums of steps.
constexpr float longest_step = 1e6f;
/// The largest map that a snapshot may hold. Snapshots are untrusted, and resolving a map takes quadratic time.
constexpr std::size_t max_saved_entries = 4096;

template <class Named> std::optional<std::size_t> find_named(const std::vector<Named>& items, std::string_view name) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].name == name) {
            return index;
        }
    }
    return std::nullopt;
}

Part nearest_half_axis(Vec2 value) {
    if (std::abs(value.x) > std::abs(value.y)) {
        return value.x > 0.0f ? Part::right : Part::left;
    }
    return value.y > 0.0f ? Part::up : Part::down;
}

int add_edge(int edges) { return edges < max_edges ? edges + 1 : edges - 1; }

/// Whether the action's gesture ends on this step, before which it had been held for `held_before`.
bool detect_gesture(const Action& action, const ActionState& state, float held_before,
                    std::optional<float>& since_first_tap) {
    const auto periods = [&](float held) { return std::floor((held + time_tolerance) / action.time); };
    switch (action.trigger) {
        case Trigger::press: return state.pressed();
        case Trigger::release: return state.phase == Phase::completed;
        case Trigger::tap: return state.phase == Phase::completed && periods(held_before) < 1.0f;
        case Trigger::hold: return state.down() && periods(held_before) < 1.0f && periods(state.held_time) >= 1.0f;
        case Trigger::repeat:
            return state.pressed() || (state.down() && periods(state.held_time) > periods(held_before));
        case Trigger::double_tap: break;
    }
    if (!state.pressed()) {
        return false;
    }
    const bool second = since_first_tap && *since_first_tap <= action.time + time_tolerance;
    since_first_tap = second ? std::nullopt : std::optional(0.0f);
    return second;
}

}  // namespace

Names choice_names(Phase /*phase*/) {
    static constexpr std::string_view names[] = {"idle", "started", "ongoing", "completed", "canceled"};
    return names;
}

void visit_fields(ActionState& state, FieldVisitor& field) {
    field({"phase"}, state.phase);
    field({"triggered"}, state.triggered);
    field({"value"}, state.value);
    field({"raw"}, state.raw);
    field({"motion"}, state.motion);
    field({"held_time", "s"}, state.held_time);
}

void Mapper::set_map(InputMap map) {
    std::vector<Latch> latches;
    std::vector<ActionState> states;
    for (const Action& action : map.actions) {
        const auto old = find_action(action.name);
        latches.push_back(old ? latches_[*old] : Latch{});
        states.push_back(old ? states_[*old] : ActionState{});
    }
    std::vector<bool> active;
    routes_.clear();
    for (std::size_t index = 0; index < map.contexts.size(); ++index) {
        const Context& context = map.contexts[index];
        const auto old = find_named(map_.contexts, context.name);
        active.push_back(old ? static_cast<bool>(active_[*old]) : context.active);
        for (std::size_t binding = 0; binding < context.bindings.size(); ++binding) {
            if (const auto action = find_named(map.actions, context.bindings[binding].action)) {
                routes_.push_back({index, binding, *action});
            }
        }
    }
    map_ = std::move(map);
    latches_ = std::move(latches);
    states_ = std::move(states);
    active_ = std::move(active);
    open_routes();
    evaluate_all(false);
}

bool Mapper::set_active(std::string_view context, bool active) {
    const auto index = find_named(map_.contexts, context);
    if (index && active_[*index] != active) {
        active_[*index] = active;
        open_routes();
        evaluate_all(false);
    }
    return index.has_value();
}

bool Mapper::is_active(std::string_view context) const {
    const auto index = find_named(map_.contexts, context);
    return index && active_[*index];
}

void Mapper::feed(Control control, Vec2 value) {
    const auto index = static_cast<std::size_t>(control);
    if (control == Control::none || index >= control_count || !has_finite_length(value)) {
        return;
    }
    if (length(value) >= actuation_threshold) {
        last_device_ = device_of(control);
    }
    if (capturing_ && try_capture(control, value)) {
        return;
    }
    if (is_relative(control)) {
        add_motion(control, value);
        return;
    }
    controls_[index] = value;
    if (std::any_of(routes_.begin(), routes_.end(),
                    [&](const Route& route) { return binding_of(route).chord == control; })) {
        open_routes();
    }
    evaluate_all(true);
}

void Mapper::release_all(std::optional<Device> device) {
    for (std::size_t index = 0; index < control_count; ++index) {
        if (!device || device_of(static_cast<Control>(index)) == *device) {
            controls_[index] = {};
        }
    }
    open_routes();
    evaluate_all(false);
}

void Mapper::step(float dt) {
    dt = usable_time(dt, longest_step);
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const Action& action = map_.actions[index];
        Latch& latch = latches_[index];
        ActionState& state = states_[index];
        const bool was_down = state.down();
        // An axis that only passed through zero, as from A to D, has not been let go.
        if (action.kind != ActionKind::button && was_down && latch.down) {
            latch.edges = 0;
        }
        if (latch.edges == 0) {
            state.phase = was_down ? Phase::ongoing : Phase::idle;
        } else if (was_down) {
            state.phase = std::exchange(latch.canceled, false) ? Phase::canceled : Phase::completed;
        } else {
            state.phase = Phase::started;
        }
        latch.edges = std::max(latch.edges - 1, 0);

        const float held_before = was_down ? state.held_time : 0.0f;
        state.held_time = was_down ? held_before + dt : 0.0f;
        state.value = state.down() ? latch.last_value_down : Vec2{};
        state.raw = latch.raw;
        state.motion = std::exchange(latch.step_motion, {});
        if (latch.since_first_tap) {
            *latch.since_first_tap += dt;
        }
        state.triggered = detect_gesture(action, state, held_before, latch.since_first_tap);
    }
}

const ActionState& Mapper::operator[](std::string_view action) const {
    static constexpr ActionState idle;
    const auto index = find_action(action);
    return index ? states_[*index] : idle;
}

Vec2 Mapper::live_value(std::string_view action) const {
    const auto index = find_action(action);
    return index && latches_[*index].down ? latches_[*index].last_value_down : Vec2{};
}

Vec2 Mapper::take_motion(std::string_view action) {
    const auto index = find_action(action);
    return index ? std::exchange(latches_[*index].frame_motion, {}) : Vec2{};
}

void Mapper::set_capturing(bool capturing) {
    capturing_ = capturing;
    capture_.reset();
}

std::optional<Capture> Mapper::take_capture() { return std::exchange(capture_, std::nullopt); }

std::optional<std::size_t> Mapper::find_action(std::string_view name) const { return find_named(map_.actions, name); }

const Binding& Mapper::binding_of(const Route& route) const {
    return map_.contexts[route.context].bindings[route.binding];
}

bool Mapper::is_enabled(const Route& route) const {
    const Control chord = binding_of(route).chord;
    return active_[route.context] && (chord == Control::none || length(value_of(chord)) >= actuation_threshold);
}

bool Mapper::is_hidden(const Route& route) const {
    const std::int32_t priority = map_.contexts[route.context].priority;
    for (std::size_t index = 0; index < map_.contexts.size(); ++index) {
        const Context& context = map_.contexts[index];
        if (active_[index] && context.priority > priority && context.consumes == Consume::everything) {
            return true;
        }
    }
    const Binding& binding = binding_of(route);
    return std::any_of(routes_.begin(), routes_.end(), [&](const Route& other) {
        if (binding_of(other).control != binding.control || !is_enabled(other)) {
            return false;
        }
        if (other.context == route.context) {
            return binding.chord == Control::none && binding_of(other).chord != Control::none;
        }
        const Context& context = map_.contexts[other.context];
        return context.priority > priority && context.consumes != Consume::nothing;
    });
}

void Mapper::open_routes() {
    for (Route& route : routes_) {
        const bool open = is_enabled(route) && !is_hidden(route);
        if (open && !route.open) {
            route.awaits_release =
                map_.actions[route.action].kind == ActionKind::button && !latches_[route.action].down;
        }
        route.open = open;
    }
}

void Mapper::evaluate(std::size_t index, bool by_player) {
    const Action& action = map_.actions[index];
    Latch& latch = latches_[index];
    Vec2 sum;
    float strongest = 0.0f;
    latch.raw = {};
    for (Route& route : routes_) {
        if (route.action != index || !route.open) {
            continue;
        }
        const Binding& binding = binding_of(route);
        const Vec2 raw = value_of(binding.control);
        Vec2 value = apply_modifiers(binding, raw);
        if (action.kind == ActionKind::axis_1d) {
            value.y = 0.0f;
        }
        route.awaits_release = route.awaits_release && length(value) >= action.threshold * release_fraction;
        if (!route.awaits_release) {
            sum += value;
            strongest = std::max(strongest, length(value));
            latch.raw = length(raw) > length(latch.raw) ? raw : latch.raw;
        }
    }
    const bool is_button = action.kind == ActionKind::button;
    const float threshold = action.threshold * (latch.down ? release_fraction : 1.0f);
    const bool down = is_button ? strongest >= threshold : length(sum) > 0.0f;
    if (down) {
        // Two keys on a diagonal, or a key and a stick, are no faster than the strongest of them alone.
        latch.last_value_down = is_button ? Vec2{1.0f, 0.0f} : sum * std::min(1.0f, strongest / length(sum));
    }
    if (down != latch.down) {
        latch.down = down;
        latch.edges = add_edge(latch.edges);
        latch.canceled = down ? latch.canceled && is_button : !by_player;
    }
}

void Mapper::evaluate_all(bool by_player) {
    for (std::size_t action = 0; action < latches_.size(); ++action) {
        evaluate(action, by_player);
    }
}

void Mapper::add_motion(Control control, Vec2 motion) {
    for (const Route& route : routes_) {
        if (!route.open || binding_of(route).control != control) {
            continue;
        }
        const Action& action = map_.actions[route.action];
        Latch& latch = latches_[route.action];
        const Vec2 value = apply_modifiers(binding_of(route), motion);
        latch.step_motion += value;
        latch.frame_motion += value;
        // A wheel's notch presses a button and lets it go again.
        if (action.kind == ActionKind::button && !latch.down && length(value) >= action.threshold) {
            latch.last_value_down = {1.0f, 0.0f};
            latch.edges = add_edge(add_edge(latch.edges));
        }
    }
}

bool Mapper::try_capture(Control control, Vec2 value) {
    // The mouse moves on the way to any button, and a control that was already held is not a choice.
    if (control == Control::mouse_motion || length(value) < actuation_threshold ||
        length(value_of(control)) >= actuation_threshold) {
        return false;
    }
    capture_ = Capture{control, is_2d(control) ? nearest_half_axis(value) : Part::whole};
    capturing_ = false;
    if (!is_relative(control)) {
        controls_[static_cast<std::size_t>(control)] = value;
        for (Route& route : routes_) {
            route.awaits_release = route.awaits_release || binding_of(route).control == control;
        }
    }
    return true;
}

/// What a snapshot holds. The indices in a route are left out: they follow from the map, which can be validated.
struct Mapper::Saved {
    struct Action {
        ActionState state{};
        Latch latch{};

        friend void visit_fields(Action& action, FieldVisitor& field) {
            field({"state"}, action.state);
            field({"down"}, action.latch.down);
            field({"canceled"}, action.latch.canceled);
            field({"edges", "", between(0, max_edges)}, action.latch.edges);
            field({"raw"}, action.latch.raw);
            field({"last_value_down"}, action.latch.last_value_down);
            field({"step_motion"}, action.latch.step_motion);
            field({"frame_motion"}, action.latch.frame_motion);
            field({"since_first_tap", "s"}, action.latch.since_first_tap);
        }
    };

    struct Context {
        bool active = false;

        friend void visit_fields(Context& context, FieldVisitor& field) { field({"active"}, context.active); }
    };

    struct Gate {
        bool open = false;
        bool awaits_release = false;

        friend void visit_fields(Gate& gate, FieldVisitor& field) {
            field({"open"}, gate.open);
            field({"awaits_release"}, gate.awaits_release);
        }
    };

    /// By name, since the numbers of controls may change between releases.
    struct Held {
        Control control = Control::none;
        Vec2 value{};

        friend void visit_fields(Held& one, FieldVisitor& field) {
            field({"control"}, one.control);
            field({"value"}, one.value);
        }
    };

    InputMap map{};
    std::vector<Action> actions{};
    std::vector<Context> contexts{};
    std::vector<Gate> routes{};
    std::vector<Held> held{};
    Capture capture{};  ///< Of no control where there is none.
    bool capturing = false;
    Device last_device = Device::none;

    friend void visit_fields(Saved& saved, FieldVisitor& field) {
        field({"map"}, saved.map);
        field({"actions"}, saved.actions);
        field({"contexts"}, saved.contexts);
        field({"routes"}, saved.routes);
        field({"held"}, saved.held);
        field({"captured"}, saved.capture.control);
        field({"captured_part"}, saved.capture.from);
        field({"capturing"}, saved.capturing);
        field({"last_device"}, saved.last_device);
    }
};

std::vector<std::byte> save_snapshot(const Mapper& mapper) {
    Mapper::Saved saved{.map = mapper.map_,
                        .capture = mapper.capture_.value_or(Capture{}),
                        .capturing = mapper.capturing_,
                        .last_device = mapper.last_device_};
    for (std::size_t index = 0; index < mapper.states_.size(); ++index) {
        saved.actions.push_back({mapper.states_[index], mapper.latches_[index]});
    }
    for (const bool active : mapper.active_) {
        saved.contexts.push_back({active});
    }
    for (const Mapper::Route& route : mapper.routes_) {
        saved.routes.push_back({route.open, route.awaits_release});
    }
    for (std::size_t index = 0; index < control_count; ++index) {
        if (mapper.controls_[index] != Vec2{}) {
            saved.held.push_back({static_cast<Control>(index), mapper.controls_[index]});
        }
    }
    return gambol::save_snapshot(saved);
}

Result<void> load_snapshot(std::span<const std::byte> bytes, Mapper& mapper) {
    Mapper::Saved saved;
    if (Result<void> read = gambol::load_snapshot(bytes, saved); !read) {
        return read;
    }
    std::size_t entries = saved.map.actions.size() + saved.map.contexts.size();
    for (const Context& context : saved.map.contexts) {
        entries += context.bindings.size();
    }
    if (entries > max_saved_entries) {
        return Error{"in the snapshot, map has more than " + std::to_string(max_saved_entries) +
                         " actions, contexts and bindings",
                     "map"};
    }
    if (const Result<void> valid = validate(saved.map); !valid) {
        return Error{"in the snapshot, map." + valid.error().message, "map." + valid.error().field};
    }
    Mapper loaded(std::move(saved.map));
    if (saved.actions.size() != loaded.states_.size() || saved.contexts.size() != loaded.active_.size() ||
        saved.routes.size() != loaded.routes_.size()) {
        return Error{"in the snapshot, map does not match the actions, contexts and routes beside it", "map"};
    }
    for (std::size_t index = 0; index < saved.actions.size(); ++index) {
        loaded.states_[index] = saved.actions[index].state;
        loaded.latches_[index] = saved.actions[index].latch;
    }
    for (std::size_t index = 0; index < saved.contexts.size(); ++index) {
        loaded.active_[index] = saved.contexts[index].active;
    }
    for (std::size_t index = 0; index < saved.routes.size(); ++index) {
        loaded.routes_[index].open = saved.routes[index].open;
        loaded.routes_[index].awaits_release = saved.routes[index].awaits_release;
    }
    for (const Mapper::Saved::Held& held : saved.held) {
        loaded.controls_[static_cast<std::size_t>(held.control)] = held.value;
    }
    if (saved.capture.control != Control::none) {
        loaded.capture_ = saved.capture;
    }
    loaded.capturing_ = saved.capturing;
    loaded.last_device_ = saved.last_device;
    mapper = std::move(loaded);
    return {};
}

}  // namespace gambol::input
