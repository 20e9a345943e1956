// [craft]: a hovercraft, as a dynamic box on the stage, and the [rider] who may stand on it.

#include <gambol/hover/craft.hpp>

#include "sim/section.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

struct CraftTable {
    Position position{0.0, 1.0, 0.0};
    float yaw = 0.0f;
    Vec3 velocity{};
    hover::CraftSettings settings{};
};

void visit_fields(CraftTable& table, FieldVisitor& field) {
    field({"position", "m", coordinate_range, "The centre of the craft's hull starts here."}, table.position);
    field({"yaw", "degrees", {}, "The craft starts with this heading: 0 faces -Z, and 90 faces -X."}, table.yaw);
    field({"velocity", "m/s", velocity_range, "The craft starts with this velocity."}, table.velocity);
    visit_fields(table.settings, field);
}

Result<void> validate(const CraftTable& table) { return validate(table.settings); }

/// A character with input and events of its own.
struct Rider {
    std::unique_ptr<Player> character{};
    InputTimeline inputs{};
    EventLog events{};

    [[nodiscard]] Tick own(Tick tick) const {
        tick.controls = inputs.at(tick.index);
        return tick;
    }
};

Result<Rider> read_rider_of(const Setup& setup, const CraftTable& craft, const Pose& hull) {
    if (!setup.file.has("rider")) {
        return Rider{};
    }
    const Pose deck{to_world(hull, unit_y * (0.5f * craft.settings.size.y)), hull.rotation};
    Result<std::unique_ptr<Player>> character = read_rider(setup, deck, craft.velocity);
    Result<InputTimeline> inputs =
        character ? InputTimeline::read(setup.file.at("rider"), setup.rate) : character.error();
    if (!inputs) {
        return inputs.error();
    }
    return Rider{std::move(*character), std::move(*inputs)};
}

class CraftPlayer final : public Player {
public:
    CraftPlayer(const hover::CraftSettings& settings, const Collider& hull, Rider rider)
        : settings_(settings), hull_(hull), rider_(std::move(rider)) {}

    void prepare(const Tick& tick, app::Stage& stage, EventLog& /*events*/) override {
        rider_.events.clear();
        if (rider_.character) {
            rider_.character->prepare(rider_.own(tick), stage, rider_.events);
        }
    }

    void step(const Tick& tick, app::Stage& stage, EventLog& events) override {
        if (rider_.character) {
            rider_.character->step(rider_.own(tick), stage, rider_.events);
        }
        const Controls& controls = tick.controls;
        const Vec3 moving_along = controls.turn ? Vec3{} : controls.move;
        const hover::CraftInput input{
            .body = hull_.id,
            .move = controls.move,
            .facing = controls.control_rotation ? forward_of(*controls.control_rotation) : moving_along,
            .turn = controls.turn.value_or(Vec3{}) * radians(1.0f),
            .jump = controls.jump_pressed,
            .up = controls.up};
        up_ = controls.up;
        stage.set_gravity(up_ * -settings_.gravity);

        EventBuffer<hover::CraftEvent> happened;
        const hover::CraftOutput output = hover::step(settings_, input, stage.world(), tick.dt, state_, happened);
        for (const Impulse& impulse : hover::point_impulses(output)) {
            stage.apply(impulse);
        }
        stage.apply({hull_.id, output.center, controls.knock_back * settings_.mass});
        hull_ = stage.world().find(hull_.id).value_or(hull_);
        for (const hover::CraftEvent& event : happened) {
            events.add(name_of(event.type), [&](app::JsonWriter& json) { json.field("speed", event.speed); });
        }
    }

    [[nodiscard]] PlayerStatus status() const override {
        return {.pose = hull_.pose,
                .velocity = hull_.linear_velocity,
                .mode = state_.supported ? "flying" : "falling",
                .grounded = state_.supported,
                .height = settings_.size.y,
                .root = {.radius = 0.5f * settings_.size.y},
                .body = hull_.id,
                .up = up_};
    }

    [[nodiscard]] const Player* rider() const override { return rider_.character.get(); }

    [[nodiscard]] std::uint64_t state_hash() const override {
        return hash_fields(state_, hash_fields(hull_.pose, rider_.character ? rider_.character->state_hash() : 0));
    }

    void write(app::JsonWriter& line) const override {
        if (rider_.character) {
            write_status(rider_.character->status(), line.key("rider").begin_object());
            rider_.character->write(line);
            rider_.events.write(line);
            line.end_object();
        }
    }

private:
    hover::CraftSettings settings_;
    hover::CraftState state_;
    Collider hull_;
    Rider rider_;
    Vec3 up_ = unit_y;
};

}  // namespace

Result<std::unique_ptr<Player>> read_craft(const Setup& setup) {
    CraftTable table;
    if (const Result<void> read = setup.file.at("craft").read(table); !read) {
        return read.error();
    }
    if (setup.stage.backend() == app::Backend::static_world) {
        return setup.file.locate(field_error("craft", "needs a back end with dynamics, which \"static\" lacks"));
    }
    Result<Pose> start = starting_pose(setup, "craft", table.position, table.yaw);
    if (!start) {
        return start.error();
    }
    if (setup.level != nullptr && !setup.file.has("craft.position")) {
        start->position += unit_y * hover::ride_height(table.settings);
    }
    const app::BodyDescription hull{.collider = {BoxShape{table.settings.size}, *start},
                                    .motion = Motion::dynamic,
                                    .mass = table.settings.mass,
                                    .linear_velocity = table.velocity};
    const Result<BodyId> id = setup.stage.add(hull);
    if (!id) {
        return setup.file.at("craft").locate(id.error());
    }
    setup.stage.set_gravity(unit_y * -table.settings.gravity);
    setup.bodies.push_back({*id, hull});
    Result<Rider> rider = read_rider_of(setup, table, *start);
    if (!rider) {
        return rider.error();
    }
    return std::unique_ptr<Player>(
        std::make_unique<CraftPlayer>(table.settings, *setup.stage.world().find(*id), std::move(*rider)));
}

void describe_craft(app::Reference& reference) {
    reference.add<CraftTable>({"Scenario craft", "`[craft]`.", {"Hovercraft"}});
}

}  // namespace gambol::sim
