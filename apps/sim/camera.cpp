// [camera] and [[camera_volume]].

#include <algorithm>

#include <gambol/camera/debug.hpp>
#include <gambol/io/camera_volumes.hpp>

#include "sim/section.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

using Volumes = std::vector<camera::Volume>;

struct CameraTable {
    camera::Settings settings{};
    float aspect = 16.0f / 9.0f;
    std::optional<std::string> volumes{};
};

void visit_fields(CameraTable& table, FieldVisitor& field) {
    field({"aspect", "", between(0.01f, 100), "The aspect ratio: the viewport's width divided by its height."},
          table.aspect);
    field({"volumes",
           "",
           {},
           "The camera also uses the volumes of this camera file. The path is relative to the scenario."},
          table.volumes);
    visit_fields(table.settings, field);
}

Result<void> validate(const CameraTable& table) { return validate(table.settings); }

struct TimedShake {
    std::int64_t step = 0;
    camera::ShakeImpulse impulse{};
};

class VolumeCamera final : public Camera {
public:
    VolumeCamera(const CameraTable& table, camera::VolumeSet volumes, std::vector<TimedShake> shakes)
        : settings_(table.settings), aspect_(table.aspect), volumes_(std::move(volumes)), shakes_(std::move(shakes)) {}

    void follow(const Tick& tick, const PlayerStatus& player, const World& world, EventLog& events) override {
        for (; next_shake_ < shakes_.size() && shakes_[next_shake_].step <= tick.index; ++next_shake_) {
            camera::add_impulse(shakes_[next_shake_].impulse, state_.shake);
        }
        if (player.body && !state_.started) {
            settings_.probe_filter.ignored.push_back(player.body);
        }
        if (const std::optional<Quat> control = tick.controls.control_rotation) {
            state_.control_rotation = to_euler(inverse(state_.heading) * *control);
        }
        const camera::Input input{.target = player.pose.position,
                                  .body = rotated(player.root, player.pose.rotation),
                                  .up = player.up,
                                  .aspect = aspect_,
                                  .world = &world};
        EventBuffer<camera::VolumeChanged> changes;
        output_ = update(settings_, input, volumes_, tick.dt, state_, changes);
        for (const camera::VolumeChanged& change : changes) {
            events.add("camera_volume_changed", [&](app::JsonWriter& json) {
                write_name(change.from, json.key("from"));
                write_name(change.to, json.key("to"));
                json.field("transition", name_of(change.transition));
                change.side ? json.field("side", name_of(*change.side)) : json.key("side").null();
            });
        }
    }

    [[nodiscard]] camera::View view() const override { return output_.view; }
    [[nodiscard]] const camera::Settings& settings() const override { return settings_; }
    [[nodiscard]] const camera::VolumeSet& volumes() const override { return volumes_; }

    void write(app::JsonWriter& json) const override {
        const camera::Lens& lens = output_.view.lens;
        json.field("projection", name_of(lens.projection)).field("ortho_width", lens.ortho_width);
        write_name(output_.volume, json.key("volume"));
        json.field("cut", output_.cut).field("blending", output_.blending);
    }

private:
    void write_name(camera::VolumeId id, app::JsonWriter& json) const {
        id ? json.value(volumes_.find(id)->name) : json.null();
    }

    camera::Settings settings_;
    float aspect_;
    camera::VolumeSet volumes_;
    std::vector<TimedShake> shakes_;
    std::size_t next_shake_ = 0;
    camera::State state_;
    camera::Output output_;
};

/// Those of the level and its camera file, and then those of the camera file that the scenario names.
Result<Volumes> volumes_from_other_files(const Setup& setup, const CameraTable& table,
                                         std::vector<std::string>& warnings) {
    Result<Volumes> volumes = Volumes{};
    if (std::string level; setup.level != nullptr && setup.file.read_key({"level"}, level)) {
        volumes = io::camera_volumes_in(*setup.level, warnings);
        if (volumes) {
            volumes = io::load_camera_file(io::camera_file_of(io::path_beside(setup.file.name(), level)), *volumes);
        }
    }
    if (!volumes || !table.volumes) {
        return volumes;
    }
    const std::string path = io::path_beside(setup.file.name(), *table.volumes);
    if (!io::file_exists(path)) {
        return setup.file.locate(field_error("camera.volumes", "names " + path + ", which does not exist"));
    }
    return io::load_camera_file(path, *volumes);
}

Result<camera::VolumeSet> gather_volumes(const Setup& setup, const CameraTable& table,
                                         std::vector<std::string>& warnings) {
    Result<Volumes> all = volumes_from_other_files(setup, table, warnings);
    Result<Volumes> own = io::read_camera_volumes(setup.file);
    if (!all || !own) {
        return (all ? own : all).error();
    }
    const auto body_named = [&](const std::string& name) {
        const auto body = std::ranges::find(setup.bodies, name, &SceneBody::name);
        return body == setup.bodies.end() ? BodyId{} : body->id;
    };
    if (const Result<void> attached = io::attach_to_parents(body_named, *all); !attached) {
        return Error{setup.file.name() + ": " + attached.error().message, attached.error().field};
    }
    for (std::size_t index = 0; index < own->size(); ++index) {
        camera::Volume& volume = (*own)[index];
        const std::string path = "camera_volume[" + std::to_string(index) + "]";
        volume.name = volume.name.empty() ? path : volume.name;
        if (const Result<void> attached = io::attach_to_parents(body_named, {&volume, 1}); !attached) {
            return setup.file.at(path).locate(attached.error());
        }
        if (const auto namesake = std::ranges::find(*all, volume.name, &camera::Volume::name); namesake != all->end()) {
            *namesake = std::move(volume);
        } else {
            all->push_back(std::move(volume));
        }
    }
    camera::VolumeSet set;
    const Result<void> assigned = set.assign(*all);
    return assigned ? Result<camera::VolumeSet>(std::move(set)) : setup.file.locate(assigned.error());
}

Result<std::vector<TimedShake>> read_shakes(const Setup& setup) {
    const Result<std::vector<TimedEntry>> entries = read_timed_entries(setup.file.at("camera"), "shake", setup.rate);
    if (!entries) {
        return entries.error();
    }
    std::vector<TimedShake> shakes;
    for (const TimedEntry& entry : *entries) {
        shakes.push_back({entry.step});
        if (const Result<void> read = entry.keys.read(shakes.back().impulse, {.other_keys = {"time"}}); !read) {
            return read.error();
        }
    }
    return shakes;
}

}  // namespace

Result<std::unique_ptr<Camera>> read_camera(const Setup& setup) {
    CameraTable table;
    if (const Result<void> read = setup.file.at("camera").read(table, {.other_keys = {"shake"}}); !read) {
        return read.error();
    }
    std::vector<std::string> warnings;
    Result<camera::VolumeSet> volumes = gather_volumes(setup, table, warnings);
    Result<std::vector<TimedShake>> shakes = read_shakes(setup);
    if (!volumes || !shakes) {
        return volumes ? shakes.error() : volumes.error();
    }
    if (!setup.file.has("camera") && volumes->size() == 0) {
        return std::unique_ptr<Camera>();
    }
    for (const camera::LayoutWarning& warning : check_layout(table.settings, *volumes, {&setup.stage.world()})) {
        warnings.push_back(setup.file.name() + ": " + warning.message);
    }
    std::unique_ptr<Camera> camera = std::make_unique<VolumeCamera>(table, *std::move(volumes), *std::move(shakes));
    camera->warnings = std::move(warnings);
    return camera;
}

void describe_camera(app::Reference& reference) {
    reference.add<CameraTable>({"Scenario camera", "`[camera]`.", {"Volume camera"}});
    describe_orbit(reference);
}

}  // namespace gambol::sim
