// What a player sees of a character that a real controller moves.

#include <gambol/animation/animator.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/core/random.hpp>

#include "support/allocations.hpp"
#include "support/backend_test.hpp"

#ifdef GAMBOL_TEST_RIGS
#include <gambol/io/character.hpp>
#endif

namespace gambol::test {
namespace {

using animation::Rig;
using animation::Role;

constexpr float tick = 1.0f / 60.0f;
constexpr double riser = 0.17;
constexpr double tread = 0.28;
constexpr int stair_count = 14;

const Rig& standard_rig() {
    static const Rig rig = *make_rig(animation::standard_skeleton());
    return rig;
}

/// A parkour character and its animator. It starts at rest, facing -Z.
struct Actor {
    Actor(const Scene& where, const Rig& worn, const Position& start = {})
        : scene(where), rig(worn), animator(worn), state{.body = {.pose = {start}}} {}

    void step() {
        EventBuffer<character::Event> body_events;
        EventBuffer<parkour::Event> events;
        scene.stage().step(tick);
        parkour::step(settings, input, scene.world(), tick, state, *cache, body_events, events);
        input.jump = input.traverse = false;
        const bool mantles = state.moves.move == parkour::Move::mantle;
        shown = {.pose = visual_pose(state.body),
                 .velocity = own_velocity(state.body),
                 .grounded = is_grounded(state.body),
                 .crouched = state.body.crouched,
                 .state = mantles ? "mantle" : "",
                 .progress = mantles ? std::optional(progress(state.moves)) : std::nullopt,
                 .holds = animation::holds_of(limb_targets(settings, input, scene.world(), state)),
                 .scale = settings.body.height / animation::standard_height};
        animator.step(shown, scene.world(), tick);
    }
    void run(int steps) {
        for (; steps > 0; --steps) {
            step();
        }
    }
    void go(float speed, Vec3 way = -unit_z) {
        settings.body.walk_speed = speed;
        input.move = way;
    }

    [[nodiscard]] Position at(Role role, std::size_t side = 0) const {
        return to_world(shown.pose, animator.pose()[rig.humanoid.of(role, side)].translation);
    }
    /// The height of the lower of heel and toes.
    [[nodiscard]] double sole(std::size_t side) const {
        const std::vector<animation::Transform> rest = rest_pose(rig.skeleton);
        const auto under = [&](Role role) {
            return at(role, side).y - shown.scale * rest[rig.humanoid.of(role, side)].translation.y;
        };
        return std::min(under(Role::left_foot), under(Role::left_toe));
    }
    [[nodiscard]] bool is_planted(std::size_t side) const { return animator.feet().feet[side].planted; }

    const Scene& scene;
    const Rig& rig;
    animation::Animator animator;
    parkour::Settings settings = parkour::runner_preset();
    parkour::Input input;
    parkour::State state;
    animation::Input shown;
    std::unique_ptr<parkour::Cache> cache = std::make_unique<parkour::Cache>();
};

struct Footwork {
    int plants = 0;
    double planted_fraction = 0.0;  ///< Of the time, for one foot.
    float worst_slide = 0.0f;       ///< m that the ball of a foot moves over the ground from landing to leaving.
    float worst_correction = 0.0f;  ///< m, level, between a planted foot and where the clips alone have it.
};

/// `ground` is the body that carries the actor.
Footwork watch_feet(Actor& actor, BodyId ground, int steps) {
    Footwork seen;
    std::array<std::optional<Vec3>, 2> landed;
    for (int step = 0; step < steps; ++step) {
        actor.step();
        for (std::size_t side = 0; side < 2; ++side) {
            if (!actor.is_planted(side)) {
                landed[side].reset();
                continue;
            }
            const Vec3 ball = flatten(to_local(actor.scene.pose_of(ground), actor.at(Role::left_toe, side)), unit_y);
            seen.plants += landed[side] ? 0 : 1;
            landed[side] = landed[side].value_or(ball);
            seen.planted_fraction += 0.5 / steps;
            seen.worst_slide = std::max(seen.worst_slide, length(ball - *landed[side]));
            seen.worst_correction =
                std::max(seen.worst_correction, length(flatten(actor.animator.feet().feet[side].offset, unit_y)));
        }
    }
    return seen;
}

Footwork footwork_at(const Rig& rig, float speed) {
    Scene scene;
    const BodyId floor = scene.add_floor();
    Actor actor(scene, rig);
    actor.go(speed);
    actor.run(60);
    return watch_feet(actor, floor, 240);
}

struct Treads {
    int samples = 0;
    double worst_gap = 0.0;    ///< m between a planted sole and the highest tread under the foot.
    double lowest_hips = 1e9;  ///< m above the line of the stairs.
    float worst_jolt = 0.0f;   ///< m that the pelvis moves on the body in one tick.
};

/// Up a flight that starts 2 m ahead, or down it.
Treads tread_stairs(const Rig& rig, float speed, bool upward) {
    Scene scene;
    scene.add_floor();
    for (int stair = 0; stair < stair_count; ++stair) {
        scene.add_block({-2, 0, -12}, {2, riser * (stair + 1), -2 - tread * stair});
    }
    const auto height_at = [](double z) {
        return riser * std::clamp(std::ceil((-2 - z) / tread), 0.0, static_cast<double>(stair_count));
    };
    Actor actor(scene, rig, upward ? Position{} : Position{0, riser * stair_count, -8});
    actor.go(speed, upward ? -unit_z : unit_z);
    Treads seen;
    std::array<std::optional<double>, 2> treads;
    for (int step = 0; step < static_cast<int>(7.5f / speed / tick); ++step) {
        const float pelvis = actor.animator.feet().pelvis;
        actor.step();
        for (std::size_t side = 0; side < 2; ++side) {
            const Position heel = actor.at(Role::left_foot, side);
            const Position ball = actor.at(Role::left_toe, side);
            if (!actor.is_planted(side) || ball.z > -2 || ball.z < -2 - tread * stair_count) {
                treads[side].reset();
                continue;
            }
            // The toes go on a little beyond the ball. A heel that then lifts changes nothing.
            const double tip = ball.z + 0.35 * (ball.z - heel.z);
            treads[side] = treads[side].value_or(std::max(height_at(heel.z), height_at(tip)));
            seen.worst_gap = std::max(seen.worst_gap, std::abs(actor.sole(side) - *treads[side]));
            ++seen.samples;
        }
        const Position hips = actor.at(Role::hips);
        const double line = riser * std::clamp((-2 - hips.z) / tread + 0.5, 0.0, static_cast<double>(stair_count));
        seen.lowest_hips = std::min(seen.lowest_hips, hips.y - line);
        seen.worst_jolt = std::max(seen.worst_jolt, std::abs(actor.animator.feet().pelvis - pelvis));
    }
    return seen;
}

/// m from the ledge to the wrist at its farthest, while the move says that the hands hold.
float worst_grip_in_mantle(const Rig& rig, double height) {
    Scene scene;
    scene.add_floor();
    scene.add_block({-5, 0, -5}, {5, height, -0.6});
    Actor actor(scene, rig);
    actor.run(10);
    EXPECT_TRUE(check(parkour::Move::mantle, actor.settings, actor.input, scene.world(), actor.state, *actor.cache) ||
                height > 1.5);
    actor.input.traverse = true;
    actor.go(2.0f);
    float worst = 0.0f;
    int held = 0;
    for (int step = 0; step < 400 && !(is_grounded(actor.state.body) && held > 0); ++step) {
        actor.input.move = is_climbing(actor.state) ? unit_y : -unit_z;
        actor.step();
        for (std::size_t side = 0; side < 2; ++side) {
            if (actor.shown.state == "mantle" && actor.shown.holds.hands[side].weight == 1.0f) {
                const Position wrist = actor.at(Role::left_hand, side);
                worst = std::max(worst, distance(wrist, {wrist.x, height, std::clamp(wrist.z, -0.7, -0.6)}));
                ++held;
            }
        }
    }
    EXPECT_GT(held, 10) << height;
    EXPECT_NEAR(actor.state.body.pose.position.y, height, 0.05);
    return worst;
}

TEST(Feet, SlideUnderTwoCentimetresAStepAtAWalkAndARun) {
    for (const float speed : {0.6f, 1.4f, 2.5f, 4.0f, 5.0f, 8.0f}) {
        const Footwork seen = footwork_at(standard_rig(), speed);
        EXPECT_GE(seen.plants, 7) << speed;
        EXPECT_GT(seen.planted_fraction, speed < 2.0f ? 0.45 : 0.15) << speed;
        EXPECT_LT(seen.worst_slide, 0.02f) << speed;
        // The stride matches the ground by itself, and leaves the lock little to do.
        EXPECT_LT(seen.worst_correction, 0.1f) << speed;
    }
}

TEST(Feet, AreWithinTwoCentimetresOfTheTreadOnStairs) {
    for (const float speed : {0.8f, 1.4f, 3.0f, 5.0f}) {
        for (const bool upward : {true, false}) {
            const Treads seen = tread_stairs(standard_rig(), speed, upward);
            EXPECT_GT(seen.samples, 10) << speed << upward;
            EXPECT_LT(seen.worst_gap, 0.02) << speed << upward;
            EXPECT_GT(seen.lowest_hips, 0.7) << speed << upward;
            EXPECT_LT(seen.worst_jolt, 0.5f * riser) << speed << upward;
        }
    }
}

TEST(Feet, StayOnAPlatformThatMovesAndTurns) {
    Scene scene(app::default_backend());
    const BodyId platform = scene.add_platform({0, -0.5, 0}, {40, 1, 40}, {2.0f, 0.5f, 1.0f}, unit_y * 0.4f);
    Actor actor(scene, standard_rig(), {2, 0, 3});
    actor.run(60);
    const Footwork standing = watch_feet(actor, platform, 120);
    EXPECT_EQ(standing.plants, 2);
    EXPECT_LT(standing.worst_slide, 0.005f);
    actor.go(1.4f);
    actor.run(60);
    const Footwork walking = watch_feet(actor, platform, 120);
    EXPECT_GE(walking.plants, 4);
    EXPECT_LT(walking.worst_slide, 0.02f);
}

TEST(Feet, LieAlongASlopeAndLowerThePelvisAcrossIt) {
    Scene scene;
    const Quat slope = from_axis_angle(unit_z, radians(25.0f));
    scene.add_box(to_position(rotate(slope, -unit_y)), {20, 2, 20}, slope);
    Actor actor(scene, standard_rig(), {0, 0.2, 0});
    actor.run(120);
    const std::vector<animation::Transform> rest = rest_pose(actor.rig.skeleton);
    for (std::size_t side = 0; side < 2; ++side) {
        EXPECT_TRUE(actor.is_planted(side));
        for (const Role role : {Role::left_foot, Role::left_toe}) {
            EXPECT_NEAR(dot(to_vec3(actor.at(role, side)), up_of(slope)),
                        rest[actor.rig.humanoid.of(role)].translation.y * actor.shown.scale, 0.005);
        }
    }
    EXPECT_LT(actor.animator.feet().pelvis, -0.05f);
}

TEST(Feet, ReachDownAKerbButNotOverADrop) {
    for (const double drop : {0.2, 0.6, 3.0}) {
        Scene scene;
        scene.add_floor(-drop);
        scene.add_block({-5, -drop, -5}, {0.05, 0, 5});
        Actor actor(scene, standard_rig());
        actor.run(90);
        EXPECT_NEAR(actor.sole(0), 0.0, 0.01) << drop;
        EXPECT_NEAR(actor.sole(1), drop < 0.5 ? -drop : 0.0, 0.02) << drop;
    }
}

TEST(Feet, StepRoundWhenTheBodyTurnsOnTheSpotAndFollowAStrafe) {
    Scene scene;
    scene.add_floor();
    animation::Animator animator(standard_rig());
    animation::Input input;
    for (int step = 0; step < 120; ++step) {
        input.pose.rotation = from_axis_angle(unit_y, pi * saturate(static_cast<float>(step) / 60.0f));
        animator.step(input, scene.world(), tick);
        EXPECT_TRUE(animator.feet().feet[0].planted || animator.feet().feet[1].planted) << step;
    }
    EXPECT_LT(animator.pose()[standard_rig().legs[0].toe].translation.x, 0.0f);
    EXPECT_GT(animator.pose()[standard_rig().legs[1].toe].translation.x, 0.0f);

    for (const Vec3 velocity : {Vec3{1.4f, 0, 0}, Vec3{0, 0, -1.4f}}) {
        input.velocity = velocity;
        int planted = 0;
        for (int step = 0; step < 180; ++step) {
            input.pose.position += velocity * tick;
            animator.step(input, scene.world(), tick);
            planted += step >= 60 && animator.feet().feet[0].planted ? 1 : 0;
        }
        EXPECT_GT(planted, 55) << velocity;
    }
}

TEST(Hands, AreWithinThreeCentimetresOfTheLedgeInAMantle) {
    for (const double height : {1.3, 1.5, 2.0, 4.0}) {
        EXPECT_LT(worst_grip_in_mantle(standard_rig(), height), 0.03f) << height;
    }
}

/// m by which the head is ever in a wall that the actor walks up to, climbs and mantles.
float worst_head_overlap(const Rig& rig, const parkour::Settings& settings) {
    Scene scene;
    scene.add_floor();
    scene.add_block({-9, 0, -9}, {9, 4, -1});
    Actor actor(scene, rig);
    actor.settings = settings;
    actor.input.move = -unit_z;
    const int head = rig.humanoid.of(Role::head);
    float worst = 0.0f;
    for (int step = 0; step < 360; ++step) {
        const Position before = actor.at(Role::head);
        actor.input.traverse = step == 60;
        actor.input.move = step < 60 ? -unit_z : (is_climbing(actor.state) ? unit_y : Vec3{});
        actor.step();
        EXPECT_TRUE(step == 0 || distance(actor.at(Role::head), before) < 0.15f) << "the head pops in step " << step;
        const Position center = to_world(actor.shown.pose, transformed(actor.animator.pose()[head], rig.head_center));
        if (center.y < 4) {
            worst = std::max(worst, rig.head_radius * actor.shown.scale - static_cast<float>(center.z + 1));
        }
    }
    EXPECT_GT(actor.state.body.pose.position.y, 4);
    return worst;
}

TEST(Head, StaysOutOfAWallHoweverWideItIs) {
    for (int trial = 0; trial < 8; ++trial) {
        // The head is a ball on the head's joint, which is at 1.56 m.
        const float radius = std::array{0.12f, 0.3f, 0.45f, 0.625f}.at(static_cast<std::size_t>(trial / 2));
        std::vector<Vec3> outline{{}, unit_y * (1.56f + 2 * radius)};
        for (const Vec3 side : {unit_x, -unit_x, unit_z, -unit_z}) {
            outline.push_back(unit_y * (1.56f + radius) + side * radius);
        }
        const Rig rig = *make_rig(animation::standard_skeleton(), {}, {}, outline);
        EXPECT_NEAR(rig.head_radius, radius * 1.8f / (1.56f + 2 * radius), 1e-3f);
        EXPECT_LT(worst_head_overlap(rig, trial % 2 == 0 ? parkour::Settings{} : parkour::runner_preset()), 0.01f)
            << radius;
    }
}

TEST(Animator, PosesAStateThatItDoesNotKnowFromTheRest) {
    const Scene scene;
    const auto state_for = [&](animation::Input input) {
        animation::Animator animator(standard_rig());
        input.state = input.state.empty() ? "zip_line" : input.state;
        animator.step(input, scene.world(), tick);
        return std::string(animator.state());
    };
    const animation::Hold hold{{0, 2, -0.3}, unit_z, 1.0f};
    EXPECT_EQ(state_for({}), "idle");
    EXPECT_EQ(state_for({.crouched = true}), "crouch_idle");
    EXPECT_EQ(state_for({.velocity = unit_y, .grounded = false}), "jump");
    EXPECT_EQ(state_for({.velocity = -unit_y, .grounded = false}), "fall");
    EXPECT_EQ(state_for({.grounded = false, .holds = {{hold, hold}}}), "hang");
    EXPECT_EQ(state_for({.grounded = false, .holds = {{hold, hold}, {hold, hold}}}), "climb");
    EXPECT_EQ(state_for({.state = "slide"}), "slide");
    EXPECT_EQ(state_for({.grounded = false, .state = "run"}), "idle");
}

TEST(Animator, HangsTheBodyFromItsHandsWhereverTheCapsuleIs) {
    const Scene scene;
    const Rig& rig = standard_rig();
    const auto hips_below = [&](double height) {
        animation::Animator animator(rig);
        const animation::Hold hold{{0, height, -0.3}, unit_z, 1.0f};
        for (int step = 0; step < 90; ++step) {
            animator.step({.grounded = false, .holds = {{hold, hold}}}, scene.world(), tick);
        }
        EXPECT_TRUE(within(0.03f, animator.pose()[rig.arms[0].chain.end].translation, to_vec3(hold.point)));
        return height - animator.pose()[rig.humanoid.of(Role::hips)].translation.y;
    };
    EXPECT_GT(hips_below(1.2), 0.8);
    EXPECT_NEAR(hips_below(1.2), hips_below(2.2), 0.01);
}

TEST(Animator, CrossFadesAndLooksAtATarget) {
    const Scene scene;
    const Rig& rig = standard_rig();
    const int head = rig.humanoid.of(Role::head);
    animation::Animator animator(rig);
    animator.step({}, scene.world(), tick);
    const float standing = animator.pose()[head].translation.y;
    float last = standing;
    for (int step = 0; step < 90; ++step) {
        animator.step({.crouched = true, .look_at = Position{3, 1, -3}, .fade_time = 0.5f}, scene.world(), tick);
        EXPECT_NEAR(animator.pose()[head].translation.y, last, 0.05f) << step;
        last = animator.pose()[head].translation.y;
    }
    EXPECT_LT(last, standing - 0.5f);
    const animation::Transform& face = animator.pose()[head];
    EXPECT_LT(angle_between(rotate(face.rotation, rig.gaze), Vec3{3, 1, -3} - face.translation), 0.01f);
}

TEST(Animator, KeepsEveryBonesLengthAndAllocatesNothingWhateverItIsGiven) {
    Scene scene;
    scene.add_floor();
    const Rig& rig = standard_rig();
    animation::Animator animator(rig);
    Random random{7};
    animation::Input input;
    for (int step = 0; step < 2000; ++step) {
        const float chance = random.unit();
        if (chance < 0.3f) {
            const animation::Hold hold{input.pose.position + random.in_cube() * 2.0f, random.direction(),
                                       random.unit()};
            input = {
                .pose = {input.pose.position + random.in_cube() * 0.1f, from_axis_angle(random.direction(), chance)},
                .velocity = random.in_cube() * (chance < 0.01f ? std::nanf("") : 12.0f),
                .grounded = random.unit() < 0.5f,
                .state = animation::stock_states()[step % animation::stock_states().size()],
                .progress = random.unit(),
                .holds = chance < 0.1f ? animation::Holds{{hold, hold}, {hold, hold}} : animation::Holds{},
                .look_at = hold.point};
        }
        const float dt = step % 50 == 0 ? 0.0f : 0.05f * random.unit();
        ASSERT_EQ(count_allocations([&] { animator.step(input, scene.world(), dt); }), 0U);
        for (std::size_t joint = 1; joint < rig.skeleton.parents.size(); ++joint) {
            const Vec3 bone =
                animator.pose()[joint].translation - animator.pose()[rig.skeleton.parents[joint]].translation;
            ASSERT_NEAR(length(bone), length(rig.skeleton.rest[joint].translation), 1e-3f) << step << " " << joint;
        }
    }
}

#ifdef GAMBOL_TEST_RIGS
TEST(RealRigs, WalkClimbStairsAndMantleWithNoMap) {
    const char* folder = std::getenv("GAMBOL_RIGS");
    if (folder == nullptr) {
        GTEST_SKIP() << "GAMBOL_RIGS names no folder of rigged characters";
    }
    std::vector<std::string> paths = io::list_files(folder, ".glb");
    std::ranges::copy(io::list_files(folder, ".gltf"), std::back_inserter(paths));
    EXPECT_FALSE(paths.empty());
    for (const std::string& path : paths) {
        SCOPED_TRACE(path);
        const Result<io::Character> character = io::load_character(path);
        ASSERT_TRUE(succeeded(character));
        const Rig& rig = character->rig;
        EXPECT_GE(rig.playables.front().gaits.size(), 3U);
        for (const animation::Gait& gait : rig.playables.front().gaits) {
            EXPECT_FALSE(rig.clips[gait.clip].name.empty());
        }
        for (const float speed : {1.0f, 2.5f, 5.0f}) {
            const Footwork seen = footwork_at(rig, speed);
            EXPECT_GE(seen.plants, 5) << speed;
            EXPECT_LT(seen.worst_slide, 0.02f) << speed;
        }
        EXPECT_GT(tread_stairs(rig, 1.0f, true).samples, 100);
        EXPECT_LT(worst_grip_in_mantle(rig, 1.5), 0.03f);
        EXPECT_LT(worst_head_overlap(rig, {}), 0.01f);
    }
}
#endif

}  // namespace
}  // namespace gambol::test
