#include <gambol/input/input_map.hpp>

#include <algorithm>
#include <map>

#include <gambol/core/portable_math.hpp>

#include "core/field_path.hpp"

namespace gambol::input {
namespace {

Vec2 direction_of(Part part) {
    switch (part) {
        case Part::left: return {-1.0f, 0.0f};
        case Part::down: return {0.0f, -1.0f};
        case Part::y:
        case Part::up: return {0.0f, 1.0f};
        default: return {1.0f, 0.0f};
    }
}

Vec2 read_part(Part part, Vec2 value) {
    if (part == Part::whole) {
        return value;
    }
    const float amount = dot(value, direction_of(part));
    return {part == Part::x || part == Part::y ? amount : std::max(amount, 0.0f), 0.0f};
}

/// Works on the length, so that a stick keeps its direction and does not snap to the axes.
Vec2 shape_response(const Binding& binding, Vec2 value) {
    const float size = length(value);
    if (size <= binding.dead_zone) {
        return {};
    }
    const float fraction = saturate((size - binding.dead_zone) / (binding.saturation - binding.dead_zone));
    return value * ((binding.exponent == 1.0f ? fraction : portable::pow(fraction, binding.exponent)) / size);
}

using Indices = std::map<std::string_view, std::size_t>;

template <class Named> Result<void> gather_names(const char* list, const std::vector<Named>& items, Indices& names) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string& name = items[index].name;
        if (name.empty() || !names.emplace(name, index).second) {
            return field_error(item_path(list, index) + ".name",
                               name.empty() ? "is missing" : "repeats \"" + name + "\"");
        }
    }
    return {};
}

Result<void> check_binding(const std::string& path, const Binding& binding, const Action& action) {
    const auto is_vertical = [](Part part) { return direction_of(part).y != 0.0f; };
    const Device device = device_of(binding.control);
    if (binding.saturation <= binding.dead_zone) {
        return field_error(path + "saturation", "must be above dead_zone");
    }
    if (is_relative(binding.chord)) {
        return field_error(path + "chord", "must be a control that can be held");
    }
    if (is_vertical(binding.from) && !is_2d(binding.control) && device != Device::none && device != Device::custom) {
        return field_error(path + "from", "reads Y, which " + std::string(name_of(binding.control)) + " lacks");
    }
    if (is_vertical(binding.to) && action.kind == ActionKind::axis_1d) {
        return field_error(path + "to", "must be x, left or right, because \"" + action.name + "\" has one axis");
    }
    return {};
}

}  // namespace

Names choice_names(ActionKind /*kind*/) {
    static constexpr std::string_view names[] = {"button", "axis_1d", "axis_2d"};
    return names;
}

Names choice_names(Trigger /*trigger*/) {
    static constexpr std::string_view names[] = {"press", "release", "tap", "hold", "repeat", "double_tap"};
    return names;
}

Names choice_names(Part /*part*/) {
    static constexpr std::string_view names[] = {"whole", "x", "y", "left", "right", "down", "up"};
    return names;
}

Names choice_names(Consume /*consume*/) {
    static constexpr std::string_view names[] = {"bound_controls", "nothing", "everything"};
    return names;
}

void visit_fields(Action& action, FieldVisitor& field) {
    field({"name", "", {}, "Bindings and the game refer to the action by this name."}, action.name);
    field({"kind", "", {}, "This chooses whether the action is a button, one axis or two axes."}, action.kind);
    field({"trigger", "", {}, "This gesture triggers the action."}, action.trigger);
    field({"time", "s", above(0),
           "A tap or a double tap must be quicker than this time, a hold must last this long, and a repeat has this "
           "period."},
          action.time);
    field({"threshold",
           "",
           {0, 1, true},
           "An analogue control presses a button at this value, and releases the button below three quarters of the "
           "value."},
          action.threshold);
}

void visit_fields(Binding& binding, FieldVisitor& field) {
    field({"action", "", {}, "The binding drives the action of this name."}, binding.action);
    field({"control", "", {}, "The binding reads this key, button or stick. With none, the binding is unbound."},
          binding.control);
    field({"to", "", {}, "A control with a single value pushes the action in this direction, as W pushes up."},
          binding.to);
    field({"from", "", {}, "The binding reads only this axis or half axis of a 2D control, such as a stick."},
          binding.from);
    field({"dead_zone",
           "",
           {0, 1, false, true},
           "A deflection smaller than this dead zone reads as 0, and the rest of the range is stretched to start from "
           "0."},
          binding.dead_zone);
    field({"saturation", "", {0, 1, true}, "A deflection this large already reads as 1."}, binding.saturation);
    field({"exponent",
           "",
           {0, 10, true},
           "The response curve has this exponent. A value above 1 gives finer control near the centre."},
          binding.exponent);
    field({"scale", "", between(-1e6, 1e6),
           "The value is multiplied by this sensitivity in X and Y. A negative number inverts the axis."},
          binding.scale);
    field({"chord",
           "",
           {},
           "The binding acts only while this modifier control is held, and meanwhile hides the context's plain "
           "bindings of the same control."},
          binding.chord);
}

void visit_fields(Context& context, FieldVisitor& field) {
    field({"name", "", {}, "The game switches the context on and off by this name."}, context.name);
    field({"priority",
           "",
           {},
           "A context of higher priority sees a control first. Contexts of equal priority all see the control."},
          context.priority);
    field({"active", "", {}, "The context is switched on at the start."}, context.active);
    field({"consumes", "", {}, "This chooses which controls the context hides from contexts of lower priority."},
          context.consumes);
    field({"binding", "", {}, "Each binding connects one control to one action."}, context.bindings);
}

void visit_fields(InputMap& map, FieldVisitor& field) {
    field({"action", "", {}, "Each action is something that the player can ask for, such as a jump."}, map.actions);
    field({"context", "", {}, "Each context holds the bindings of one situation, such as a menu."}, map.contexts);
}

Result<void> validate(const InputMap& map) {
    Indices actions;
    Indices contexts;
    for (const Result<void>& result : {check_ranges(map), gather_names("action", map.actions, actions),
                                       gather_names("context", map.contexts, contexts)}) {
        if (!result) {
            return result;
        }
    }
    for (std::size_t context = 0; context < map.contexts.size(); ++context) {
        for (std::size_t index = 0; index < map.contexts[context].bindings.size(); ++index) {
            const Binding& binding = map.contexts[context].bindings[index];
            const std::string path = item_path(item_path("context", context) + ".binding", index) + ".";
            const auto action = actions.find(binding.action);
            if (action == actions.end()) {
                return field_error(path + "action", "is \"" + binding.action + "\", but there is no such action");
            }
            if (Result<void> checked = check_binding(path, binding, map.actions[action->second]); !checked) {
                return checked;
            }
        }
    }
    return {};
}

Vec2 apply_modifiers(const Binding& binding, Vec2 value) {
    value = read_part(binding.from, value);
    if (!is_relative(binding.control)) {
        value = shape_response(binding, value);
    }
    if (binding.to != Part::whole) {
        value = direction_of(binding.to) * value.x;
    }
    return {value.x * binding.scale.x, value.y * binding.scale.y};
}

void bind_directions(std::string_view action, const std::array<Control, 4>& buttons, Context& context) {
    constexpr std::array directions{Part::up, Part::left, Part::down, Part::right};
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        context.bindings.push_back({std::string(action), buttons[index], directions[index]});
    }
}

void rebind(std::size_t index, const Capture& choice, Context& context) {
    assert(index < context.bindings.size());
    Binding& changed = context.bindings[index];
    // A direction picks a stick for an action that takes the whole of one.
    const bool takes_whole = is_2d(changed.control) && changed.from == Part::whole;
    const Capture wanted{choice.control, takes_whole ? Part::whole : choice.from};
    const Capture old{changed.control, changed.from};
    for (Binding& other : context.bindings) {
        const bool clashes = wanted.control != Control::none && other.control == wanted.control &&
                             other.from == wanted.from && other.chord == changed.chord;
        if (clashes || &other == &changed) {
            const Capture& taken = &other == &changed ? wanted : old;
            other.control = taken.control;
            other.from = taken.from;
        }
    }
}

void rebind(std::size_t index, Control control, Context& context) {
    assert(index < context.bindings.size());
    rebind(index, Capture{control, is_2d(control) ? context.bindings[index].from : Part::whole}, context);
}

Result<void> rebind(std::string_view action, Control old_control, Control new_control, InputMap& map) {
    bool found = false;
    for (Context& context : map.contexts) {
        const auto binding = std::find_if(context.bindings.begin(), context.bindings.end(), [&](const Binding& each) {
            return each.action == action && each.control == old_control;
        });
        if (binding != context.bindings.end()) {
            rebind(static_cast<std::size_t>(binding - context.bindings.begin()), new_control, context);
            found = true;
        }
    }
    if (!found) {
        return Error{'"' + std::string(action) + "\" is not bound to " + std::string(name_of(old_control))};
    }
    return {};
}

}  // namespace gambol::input
