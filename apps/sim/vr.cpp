// [vr] and [[tracking]]: a VR body, worn by a script.

#include <algorithm>

#include <gambol/vr/player.hpp>

#include "sim/section.hpp"
#include "sim/tables.hpp"
#include "stage/vr_support.hpp"

namespace gambol::sim {
namespace {

struct VrTable {
    Position position{};
    float yaw = 0.0f;
    vr::Settings settings{};
};

void visit_fields(VrTable& table, FieldVisitor& field) {
    field({"position", "m", coordinate_range, "The origin of the play space, which is on the floor, starts here."},
          table.position);
    field({"yaw", "degrees", {}, "The play space starts with this heading: 0 faces -Z, and 90 faces -X."}, table.yaw);
    visit_fields(table.settings, field);
}

Result<void> validate(const VrTable& table) { return validate(table.settings); }

/// The head, the left hand and the right hand.
template <class T> using PerPoint = std::array<T, 3>;

struct TrackingEntry {
    PerPoint<std::optional<Vec3>> positions{};
    PerPoint<std::optional<Quat>> rotations{};
    vr::PerHand<vr::HandControls> hands{};
    vr::PerHand<bool> grips{};
    vr::PerHand<bool> triggers{};
};

void visit_fields(TrackingEntry& entry, FieldVisitor& field) {
    constexpr Range room = between(-100, 100);
    field({"head", "m", room, "The head's position in the play space."}, entry.positions[0]);
    field({"head_rotation", "degrees", {}, "The head's rotation in the play space."}, entry.rotations[0]);
    field({"left_hand", "m", room, "The left hand's position in the play space."}, entry.positions[1]);
    field({"left_hand_rotation", "degrees", {}, "The left hand's rotation in the play space."}, entry.rotations[1]);
    field({"left_stick", "", between(-1, 1),
           "The left controller's stick is tilted this far, with X to the right and Y forward."},
          entry.hands.left.stick);
    field({"left_grip", "", {}, "While this is true, the left controller's grip is squeezed."}, entry.grips.left);
    field({"left_trigger", "", {}, "While this is true, the left controller's trigger is pulled."},
          entry.triggers.left);
    field({"left_a", "", {}, "While this is true, the left controller's lower button is down."}, entry.hands.left.a);
    field({"left_b", "", {}, "While this is true, the left controller's upper button is down."}, entry.hands.left.b);
    field({"left_stick_press", "", {}, "While this is true, the left controller's stick is pressed in."},
          entry.hands.left.stick_press);
    field({"right_hand", "m", room, "The right hand's position in the play space."}, entry.positions[2]);
    field({"right_hand_rotation", "degrees", {}, "The right hand's rotation in the play space."}, entry.rotations[2]);
    field({"right_stick", "", between(-1, 1),
           "The right controller's stick is tilted this far, with X to the right and Y forward."},
          entry.hands.right.stick);
    field({"right_grip", "", {}, "While this is true, the right controller's grip is squeezed."}, entry.grips.right);
    field({"right_trigger", "", {}, "While this is true, the right controller's trigger is pulled."},
          entry.triggers.right);
    field({"right_a", "", {}, "While this is true, the right controller's lower button is down."}, entry.hands.right.a);
    field({"right_b", "", {}, "While this is true, the right controller's upper button is down."}, entry.hands.right.b);
    field({"right_stick_press", "", {}, "While this is true, the right controller's stick is pressed in."},
          entry.hands.right.stick_press);
}

/// One value over time. Its first key is at time 0.
template <class T> class Curve {
public:
    void add(double time, const std::optional<T>& value) {
        if (value) {
            keys_.push_back({time, *value});
        }
    }

    [[nodiscard]] T at(double time) const {
        const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
        const Key& last = *(next - 1);
        return next == keys_.end()
                   ? last.value
                   : mix(last.value, next->value, static_cast<float>((time - last.time) / (next->time - last.time)));
    }

private:
    struct Key {
        double time = 0.0;
        T value{};
    };

    std::vector<Key> keys_;
};

class TrackingScript {
public:
    [[nodiscard]] static Result<TrackingScript> read(const Setup& setup) {
        const Result<std::vector<TimedEntry>> entries = read_timed_entries(setup.file, "tracking", setup.rate);
        if (!entries) {
            return entries.error();
        }
        TrackingScript script;
        const vr::Tracking rest;
        TrackingEntry entry{{rest.head.position, rest.hands.left.position, rest.hands.right.position},
                            {Quat{}, Quat{}, Quat{}}};
        script.add({}, entry);
        for (const TimedEntry& timed : *entries) {
            entry.positions = {};
            entry.rotations = {};
            if (const Result<void> read = timed.keys.read(entry, {.other_keys = {"time"}}); !read) {
                return read.error();
            }
            script.add(timed, entry);
        }
        return script;
    }

    [[nodiscard]] vr::Input at(const Tick& tick) const {
        // The body calibrates on its first step, so that one sees the poses of time 0.
        const double time = tick.index == 0 ? 0.0 : tick.end;
        const auto pose = [&](std::size_t point) {
            return vr::TrackedPose{positions_[point].at(time), rotations_[point].at(time)};
        };
        return {{pose(0), {pose(1), pose(2)}},
                (std::ranges::upper_bound(changes_, tick.index, {}, &Change::step) - 1)->controls};
    }

private:
    struct Change {
        std::int64_t step = 0;
        vr::Controls controls{};
    };

    void add(const TimedEntry& timed, TrackingEntry& entry) {
        for (std::size_t point = 0; point < positions_.size(); ++point) {
            positions_[point].add(timed.time, entry.positions[point]);
            rotations_[point].add(timed.time, entry.rotations[point]);
        }
        for (const vr::Side side : vr::both_sides) {
            entry.hands[side].grip = entry.grips[side] ? 1.0f : 0.0f;
            entry.hands[side].trigger = entry.triggers[side] ? 1.0f : 0.0f;
        }
        changes_.push_back({timed.step, vr::default_controls(entry.hands.left, entry.hands.right)});
    }

    PerPoint<Curve<Vec3>> positions_;
    PerPoint<Curve<Quat>> rotations_;
    std::vector<Change> changes_;
};

void write_event(const vr::Event& event, app::JsonWriter& json) {
    if (event.part != vr::Part::object) {
        json.field("part", name_of(event.part));
    }
    if (event.body) {
        json.field("body", event.body);
    }
    if (event.type == vr::EventType::activity_changed) {
        json.field("activity", name_of(static_cast<vr::Activity>(event.index)));
    } else if (event.type == vr::EventType::jump_stage_changed) {
        json.field("stage", name_of(static_cast<vr::JumpStage>(event.index)));
    } else if (event.type == vr::EventType::button_pressed || event.type == vr::EventType::button_released) {
        json.field("button", name_of(event.button));
    } else if (event.type == vr::EventType::landed) {
        json.field("speed", event.value).field("after_jump", event.after_jump);
    } else if (event.value != 0.0f) {
        json.field("value", event.value);
    }
}

class VrPlayer final : public Player {
public:
    VrPlayer(std::unique_ptr<vr::Dynamics> dynamics, vr::Player body, TrackingScript script)
        : dynamics_(std::move(dynamics)), body_(std::move(body)), script_(std::move(script)) {}

    void prepare(const Tick& tick, app::Stage& stage, EventLog& /*events*/) override {
        happened_.clear();
        vr::Input input = script_.at(tick);
        steer(tick.controls, input);
        body_.before_physics(input, tick.dt, happened_);
        app::apply_pushes(body_, stage);
    }

    [[nodiscard]] float time_scale() const override { return body_.state().time_scale; }

    void step(const Tick& /*tick*/, app::Stage& stage, EventLog& events) override {
        body_.after_physics(happened_);
        app::apply_pushes(body_, stage);
        for (const vr::Event& event : happened_) {
            events.add(name_of(event.type), [&](app::JsonWriter& json) { write_event(event, json); });
        }
    }

    [[nodiscard]] PlayerStatus status() const override {
        const vr::State& state = body_.state();
        const Pose pose{state.feet, state.play_space.rotation};
        const float height = eye_height(state);
        const auto ball = [&](const Position& center, float radius) {
            return Capsule{to_local(pose, center), to_local(pose, center), radius};
        };
        const Capsule root{unit_y * 0.2f, unit_y * std::max(height - 0.3f, 0.2f), 0.2f};
        std::string_view mode = state.floor.grounded ? "walking" : "falling";
        mode = state.flags.swimming ? "swimming" : mode;
        return {.pose = pose,
                .velocity = state.velocity,
                .mode = state.flags.climbing ? "climbing" : mode,
                .grounded = state.floor.grounded,
                .height = height,
                .root = root,
                .parts = {root, ball(state.head.position, 0.11f), ball(state.hands.left.pose.position, 0.05f),
                          ball(state.hands.right.pose.position, 0.05f)}};
    }

    [[nodiscard]] std::uint64_t state_hash() const override { return hash_fields(body_.state()); }

    void write(app::JsonWriter& line) const override {
        const vr::State& state = body_.state();
        line.field("head", state.head.position)
            .field("left_hand", state.hands.left.pose.position)
            .field("right_hand", state.hands.right.pose.position);
    }

private:
    /// [[input]], or a person at the window, works the sticks too.
    void steer(const Controls& controls, vr::Input& input) const {
        const Vec3 ahead = normalized(flatten(forward_of(body_.state().head.rotation), unit_y), -unit_z);
        input.controls.move += {dot(controls.move, cross(ahead, unit_y)), dot(controls.move, ahead)};
        input.controls.turn -= controls.turn.value_or(Vec3{}).y / std::max(body_.settings().turn_speed, 1.0f);
        input.controls.crouch -= controls.crouch ? 1.0f : 0.0f;
        input.controls.jump = input.controls.jump || controls.jump;
        input.controls.sprint = input.controls.sprint || controls.sprint;
        input.commands.launch = controls.knock_back;
    }

    std::unique_ptr<vr::Dynamics> dynamics_;
    vr::Player body_;
    TrackingScript script_;
    EventBuffer<vr::Event, 128> happened_;
};

}  // namespace

Result<std::unique_ptr<Player>> read_vr(const Setup& setup) {
    VrTable table;
    if (const Result<void> read = setup.file.at("vr").read(table); !read) {
        return read.error();
    }
    if (setup.rate < 20.0) {
        return setup.file.locate(field_error("rate", "must be at least 20 for a VR body"));
    }
    Result<TrackingScript> script = TrackingScript::read(setup);
    const Result<Pose> start = starting_pose(setup, "vr", table.position, table.yaw);
    if (!script || !start) {
        return script ? start.error() : script.error();
    }
    const Vec3 ahead = forward_of(start->rotation);
    const vr::Spawn spawn{start->position, degrees(portable::atan2(-ahead.x, -ahead.z))};
    setup.stage.set_gravity(unit_y * -table.settings.gravity);
    std::unique_ptr<vr::Dynamics> dynamics = app::make_dynamics(setup.stage);
    Result<vr::Player> body = vr::Player::create(table.settings, setup.stage.world(), dynamics.get(), spawn);
    if (!body) {
        return setup.file.at("vr").locate(body.error());
    }
    return std::unique_ptr<Player>(
        std::make_unique<VrPlayer>(std::move(dynamics), std::move(*body), std::move(*script)));
}

void describe_vr(app::Reference& reference) {
    reference.add<VrTable>({"Scenario VR body", "`[vr]`.", {"VR body"}});
    reference.add<TrackingEntry>(
        {"Scenario tracking", "`[[tracking]]`, with a `time`. See [VR](vr.md#in-a-scenario)."});
}

}  // namespace gambol::sim
