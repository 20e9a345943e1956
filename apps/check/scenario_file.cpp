#include "check/scenario_file.hpp"

#include <algorithm>
#include <filesystem>

#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/toml.hpp>

#include "common/utf8_path.hpp"

namespace gambol::check {
namespace {

/// The keys at the top of a scenario file.
struct Header {
    double duration = 0.0;
    double rate = 0.0;
    std::optional<app::Backend> backend{};
    std::optional<std::string> level{};

    friend void visit_fields(Header& header, FieldVisitor& field) {
        field({"duration"}, header.duration);
        field({"rate"}, header.rate);
        field({"backend"}, header.backend);
        field({"level"}, header.level);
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

std::string input_tables(const Route& route, double rate) {
    std::string text;
    Stroke held;
    int step = 0;
    for (const Stroke& stroke : route) {
        std::string keys;
        if (stroke.move != held.move) {
            keys = "move = [" + number_text(stroke.move.x) + ", " + number_text(stroke.move.y) + ", " +
                   number_text(stroke.move.z) + "]\n";
        }
        const auto button = [&](const char* name, bool Stroke::* down) {
            keys += stroke.*down == held.*down ? "" : name + std::string(stroke.*down ? " = true\n" : " = false\n");
        };
        button("jump", &Stroke::jump);
        button("crouch", &Stroke::crouch);
        button("sprint", &Stroke::sprint);
        button("traverse", &Stroke::traverse);
        text += keys.empty() ? "" : "\n[[input]]\ntime = " + number_text(step / rate) + "\n" + keys;
        held = stroke;
        step += stroke.steps;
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

std::string scenario_of_level(const std::string& level) { return io::to_toml(Header{1.0, 60.0, {}, level}); }

Result<void> save_scenario(const std::string& path, const Subject& subject, const Route& route,
                           const std::string& comment, bool with_camera) {
    int steps = 0;
    for (const Stroke& stroke : route) {
        steps += stroke.steps;
    }
    ScenarioFile file{{std::max(steps, 1) / subject.rate, subject.rate, app::Backend::static_world}};
    file.character = {subject.start, subject.yaw, subject.filter, subject.settings};
    if (!subject.level.empty()) {
        file.header.level = seen_from(path, subject.level);
    }
    std::string scenery;
    for (const sim::SceneBody& body : std::span(subject.bodies).first(subject.own_bodies)) {
        scenery += io::to_scenario_toml({body.description.collider, body.name});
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
    return io::write_file(path, heading + "\n" +
                                    io::to_toml(file, {.version = sim::scenario_version, .only_changes = true}) +
                                    scenery + input_tables(route, subject.rate));
}

}  // namespace gambol::check
