// The parts that a game's own animation system may use alone: IK, clips, gaits and roles.

#include <algorithm>

#include <gambol/animation/rig.hpp>
#include <gambol/core/random.hpp>

#include "animation/rigging.hpp"
#include "support/checks.hpp"

namespace gambol::test {
namespace {

using namespace animation;

/// A hip, a twist joint, a knee, an ankle and a toe, hanging straight down; and a pouch on the thigh.
const Skeleton leg_skeleton{
    {"hip", "twist", "knee", "ankle", "toe", "pouch"},
    {no_joint, 0, 1, 2, 3, 0},
    {{unit_y}, {unit_y * -0.25f}, {unit_y * -0.25f}, {unit_y * -0.4f}, {unit_z * -0.1f}, {unit_x * 0.1f}}};
constexpr Chain leg_chain{0, 2, 3, -unit_z};

TEST(TwoBoneIk, ReachesWhatItCanAndBendsTheKneeAboutItsHingeTowardThePole) {
    Random random{1};
    std::vector<Transform> model = rest_pose(leg_skeleton);
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 offset = random.direction() * (0.15f + random.unit());
        const Vec3 pole = random.direction();
        solve_two_bone(leg_skeleton.parents, leg_chain, {unit_y + offset, pole}, model);
        ASSERT_TRUE(within(1e-3f, model[3].translation, unit_y + clamp_length(offset, 0.9f)));
        EXPECT_GT(dot(flatten(model[2].translation - unit_y, normalized(offset)), pole), -1e-3f);

        std::vector<Transform> local(model.size());
        to_local_pose(leg_skeleton.parents, {}, model, local);
        for (std::size_t joint = 0; joint < local.size(); ++joint) {
            ASSERT_TRUE(within(1e-3f, local[joint].translation, leg_skeleton.rest[joint].translation)) << joint;
        }
        EXPECT_TRUE(within(0.02f, right_of(local[2].rotation), unit_x));
        EXPECT_GT(rotate(local[2].rotation, -unit_y).z, -0.01f);
        model = trial % 2 == 0 ? model : rest_pose(leg_skeleton);
    }
}

TEST(TwoBoneIk, NearsFullStretchGraduallyWithASoftLimit) {
    const auto span_to = [](float wanted, float softness, float weight = 1.0f) {
        std::vector<Transform> model = rest_pose(leg_skeleton);
        solve_two_bone(leg_skeleton.parents, leg_chain, {unit_y * (1.0f - wanted), {}, softness, weight}, model);
        return 1.0f - model[3].translation.y;
    };
    EXPECT_NEAR(span_to(0.8f, 0.1f), 0.8f, 1e-5f);
    EXPECT_NEAR(span_to(0.82f, 0.1f), 0.82f, 0.002f);
    EXPECT_LT(span_to(0.9f, 0.1f), span_to(1.0f, 0.1f));
    EXPECT_LT(span_to(5.0f, 0.1f), 0.9f);
    EXPECT_NEAR(span_to(5.0f, 0.0f), 0.9f, 1e-5f);
    EXPECT_NEAR(span_to(0.5f, 0.0f, 0.5f), 0.7f, 1e-5f);
    EXPECT_NEAR(span_to(std::nanf(""), 0.0f), 0.9f, 1e-5f);
}

TEST(LookAt, TurnsNoFartherThanItsLimit) {
    for (const float angle : {0.3f, 2.0f}) {
        std::vector<Transform> model = rest_pose(leg_skeleton);
        const Vec3 target = model[3].translation + forward_of(from_axis_angle(unit_y, angle));
        look_at(leg_skeleton.parents, 3, {.target = target, .max_angle = 1.0f}, model);
        EXPECT_NEAR(signed_angle(-unit_z, model[4].translation - model[3].translation, unit_y), std::min(angle, 1.0f),
                    1e-4f);
    }
}

/// One joint that walks a quarter of a circle of 2 m to the left in a second, and rises by 1 m.
Clip quarter_circle() {
    Clip clip{"arc", 1.0f, 1};
    for (int frame = 0; frame <= 30; ++frame) {
        const float fraction = static_cast<float>(frame) / 30.0f;
        const Quat turn = from_axis_angle(unit_y, 0.5f * pi * fraction);
        clip.frames.push_back({(right_of(turn) - unit_x) * 2.0f + unit_y * (1.0f + fraction), 1.0f, turn});
    }
    return clip;
}

TEST(Clips, AreSampledBetweenFramesHeldAtTheEndsAndBlendedTheShortWay) {
    const Clip clip = quarter_circle();
    std::array<Transform, 1> pose;
    for (const auto& [time, fraction] : {std::pair{-1.0f, 0.0f}, {0.25f, 0.25f}, {0.71f, 0.71f}, {9.0f, 1.0f}}) {
        sample(clip, time, pose);
        EXPECT_NEAR(pose[0].translation.y, 1.0f + fraction, 1e-5f);
        EXPECT_LT(angle_between(pose[0].rotation, from_axis_angle(unit_y, 0.5f * pi * fraction)), 1e-3f);
    }
    const std::array<Transform, 1> unturned{{{{}, 3.0f, {0, 0, 0, -1}}}};
    blend(unturned, 0.5f, pose);
    EXPECT_LT(angle_between(pose[0].rotation, from_axis_angle(unit_y, 0.25f * pi)), 1e-3f);
    EXPECT_FLOAT_EQ(pose[0].scale, 2.0f);
    EXPECT_FALSE(is_loop(clip));
    EXPECT_TRUE(failed_with(validate(clip, leg_skeleton), "whole poses of the skeleton's 6 joints"));
}

TEST(RootMotion, LeavesTheClipOnTheSpotAndAddsUpOverLoops) {
    const Skeleton skeleton{{"hips"}, {no_joint}, {{}}};
    Clip clip = quarter_circle();
    extract_root_motion(skeleton, 0, {.rise = true, .turn = true}, clip);
    EXPECT_TRUE(within(1e-4f, clip.frames.back().translation, unit_y));
    EXPECT_TRUE(is_loop(clip));
    EXPECT_TRUE(within(1e-4f, root_motion(clip, 0.0f, 1.0f).translation, {-2, 1, -2}));
    EXPECT_TRUE(within(1e-3f, root_motion(clip, 0.5f, 4.5f).translation, unit_y * 4.0f));
    EXPECT_NEAR(root_motion(clip, 1.25f, 0.75f).turn, -0.25f * pi, 1e-4f);

    Pose body;
    for (int step = 0; step < 140; ++step) {
        const RootMotion motion = root_motion(clip, static_cast<float>(step) / 70, static_cast<float>(step + 1) / 70);
        body = {to_world(body, motion.translation), body.rotation * from_axis_angle(unit_y, motion.turn)};
    }
    EXPECT_TRUE(within(1e-3f, body.position, {-4, 2, 0}));

    Clip level = quarter_circle();
    extract_root_motion(skeleton, 0, {}, level);
    EXPECT_TRUE(within(1e-4f, root_motion(level, 0.0f, 1.0f).translation, {-2, 0, -2}));
    EXPECT_TRUE(within(1e-4f, level.frames.back().translation, unit_y * 2.0f));
}

/// The standard skeleton with other names: for hips, spine and head, and then for each limb's joints, in which '#'
/// stands for the side.
Skeleton renamed(const std::array<std::string, 11>& names, const std::array<std::string, 2>& sides) {
    Skeleton skeleton = standard_skeleton();
    const Skeleton unreal = skeleton;
    const std::array<std::string, 11> old{"pelvis", "spine_01", "head", "clavicle", "upperarm", "lowerarm",
                                          "hand",   "thigh",    "calf", "foot",     "ball"};
    std::ranges::fill(skeleton.names, "other");
    for (std::size_t at = 0; at < old.size(); ++at) {
        for (std::size_t side = 0; side < 2; ++side) {
            std::string name = names[at];
            if (const std::size_t mark = name.find('#'); mark != std::string::npos) {
                name.replace(mark, 1, sides[side]);
            }
            skeleton.names[find_joint(unreal, old[at] + (at < 3 ? "" : std::array{"_l", "_r"}[side]))] = name;
        }
    }
    return skeleton;
}

TEST(Roles, AreGuessedInTheUsualConventions) {
    const Skeleton unreal = standard_skeleton();
    const Result<Humanoid> expected = find_humanoid(unreal);
    ASSERT_TRUE(succeeded(expected));
    EXPECT_EQ(unreal.names[expected->of(Role::right_lower_leg)], "calf_r");
    EXPECT_EQ(unreal.names[expected->of(Role::left_upper_arm)], "upperarm_l");
    EXPECT_EQ(unreal.names[expected->of(Role::spine)], "spine_01");
    for (const Skeleton& skeleton :
         {renamed({"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Head", "mixamorig:#Shoulder", "mixamorig:#Arm",
                   "mixamorig:#ForeArm", "mixamorig:#Hand", "mixamorig1#UpLeg", "mixamorig_#Leg", "#Foot", "#ToeBase"},
                  {"Left", "Right"}),
          renamed({"DEF-spine", "DEF-spine.001", "DEF-spine.006", "DEF-shoulder.#", "DEF-upper_arm.#", "DEF-forearm.#",
                   "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"},
                  {"L", "R"}),
          renamed({"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Head", "J_Bip_#_Shoulder", "J_Bip_#_UpperArm",
                   "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg", "J_Bip_#_LowerLeg", "J_Bip_#_Foot",
                   "J_Bip_#_ToeBase"},
                  {"L", "R"}),
          renamed({"Bip01 Pelvis", "Bip01 Spine", "Bip01 Head", "Bip01 # Clavicle", "Bip01 # UpperArm",
                   "Bip01 # Forearm", "Bip01 # Hand", "Bip01 # Thigh", "Bip01 # Calf", "Bip01 # Foot", "Bip01 # Toe0"},
                  {"L", "R"})}) {
        const Result<Humanoid> found = find_humanoid(skeleton);
        ASSERT_TRUE(succeeded(found)) << skeleton.names[0];
        EXPECT_EQ(found->joints, expected->joints) << skeleton.names[0];
    }
}

TEST(Roles, AreFoundInRigifysOwnExportOnceItsLimbsAreJoined) {
    Skeleton skeleton = renamed({"DEF-spine", "DEF-spine.001", "DEF-spine.006", "DEF-shoulder.#", "DEF-upper_arm.#",
                                 "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"},
                                {"L", "R"});
    skeleton.names[3] = "DEF-spine.003";
    const Skeleton whole = skeleton;
    std::array clips{make_rig(whole)->clips[2]};
    const Clip run = clips[0];
    for (const char* loose : {"shoulder.L", "upper_arm.L", "shoulder.R", "upper_arm.R", "thigh.L", "thigh.R"}) {
        skeleton.parents[find_joint(skeleton, std::string("DEF-") + loose)] = no_joint;
    }
    to_local_pose(skeleton.parents, {}, rest_pose(whole), skeleton.rest);
    std::vector<Transform> model(run.joints);
    for (std::size_t at = 0; at < run.frames.size(); at += run.joints) {
        to_model_pose(whole.parents, {}, std::span(run.frames).subspan(at, run.joints), model);
        to_local_pose(skeleton.parents, {}, model, std::span(clips[0].frames).subspan(at, run.joints));
    }
    EXPECT_FALSE(find_humanoid(skeleton));

    EXPECT_EQ(join_rigify_limbs(skeleton, clips).size(), run.joints);
    EXPECT_TRUE(succeeded(find_humanoid(skeleton)));
    ASSERT_EQ(skeleton.parents, whole.parents);
    for (std::size_t at = 0; at < run.frames.size(); ++at) {
        ASSERT_TRUE(within(1e-4f, clips[0].frames[at].translation, run.frames[at].translation));
        ASSERT_LT(angle_between(clips[0].frames[at].rotation, run.frames[at].rotation), 1e-3f);
    }
}

TEST(Roles, ThatCannotBeFoundAreAskedForAndCanBeGiven) {
    Skeleton skeleton = standard_skeleton();
    skeleton.names[find_joint(skeleton, "foot_l")] = "Bone.012";
    EXPECT_TRUE(failed_with(find_humanoid(skeleton), "left_foot = \"...\" under [joints]; the joints are \"pelvis\""));
    const auto with = [&](const Assignment& given) { return find_humanoid(skeleton, {&given, 1}); };
    EXPECT_TRUE(succeeded(with({"left_foot", "Bone.012"})));
    EXPECT_TRUE(failed_with(with({"left_foot", "Bone.013"}), "is \"Bone.013\", which is no joint"));
    EXPECT_TRUE(failed_with(with({"left_foot", "foot_r"}), "must be a joint that hangs from \"calf_l\""));
    EXPECT_TRUE(failed_with(with({"left_paw", "Bone.012"}), "joints.left_paw is not a role"));
    skeleton.parents[3] = 7;
    EXPECT_TRUE(failed_with(find_humanoid(skeleton), "parents[3] is out of order"));
}

TEST(Rigs, StandTheSameWhateverTheirUnitsAndAxes) {
    const Rig plain = *make_rig(standard_skeleton());
    Skeleton skeleton = standard_skeleton();
    skeleton.rest[0] = combined({{5, 2, 1}, 100.0f, from_euler({0.5f * pi, pi, 0.0f})}, skeleton.rest[0]);
    const Result<Rig> turned = make_rig(skeleton);
    ASSERT_TRUE(succeeded(turned));
    for (std::size_t joint = 0; joint < skeleton.rest.size(); ++joint) {
        EXPECT_TRUE(within(1e-4f, rest_pose(turned->skeleton)[joint].translation,
                           rest_pose(plain.skeleton)[joint].translation));
    }
    EXPECT_NEAR(turned->playables[0].gaits[1].speed, plain.playables[0].gaits[1].speed, 1e-2f);
}

TEST(Rigs, TakeClipsByNameOrByTheMapAndMeasureTheirStrides) {
    const Rig posed = *make_rig(standard_skeleton());
    const Gait walk = posed.playables[0].gaits[1];
    std::vector<Clip> clips{posed.clips[0], posed.clips[1], posed.clips[1], posed.clips[2], posed.clips[5]};
    const std::array names{"Armature|Idle", "Walking_Backwards", "Walk_Fwd_Loop", "Dart", "Crouch_Fwd_Loop"};
    for (std::size_t at = 0; at < clips.size(); ++at) {
        clips[at].name = names[at];
    }
    // The walk takes four steps at half the pace, and carries its hips along.
    Clip& slow = clips[2];
    slow.frames.insert(slow.frames.end(), clips[1].frames.begin() + std::ssize(posed.skeleton.rest),
                       clips[1].frames.end());
    slow.duration *= 4.0f;
    for (std::size_t at = 0; at < slow.frames.size(); at += slow.joints) {
        slow.frames[at].translation.z -=
            2.0f * walk.stride * static_cast<float>(at) / static_cast<float>(slow.frames.size() - slow.joints);
    }

    const Result<Rig> rig = make_rig(standard_skeleton(), clips, {.clips = {{"run", "Dart"}, {"dash", "Dart"}}});
    ASSERT_TRUE(succeeded(rig));
    std::vector<std::string> chosen;
    std::ranges::transform(std::span(rig->clips).first(6), std::back_inserter(chosen), &Clip::name);
    EXPECT_EQ(chosen, (std::vector<std::string>{"Armature|Idle", "Walk_Fwd_Loop", "Dart", "", "", "Crouch_Fwd_Loop"}));
    EXPECT_EQ(rig->playables.back().state, "dash");
    const std::vector<Gait>& gaits = rig->playables[0].gaits;
    ASSERT_EQ(gaits.size(), 3U);
    EXPECT_EQ(gaits[1].cycles, 2);
    EXPECT_NEAR(gaits[1].speed, 0.5f * walk.speed, 0.01f);
    EXPECT_NEAR(gaits[1].stride, walk.stride, 0.02f);
    EXPECT_NEAR(root_motion(rig->clips[1], 0.0f, slow.duration).translation.z, -2.0f * walk.stride, 1e-3f);
    EXPECT_NEAR(blend_by_speed(gaits, 20.0f).cadence * gaits[2].stride, 20.0f, 1e-3f);

    const auto with = [&](const Assignment& given) { return make_rig(standard_skeleton(), clips, {.clips = {given}}); };
    EXPECT_TRUE(with({"walk", ""})->clips[1].name.empty());
    EXPECT_TRUE(
        failed_with(with({"run", "Bolt"}), "clips.run is \"Bolt\", which is no clip; the clips are \"Armature|Idle\""));
    EXPECT_TRUE(failed_with(with({"run", "Armature|Idle"}), "steps that go forward"));
}

}  // namespace
}  // namespace gambol::test
