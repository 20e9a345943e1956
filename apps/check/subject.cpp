#include "check/subject.hpp"

#include <algorithm>
#include <filesystem>

#include <gambol/io/toml.hpp>

#include "check/scenario_file.hpp"
#include "common/lively_character.hpp"
#include "common/utf8_path.hpp"

namespace gambol::check {
namespace {

/// The file itself, or for a level, a scenario that holds nothing else.
Result<io::Document> scenario_of(const std::string& path) {
    if (!io::is_level_file(path)) {
        return io::load_toml(path);
    }
    return io::parse_toml(scenario_of_level(app::utf8_path(path).filename().string()), path);
}

Result<void> apply_preset(const std::string& preset, Subject& subject) {
    if (preset == "explore" || preset == "library") {
        subject.settings = {preset == "explore" ? app::lively_character() : character::Settings{}};
    } else if (preset == "parkour") {
        subject.settings = parkour::runner_preset();
        subject.climbs = true;
    } else if (io::extension_of(preset) == ".toml" || io::file_exists(preset)) {
        const Result<io::Document> file = io::load_toml(preset);
        if (!file || !file->has("character")) {
            return file ? Error{preset + ": it has no [character] table"} : file.error();
        }
        return file->at("character").read(subject.settings);
    } else if (!preset.empty()) {
        return Error{"no preset \"" + preset + "\": give explore, parkour, library or a TOML file"};
    }
    return {};
}

Result<void> read_character(const io::Document& file, const sim::Simulation& simulation, Subject& subject) {
    CharacterTable table{.settings = subject.settings};
    if (Result<void> read = file.at("character").read(table, {.other_keys = {"part"}, .ignore_unknown = true}); !read) {
        return read;
    }
    const sim::PlayerStatus player = simulation.player().status();
    for (std::size_t part = 0;
         file.has("character.part") && part + (table.settings.body.root_collides ? 1 : 0) < player.parts.size();
         ++part) {
        (void)table.settings.body.parts.push_back(player.parts[part]);
    }
    subject.settings = table.settings;
    subject.filter = table.filter;
    subject.start = player.pose.position;
    subject.yaw = table.yaw.value_or(degrees(to_euler(player.pose.rotation).y));
    return {};
}

/// Puts the simulation's bodies on a stage where they all stand still.
Result<void> freeze(const sim::Simulation& simulation, Subject& subject) {
    subject.stage = *app::make_stage(app::Backend::static_world);
    subject.bodies = simulation.bodies();
    subject.own_bodies = subject.bodies.size() - (simulation.level() ? simulation.level()->colliders.size() : 0);
    Aabb box = empty_aabb;
    int moving = 0;
    for (std::size_t index = 0; index < subject.bodies.size(); ++index) {
        sim::SceneBody& body = subject.bodies[index];
        const ColliderDescription& collider = body.description.collider;
        const Result<BodyId> id = subject.stage->add({collider});
        if (!id) {
            return id.error();
        }
        body.id = *id;
        moving += body.description.motion == Motion::fixed ? 0 : 1;
        if (index < subject.own_bodies && (collider.surface.tags & tag::trigger) != 0) {
            subject.goals.push_back({body.name.empty() ? "trigger" : body.name, collider.pose.position, *id});
        }
        for (const Vec3 vertex : tessellate(collider.shape, collider.scale, 8).vertices) {
            box = is_zone(collider.surface) ? box : merged(box, to_world(collider.pose, vertex) - subject.start);
        }
    }
    box = merged(box, Vec3{});
    subject.bounds = {subject.start + box.min, subject.start + box.max};
    if (moving > 0) {
        subject.notes.push_back("Moving and loose bodies (" + std::to_string(moving) + ") were held where they start.");
    }
    return {};
}

void read_volumes(const sim::Camera& camera, const sim::Simulation& simulation, Subject& subject) {
    subject.camera = camera.settings();
    subject.volumes = camera.volumes();
    for (const camera::VolumeId id : subject.volumes.ids()) {
        camera::Volume volume = *subject.volumes.find(id);
        const auto parent = std::ranges::find(simulation.bodies(), volume.parent, &sim::SceneBody::id);
        if (parent != simulation.bodies().end()) {
            volume.parent = subject.bodies[parent - simulation.bodies().begin()].id;
            (void)subject.volumes.replace(id, std::move(volume));
        }
    }
    // Mistakes of layout become findings; the camera's other warnings are passed on.
    const std::vector<camera::LayoutWarning> mistakes =
        check_layout(subject.camera, subject.volumes, {&subject.stage->world()});
    for (const std::string& warning : camera.warnings) {
        if (std::ranges::none_of(
                mistakes, [&](const camera::LayoutWarning& mistake) { return warning.ends_with(mistake.message); })) {
            subject.notes.push_back(warning);
        }
    }
}

}  // namespace

Result<Subject> load_subject(const std::string& path, const std::string& preset) {
    const bool is_level = io::is_level_file(path);
    const Result<io::Document> file = scenario_of(path);
    if (!file) {
        return file.error();
    }
    for (const char* player : {"craft", "vr"}) {
        if (file->has(player)) {
            return file->locate(field_error(player, "cannot be checked: the check explores with a [character]"));
        }
    }
    const Result<sim::Simulation> simulation = sim::Simulation::read(*file);
    if (!simulation) {
        // A level's own fault reads better without the scenario around it.
        const Result<io::Level> level = is_level ? io::load_level(path) : io::Level{};
        return level ? simulation.error() : level.error();
    }

    Subject subject{.rate = simulation->rate()};
    subject.settings.body = is_level ? app::lively_character() : character::Settings{};
    Result<void> done = read_character(*file, *simulation, subject);
    done = done ? apply_preset(preset, subject) : done;
    done = done ? freeze(*simulation, subject) : done;
    if (!done) {
        return done.error();
    }
    if (const std::optional<io::Level>& level = simulation->level()) {
        (void)file->read_key({"level"}, subject.level);
        subject.level = io::path_beside(path, subject.level);
        subject.notes.insert(subject.notes.end(), level->warnings.begin(), level->warnings.end());
        for (const io::Marker& marker : level->markers) {
            subject.goals.push_back({marker.name, marker.pose.position});
        }
    }
    if (simulation->camera() != nullptr) {
        read_volumes(*simulation->camera(), *simulation, subject);
        subject.has_camera_table = file->has("camera");
    }
    return subject;
}

}  // namespace gambol::check
