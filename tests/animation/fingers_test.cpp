// Fingers on the shape of what is held.

#include <gambol/animation/fingers.hpp>
#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "animation/rigging.hpp"
#include "animation/rigs.hpp"
#include "support/allocations.hpp"
#include "support/backend_test.hpp"

namespace gambol::test {
namespace {

using namespace animation;

constexpr FingerPose fist = curled(1.0f, 1.0f, 1.0f);

Hand hand_of(const Rig& rig, std::size_t side) { return measure_hand(rig.skeleton, rig.arms[side], side); }

class Fingers : public BackendTest {
protected:
    /// m from the nearest bone of a finger to `body`; negative inside, and at most 0.1.
    [[nodiscard]] float gap(const Hand& hand, std::size_t finger, const Curls& curls, const Pose& pose,
                            BodyId body) const {
        constexpr float sight = 0.1f;
        const FingerPoints points = finger_points(hand.fingers[finger], curls);
        float least = sight;
        for (std::size_t bone = 0; bone < finger_joints; ++bone) {
            const Capsule capsule{rotate(pose.rotation, points[bone]), rotate(pose.rotation, points[bone + 1]),
                                  hand.finger_radius + sight};
            overlap_capsule(world(), pose.position, capsule, {}, [&](const Overlap& overlap) {
                least = overlap.body == body ? std::min(least, sight - overlap.depth) : least;
            });
        }
        return least;
    }

    /// Upright, against the palm of the right hand at `place`.
    BodyId add_bar(const Position& place, float radius) {
        return add_shape(CylinderShape{radius, 0.4f}, {place + Vec3{-right.palm_radius - radius, 0.0f, -0.02f}});
    }

    const Hand right = hand_of(rigs_to_test().front(), 1);
};
GAMBOL_ON_EVERY_BACKEND(Fingers);

TEST_P(Fingers, StopOnAnyShapeOrCloseAllTheWay) {
    Random random{5};
    int touching = 0;
    for (int trial = 0; trial < 90; ++trial) {
        const float size = random.between(0.015f, 0.12f);
        const std::array<Shape, 3> shapes{SphereShape{size}, CylinderShape{0.5f * size, 0.3f},
                                          BoxShape{{size, random.between(0.004f, 0.2f), 0.2f}}};
        const Position place{3.0 * trial, 1.0, 0.0};
        const BodyId body = add_shape(shapes[trial % 3], {place, from_rotation_vector(random.direction() * 3.0f)});
        const Hand hand = scaled(hand_of(rigs_to_test().front(), trial % 2), random.between(0.8f, 1.3f));
        const Quat turn = from_rotation_vector(random.direction() * 3.0f);
        Grasp grasp{{place - rotate(turn, hand.palm_normal * 0.17f + random.direction() * 0.03f), turn}, fist, body};
        grasp.pose = seat_palm(hand, grasp, world());
        const std::optional<Overlap> palm = deepest_overlap(world(), grasp.pose.position, {.radius = 0.1f});
        ASSERT_TRUE(palm) << trial;
        EXPECT_NEAR(0.1f - palm->depth, hand.palm_radius, 0.001f) << trial;

        const FingerPose pose = close_fingers(hand, grasp, world());
        for (std::size_t finger = 0; finger < finger_count; ++finger) {
            const float open = gap(hand, finger, {}, grasp.pose, body);
            const float closed = gap(hand, finger, pose[finger], grasp.pose, body);
            EXPECT_GE(closed, std::min(open, -0.001f) - 1e-4f) << trial << " " << finger;
            if (open > 0.0f && pose[finger][0] < 0.999f) {
                EXPECT_LT(closed, 1e-4f) << "it stopped in the air: " << trial << " " << finger;
                ++touching;
            }
        }
    }
    EXPECT_GT(touching, 200);
}

TEST_P(Fingers, WrapFartherRoundAThinBarThanAThickOne) {
    float last = 4.0f;
    for (const float radius : {0.012f, 0.025f, 0.05f, 0.15f}) {
        const Position place{100.0 * radius, 0.0, 0.0};
        const Grasp grasp{{place}, fist, add_bar(place, radius)};
        const Curls middle = close_fingers(right, grasp, world())[2];
        EXPECT_LT(middle[0] + middle[1] + middle[2], last - 0.1f) << radius;
        last = middle[0] + middle[1] + middle[2];
        const Vec3 tip = finger_points(right.fingers[2], middle).back();
        const float from_axis = length(flatten(to_local(pose_of(grasp.held), place + tip), unit_y));
        EXPECT_NEAR(from_axis, radius + right.finger_radius, 0.006f) << "the tip lies on the bar of " << radius;
    }
}

TEST_P(Fingers, GoOverARungThatTheHandPointedAt) {
    const Position middle{0.0, 0.0, -0.12};
    Grasp grasp{{}, fist, add_box(middle, {0.7f, 0.03f, 0.03f})};
    grasp.pose = seat_palm(right, grasp, world());
    const Curls curls = close_fingers(right, grasp, world())[2];
    const Vec3 tip = to_world(grasp.pose, finger_points(right.fingers[2], curls).back()) - middle;
    EXPECT_GT(forward_of(grasp.pose.rotation).y, 0.9f);
    EXPECT_LT(tip.z, 0.0f);
    EXPECT_LT(length(flatten(tip, unit_x)), 0.04f);
}

TEST_P(Fingers, FeelOnlyTheHeldBodyAndWhereItIsDrawn) {
    const BodyId bar = add_bar({}, 0.03f);
    const FingerPose on_bar = close_fingers(right, {{}, fist, bar}, world());
    EXPECT_NE(on_bar, fist);
    EXPECT_EQ(close_fingers(right, {{}, fist}, world()), fist);
    EXPECT_EQ(close_fingers(right, {{}, fist, add_box({9, 0, 0}, splat(1.0f))}, world()), fist);

    const Pose moved{{0.3, 0.2, 0.1}, from_euler({0.4f, 1.0f, 0.2f})};
    const Pose drawn{to_world(moved, to_vec3(pose_of(bar).position)), moved.rotation};
    FingerPose on_drawn{};
    EXPECT_EQ(count_allocations([&] { on_drawn = close_fingers(right, {moved, fist, bar, drawn}, world()); }), 0U);
    for (std::size_t joint = 0; joint < finger_joints; ++joint) {
        EXPECT_NEAR(on_drawn[2][joint], on_bar[2][joint], 0.02f);
    }
}

TEST_P(Fingers, TakeAnAuthoredPoseAsItIs) {
    const FingerPose trigger_finger = curled(0.6f, 0.1f, 0.9f);
    const Grasp grasp{
        .pose = {{0.04, 0.0, 0.0}}, .curls = fist, .held = add_bar({}, 0.05f), .authored = trigger_finger};
    EXPECT_EQ(close_fingers(right, grasp, world()), trigger_finger);
    EXPECT_EQ(seat_palm(right, grasp, world()), grasp.pose);
}

TEST_P(Fingers, ThatPointIntoAWallCurlOutOfIt) {
    const BodyId wall = add_block({-1, -1, -1}, {1, 1, -0.09});
    ASSERT_LT(gap(right, 2, {}, {}, wall), -0.02f);
    const Curls middle = close_fingers(right, {{}, fist, wall}, world())[2];
    EXPECT_NEAR(gap(right, 2, middle, {}, wall), 0.004f, 0.005f);
}

TEST(FingerJoints, AreFoundByEachToolsNamesAndBendAsTheShapeSays) {
    std::vector<Rig> rigs = rigs_to_test();
    for (const bool numbered : {false, true}) {
        Rig& rig = rigs.emplace_back(rigs.front());
        const Hand hand = hand_of(rig, 1);
        const std::array names{"Thumb", "Index", "Middle", "Ring", "Little"};
        for (std::size_t finger = 0; finger < finger_count; ++finger) {
            for (std::size_t joint = 0; joint < finger_joints; ++joint) {
                rig.skeleton.names[hand.fingers[finger].joints[joint]] =
                    numbered ? "Bip01 R Finger" + std::to_string(finger) + (joint == 0 ? "" : std::to_string(joint))
                             : std::string("mixamorig:RightHand") + names[finger] + std::to_string(joint + 1);
            }
        }
        for (std::size_t finger = 0; finger < finger_count; ++finger) {
            EXPECT_EQ(hand_of(rig, 1).fingers[finger].joints, hand.fingers[finger].joints);
        }
    }
    for (const Rig& rig : rigs) {
        for (std::size_t side = 0; side < 2; ++side) {
            const Hand hand = hand_of(rig, side);
            std::vector<Transform> model = rest_pose(rig.skeleton);
            const Transform wrist = model[rig.arms[side].chain.end];
            const Transform frame = combined({wrist.translation, 1.0f, wrist.rotation}, inverted(hand.wrist));
            curl_fingers(rig.skeleton.parents, hand, curled(0.5f, 0.5f, 0.5f), frame.rotation, model);
            for (const Finger& finger : hand.fingers) {
                if (finger.joints[2] != no_joint) {
                    const FingerPoints points = finger_points(finger, {0.5f, 0.5f, 0.5f});
                    EXPECT_TRUE(within(1e-4f, model[finger.joints[2]].translation, transformed(frame, points[2])));
                    EXPECT_GT(dot(points.back() - finger.points.back(), hand.palm_normal), 0.01f);
                }
            }
            EXPECT_GE(hand.fingers[0].points.back().y, hand.fingers[4].points.back().y) << "the thumb is on top";
        }
    }
}

}  // namespace
}  // namespace gambol::test
