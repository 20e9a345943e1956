#include "check/subject.hpp"

#include <algorithm>
#include <filesystem>

#include <gambol/io/toml.hpp>

#include "check/moving_bodies.hpp"
#include "check/scenario_file.hpp"
#include "common/explore_preset.hpp"
#include "common/utf8_path.hpp"

namespace gambol::check {
namespace {

constexpr float kill_height = 5.0f;    ///< m under the lowest solid, water or gravity zone.
constexpr float lost_beyond = 100.0f;  ///< m from the solids, in any direction.

/// The file itself, or for a level, a scenario that holds nothing else.
Result<io::Document> scenario_of(const std::string& path) {
    if (!io::is_level_file(path)) {
        return io::load_toml(path);
    }
    return io::parse_toml(scenario_of_level(app::utf8_path(path).filename().string()), path);
}

Result<void> apply_preset(const std::string& preset, Subject& subject) {
    if (preset == "explore" || preset == "library") {
        subject.settings = {preset == "explore" ? app::explore_preset() : character::Settings{}};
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
    subject.start = player.pose;
    subject.up = simulation.inputs().at(0).up;
    return {};
}

void measure_bounds(Subject& subject) {
    Aabb solids{};
    float lowest = 0.0f;  // Water or another gravity may catch a body that has dropped below every solid.
    const auto include = [&](const Surface& surface, const Position& point) {
        const Vec3 offset = subject.upright(point) - subject.start.position;
        solids = is_zone(surface) ? solids : merged(solids, offset);
        const bool catches = !is_zone(surface) || (surface.tags & (tag::water | tag::gravity)) != 0;
        lowest = catches ? std::min(lowest, offset.y) : lowest;
    };
    for (const sim::SceneBody& body : subject.bodies) {
        const ColliderDescription& collider = body.description.collider;
        for (const Vec3 vertex : tessellate(collider.shape, collider.scale, 8).vertices) {
            include(collider.surface, to_world(collider.pose, vertex));
        }
    }
    for (const MovingBody& body : subject.moving) {
        for (const Position& corner : {body.swept.min, body.swept.max}) {
            include(subject.bodies[body.index].description.collider.surface, corner);
        }
    }
    Aabb limits = grown(solids, lost_beyond);
    limits.min.y = std::max(limits.min.y, lowest - kill_height);
    subject.bounds = to_world(Pose{subject.start.position}, solids);
    subject.limits = to_world(Pose{subject.start.position}, limits);
}

/// Puts the simulation's bodies in a world where they all stand still.
Result<void> build_world(const sim::Simulation& simulation, Subject& subject) {
    subject.bodies = simulation.bodies();
    subject.own_bodies = subject.bodies.size() - (simulation.level() ? simulation.level()->colliders.size() : 0);
    for (std::size_t index = 0; index < subject.bodies.size(); ++index) {
        sim::SceneBody& body = subject.bodies[index];
        const ColliderDescription& collider = body.description.collider;
        const Result<BodyId> id = subject.world.add(collider);
        if (!id) {
            return id.error();
        }
        body.id = *id;
        if (index < subject.own_bodies && (collider.surface.tags & tag::trigger) != 0) {
            subject.goals.push_back({body.name.empty() ? "trigger" : body.name, collider.pose.position, *id});
        }
    }
    subject.level_time = simulation.level_time();
    find_moving_bodies(simulation, subject);
    subject.fixed_world = subject.world;
    for (const MovingBody& body : subject.moving) {
        subject.fixed_world.remove(subject.bodies[body.index].id);
    }
    measure_bounds(subject);
    if (std::ranges::any_of(subject.moving, &MovingBody::is_pushable)) {
        subject.notes.emplace_back(
            "Dynamic bodies were tried where they start, and out of the way. None was pushed to a ledge to climb on.");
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
    const std::vector<camera::LayoutWarning> mistakes = check_layout(subject.camera, subject.volumes, {&subject.world});
    for (const std::string& warning : camera.warnings) {
        if (std::ranges::none_of(
                mistakes, [&](const camera::LayoutWarning& mistake) { return warning.ends_with(mistake.message); })) {
            subject.notes.push_back(warning);
        }
    }
}

}  // namespace

Position Subject::upright(const Position& point) const {
    return up == unit_y ? point : start.position + unrotate(rotation_between(unit_y, up), point - start.position);
}

QueryFilter Subject::solid_filter() const {
    QueryFilter solids = filter;
    solids.none_of |= tag::one_way;
    return solids;
}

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
    subject.settings.body = is_level ? app::explore_preset() : character::Settings{};
    Result<void> done = read_character(*file, *simulation, subject);
    done = done ? apply_preset(preset, subject) : done;
    done = done ? build_world(*simulation, subject) : done;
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
