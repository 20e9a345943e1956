// Seeded attempts at random obstacles, judged by the audit. GAMBOL_SOAK=1 makes 10,000 of each kind.

#include <algorithm>
#include <cstdlib>
#include <map>

#include <gambol/core/random.hpp>

#include "audit/audit.hpp"
#include "parkour/runner.hpp"

#ifdef GAMBOL_TEST_LEVELS
#include <gambol/io/level.hpp>
#endif

namespace gambol::test {
namespace {

bool is_soak() { return std::getenv("GAMBOL_SOAK") != nullptr; }

/// A scene whose bodies the audit knows too.
class Yard : public Scene {
public:
    using Scene::Scene;

    void place(const app::BodyDescription& body) {
        const BodyId id = add(body);
        bodies_.push_back({id, audit_.add(body.collider), body.motion == Motion::dynamic});
    }
    void place_box(const Pose& pose, Vec3 size, bool as_mesh = false) {
        MeshShape mesh;
        append_box({}, size, mesh);
        place({{as_mesh ? Shape{mesh} : Shape{BoxShape{size}}, pose}});
    }
    void clear() {
        for (const Body& body : bodies_) {
            stage().remove(body.id);
        }
        bodies_.clear();
        audit_ = {};
    }

    /// m from the runner to the nearest body, up to 0.1.
    [[nodiscard]] double gap(const parkour::Settings& settings, const Pose& pose, float height, bool tucked = false) {
        for (const Body& body : bodies_) {
            if (body.dynamic) {
                audit_.set_pose(body.index, pose_of(body.id));
            }
        }
        return audit_.gap(colliding_parts(settings.body, {.height = height, .tucked = tucked}), pose, 0.1);
    }
    /// m/s, of the dynamic body that goes fastest sideways or upward. One may fall off its perch unaided.
    [[nodiscard]] float fastest_body() const {
        float fastest = 0;
        for (const Body& body : bodies_) {
            const Vec3 velocity = body.dynamic ? world().find(body.id)->linear_velocity : Vec3{};
            fastest = std::max(fastest, length(Vec3{velocity.x, std::max(velocity.y, 0.0f), velocity.z}));
        }
        return fastest;
    }

private:
    struct Body {
        BodyId id{};
        std::size_t index = 0;
        bool dynamic = false;
    };

    app::Audit audit_;
    std::vector<Body> bodies_;
};

/// Steps a runner, and holds each step to what is promised of every move.
void audited_step(Runner& runner, Yard& yard) {
    const Position before = runner.center();
    const std::size_t seen = runner.events.size();
    runner.step();
    const character::State& body = runner.state.body;
    const double gap = yard.gap(runner.settings, body.pose, body.height, body.tucked);
    ASSERT_GE(gap, -app::overlap_tolerance) << runner.mode() << " at " << runner.feet();
    ASSERT_LT(yard.fastest_body(), 5.0f) << "a body is faster than a runner";
    if (runner.mode() != "falling") {
        ASSERT_LT(distance(runner.center(), before), 0.6f + 10 * runner.dt) << runner.mode();
    }
    for (const parkour::Event& event : std::span(runner.events).subspan(seen)) {
        if (event.type == EventType::move_finished && !is_climbing(runner.state)) {
            ASSERT_TRUE(is_grounded(body));
            ASSERT_LT(gap, 0.03);
            ASSERT_TRUE(within(0.03f, runner.feet(), event.target)) << event.move;
        }
    }
}

/// Lets go of whatever the runner holds, which must leave it in a basic mode.
void expect_a_way_out(Runner& runner, Yard& yard) {
    runner.input = {};
    for (int tick = 0; tick < 200 && runner.state.body.mode >= Mode::climbing; ++tick) {
        runner.input.traverse = true;
        audited_step(runner, yard);
    }
    EXPECT_LT(runner.state.body.mode, Mode::climbing);
    EXPECT_LE(runner.state.body.freedom, mover::OverlapStatus::crowded);
    EXPECT_EQ(runner.count(EventType::entered_climb), runner.count(EventType::left_climb));
    EXPECT_EQ(runner.count(EventType::move_started),
              runner.count(EventType::move_finished) + runner.count(EventType::move_interrupted));
}

/// A block, with its face `ahead` metres along -Z.
void place_obstacle(float ahead, Vec3 size, Quat tilt, bool as_mesh, Yard& yard) {
    yard.place_box({Position{0, 0, -ahead} + rotate(tilt, {0, 0.5f * size.y - 0.5f, -0.5f * size.z}), tilt},
                   size + unit_y, as_mesh);
}

void place_clutter(float ahead, Vec3 size, Random& random, Yard& yard) {
    if (random.chance(0.25f)) {  // A ceiling.
        const Vec3 center{0, size.y + random.between(0.6f, 2.6f), random.between(-4, 0)};
        yard.place_box({to_position(center)}, {6, 0.2f, random.between(0.2f, 5)});
    }
    if (random.chance(0.25f)) {  // An inside corner.
        yard.place_box({{random.between(0.6f, 1.5f), 2, -1}, yawed(random.between(-30, 30))}, {0.2f, 4, 6});
    }
    for (int piece = random.below(4); piece > 0; --piece) {
        const Vec3 center{random.between(-1.2f, 1.2f), random.between(0, size.y + 1),
                          -ahead - random.between(-0.3f, size.z + 1.5f)};
        const Pose pose{to_position(center), from_rotation_vector(random.in_cube() * 2)};
        const float across = random.between(0.1f, 0.9f);
        const std::array<Shape, 3> shapes{BoxShape{{across, 0.5f, 0.3f}}, SphereShape{0.5f * across},
                                          CylinderShape{0.2f * across, 2}};
        yard.place({{shapes.at(static_cast<std::size_t>(random.below(3))), pose}});
    }
}

void place_crates(float ahead, Vec3 size, Random& random, Yard& yard) {
    for (int crate = 0; crate < 2; ++crate) {
        const float side = random.between(0.3f, 0.9f);
        const float mass = random.between(2, 60);
        const Vec3 center{random.between(-0.8f, 0.8f), 0.5f * side + (crate == 0 ? size.y : 0) + 0.01f,
                          -ahead - (crate == 0 ? 0.5f * size.z : size.z + random.between(0.6f, 1.8f))};
        const parkour::Settings around{.body = {.radius = 0.87f * side}};
        const bool has_room = yard.gap(around, {to_position(center - unit_y * 0.49f * side)}, 1.74f * side) > 0;
        if (random.chance(0.3f) && has_room && yard.has_dynamics()) {
            yard.place({{BoxShape{splat(side)}, {to_position(center)}}, Motion::dynamic, mass});
        }
    }
}

/// Presses the key once, and if that leads to a wall, plays about on it. Returns how the press ended.
std::string attempt(Runner& runner, Random& random, Yard& yard) {
    parkour::State unpressed = runner.state;
    const app::Stage::Snapshot before = yard.stage().save();
    runner.input.traverse = true;
    audited_step(runner, yard);
    const Move move = runner.state.moves.move;
    if (runner.count(EventType::move_started) == 0) {
        yard.stage().restore(before);  // The runner's step may have pushed a crate.
        yard.stage().step(runner.dt);
        EventBuffer<character::Event> events;
        character::step(runner.settings.body, runner.input, yard.world(), runner.dt, unpressed.body, *runner.cache,
                        events);
        EXPECT_EQ(first_difference(unpressed, runner.state), std::nullopt);
        return "refused";
    }
    for (int tick = 0; tick < 400 && runner.state.moves.move != Move::none; ++tick) {
        audited_step(runner, yard);
    }
    const bool finished = runner.count(EventType::move_finished) == 1;
    Vec2 stick{0, 1};
    for (int tick = 0; tick < 120 && is_climbing(runner.state); ++tick) {
        stick = random.chance(0.03f) ? Vec2{random.between(-1, 1), random.between(-0.7f, 1)} : stick;
        runner.input = {.move = wall_relative(runner.state, stick), .jump = random.chance(0.02f)};
        audited_step(runner, yard);
    }
    expect_a_way_out(runner, yard);
    return finished ? std::string(name_of(move)) : "interrupted";
}

constexpr int part_sets = 3;

/// Makes the body one of several capsules: with a backpack, with broad shoulders, or as a figure with no root capsule.
void give_parts(int set, character::Settings& body) {
    const float radius = body.radius;
    const float height = body.height;
    const std::array<mover::Parts, part_sets> sets{{
        {{{0, 0.55f * height, radius}, {0, 0.75f * height, radius}, 0.15f}},
        {{{-radius, 0.78f * height, 0}, {radius, 0.78f * height, 0}, 0.12f}},
        {{unit_y * (0.8f * radius), unit_y * (0.45f * height), 0.8f * radius},
         {unit_y * (0.55f * height), unit_y * (0.7f * height), radius},
         {unit_y * (height - 0.12f), unit_y * (height - 0.12f), 0.12f}},
    }};
    body.parts = sets.at(static_cast<std::size_t>(set));
    body.root_collides = set < 2;
}

void try_cluttered_obstacles(app::Backend backend, int attempts, bool with_parts) {
    std::map<std::string, int> tally;
    Yard yard(backend);
    for (int seed = 0; seed < attempts && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random{scramble(static_cast<std::uint64_t>(seed))};
        parkour::Settings settings = random.chance(0.5f) ? parkour::runner_preset() : parkour::Settings{};
        if (with_parts) {
            give_parts(random.below(part_sets), settings.body);
        }
        const float ahead = random.between(0.45f, 1.1f);
        const Vec3 size{random.between(0.6f, 6),
                        random.chance(0.6f) ? random.between(0.3f, 1.8f) : random.between(1.8f, 5),
                        random.between(0.05f, 3.5f)};
        const Quat tilt = random.chance(0.3f) ? from_rotation_vector(random.in_cube() * 0.3f) : Quat{};
        const Quat slope = random.chance(0.3f) ? from_rotation_vector(random.in_cube() * 0.25f) : Quat{};
        yard.clear();
        yard.place_box({Position{} - up_of(slope) * 0.5f, slope}, {30, 1, 30});
        place_obstacle(ahead, size, tilt, random.chance(0.3f), yard);
        place_clutter(ahead, size, random, yard);
        place_crates(ahead, size, random, yard);

        const bool on_top = size.y > 2.2f && size.z > 0.6f && random.chance(0.5f);
        Position start =
            on_top ? Position{0, 0.05, -ahead} + rotate(tilt, {0, size.y, 0.25f - size.z}) : Position{0, 0.05, 0};
        while (yard.gap(settings, {start}, settings.body.height) < 0.01) {
            start.z += 0.1;
        }
        Runner runner(yard, start, settings);
        runner.dt = 1 / std::array{30.0f, 60.0f, 144.0f}.at(static_cast<std::size_t>(random.below(3)));
        runner.state.body.pose.rotation = yawed(random.between(-50, 50));
        runner.run(0.1f);
        ++tally[attempt(runner, random, yard)];
    }
    ASSERT_FALSE(testing::Test::HasFailure());
    for (const auto& [outcome, count] : tally) {
        testing::Test::RecordProperty(outcome, count);
    }
    for (const char* outcome : {"climb", "climb_down", "vault", "mantle", "refused"}) {
        EXPECT_GT(tally[outcome], attempts / 50) << outcome;
    }
    EXPECT_LE(tally["interrupted"], attempts / 100);
}

void take_clear_obstacles(app::Backend backend, int attempts, bool with_parts) {
    Yard yard(backend);
    for (int seed = 0; seed < attempts && !testing::Test::HasFailure(); ++seed) {
        Random random{scramble(static_cast<std::uint64_t>(seed))};
        const Move wanted = std::array{Move::vault, Move::mantle, Move::climb}.at(static_cast<std::size_t>(seed % 3));
        const Vec3 size{20, wanted == Move::climb ? random.between(2, 5) : random.between(0.5f, 1.5f),
                        wanted == Move::mantle ? random.between(2.05f, 6) : random.between(0.1f, 2)};
        const float ahead = random.between(0.44f, wanted == Move::climb ? 0.75f : 1.05f);
        const float angle = random.between(-30, 30);
        SCOPED_TRACE(testing::Message() << size << " at " << ahead << " m and " << angle << " degrees, seed " << seed);
        yard.clear();
        yard.place_box({{0, -0.5, 0}}, {30, 1, 30});
        place_obstacle(ahead, size, {}, random.chance(0.5f), yard);
        parkour::Settings settings = parkour::runner_preset();
        if (with_parts) {
            give_parts(seed / 3 % part_sets, settings.body);
        }
        Runner runner(yard, {}, settings);
        runner.state.body.pose.rotation = yawed(angle);
        runner.state.body.velocity = runner.forward() * (random.chance(0.5f) ? 5.0f : 0.0f);
        const Reason refusal = runner.check(wanted).refusal;
        EXPECT_EQ(runner.traverse(), wanted) << refusal;
        if (wanted == Move::climb) {
            runner.climb({0, 1}, size.y);
        }
        EXPECT_EQ(runner.mode(), "walking");
        EXPECT_NEAR(runner.feet().y, wanted == Move::vault ? 0 : size.y, 0.03);
        EXPECT_LT(runner.feet().z, -ahead - (wanted == Move::vault ? size.z : 0));
    }
}

using RandomObstacles = testing::TestWithParam<app::Backend>;
GAMBOL_ON_EVERY_BACKEND(RandomObstacles);

TEST_P(RandomObstacles, EndRefusedInterruptedOrOnSupport) {
    try_cluttered_obstacles(GetParam(), is_soak() ? 10'000 : 120, false);
}

TEST_P(RandomObstacles, EndRefusedInterruptedOrOnSupportForABodyOfSeveralCapsules) {
    try_cluttered_obstacles(GetParam(), is_soak() ? 10'000 : 120, true);
}

TEST_P(RandomObstacles, AreAllTakenWhenClear) { take_clear_obstacles(GetParam(), is_soak() ? 10'000 : 90, false); }

TEST_P(RandomObstacles, AreAllTakenWhenClearByABodyOfSeveralCapsules) {
    take_clear_obstacles(GetParam(), is_soak() ? 10'000 : 45, true);
}

#ifdef GAMBOL_TEST_LEVELS
/// Runs about, trying every obstacle that it meets.
void wander(int ticks, Random& random, Runner& runner, Yard& yard) {
    Vec3 heading;
    Vec2 stick;
    for (int tick = 0; tick < ticks && runner.state.body.velocity.y > -25 && !testing::Test::HasFailure(); ++tick) {
        if (tick % 50 == 0) {
            heading = normalized(flatten(random.direction(), unit_y));
            stick = {random.between(-1, 1), random.between(-0.6f, 1)};
        }
        const bool on_wall = is_climbing(runner.state);
        runner.input = {.move = on_wall ? wall_relative(runner.state, stick) : heading,
                        .jump = random.chance(0.01f),
                        .traverse = random.chance(on_wall ? 0.004f : 0.2f)};
        audited_step(runner, yard);
    }
}

TEST_P(RandomObstacles, OfOtherPeoplesLevelsAreNeverEntered) {
    const char* folder = std::getenv("GAMBOL_LEVELS");
    if (folder == nullptr) {
        GTEST_SKIP() << "GAMBOL_LEVELS names no folder";
    }
    for (const char* name : {"dungeon.obj", "nav_test.obj", "zdm2.glb"}) {
        const Result<io::Level> level = io::load_level(std::string(folder) + "/" + name);
        ASSERT_TRUE(succeeded(level));
        Yard yard(GetParam());
        for (const io::LevelCollider& collider : level->colliders) {
            yard.place({collider.description});
        }
        std::map<std::string_view, int> tally;
        std::uint64_t seed = 0;
        for (const Position& start :
             io::find_places_to_stand(*level, yard.world(), is_soak() ? 40 : 3, {0.42f, 1.92f})) {
            SCOPED_TRACE(testing::Message() << name << " from " << start);
            Random random{scramble(++seed)};
            Runner runner(yard, start, seed % 2 == 0 ? parkour::Settings{} : parkour::runner_preset());
            runner.settings.moves.catch_ledges = true;
            wander(is_soak() ? 3000 : 1000, random, runner, yard);
            expect_a_way_out(runner, yard);
            for (const EventType type : {EventType::move_finished, EventType::move_interrupted}) {
                tally[name_of(type)] += runner.count(type);
            }
        }
        for (const auto& [outcome, count] : tally) {
            RecordProperty(std::string(name) + "." + std::string(outcome), count);
        }
        EXPECT_GT(tally["move_finished"], 10 * tally["move_interrupted"]) << name;
    }
}
#endif

}  // namespace
}  // namespace gambol::test
