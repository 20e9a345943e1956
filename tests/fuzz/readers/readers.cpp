#include "fuzz/readers/readers.hpp"

#include <cstdio>
#include <cstdlib>

#include <gambol/animation/animator.hpp>
#include <gambol/camera/camera.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/input/mapper.hpp>
#include <gambol/io/bindings.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/character.hpp>
#include <gambol/world/static_world.hpp>

#include "fuzz/readers/packets.hpp"
#include "sim/simulation.hpp"
#include "snapshot/runs/run.hpp"
#include "support/snapshot_bytes.hpp"

#ifdef GAMBOL_HAS_GAMES
#include "games/hover/options.hpp"
#include "games/hover/rules.hpp"
#include "shell/preferences.hpp"
#include "shell/presets.hpp"
#include "shell/replay.hpp"
#include "shell/scenario_game.hpp"
#endif

namespace gambol::test {
namespace {

using Digest = Result<std::uint64_t>;

/// A fuzzer notices only a crash.
void insist(bool condition, const char* claim) {
    if (!condition) {
        std::fprintf(stderr, "it is not true that %s\n", claim);
        std::abort();
    }
}

template <class T> void insist_on_round_trip(const T& object) {
    T again{};
    const Result<io::Document> written = io::parse_toml(io::to_toml(object), "written");
    insist(written && written->read(again) && !first_difference(object, again), "what is written reads back");
}

Digest use_scenario(const std::string& path) {
    const Result<io::Document> file = io::load_toml(path);
    // The static world starts soonest.
    const auto backend = file && file->has("backend") ? std::nullopt : std::optional(app::Backend::static_world);
    Result<sim::Simulation> simulation = file ? sim::Simulation::read(*file, backend) : file.error();
    if (!simulation) {
        return simulation.error();
    }
    for (int step = 0; step < 4; ++step) {
        simulation->step();
        const sim::PlayerStatus player = simulation->player().status();
        insist(is_finite(player.pose) && is_finite(player.velocity), "the player stays finite");
        insist(simulation->camera() == nullptr || is_finite(simulation->camera()->view().pose), "the view is finite");
        insist(simulation->line().ends_with('}'), "a line is whole");
    }
    return std::hash<std::string>{}(simulation->line());
}

Digest use_character(const std::string& path) {
    const Result<io::Character> character = io::load_character(path);
    if (!character) {
        return character.error();
    }
    const StaticWorld world;
    animation::Animator animator(character->rig);
    std::uint64_t hash = 0;
    for (const std::string_view state : animation::stock_states()) {
        animator.step({.velocity = unit_x, .state = state}, world, 0.1f);
        for (const animation::Transform& joint : animator.pose()) {
            insist(is_finite(joint.translation) && is_finite(joint.rotation), "the pose is finite");
            hash = hash_fields(Pose{to_position(joint.translation), joint.rotation}, hash);
        }
    }
    return hash;
}

Digest use_rig_map(const std::string& path) {
    const Result<io::RigFile> file = io::load_rig_file(path);
    if (!file) {
        return file.error();
    }
    std::string text;
    for (const auto* table : {&file->map.joints, &file->map.clips}) {
        for (const animation::Assignment& each : *table) {
            text.append(each.key).append("=").append(each.name);
        }
    }
    return std::hash<std::string>{}(text) + file->props.size();
}

Digest use_volumes(const Result<std::vector<camera::Volume>>& volumes, std::uint64_t hash = 0) {
    camera::VolumeSet set;
    if (Result<void> assigned = volumes ? set.assign(*volumes) : volumes.error(); !assigned) {
        return assigned.error();
    }
    camera::State state;
    for (const camera::Volume& volume : *volumes) {
        insist(is_finite(update({}, {.target = volume.center}, set, 0.1f, state).view.pose), "the view is finite");
        hash = hash_fields(volume, hash);
    }
    return hash;
}

Digest use_level(const std::string& path) {
    // Low limits keep each run short, and are reached by small files.
    const Result<io::Level> level =
        io::load_level(path, {.file_bytes = io::mebibyte, .triangles = 2000, .nodes = 200}, io::LevelContents::visuals);
    if (!level) {
        return level.error();
    }
    StaticWorld world;
    std::uint64_t hash = level->warnings.size();
    for (const io::LevelCollider& collider : level->colliders) {
        insist(static_cast<bool>(world.add(collider.description)), "a world takes each collider");
        for (const Vec3 vertex : tessellate(collider.description.shape, splat(1.0f), 4).vertices) {
            hash = hash_fields(Pose{to_world(collider.description.pose, vertex + collider.color)}, hash);
        }
    }
    for (const io::LevelMesh& mesh : level->meshes) {
        const std::size_t count = mesh.positions.size();
        for (const std::size_t size :
             {mesh.normals.size(), mesh.colors.size(), mesh.color_uvs.size(), mesh.emission_uvs.size()}) {
            insist(size == 0 || size == count, "a mesh's attributes are as many as its vertices");
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            insist(a < count && b < count && c < count, "a drawn triangle's corners exist");
        }
    }
    for (const io::LevelImage& image : level->images) {
        constexpr std::size_t max_pixels = 4096;
        hash += io::decode_image(image, max_pixels) ? 1 : 0;
    }
    for (const io::LevelNode& node : level->nodes) {
        insist(is_finite(node.pose) && is_finite(node.box_pose), "each node is finite");
    }
    // Searching a wide floor would take most of the fuzzer's time.
    if (const Vec3 size = level->bounds.max - level->bounds.min; size.x * size.z < 100.0f) {
        const Result<Pose> start = io::find_start(*level, world);
        insist(!start || is_finite(*start), "the start is finite");
    }
    std::vector<std::string> warnings;
    return use_volumes(io::camera_volumes_in(*level, warnings), hash);
}

Digest use_camera_file(const std::string& path) { return use_volumes(io::load_camera_file(path)); }

Digest use_bindings(const std::string& path) {
    const Result<input::InputMap> map = io::load_bindings(path);
    if (!map) {
        return map.error();
    }
    insist_on_round_trip(*map);
    input::Mapper mapper(*map);
    for (const float value : {1.0f, -0.4f, 0.0f}) {
        for (const input::Context& context : map->contexts) {
            for (const input::Binding& binding : context.bindings) {
                mapper.feed(binding.chord, value);
                mapper.feed(binding.control, {value, value});
            }
        }
        mapper.step(0.2f);
        for (const input::Action& action : map->actions) {
            insist(is_finite(mapper[action.name].value), "each action stays finite");
        }
    }
    return hash_fields(*map);
}

/// With its checksum put right, which a fuzzer could never do.
std::vector<std::byte> snapshot_in(const std::string& path) {
    const std::string file = *io::read_file(path, max_snapshot_bytes);
    const std::span<const std::byte> given = std::as_bytes(std::span(file));
    return resealed({given.begin(), given.end()});
}

/// Offers the file to every kind of state, and steps the controller that takes it.
Digest use_snapshot(const std::string& path) {
    const Bytes bytes = snapshot_in(path);
    // Building a scene is slow, so these only tell which kind it is.
    static std::array<std::unique_ptr<Run>, all_runs.size()> sorters;
    Result<void> loaded;
    for (std::size_t index = 0; index < all_runs.size(); ++index) {
        if (!sorters[index]) {
            sorters[index] = all_runs[index].make(app::Backend::static_world);
        }
        for (std::size_t piece = 0; piece < sorters[index]->pieces.size(); ++piece) {
            loaded = sorters[index]->pieces[piece].load(bytes);
            if (!loaded) {
                continue;
            }
            const std::unique_ptr<Run> run = all_runs[index].make(app::Backend::static_world);
            const Piece& state = run->pieces[piece];
            insist(state.load(bytes) && state.load(state.save()), "what is loaded saves and loads again");
            // Settings have a `validate` of their own, which a game would call first.
            for (int step = 0; step < 3 && !state.kind.ends_with("settings"); ++step) {
                run->step();
            }
            return std::uint64_t{state.save().size()};
        }
    }
    return Error{path + ": " + loaded.error().message};
}

Digest use_packet_file(const std::string& path) {
    const std::string file = *io::read_file(path, io::mebibyte);
    const Digest used = use_packet(std::as_bytes(std::span(file)));
    return used ? used : Error{path + ": " + used.error().message};
}

#ifdef GAMBOL_HAS_GAMES
/// A small game with a character, a camera, bindings and tunables.
app::GameEntry yard() { return app::scenario_entry(GAMBOL_INPUTS "/scenario/yard.toml"); }

void insist_on_finite_view(const app::Run& run) {
    app::Scene scene;
    app::Hud hud;
    run.draw(scene, hud);
    insist(is_finite(scene.views.front().pose), "the view is finite");
}

Digest use_recording(const std::string& path) {
    Result<app::Replay> replay = app::Replay::load(path);
    Result<void> done = replay ? replay->start(yard()) : replay.error();
    while (done && !replay->finished()) {
        app::Feedback feedback;
        const Result<double> seconds = replay->advance(feedback);
        done = seconds ? Result<void>{} : seconds.error();
    }
    if (!done) {
        return done.error();
    }
    insist_on_finite_view(replay->run());
    return replay->run().game().state_hash();
}

Digest use_preset(const std::string& path) {
    // Reading the file first spares making a game for text that is not TOML.
    const Result<io::Document> file = io::load_toml(path);
    Result<std::unique_ptr<app::Game>> game = file ? app::start_game(yard(), {.preset = path}) : file.error();
    if (!game) {
        return game.error();
    }
    app::Run run(std::move(*game));
    app::VirtualInput virtual_input;
    app::Feedback feedback;
    for (int step = 0; step < 2; ++step) {
        virtual_input.hold(input::Control::key_w);
        run.step(virtual_input, feedback);
    }
    insist_on_finite_view(run);
    return std::hash<std::string>{}(preset_text(run.game()));
}

template <class Choices> Digest use_user_file(const std::string& path) {
    Choices choices;
    const Result<void> loaded = app::UserFile<Choices>(path).load(choices);
    insist_on_round_trip(choices);
    return loaded ? Digest(hash_fields(choices)) : loaded.error();
}

Digest use_rules(const std::string& path) {
    const Result<app::shooter::Rules> rules = app::shooter::load_rules(path);
    return rules ? Digest(hash_fields(*rules)) : rules.error();
}

Digest use_mission(const std::string& path) {
    static const app::shooter::Rules rules = *app::shooter::load_rules(GAMBOL_INPUTS "/rules/version_1.toml");
    const Result<app::shooter::MissionFile> file = app::shooter::load_mission(rules, path);
    if (!file) {
        return file.error();
    }
    const combat::Mission mission = *check_mission(rules, *file);
    EventBuffer<combat::MissionEvent> events;
    combat::MissionState state = mission.start(events);
    for (std::size_t index = 0; index < file->entities.size(); ++index) {
        mission.report_death(app::shooter::entity_id(index), state, events);
    }
    insist(state.outcome == combat::Outcome::victory, "destroying everything wins");
    return hash_fields(*file);
}
#endif

}  // namespace

std::vector<Reader> all_readers() {
    return {
        {"obj", ".obj", use_level},
        {"gltf", ".gltf", use_level},
        {"character", ".gltf", use_character},
        {"rig_map", ".toml", use_rig_map},
        {"scenario", ".toml", use_scenario},
        {"camera", ".toml", use_camera_file},
        {"bindings", ".toml", use_bindings},
        {"snapshot", ".snapshot", use_snapshot},
        {"packet", ".bin", use_packet_file},
#ifdef GAMBOL_HAS_GAMES
        {"recording", ".jsonl", use_recording},
        {"preset", ".toml", use_preset},
        {"preferences", ".toml", use_user_file<app::Preferences>},
        {"hover_options", ".toml", use_user_file<app::shooter::Options>},
        {"rules", ".toml", use_rules},
        {"mission", ".toml", use_mission},
#endif
    };
}

}  // namespace gambol::test
