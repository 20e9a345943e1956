#include "check/scenario_file.hpp"

#include <algorithm>
#include <filesystem>

#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/toml.hpp>

#include "check/moving_bodies.hpp"
#include "common/utf8_path.hpp"

namespace gambol::check {
namespace {

/// The keys at the top of a scenario file.
struct Header {
    double duration = 0.0;
    double rate = 0.0;
    std::optional<app::Backend> backend{};
    std::optional<std::string> level{};
    std::optional<double> level_time{};

    friend void visit_fields(Header& header, FieldVisitor& field) {
        field({"duration"}, header.duration);
        field({"rate"}, header.rate);
        field({"backend"}, header.backend);
        field({"level"}, header.level);
        field({"level_time"}, header.level_time);
    }
};

struct CameraTable {
    std::string volumes{};
    camera::Settings settings{};

    friend void visit_fields(CameraTable& table, FieldVisitor& field) {
        field({"volumes"}, table.volumes);
        visit_fields(table.settings, field);
    }
};

struct ScenarioFile {
    Header header{};
    CharacterTable character{};
    std::optional<CameraTable> camera{};

    friend void visit_fields(ScenarioFile& file, FieldVisitor& field) {
        visit_fields(file.header, field);
        field({"character"}, file.character);
        field({"camera"}, file.camera);
    }
};

struct SavedRotation {
    Quat rotation{};

    friend void visit_fields(SavedRotation& saved, FieldVisitor& field) { field({"rotation"}, saved.rotation); }
};

std::string vector_line(const std::string& key, Vec3 v) {
    return key + " = [" + number_text(v.x) + ", " + number_text(v.y) + ", " + number_text(v.z) + "]\n";
}

/// The scenario's own bodies, fixed where they are at `moment`.
std::string scenery_tables(const Subject& subject, Moment moment) {
    std::string text;
    for (std::size_t index = 0; index < subject.own_bodies; ++index) {
        ColliderDescription collider = subject.bodies[index].description.collider;
        const auto moving = std::ranges::find(subject.moving, index, &MovingBody::index);
        if (const std::optional<Pose> pose =
                moving == subject.moving.end() ? collider.pose : pose_at(*moving, moment)) {
            collider.pose = *pose;
            text += io::to_scenario_toml({collider, subject.bodies[index].name});
        }
    }
    return text;
}

std::string input_tables(const Inputs& inputs, Vec3 up, double rate) {
    std::string text = up == unit_y ? "" : "\n[[input]]\ntime = 0\n" + vector_line("up", up);
    HeldInput before;
    int step = 0;
    for (const HeldInput& held : inputs) {
        std::string keys;
        if (held.move != before.move) {
            keys = vector_line("move", held.move);
        }
        const auto button = [&](const char* name, bool HeldInput::* down) {
            keys += held.*down == before.*down ? "" : name + std::string(held.*down ? " = true\n" : " = false\n");
        };
        button("jump", &HeldInput::jump);
        button("crouch", &HeldInput::crouch);
        button("sprint", &HeldInput::sprint);
        button("traverse", &HeldInput::traverse);
        text += keys.empty() ? "" : "\n[[input]]\ntime = " + number_text(step / rate) + "\n" + keys;
        before = held;
        step += held.steps;
    }
    return text;
}

/// The way to `target` from the folder that holds `file`.
std::string seen_from(const std::string& file, const std::string& target) {
    std::error_code failure;
    const std::filesystem::path way = std::filesystem::relative(
        app::utf8_path(target), std::filesystem::absolute(app::utf8_path(file), failure).parent_path(), failure);
    return way.empty() ? target : way.generic_string();
}

}  // namespace

Quat as_saved(Quat rotation) {
    SavedRotation saved{rotation};
    (void)io::parse_toml(io::to_toml(saved), "rotation")->read(saved);
    return saved.rotation;
}

std::string scenario_of_level(const std::string& level) { return io::to_toml(Header{1.0, 60.0, {}, level}); }

Result<void> save_scenario(const std::string& path, const Subject& subject, const Route& route,
                           const std::string& comment, bool with_camera) {
    int steps = 0;
    for (const HeldInput& held : route.inputs) {
        steps += held.steps;
    }
    ScenarioFile file{{std::max(steps, 1) / subject.rate, subject.rate, app::Backend::static_world}};
    file.character = {route.start.pose.position, route.start.pose.rotation, subject.filter, subject.settings};
    if (!subject.level.empty()) {
        file.header.level = seen_from(path, subject.level);
        if (const double time = subject.level_time + route.start.moment.index * subject.moment_interval; time > 0.0) {
            file.header.level_time = time;
        }
    }
    if (with_camera) {
        std::vector<camera::Volume> volumes;
        for (const camera::VolumeId id : subject.volumes.ids()) {
            volumes.push_back(*subject.volumes.find(id));
            volumes.back().parent = {};
        }
        file.camera = {io::stem_of(path) + ".camera.toml", subject.camera};
        if (Result<void> saved = io::save_camera_file(io::path_beside(path, file.camera->volumes), volumes); !saved) {
            return saved;
        }
    }
    std::string heading = "# " + comment;
    std::replace_if(
        heading.begin(), heading.end(), [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
    return io::write_file(
        path, heading + "\n" + io::to_toml(file, {.version = sim::scenario_version, .only_changes = true}) +
                  scenery_tables(subject, route.start.moment) + input_tables(route.inputs, subject.up, subject.rate));
}

}  // namespace gambol::check
