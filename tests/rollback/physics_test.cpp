// A predictor that keeps a Jolt system: a hovercraft rams a crate.

#include <gambol/hover/craft.hpp>
#include <gambol/jolt/rollback.hpp>
#include <gambol/rollback/predictor.hpp>

#include "stage/jolt_stage.hpp"
#include "support/backend_test.hpp"

namespace gambol::rollback {
namespace {

constexpr float tick_time = 1.0f / 60;
constexpr Tick ticks_ahead = 20;

struct Drive {
    hover::CraftState craft{};
    std::array<BodyState, 2> bodies{};
};

void visit_fields(Drive& drive, FieldVisitor& field) {
    field({"craft"}, drive.craft);
    field({"bodies"}, drive.bodies);
}

struct Track : test::Scene {
    Track() : Scene(app::Backend::jolt) {
        add_floor();
        bodies = {add_crate({0, 1, 0}, settings.size, settings.mass), add_crate({0.3, 1.5, -12}, {1, 3, 1}, 30)};
    }

    [[nodiscard]] Drive start() const { return {{}, {physics.state_of(bodies[0]), physics.state_of(bodies[1])}}; }

    void operator()(Tick tick, const Vec3& move, Drive& drive, Events<hover::CraftEvent>& events) const {
        for (const std::size_t index : {0, 1}) {
            physics.set_state(bodies[index], drive.bodies[index]);
        }
        stage().step(tick_time);
        const hover::CraftInput input{.body = bodies[0], .move = tick < 120 ? move : Vec3{}};
        for (const Impulse& impulse : point_impulses(step(settings, input, world(), tick_time, drive.craft, events))) {
            stage().apply(impulse);
        }
        drive.bodies = start().bodies;
        if (tick == crate_leaves_at || tick == crate_returns_at) {
            drive.bodies[1] = {.pose = {{0.3, 2, -12}}, .linear_velocity = unit_y, .present = tick == crate_returns_at};
        }
    }

    Tick crate_leaves_at = 0;
    Tick crate_returns_at = 0;
    hover::CraftSettings settings;
    mutable jolt::RollbackPhysics physics{static_cast<app::JoltStage&>(stage()).system()};
    std::array<BodyId, 2> bodies;
};

class PredictedPhysics : public testing::Test {
protected:
    /// `meddle` may change the server's state after a tick.
    void play(const std::function<void(Tick, Drive&)>& meddle) {
        predictor.emplace(
            PredictorSettings{}, 0, client.start(),
            [](const hover::CraftEvent& a, const hover::CraftEvent& b) { return a.type == b.type; }, &client.physics);
        for (Tick tick = 1; tick <= 400; ++tick) {
            EventBuffer<Notice<hover::CraftEvent>> notices;
            while (predictor->tick() < tick + ticks_ahead) {
                predictor->advance(-unit_z, client, notices);
            }
            EventBuffer<hover::CraftEvent> events;
            server(tick, -unit_z, truth, events);
            meddle(tick, truth);
            predictor->correct(tick, truth, std::nullopt, client, notices);
        }
    }

    Track server;
    Track client;
    Drive truth = server.start();
    std::optional<Predictor<Drive, Vec3, hover::CraftEvent>> predictor;
};

void nudge_craft(Tick tick, Drive& drive) { drive.bodies[0].pose.position.x += tick == 50 ? 0.05 : 0.0; }

TEST_F(PredictedPhysics, IsCorrectedOnceAndThenMatchesBitForBitThroughACrash) {
    play(nudge_craft);
    EXPECT_LT(truth.bodies[1].pose.position.z, -13.0);
    EXPECT_EQ(predictor->counts().corrected, 1U);
    EXPECT_EQ(predictor->counts().tolerated, 0U);
}

/// The two sides' contact caches then differ, and so do their last bits. The crash magnifies that once.
TEST_F(PredictedPhysics, SettlesAfterAPushThatOnlyTheServerMade) {
    play([&](Tick tick, Drive& drive) {
        if (tick == 10) {
            server.stage().apply({server.bodies[1], drive.bodies[1].pose.position + unit_y, unit_x * 20.0f});
            server.stage().step(tick_time);
            drive.bodies = server.start().bodies;
        }
    });
    EXPECT_LE(predictor->counts().corrected, 2U);
    EXPECT_GT(predictor->counts().tolerated, 20U) << "each of these would have been a replay";
}

TEST_F(PredictedPhysics, KeepsABodyOfItsOwnInTimeAndOutlivesOneThatIsRemoved) {
    const BodyId falling = client.add_crate({500, 0, 0}, splat(1), 1);
    const BodyId removed = client.add_crate({50, 0.5, 0}, splat(1), 1);
    play([&](Tick tick, Drive& drive) {
        nudge_craft(tick, drive);
        if (tick == 50) {
            client.stage().remove(removed);
        }
    });
    EXPECT_EQ(predictor->counts().corrected, 1U);
    EXPECT_NEAR(client.physics.state_of(falling).linear_velocity.y, -9.81f * (400 + ticks_ahead) * tick_time, 0.05f);
}

TEST_F(PredictedPhysics, ReplaysABodyThatItsStepRemovesAndAdds) {
    server.crate_leaves_at = client.crate_leaves_at = 20;
    server.crate_returns_at = client.crate_returns_at = 55;
    // Each correction's replay crosses one of those two ticks.
    play([&](Tick tick, Drive& drive) {
        nudge_craft(tick, drive);
        drive.bodies[0].pose.position.x += tick == 10 ? 0.05 : 0.0;
        EXPECT_EQ(server.world().find(server.bodies[1]).has_value(), tick <= 20 || tick > 55) << tick;
    });
    EXPECT_LT(truth.bodies[1].pose.position.z, -13.0);
    EXPECT_EQ(predictor->counts().corrected, 2U);
}

TEST_F(PredictedPhysics, FollowsAServerThatRemovesABodyUnforeseen) {
    server.crate_leaves_at = 30;
    play([](Tick, Drive&) {});
    EXPECT_EQ(predictor->counts().corrected, 1U);
    EXPECT_FALSE(client.world().find(client.bodies[1]));
}

TEST_F(PredictedPhysics, DoesNotRunABodyThatWasAddedMeanwhileThroughTheReplayedTicks) {
    BodyId debris;
    play([&](Tick tick, Drive& drive) {
        drive.bodies[0].pose.position.x += tick == 50 || tick == 53 || tick == 70 ? 0.05 : 0.0;
        debris = tick == 45 ? client.add_crate({500, 0, 0}, splat(1), 1) : debris;
    });
    EXPECT_EQ(predictor->counts().corrected, 3U);
    EXPECT_NEAR(client.physics.state_of(debris).linear_velocity.y, -9.81f * (400 - 45) * tick_time, 0.05f);
}

}  // namespace
}  // namespace gambol::rollback
