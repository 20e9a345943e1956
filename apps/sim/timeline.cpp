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
    field({"time", "s", between(0, 1e9), "When the entry begins to apply."}, time.seconds);
}

struct InputEntry {
    Controls controls{};
};

void visit_fields(InputEntry& entry, FieldVisitor& field) {
    Controls& controls = entry.controls;
    field({"move", "", between(-1, 1), "The wanted direction in world axes."}, controls.move);
    field({"turn", "degrees/s", between(-1e6, 1e6), "The wanted turn about the world axes."}, controls.turn);
    field({"control_rotation", "degrees", {}, "What to face, where facing is control."}, controls.control_rotation);
    field({"root_motion", "m/s", velocity_range, "An animation's travel, in place of move."}, controls.root_motion);
    field({"up", "", between(-1e6, 1e6), "Against gravity."}, controls.up);
    field({"jump", "", {}, "Jumps once, on going from false to true."}, controls.jump);
    field({"crouch", "", {}, "The crouch button is held."}, controls.crouch);
    field({"sprint", "", {}, "The sprint button is held."}, controls.sprint);
    field({"traverse", "", {}, "Starts a parkour move or lets go, on going from false to true."}, controls.traverse);
    field({"drop_through", "", {}, "Lets go of one-way platforms while it is true."}, controls.drop_through);
    field({"jump_held", "", {}, "If given, it and not jump says whether the button is held."}, controls.jump_held);
    field({"constraint_plane", "", between(-1e6, 1e6), "Replaces the setting; zero lifts it."},
          controls.constraint_plane);
    field({"look", "degrees/s", between(-1e6, 1e6), "Swings the orbit camera right and up."}, controls.look);
    field({"time_scale", "", {0, 1, true}, "Shortens each step, for slow motion."}, controls.time_scale);
    field({"mode", "", {}, "Switches to this mode, once."}, controls.mode);
    field({"knock_back", "m/s", velocity_range, "Added to the velocity, once."}, controls.knock_back);
}

Result<void> validate(const InputEntry& entry) {
    if (normalized(entry.controls.up) == Vec3{}) {
        return field_error("up", "must not be zero");
    }
    return {};
}

/// What is left of `controls` in later steps.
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
