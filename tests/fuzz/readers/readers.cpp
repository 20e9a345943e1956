#include "fuzz/readers/readers.hpp"

#include <cstdio>
#include <cstdlib>

#include <gambol/camera/camera.hpp>
#include <gambol/io/bindings.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/files.hpp>
#include <gambol/world/static_world.hpp>

#include "netplay/player.hpp"
#include "sim/simulation.hpp"
#include "snapshot/runs/run.hpp"
#include "support/snapshot_bytes.hpp"

#ifdef GAMBOL_HAS_SHELL
#include "shell/recording.hpp"
#endif

namespace gambol::test {
namespace {

/// A fuzzer notices only a crash.
void insist(bool condition, const char* claim) {
    if (!condition) {
        std::fprintf(stderr, "it is not true that %s\n", claim);
        std::abort();
    }
}

Result<void> use_scenario(const std::string& path) {
    Result<sim::Simulation> simulation = sim::Simulation::load(path, app::Backend::static_world);
    if (!simulation) {
        return simulation.error();
    }
    for (int step = 0; step < 3; ++step) {
        simulation->step();
        const sim::PlayerStatus player = simulation->player().status();
        insist(is_finite(player.pose) && is_finite(player.velocity), "the player stays finite");
        insist(simulation->camera() == nullptr || is_finite(simulation->camera()->view().pose), "the view is finite");
        insist(simulation->line().ends_with('}'), "a line is whole");
    }
    return {};
}

Result<void> use_volumes(const Result<std::vector<camera::Volume>>& volumes) {
    camera::VolumeSet set;
    if (Result<void> assigned = volumes ? set.assign(*volumes) : volumes.error(); !assigned) {
        return assigned;
    }
    camera::State state;
    for (const camera::Volume& volume : *volumes) {
        insist(is_finite(update({}, {.target = volume.center}, set, 0.1f, state).view.pose), "the view is finite");
    }
    return {};
}

Result<void> use_level(const std::string& path) {
    // Low limits keep each run short, and are reached by small files.
    const Result<io::Level> level = io::load_level(path, {.triangles = 2000, .nodes = 200});
    if (!level) {
        return level.error();
    }
    StaticWorld world;
    for (const io::LevelCollider& collider : level->colliders) {
        insist(static_cast<bool>(world.add(collider.description)), "a world takes each collider");
    }
    for (const io::LevelNode& node : level->nodes) {
        insist(is_finite(node.pose) && is_finite(node.box_pose), "each node is finite");
    }
    std::vector<std::string> warnings;
    return use_volumes(io::camera_volumes_in(*level, warnings));
}

Result<void> use_camera_file(const std::string& path) { return use_volumes(io::load_camera_file(path)); }

Result<void> use_bindings(const std::string& path) {
    const Result<input::InputMap> map = io::load_bindings(path);
    if (!map) {
        return map.error();
    }
    input::InputMap again;
    const Result<io::Document> written = io::parse_toml(io::to_toml(*map), "written");
    insist(written && written->read(again) && !first_difference(*map, again), "what is written reads back");
    return {};
}

/// What a client sends to the network example's server.
Result<void> use_packet(const std::string& path) {
    const std::string file = *io::read_file(path, max_snapshot_bytes);
    const std::span<const std::byte> given = std::as_bytes(std::span(file));
    netplay::Player player(0, 0);
    if (const Result<void> received = player.receive(resealed({given.begin(), given.end()})); !received) {
        return Error{path + ": " + received.error().message};
    }
    static netplay::Game game;
    for (int step = 0; step < 4; ++step) {
        insist(length(player.step(game).command.input.move) < 1.001f, "a move is no longer than a stick's");
        netplay::UpdateMessage update;
        insist(static_cast<bool>(load_snapshot(save_snapshot(player.update()), update)), "a client takes the update");
    }
    return {};
}

/// Offers the file to every kind of state, and steps the controller that takes it.
Result<void> use_snapshot(const std::string& path) {
    const Result<std::string> file = io::read_file(path, max_snapshot_bytes);
    if (!file) {
        return file.error();
    }
    // A fuzzer would never get past the checksum by itself.
    const std::span<const std::byte> raw = std::as_bytes(std::span(*file));
    const Bytes bytes = resealed({raw.begin(), raw.end()});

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
            return {};
        }
    }
    return Error{path + ": " + loaded.error().message};
}

#ifdef GAMBOL_HAS_SHELL
class Idle final : public app::Game {
public:
    explicit Idle(const app::GameOptions& /*options*/) {}

    void update(const app::Devices& /*devices*/, float /*dt*/) override {}
    void step(const app::Devices& /*devices*/, float /*dt*/, app::Feedback& /*feedback*/) override {}
    void draw(const app::FrameInfo& /*frame*/, app::Scene& /*scene*/, app::Hud& /*hud*/) const override {}
    [[nodiscard]] std::uint64_t state_hash() const override { return 0; }
};

Result<void> use_recording(const std::string& path) {
    Result<app::Replay> replay = app::Replay::load(path);
    Result<void> done = replay ? replay->start({.make = app::make_game<Idle>}) : replay.error();
    while (done && !replay->finished()) {
        app::Feedback feedback;
        const Result<double> seconds = replay->advance(feedback);
        done = seconds ? Result<void>{} : seconds.error();
    }
    return done;
}
#endif

}  // namespace

std::vector<Reader> all_readers() {
    return {
        {"scenario", ".toml", use_scenario},     {"obj", ".obj", use_level},          {"gltf", ".gltf", use_level},
        {"camera", ".toml", use_camera_file},    {"bindings", ".toml", use_bindings}, {"packet", ".bin", use_packet},
        {"snapshot", ".snapshot", use_snapshot},
#ifdef GAMBOL_HAS_SHELL
        {"recording", ".jsonl", use_recording},
#endif
    };
}

}  // namespace gambol::test
