// [orbit]: a third-person camera that the input's `look` swings round the player.

#include <gambol/camera/orbit.hpp>

#include "sim/section.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

struct OrbitTable {
    std::optional<float> yaw{};
    float pitch = degrees(camera::OrbitState{}.pitch);
    float aspect = 16.0f / 9.0f;
    camera::OrbitSettings settings{};
};

void visit_fields(OrbitTable& table, FieldVisitor& field) {
    field(
        {"yaw", "degrees", {}, "The camera starts with this heading. If absent, it faces the same way as the player."},
        table.yaw);
    field({"pitch", "degrees", between(-90, 90), "The camera starts with this pitch, and a negative value looks down."},
          table.pitch);
    field({"aspect", "", between(0.01f, 100), "The aspect ratio: the viewport's width divided by its height."},
          table.aspect);
    visit_fields(table.settings, field);
}

Result<void> validate(const OrbitTable& table) { return validate(table.settings); }

class OrbitCamera final : public Camera {
public:
    explicit OrbitCamera(const OrbitTable& table) : table_(table) {}

    void follow(const Tick& tick, const PlayerStatus& player, const World& world, EventLog& /*events*/) override {
        if (!state_.started) {
            const Quat heading =
                table_.yaw ? from_axis_angle(unit_y, radians(std::fmod(*table_.yaw, 360.0f))) : player.pose.rotation;
            state_ = camera::start_orbit(forward_of(heading), player.up, radians(table_.pitch));
        }
        const camera::OrbitInput input{.target = player.pose.position + player.up * player.visual_offset,
                                       .up = player.up,
                                       .look = tick.controls.look * radians(tick.dt),
                                       .aspect = table_.aspect,
                                       .filter = {.ignored = {player.body}}};
        view_ = update(table_.settings, input, world, tick.dt, state_);
    }

    [[nodiscard]] camera::View view() const override { return view_; }
    [[nodiscard]] const camera::Settings& settings() const override { return unused_settings_; }
    [[nodiscard]] const camera::VolumeSet& volumes() const override { return no_volumes_; }
    void write(app::JsonWriter& json) const override { json.field("boom", state_.boom).field("cut", view_.cut); }

private:
    OrbitTable table_;
    camera::OrbitState state_;
    camera::Shot view_;
    camera::Settings unused_settings_;
    camera::VolumeSet no_volumes_;
};

}  // namespace

Result<std::unique_ptr<Camera>> read_orbit(const Setup& setup) {
    for (const char* key : {"camera", "camera_volume"}) {
        if (setup.file.has(key)) {
            return setup.file.locate(field_error(key, "cannot be given beside [orbit]: a file has one camera"));
        }
    }
    OrbitTable table;
    if (const Result<void> read = setup.file.at("orbit").read(table); !read) {
        return read.error();
    }
    return std::unique_ptr<Camera>(std::make_unique<OrbitCamera>(table));
}

void describe_orbit(app::Reference& reference) {
    reference.add<OrbitTable>({"Scenario orbit", "`[orbit]`.", {"Orbit camera"}});
}

}  // namespace gambol::sim
