// A game's last steps, written by `ScenarioRecorder`, happen again in the scenario.

#include <gambol/core/random.hpp>
#include <gambol/io/scenario_recorder.hpp>

#include "sim/scenario_runs.hpp"
#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"
#include "support/walker.hpp"

namespace gambol::test {
namespace {

class Recorded : public BackendTest {
protected:
    static constexpr std::size_t kept = 90;

    void play(float dt = 1.0f / 60.0f) {
        stage().step(dt);
        recorder.record(settings, input, world(), dt, state);
        EventBuffer<character::Event> events;
        EventBuffer<parkour::Event> moves;
        for (const Impulse& impulse :
             parkour::step(settings, input, world(), dt, state, cache, events, moves).body.impulses) {
            stage().apply(impulse);
        }
        trail.push_back(state.body.pose.position);
        input.jump = input.traverse = false;
        input.knock_back = {};
    }

    /// m: the farthest that the scenario's character ever is from where the game's was.
    float replay_error(std::size_t steps = kept, std::optional<app::Backend> backend = {}) {
        const Result<std::string> text = recorder.to_toml(world());
        EXPECT_TRUE(succeeded(text));
        const std::vector<Frame> frames = run_scenario(text ? *text : "", backend);
        EXPECT_EQ(frames.size(), steps);
        float worst = 0.0f;
        for (std::size_t step = 0; step < frames.size(); ++step) {
            worst =
                std::max(worst, distance(frames[step].pose.position, trail.at(trail.size() - frames.size() + step)));
        }
        return worst;
    }

    parkour::Settings settings;
    character::Input input;
    parkour::State state;
    character::Cache cache;
    io::ScenarioRecorder recorder{{.steps = kept}};
    std::vector<Position> trail;
};
GAMBOL_ON_EVERY_BACKEND(Recorded);

TEST_P(Recorded, RandomPlayAmongEveryShapeHappensAgain) {
    Random random{4};
    HeightFieldShape terrain{17, 2.0f};
    for (int sample = 0; sample < 17 * 17; ++sample) {
        terrain.heights.push_back(random.between(-0.3f, 0.0f));
    }
    add_shape(terrain, {{-16, 0, -16}});
    const ConvexShape wedge{{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 0.8f, 0}}};
    const std::array<Shape, 6> shapes{BoxShape{},      SphereShape{}, CapsuleShape{},
                                      CylinderShape{}, wedge,         tessellate(wedge)};
    for (std::size_t index = 0; index < 36; ++index) {
        const Vec3 place = heading(10.0f * static_cast<float>(index)) * random.between(2.0f, 7.0f);
        add_shape(shapes[index % shapes.size()], {to_position(place), from_rotation_vector(random.in_cube())});
    }
    settings.body.variable_jump = true;
    for (int round = 0; round < 8; ++round) {
        for (int tick = 0; tick < 100; ++tick) {
            if (tick % 15 == 0) {
                const Vec3 home = to_vec3(state.body.pose.position) * -0.15f;
                input = {.move = flatten(heading(random.between(0, 360)) + home, unit_y),
                         .jump_held = random.chance(0.5f),
                         .crouch = random.chance(0.2f),
                         .sprint = random.chance(0.5f)};
            }
            input.jump = random.chance(0.03f);
            input.knock_back = random.chance(0.01f) ? random.in_cube() * 3.0f : Vec3{};
            play(round % 4 == 3 && tick > 50 ? 0.004f : 1.0f / 60.0f);
        }
        EXPECT_LT(replay_error(), 0.001f) << round;
    }
}

TEST_P(Recorded, ARideOnAPlatformThatChangesCourseHappensAgain) {
    add_box({50, 0, 0}, splat(1.0f));  // So that the game's ids are not the scenario's.
    const BodyId lift = add_platform({0, -0.5, 0}, {6, 1, 6});
    for (int tick = 0; tick < 150; ++tick) {
        const float time = static_cast<float>(tick) / 60.0f;
        stage().set_velocity(lift, {3.0f * std::sin(3.0f * time), tick < 100 ? 1.0f : -1.0f, 0}, unit_y * 0.7f);
        input.move = unit_x * 0.1f;
        play();
    }
    EXPECT_LT(replay_error(), 0.001f);
    EXPECT_EQ(recorder.to_toml(world())->find("[50.0"), std::string::npos) << "the far box is in the file";
}

TEST_P(Recorded, AClimbThatBeganEarlierGoesOn) {
    add_floor();
    add_block({-3, 0, -3}, {3, 9, -1});
    for (int tick = 0; tick < 200; ++tick) {
        input.move = tick < 40 ? -unit_z : unit_y;
        input.traverse = tick == 40;
        play();
    }
    ASSERT_EQ(state.body.mode, character::Mode::climbing);
    EXPECT_LT(replay_error(), 0.001f);
}

TEST_P(Recorded, PartsZonesAndTheGamesFilterCount) {
    add_floor(-4.0);
    add_block({-9, -4, -9}, {9, 0, 9}, {tag::water});
    add_block({-9, -4, -1.5}, {9, 3, -1}, {.material = 5});
    add_block({-9, -4, -3.5}, {9, 3, -3});
    settings.body.parts = {{{}, {0, 1, 0}, 0.3f}, {{-1, 1, 0}, {1, 1, 0}, 0.2f}};
    input = {.move = -unit_z, .turn = unit_y * 0.2f, .filter = {.accept = [](const Collider& collider, const void*) {
                                                         return collider.surface.material != 5;
                                                     }}};
    for (int tick = 0; tick < 110; ++tick) {
        play();
    }
    ASSERT_EQ(state.body.mode, character::Mode::swimming);
    ASSERT_LT(state.body.pose.position.z, -2.0);
    EXPECT_LT(replay_error(), 0.001f);
}

TEST_P(Recorded, KeepTheMaterialsOfTriangles) {
    add_mesh({{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}}, {{0, 1, 2}, {0, 2, 3}}, {{}, {0.05f, 9}}, {0, 1}});
    play();
    const Result<sim::Simulation> simulation = read_scenario(*recorder.to_toml(world()));
    ASSERT_TRUE(succeeded(simulation));
    const World& again = simulation->stage().world();
    EXPECT_EQ(again.cast_ray({{-1, 1, 1}, {0, -2, 0}}, {}).value().surface, Surface{});
    EXPECT_EQ(again.cast_ray({{1, 1, -1}, {0, -2, 0}}, {}).value().surface,
              (Surface{.friction = 0.05f, .material = 9}));
}

TEST_P(Recorded, ACrateIsPushedAgain) {
    GAMBOL_SKIP_WITHOUT_DYNAMICS();
    add_floor();
    add_crate({0, 0.5, -6}, splat(1.0f), 60.0f);
    input.move = -unit_z;
    for (int tick = 0; tick < 110; ++tick) {
        play();
    }
    ASSERT_LT(state.body.pose.position.z, -5.4);
    EXPECT_LT(replay_error(kept, GetParam()), 0.02f);
}

TEST_P(Recorded, BeginAgainAtATeleportAndAllocateNothingOnceFull) {
    add_floor();
    const ScratchFolder folder;
    EXPECT_TRUE(failed_with(recorder.save(folder.path("bug.toml"), world()), "bug.toml: not saved, because no step"));
    for (std::size_t tick = 0; tick < kept; ++tick) {
        play();
    }
    EXPECT_EQ(count_allocations([&] { recorder.record(settings.body, input, world(), 0.01f, state.body); }), 0U);
    state.body.pose.position = {20, 1, 0};
    for (int tick = 0; tick < 10; ++tick) {
        play();
    }
    EXPECT_LT(replay_error(10), 0.001f);
    ASSERT_TRUE(succeeded(recorder.save(folder.path("bug.toml"), world())));
    EXPECT_EQ(run_scenario(sim::Simulation::load(folder.path("bug.toml"))).size(), 10U);
}

}  // namespace
}  // namespace gambol::test
