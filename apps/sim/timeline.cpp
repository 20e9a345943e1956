#include "sim/timeline.hpp"

#include <algorithm>

#include "sim/section.hpp"

#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

/// In steps. A time such as 0.1 s has no exact double, and must not slip to the step after the one that it names.
constexpr double rounding_allowance = 1e-6;

struct Time {
    double seconds = 0.0;
};

void visit_fields(Time& time, FieldVisitor& field) {
    field({"time", "s", between(0, 1e9), "The entry applies from this time on."}, time.seconds);
}

struct InputEntry {
    Controls controls{};
};

void visit_fields(InputEntry& entry, FieldVisitor& field) {
    Controls& controls = entry.controls;
    field({"move", "", between(-1, 1),
           "The player moves in this direction, given in world axes. A length of 1 is full speed."},
          controls.move);
    field({"turn", "degrees/s", between(-1e6, 1e6),
           "The player turns at this rate about the world axes, and no longer faces its movement."},
          controls.turn);
    field({"control_rotation",
           "degrees",
           {},
           "A character whose facing is control turns toward this rotation, and so does a craft."},
          controls.control_rotation);
    field({"root_motion", "m/s", velocity_range,
           "The character moves at this velocity, as if by an animation's root motion, and ignores move."},
          controls.root_motion);
    field({"up", "", between(-1e6, 1e6),
           "This is the up direction outside gravity zones. Gravity pulls the opposite way."},
          controls.up);
    field({"jump", "", {}, "The player jumps once each time that this changes from false to true."}, controls.jump);
    field({"crouch", "", {}, "While this is true, the crouch button is held."}, controls.crouch);
    field({"sprint", "", {}, "While this is true, the sprint button is held."}, controls.sprint);
    field(
        {"traverse",
         "",
         {},
         "The character starts a parkour move, or lets go of a wall, each time that this changes from false to true."},
        controls.traverse);
    field({"drop_through", "", {}, "While this is true, the character drops through one-way platforms."},
          controls.drop_through);
    field({"jump_held",
           "",
           {},
           "If given, this says whether the jump button is held, which decides the height of a variable jump."},
          controls.jump_held);
    field({"constraint_plane", "", between(-1e6, 1e6),
           "If given, this normal replaces the character's own constraint_plane. Zero removes the constraint."},
          controls.constraint_plane);
    field({"look", "degrees/s", between(-1e6, 1e6), "The orbit camera turns to the right and upward at these rates."},
          controls.look);
    field({"time_scale", "", {0, 1, true}, "This multiplies the length of each step, for slow motion."},
          controls.time_scale);
    field({"mode", "", {}, "The character switches to this movement mode, once."}, controls.mode);
    field({"knock_back", "m/s", velocity_range, "This is added to the player's velocity, once."}, controls.knock_back);
}

Result<void> validate(const InputEntry& entry) {
    if (normalized(entry.controls.up) == Vec3{}) {
        return field_error("up", "must not be zero");
    }
    return {};
}

/// Clears the controls that act only once.
Controls held(Controls controls) {
    controls.jump_pressed = false;
    controls.traverse_pressed = false;
    controls.mode.reset();
    controls.knock_back = {};
    return controls;
}

}  // namespace

Names choice_names(StartMode /*mode*/) {
    static constexpr std::string_view names[] = {"walking", "flying"};
    return names;
}

std::int64_t first_step_from(double time, double rate) {
    return static_cast<std::int64_t>(std::ceil(time * rate - rounding_allowance));
}

Result<std::vector<TimedEntry>> read_timed_entries(const io::Document& table, const std::string& key, double rate) {
    std::vector<TimedEntry> entries;
    if (table.count(key) == 0) {
        // Says what is wrong if the key is there and is no list.
        std::vector<Time> none;
        const Result<void> read = table.read_key({key}, none);
        return read ? Result<std::vector<TimedEntry>>(entries) : read.error();
    }
    for (std::size_t index = 0; index < table.count(key); ++index) {
        const io::Document keys = table.at(key + "[" + std::to_string(index) + "]");
        Time time;
        if (const Result<void> read = keys.read(time, {.ignore_unknown = true}); !read) {
            return read.error();
        }
        entries.push_back({time.seconds, first_step_from(time.seconds, rate), keys});
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
    return entries;
}

Result<InputTimeline> InputTimeline::read(const io::Document& file, double rate) {
    const Result<std::vector<TimedEntry>> entries = read_timed_entries(file, "input", rate);
    if (!entries) {
        return entries.error();
    }
    InputTimeline timeline;
    std::vector<Change>& changes = timeline.changes_;
    for (const TimedEntry& timed : *entries) {
        if (changes.empty() || changes.back().step != timed.step) {
            changes.push_back({timed.step, changes.empty() ? Controls{} : held(changes.back().controls)});
        }
        Controls& controls = changes.back().controls;
        InputEntry entry{controls};
        entry.controls.knock_back = {};
        if (const Result<void> read = timed.keys.read(entry, {.other_keys = {"time"}}); !read) {
            return read.error();
        }
        // A press counts though a later entry lets go before the step starts.
        entry.controls.jump_pressed |= entry.controls.jump && !controls.jump;
        entry.controls.traverse_pressed |= entry.controls.traverse && !controls.traverse;
        entry.controls.knock_back += controls.knock_back;
        controls = entry.controls;
    }
    return timeline;
}

Controls InputTimeline::at(std::int64_t step) const {
    const auto later = std::upper_bound(changes_.begin(), changes_.end(), step,
                                        [](std::int64_t wanted, const Change& change) { return wanted < change.step; });
    if (later == changes_.begin()) {
        return {};
    }
    const Change& last = *std::prev(later);
    Controls controls = last.step == step ? last.controls : held(last.controls);
    controls.move = clamp_length(controls.move, 1.0f);
    controls.up = normalized(controls.up);
    return controls;
}

void describe_input(app::Reference& reference) {
    reference.add<InputEntry>({"Scenario input", "`[[input]]`, with a `time` in seconds."});
}

}  // namespace gambol::sim
