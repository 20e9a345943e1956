#include "sim/simulation.hpp"

#include <algorithm>

#include <gambol/io/toml.hpp>

#include "common/moving_platform.hpp"
#include "sim/scenery.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

struct PlayerSection {
    /// Its keys at the top of the file. The first is its table, and the rest belong with that.
    std::vector<std::string> keys;
    Result<std::unique_ptr<Player>> (*read)(const Setup& setup);
};

/// A file has one of these. With none, it gets the first.
std::vector<PlayerSection> player_sections() {
    return {
        {{"character"}, read_character},
        {{"craft", "rider"}, read_craft},
        {{"vr", "tracking"}, read_vr},
    };
}

struct Header {
    double duration = 0.0;
    double rate = 60.0;
    app::Backend backend = app::default_backend();
    std::optional<std::string> level{};
    double level_time = 0.0;
};

void visit_fields(Header& header, FieldVisitor& field) {
    field({"duration", "s", above(0), "The scenario runs for this long."}, header.duration);
    field({"rate", "1/s", between(1, max_rate), "The simulation makes this many fixed steps each second."},
          header.rate);
    field({"backend", "", {}, "The scenario runs on this physics back end."}, header.backend);
    field({"level",
           "",
           {},
           "This .glb, .gltf or .obj level is added to the scenery. The path is relative to the scenario."},
          header.level);
    field({"level_time", "s", between(0, 1e9),
           "The level's moving platforms do not move in a scenario. Each is frozen at the position that it would reach "
           "after this long."},
          header.level_time);
}

Result<void> validate(const Header& header) {
    if (const double steps = std::round(header.duration * header.rate); steps > static_cast<double>(max_steps)) {
        return field_error("duration", "times rate is " + number_text(steps) + " steps, and the limit is " +
                                           std::to_string(max_steps));
    }
    return {};
}

Result<Header> read_header(const io::Document& file) {
    io::ReadOptions options{.version = scenario_version, .required = {"duration"}, .other_keys = scenery_keys()};
    options.other_keys.insert(options.other_keys.end(), {"input", "camera", "camera_volume", "orbit"});
    for (const PlayerSection& section : player_sections()) {
        options.other_keys.insert(options.other_keys.end(), section.keys.begin(), section.keys.end());
    }
    Header header;
    if (const Result<void> read = file.read(header, options); !read) {
        return read.error();
    }
    return header;
}

Result<PlayerSection> choose_player(const io::Document& file) {
    const std::vector<PlayerSection> sections = player_sections();
    const auto given = std::find_if(sections.begin(), sections.end(),
                                    [&](const PlayerSection& section) { return file.has(section.keys.front()); });
    const PlayerSection& chosen = given == sections.end() ? sections.front() : *given;
    for (const PlayerSection& other : sections) {
        const std::string& table = other.keys.front();
        for (const std::string& key : other.keys) {
            if (&other != &chosen && file.has(key)) {
                const std::string beside =
                    "cannot be given beside [" + chosen.keys.front() + "]: a file has one player";
                return file.locate(field_error(key, file.has(table) ? beside : "needs a [" + table + "] table"));
            }
        }
    }
    return chosen;
}

}  // namespace

void EventLog::add(std::string_view type, FunctionRef<void(app::JsonWriter&)> details) {
    app::JsonWriter json;
    details(json.begin_object().field("type", type));
    events_.push_back({std::string(type), json.end_object().text()});
}

void EventLog::add(std::string_view type) {
    add(type, [](app::JsonWriter&) {});
}

void EventLog::write(app::JsonWriter& json) const {
    json.key("events").begin_array();
    for (const Event& event : events_) {
        json.token(event.json);
    }
    json.end_array();
}

void write_status(const PlayerStatus& player, app::JsonWriter& json) {
    json.field("position", player.pose.position).field("rotation", player.pose.rotation);
    json.field("velocity", player.velocity).field("mode", player.mode).field("grounded", player.grounded);
    json.field("height", player.height);
}

Result<Simulation> Simulation::load(const std::string& path, std::optional<app::Backend> backend) {
    if (io::is_level_file(path)) {
        return Error{path + ": this is a level, not a scenario; name it in a scenario file's key \"level\""};
    }
    const Result<io::Document> file = io::load_toml(path);
    return file ? read(*file, backend) : file.error();
}

Result<Simulation> Simulation::read(const io::Document& file, std::optional<app::Backend> backend) {
    const Result<Header> header = read_header(file);
    if (!header) {
        return header.error();
    }
    Simulation simulation;
    simulation.rate_ = header->rate;
    simulation.step_count_ = std::llround(header->duration * header->rate);

    Result<std::unique_ptr<app::Stage>> stage = app::make_stage(backend.value_or(header->backend));
    if (!stage) {
        return backend ? stage.error() : file.locate(stage.error());
    }
    simulation.stage_ = std::move(*stage);

    Result<InputTimeline> inputs = InputTimeline::read(file, header->rate);
    if (!inputs) {
        return inputs.error();
    }
    simulation.inputs_ = std::move(*inputs);

    if (header->level) {
        Result<io::Level> level = io::load_level(io::path_beside(file.name(), *header->level));
        if (!level) {
            return file.locate(field_error("level", "cannot be loaded: " + level.error().message));
        }
        simulation.level_ = std::move(*level);
        simulation.level_time_ = header->level_time;
        simulation.move_level_platforms();
    }
    if (const Result<void> read = simulation.read_sections(file); !read) {
        return read.error();
    }
    return simulation;
}

void Simulation::move_level_platforms() {
    for (std::size_t node = 0; level_time_ > 0.0 && node < level_->nodes.size(); ++node) {
        const app::MovingPlatform platform = app::platform_of(*level_, node, [](const Error&) {});
        if (platform.travel != Vec3{}) {
            level_offsets_[node] = offset_at(platform, level_time_);
        }
    }
    const auto carry = [&](std::size_t node, Pose& pose) {
        if (const auto offset = level_offsets_.find(node); offset != level_offsets_.end()) {
            pose.position += offset->second;
        }
    };
    for (io::LevelCollider& collider : level_->colliders) {
        carry(collider.node, collider.description.pose);
    }
    for (io::Marker& spawn : level_->spawns) {
        carry(spawn.node, spawn.pose);
    }
}

Result<void> Simulation::read_sections(const io::Document& file) {
    const Setup setup{file, rate_, level_ ? &*level_ : nullptr, *stage_, bodies_};
    if (Result<void> added = add_scenery(setup); !added) {
        return added;
    }
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
        if (bodies_[index].description.motion == Motion::dynamic) {
            dynamic_bodies_.push_back(index);
        }
    }

    const Result<PlayerSection> section = choose_player(file);
    Result<std::unique_ptr<Player>> player = section ? section->read(setup) : section.error();
    if (!player) {
        return player.error();
    }
    player_ = std::move(*player);

    Result<std::unique_ptr<Camera>> camera = file.has("orbit") ? read_orbit(setup) : read_camera(setup);
    if (!camera) {
        return camera.error();
    }
    camera_ = std::move(*camera);
    return {};
}

void Simulation::step(const Controls& controls) {
    const Tick tick{steps_done_, time(), static_cast<double>(steps_done_ + 1) / rate_,
                    static_cast<float>(controls.time_scale / rate_), controls};
    events_.clear();
    player_->prepare(tick, *stage_, events_);
    const float stage_dt = tick.dt * player_->time_scale();
    advance_scenery(tick, stage_dt, bodies_, *stage_);
    stage_->step(stage_dt);
    player_->step(tick, *stage_, events_);
    if (camera_) {
        camera_->follow(tick, player_->status(), stage_->world(), events_);
    }
    ++steps_done_;
}

void Simulation::write_dynamic_bodies(app::JsonWriter& json) const {
    const auto write_all = [&](std::string_view key, auto Pose::* part) {
        json.key(key).begin_array();
        for (const std::size_t index : dynamic_bodies_) {
            const std::optional<Collider> body = stage_->world().find(bodies_[index].id);
            body ? json.value(body->pose.*part) : json.null();
        }
        json.end_array();
    };
    write_all("bodies", &Pose::position);
    write_all("body_rotations", &Pose::rotation);
}

std::string Simulation::line() const {
    app::JsonWriter json;
    write_status(player_->status(), json.begin_object().field("t", time()));
    player_->write(json);
    if (!dynamic_bodies_.empty()) {
        write_dynamic_bodies(json);
    }
    events_.write(json);
    if (camera_) {
        const camera::View view = camera_->view();
        json.key("camera").begin_object().field("position", view.pose.position);
        json.field("rotation", view.pose.rotation).field("fov", view.lens.fov);
        camera_->write(json);
        json.end_object();
    }
    return json.end_object().text();
}

std::uint64_t Simulation::state_hash() const {
    std::uint64_t hash = player_->state_hash();
    for (const SceneBody& body : bodies_) {
        if (body.id && body.description.motion != Motion::fixed) {
            hash = hash_fields(stage_->world().find(body.id)->pose, hash);
        }
    }
    return hash;
}

void describe_header(app::Reference& reference) {
    reference.add<Header>({"Scenario", "The keys at the top of a [scenario file](files.md#scenarios)."});
}

}  // namespace gambol::sim
