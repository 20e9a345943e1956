// A whole body from a head and two hands.

#include <gambol/animation/avatar.hpp>
#include <gambol/core/random.hpp>

#include "animation/rigging.hpp"
#include "animation/rigs.hpp"
#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

using namespace animation;

constexpr float frame_time = 1.0f / 90.0f;

/// A person in a room that may be anywhere and any way up. Their own values are in the room's frame.
struct Person {
    Person(const Rig& worn, const World& where, const Pose& its_room = {})
        : rig(worn), world(where), room(its_room), avatar(worn) {}

    [[nodiscard]] Pose in_world(Vec3 from_ground, Quat turn = {}) const {
        const Quat heading = from_axis_angle(unit_y, yaw);
        return {to_world(room, ground + rotate(heading, from_ground)), room.rotation * heading * turn};
    }
    [[nodiscard]] AvatarInput input() const {
        return {.head = in_world(unit_y * eyes, gaze),
                .hands = {Grasp{in_world(unit_y * eyes + hands[0], wrists[0])},
                          Grasp{in_world(unit_y * eyes + hands[1], wrists[1])}},
                .pelvis = pelvis ? std::optional(in_world(*pelvis).position) : std::nullopt,
                .ground = in_world({}).position,
                .up = up_of(room.rotation),
                .velocity = rotate(room.rotation, velocity),
                .grounded = grounded};
    }
    void step(int frames = 1, float dt = frame_time) {
        for (; frames > 0; --frames) {
            ground += velocity * dt;
            avatar.step(input(), world, dt);
        }
    }

    [[nodiscard]] const Transform& joint(Role role, std::size_t side = 0) const {
        return avatar.pose()[rig.humanoid.of(role, side)];
    }
    [[nodiscard]] Vec3 at(Role role, std::size_t side = 0) const {
        return to_local(room, to_world(avatar.frame(), joint(role, side).translation));
    }
    /// m by which the ball of the foot is above where it is at rest on the room's floor.
    [[nodiscard]] float sole(std::size_t side) const {
        return at(Role::left_toe, side).y - rig.legs[side].ball_height * joint(Role::left_foot, side).scale;
    }
    /// The way that a knee or an elbow stands out from its limb, in the model's frame.
    [[nodiscard]] Vec3 bend_of(const Chain& limb) const {
        const Vec3 root = avatar.pose()[limb.upper].translation;
        return normalized(flatten(avatar.pose()[limb.middle].translation - root,
                                  normalized(avatar.pose()[limb.end].translation - root)));
    }

    const Rig& rig;
    const World& world;
    Pose room;
    Avatar avatar;
    Vec3 ground;
    Vec3 velocity;
    float yaw = 0.0f;
    float eyes = 1.7f;
    Quat gaze;
    std::optional<Vec3> pelvis;
    std::array<Vec3, 2> hands{Vec3{-0.25f, -0.5f, -0.25f}, Vec3{0.25f, -0.5f, -0.25f}};  ///< From the eyes.
    std::array<Quat, 2> wrists{};
    bool grounded = true;
};

/// Watches the feet from frame to frame.
struct Footprints {
    void watch(const Person& person, const Pose& floor = {}) {
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 ball = to_local(floor, to_position(person.at(Role::left_toe, side)));
            const bool planted = person.avatar.planted()[side];
            if (planted && !prints[side]) {
                prints[side] = ball;
                repeats += steps > 2 && side == last_side ? 1 : 0;
                last_side = side;
                ++steps;
            }
            prints[side] = planted ? prints[side] : std::nullopt;
            worst_slide = std::max(worst_slide, planted ? length(ball - *prints[side]) : 0.0f);
        }
    }

    std::array<std::optional<Vec3>, 2> prints;
    std::size_t last_side = 0;
    int steps = 0;    ///< The first two are the feet as they stood.
    int repeats = 0;  ///< Of one foot twice running.
    float worst_slide = 0.0f;
};

class Avatars : public BackendTest {
protected:
    /// With a floor, and far from any other.
    Pose add_room(Random& random) {
        const Pose room{{1000.0 + 100.0 * rooms_++, -500.0, 0.0},
                        from_rotation_vector(random.direction() * random.between(0.0f, pi))};
        add_box(to_world(room, unit_y * -0.5f), {50.0f, 1.0f, 50.0f}, room.rotation);
        return room;
    }

    const Rig& standard = rigs_to_test().front();

private:
    int rooms_ = 0;
};
GAMBOL_ON_EVERY_BACKEND(Avatars);

TEST_P(Avatars, FollowAnyHeadAndHandsWithKneesAndElbowsTheRightWayInAnyUpDirection) {
    Random random{11};
    for (const Rig& rig : rigs_to_test()) {
        const std::vector<Transform> rest = rest_pose(rig.skeleton);
        for (int trial = 0; trial < 12; ++trial) {
            Person person(rig, world(), add_room(random));
            for (int posture = 0; posture < 10; ++posture) {
                SCOPED_TRACE(testing::Message() << rig.skeleton.names.size() << " joints, " << trial << " " << posture);
                person.yaw = random.between(-pi, pi);
                person.eyes = random.between(0.6f, 1.8f);
                person.gaze = from_euler({random.between(-1.5f, 1.2f), 0.0f, random.between(-0.5f, 0.5f)});
                person.pelvis = trial % 2 == 0 ? std::optional<Vec3>({0.0f, 0.5f * person.eyes, 0.2f}) : std::nullopt;
                for (std::size_t side = 0; side < 2; ++side) {
                    person.hands[side] = {(side == 0 ? -1.0f : 1.0f) * random.between(0.1f, 0.7f),
                                          random.between(-0.6f, 0.0f), random.between(-0.9f, -0.2f)};
                    person.wrists[side] = from_rotation_vector(random.direction() * random.between(0.0f, 1.5f));
                }
                person.step(16, 0.1f);

                const AvatarInput input = person.input();
                const Pose& frame = person.avatar.frame();
                const Transform& head = person.joint(Role::head);
                const float scale = head.scale / rest[rig.humanoid.of(Role::head)].scale;
                EXPECT_TRUE(
                    within(1e-3f, rotate(frame.rotation * head.rotation, rig.gaze), forward_of(input.head.rotation)));
                for (std::size_t side = 0; side < 2; ++side) {
                    const Transform wrist = scaled(measure_hand(rig.skeleton, rig.arms[side], side), scale).wrist;
                    const Transform& hand = person.joint(Role::left_hand, side);
                    const Pose& wanted = input.hands[side].pose;
                    EXPECT_TRUE(within(1e-3f, to_world(frame, hand.translation), to_world(wanted, wrist.translation)));
                    EXPECT_LT(angle_between(frame.rotation * hand.rotation, wanted.rotation * wrist.rotation), 2e-3f);

                    const Chain& leg = rig.legs[side].chain;
                    const Vec3 down = normalized(person.avatar.pose()[leg.end].translation -
                                                 person.avatar.pose()[leg.upper].translation);
                    EXPECT_NEAR(length_of(leg, person.avatar.pose()), length_of(leg, rest) * scale, 1e-3f);
                    EXPECT_GT(dot(person.bend_of(leg), normalized(cross(unit_x, down))), 0.7f)
                        << "the knee bends forward";
                    EXPECT_TRUE(person.avatar.planted()[side]);
                    EXPECT_NEAR(person.sole(side), 0.0f, 0.005f);
                    EXPECT_GT(person.at(Role::left_lower_leg, side).y, 0.0f);
                    if (person.eyes > 1.4f && &rig == &standard) {
                        EXPECT_LT(person.bend_of(rig.arms[side].chain).y, 0.0f) << "the elbow hangs";
                    }
                }
            }
        }
    }
}

TEST_P(Avatars, KeepTheHeadBehindTheEyesAndLeanTowardThePelvis) {
    add_floor();
    Person person(standard, world());
    for (const float eyes : {1.7f, 1.3f, 1.0f, 0.6f}) {
        person.eyes = eyes;
        person.step(90);
        EXPECT_TRUE(within(0.01f, person.at(Role::head), {0.0f, eyes - 0.121f, 0.109f}));
        EXPECT_GT(person.at(Role::hips).y, 0.2f);
    }
    person.eyes = 1.3f;
    person.pelvis = Vec3{0.25f, 0.65f, 0.35f};
    person.step(90);
    EXPECT_TRUE(within(0.04f, person.at(Role::hips), *person.pelvis));
    EXPECT_TRUE(person.avatar.is_head(standard.humanoid.of(Role::head)));
    EXPECT_FALSE(person.avatar.is_head(standard.humanoid.of(Role::left_hand)));
}

TEST_P(Avatars, NeverFlipAnElbowAsAHandSweepsAndRolls) {
    add_floor();
    Random random{3};
    Person person(standard, world());
    person.step();
    for (int sweep = 0; sweep < 40; ++sweep) {
        const Vec3 from = person.hands[1];
        const Quat from_wrist = person.wrists[1];
        const Vec3 to{random.between(-0.3f, 0.8f), random.between(-0.8f, 0.5f), random.between(-0.6f, -0.2f)};
        const Quat to_wrist = from_rotation_vector(random.direction() * random.between(0.0f, pi));
        for (int part = 1; part <= 100; ++part) {
            const Vec3 before = person.bend_of(standard.arms[1].chain);
            const Quat forearm = person.joint(Role::right_lower_arm).rotation;
            person.hands[1] = mix(from, to, 0.01f * static_cast<float>(part));
            person.wrists[1] = mix(from_wrist, to_wrist, 0.01f * static_cast<float>(part));
            person.step();
            ASSERT_LT(angle_between(before, person.bend_of(standard.arms[1].chain)), 0.15f) << sweep << " " << part;
            ASSERT_LT(angle_between(forearm, person.joint(Role::right_lower_arm).rotation), 0.25f) << sweep;
        }
    }
}

TEST_P(Avatars, KeepTheirElbowsOutOfTheirTrunkAndOfAWall) {
    Random random{12};
    for (int trial = 0; trial < 40; ++trial) {
        SCOPED_TRACE(trial);
        Person person(standard, world(), add_room(random));
        const bool by_wall = trial % 2 == 0;
        const float wall = by_wall ? random.between(0.27f, 0.33f) : 5.0f;
        add_box(to_world(person.room, Vec3{wall + 0.5f, 1.0f, 0.0f}), {1.0f, 4.0f, 4.0f}, person.room.rotation);
        person.step();
        // The right hand is in front of the chest by the wall, and otherwise across the body.
        person.hands[1] = {by_wall ? random.between(0.1f, 0.2f) : random.between(-0.3f, -0.1f),
                           random.between(-0.6f, -0.2f),
                           by_wall ? random.between(-0.25f, -0.1f) : random.between(-0.15f, -0.08f)};
        person.step(30);
        const Vec3 elbow = person.at(Role::right_lower_arm);
        EXPECT_LT(elbow.x, wall - 0.04f);
        EXPECT_GT(length(flatten(elbow - person.at(Role::spine), unit_y)), 0.16f);
    }
}

TEST_P(Avatars, HoldAnElbowThatHasNoRoomStillWhileTheHandTrembles) {
    Random random{14};
    for (int trial = 0; trial < 6; ++trial) {
        Person person(standard, world(), add_room(random));
        add_box(to_world(person.room, Vec3{random.between(0.7f, 0.75f), 1.0f, 0.0f}), {1.0f, 4.0f, 4.0f},
                person.room.rotation);
        // The hand drifts slowly, so it passes places at which two swivels are equally good.
        const Vec3 start{random.between(0.0f, 0.15f), random.between(-0.6f, -0.25f), -0.05f};
        Vec3 last_elbow;
        Vec3 last_move;
        int flicks = 0;
        for (int frame = 0; frame < 300; ++frame) {
            person.hands[1] = start - unit_z * (5e-4f * static_cast<float>(frame)) + random.in_cube() * 1e-3f;
            person.step();
            const Vec3 elbow = person.at(Role::right_lower_arm);
            const Vec3 move = elbow - std::exchange(last_elbow, elbow);
            if (frame > 30 && length(move) > 0.01f) {
                flicks += dot(move, std::exchange(last_move, move)) < 0.0f ? 1 : 0;
            }
        }
        EXPECT_LE(flicks, 1) << trial;
    }
}

TEST_P(Avatars, KeepTheirTrunkOutOfAWallBehindThemAndACounterThatTheyLeanOver) {
    Random random{13};
    for (int trial = 0; trial < 20; ++trial) {
        SCOPED_TRACE(trial);
        Person person(standard, world(), add_room(random));
        const bool crouches = trial % 2 == 0;
        const float face = random.between(0.2f, 0.3f);
        const float side = crouches ? 1.0f : -1.0f;
        add_box(to_world(person.room, Vec3{0.0f, 0.55f, side * (face + 0.5f)}), {4.0f, 1.1f, 1.0f},
                person.room.rotation);
        const float eyes = crouches ? random.between(1.1f, 1.3f) : 1.6f;
        const float reach = crouches ? 0.0f : random.between(0.4f, 0.55f);
        for (int frame = 0; frame <= 60; ++frame) {
            const float progress = static_cast<float>(frame) / 60.0f;
            person.eyes = mix(1.7f, eyes, progress);
            AvatarInput input = person.input();
            input.head.position += rotate(person.room.rotation, unit_z * (-reach * progress));
            person.avatar.step(input, world(), frame_time);
            ASSERT_LT(side * person.at(Role::hips).z, face - 0.1f) << frame;
        }
    }
}

TEST_P(Avatars, StepByTurnsAndNeverSlideAtAnySpeedHeadingAndFrameRate) {
    Random random{7};
    for (const Rig& rig : rigs_to_test()) {
        for (int trial = 0; trial < 16; ++trial) {
            const float speed = random.between(0.3f, 3.5f);
            const float rate = std::array{45.0f, 72.0f, 90.0f, 144.0f}[trial % 4];
            SCOPED_TRACE(testing::Message() << rig.skeleton.names.size() << " joints, " << speed << " m/s, " << trial);
            Person person(rig, world(), add_room(random));
            const Vec3 wanted = forward_of(from_axis_angle(unit_y, random.between(-pi, pi))) * speed;
            Footprints seen;
            float highest = 0.0f;
            for (int frame = 0; frame < static_cast<int>(5.5f * rate); ++frame) {
                const bool walks = frame > 0 && static_cast<float>(frame) < 3.0f * rate;
                person.velocity = move_toward(person.velocity, walks ? wanted : Vec3{}, 12.0f / rate);
                person.step(1, 1.0f / rate);
                seen.watch(person);
                highest = std::max(highest, person.sole(0));
                ASSERT_GT(std::min(person.sole(0), person.sole(1)), -0.005f);
                for (std::size_t side = 0; side < 2; ++side) {
                    ASSERT_TRUE(!person.avatar.planted()[side] || person.sole(side) < 0.005f) << "it hovers";
                }
            }
            EXPECT_LT(seen.worst_slide, 0.005f);
            EXPECT_GE(seen.steps, 9);
            EXPECT_LE(seen.repeats, 2) << "only in starting and stopping";
            EXPECT_GT(highest, 0.02f);
            EXPECT_EQ(person.avatar.planted(), (std::array{true, true}));
            EXPECT_LT(length(flatten(person.at(Role::left_foot) - person.at(Role::left_upper_leg), unit_y)), 0.15f);
        }
    }
}

TEST_P(Avatars, KeepTheirKneesOutOfTheGroundInACrouchedWalk) {
    add_floor();
    Random random{9};
    for (int trial = 0; trial < 40; ++trial) {
        Person person(standard, world());
        person.eyes = random.between(0.6f, 1.3f);
        person.velocity = forward_of(from_axis_angle(unit_y, random.between(-1.0f, 1.0f))) * random.between(0.5f, 2.0f);
        for (int frame = 0; frame < 180; ++frame) {
            person.step();
            ASSERT_GT(std::min(person.at(Role::left_lower_leg).y, person.at(Role::right_lower_leg).y), 0.04f) << trial;
        }
    }
}

TEST_P(Avatars, StandStillForAGlanceAndStepRoundForATurn) {
    add_floor();
    Person person(standard, world());
    Footprints seen;
    const auto turn = [&](float angle) {
        for (int frame = 0; frame < 270; ++frame) {
            person.step();
            seen.watch(person);
            person.yaw = move_toward(person.yaw, angle, 3.0f * frame_time);
        }
    };
    turn(0.35f);
    EXPECT_EQ(seen.steps, 2);
    turn(3.0f);
    EXPECT_GT(seen.steps, 4);
    EXPECT_LT(seen.worst_slide, 0.005f);
    const Vec3 toes = flatten(person.at(Role::left_toe) - person.at(Role::left_foot), unit_y);
    EXPECT_LT(angle_between(toes, forward_of(person.input().head.rotation)), radians(50.0f));
}

TEST_P(Avatars, StandOnEachStair) {
    constexpr float riser = 0.17f;
    constexpr float going = 0.28f;
    constexpr int stairs = 12;
    add_floor();
    for (int stair = 1; stair <= stairs; ++stair) {
        add_block({-2.0, 0.0, -20.0}, {2.0, double{riser} * stair, -1.0 - double{going} * stair});
    }
    for (const float speed : {-0.8f, -2.4f, 0.8f, 2.4f}) {
        Person person(standard, world());
        person.ground.z = speed < 0.0f ? 0.0f : -6.0f;
        person.yaw = speed < 0.0f ? 0.0f : pi;
        Footprints seen;
        for (int frame = 0; frame < static_cast<int>(6.0f / std::abs(speed) / frame_time); ++frame) {
            person.ground.y = riser * std::clamp((-1.0f - person.ground.z) / going - 0.5f, 0.0f, float{stairs});
            person.step();
            person.velocity.z = speed;
            seen.watch(person);
            for (std::size_t side = 0; side < 2; ++side) {
                const float under = std::floor((-1.0f - person.at(Role::left_toe, side).z) / going);
                ASSERT_GT(person.sole(side), riser * std::clamp(under, 0.0f, float{stairs}) - 0.01f)
                    << speed << " " << frame;
                if (person.avatar.planted()[side]) {
                    ASSERT_NEAR(std::remainder(person.sole(side), riser), 0.0f, 0.005f) << speed << " " << frame;
                }
            }
        }
        EXPECT_LT(seen.worst_slide, 0.005f) << speed;
        EXPECT_GE(seen.steps, 8) << speed;
    }
}

TEST_P(Avatars, RideAPlatformBetweenItsStepsAndOutliveIt) {
    const BodyId deck = add_platform({0.0, -0.5, 0.0}, {6.0f, 1.0f, 6.0f}, {3.0f, 0.0f, 0.0f}, unit_y * 0.5f);
    Person person(standard, world());
    Random random{2};
    Footprints seen;
    for (int frame = 0; frame < 120; ++frame) {
        const Pose before = pose_of(deck);
        stage().step(frame_time);
        const float blend = random.unit();
        const Pose drawn = mix(before, pose_of(deck), blend);
        person.ground = to_vec3(to_world(drawn, Vec3{1.0f, 0.5f, 0.0f}));
        person.yaw = to_euler(drawn.rotation).y;
        AvatarInput input = person.input();
        input.world_lead = (1.0f - blend) * frame_time;
        person.avatar.step(input, world(), frame_time);
        seen.watch(person, drawn);
    }
    EXPECT_LT(seen.worst_slide, 0.002f);
    EXPECT_LE(seen.steps, 4);
    stage().remove(deck);
    person.step(90);
    EXPECT_NEAR(person.sole(0), 0.0f, 0.005f);
}

TEST_P(Avatars, HangTheirFeetInTheAirAndBringThemThroughATeleport) {
    add_floor();
    Person person(standard, world());
    person.step();
    person.grounded = false;
    person.ground.y = 0.3f;
    person.step(45);
    EXPECT_EQ(person.avatar.planted(), (std::array{false, false}));
    EXPECT_GT(person.sole(0), 0.25f);
    person.grounded = true;
    person.ground.y = 0.0f;
    person.step(12);
    EXPECT_NEAR(person.sole(0), 0.0f, 0.005f);

    person.ground.x = 40.0f;
    person.step();
    EXPECT_GT(person.at(Role::head).y, 1.35f);
    EXPECT_NEAR(person.at(Role::left_foot).x, 40.0f, 0.7f);
}

TEST_P(Avatars, CloseTheirFingersOnWhatTheyHoldWithoutAllocatingAndIgnoreBadInput) {
    add_floor();
    Person person(standard, world());
    AvatarInput input = person.input();
    const Position center = input.hands[1].pose.position - unit_x * 0.13f;
    input.hands[1].held = add_shape(SphereShape{0.06f}, {center});
    input.hands[1].curls = curled(1.0f, 1.0f, 1.0f);
    person.step();
    EXPECT_EQ(count_allocations([&] {
                  for (int frame = 0; frame < 30; ++frame) {
                      person.avatar.step(input, world(), frame_time);
                  }
              }),
              0U);
    const auto fingertip = [&] {
        const Vec3 bone = standard.skeleton.rest[find_joint(standard.skeleton, "middle_03_r")].translation;
        const Transform& last = person.avatar.pose()[find_joint(standard.skeleton, "middle_03_r")];
        return to_world(person.avatar.frame(), transformed(last, bone * 0.85f));
    };
    const Position held = fingertip();
    EXPECT_NEAR(distance(held, center), 0.06f + 0.0105f, 0.002f);
    input.head.position.x = std::nan("");
    person.avatar.step(input, world(), frame_time);
    EXPECT_EQ(fingertip(), held);
}

}  // namespace
}  // namespace gambol::test
