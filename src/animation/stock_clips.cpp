// Fits the reference body's postures to a rig of any proportions.

#include <algorithm>

#include "animation/branches.hpp"
#include "animation/postures.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

constexpr int stock_intervals = 40;
constexpr Vec3 pelvis_fraction{0.5f, -0.5f, 0.6f};  ///< Of the chest's bend about each axis.
constexpr float head_fraction = 0.3f;               ///< Of the chest's bend. The head stays nearly level.
constexpr float head_raise = 0.4f;                  ///< rad by which a climber looks up.
constexpr float toes_outward = 0.5f;                ///< rad, against a wall.
constexpr float arm_softness = 0.03f;

class PostureFitter {
public:
    PostureFitter(const Rig& rig, std::span<const Transform> base)
        : rig_(rig), parents_(rig.skeleton.parents), base_(base.size()) {
        to_model_pose(parents_, rig.skeleton.root, base, base_);
        leg_ratio_ = length_of(rig.legs[0].chain, base_) / reference_body::leg;
        arm_ratio_ = length_of(rig.arms[0].chain, base_) / reference_body::arm;
    }

    void fit(const Posture& posture, std::span<Transform> model) const {
        std::ranges::copy(base_, model.begin());
        const Quat chest = from_euler(posture.bend);
        const Quat pelvis = from_euler(multiply_each(posture.bend, pelvis_fraction));
        const Quat head = from_euler(posture.bend * head_fraction + unit_x * (head_raise * posture.splay));
        const int hips = rig_.humanoid.of(Role::hips);
        turn_branch(parents_, hips, pelvis, model);
        turn_branch(parents_, rig_.humanoid.of(Role::spine), chest * inverse(pelvis), model);
        turn_branch(parents_, rig_.humanoid.of(Role::head), head * inverse(chest), model);

        const Vec3 shoulders = posture.hips + rotate(chest, unit_y * reference_body::shoulder.y);
        const Vec3 by_feet = on_floor(posture.hips) - middle_of(Role::left_upper_leg, model);
        const Vec3 by_shoulders =
            shoulders * (standard_height / reference_body::height) - middle_of(Role::left_upper_arm, model);
        move_branch(parents_, hips, mix(by_feet, by_shoulders, posture.hung), model);
        for (std::size_t side = 0; side < 2; ++side) {
            fit_arm(posture, chest, side, model);
            fit_leg(posture, side, model);
        }
    }

private:
    [[nodiscard]] Vec3 middle_of(Role left, std::span<const Transform> model) const {
        return mix(model[rig_.humanoid.of(left)].translation, model[rig_.humanoid.of(left, 1)].translation, 0.5f);
    }

    /// Scales a point of the reference body by the legs, about its ankles.
    [[nodiscard]] Vec3 on_floor(Vec3 point) const {
        const Vec3 ankles = middle_of(Role::left_foot, base_);
        return Vec3{0.0f, ankles.y, ankles.z} + (point - unit_y * reference_body::ankle_height) * leg_ratio_;
    }

    void fit_arm(const Posture& posture, Quat chest, std::size_t side, std::span<Transform> model) const {
        const Chain& chain = rig_.arms[side].chain;
        const float sign = side_signs[side];
        const Vec3 shoulder = posture.hips + rotate(chest, multiply_each(reference_body::shoulder, {sign, 1, 1}));
        Vec3 reach = (posture.hands[side] - shoulder) * arm_ratio_;
        // A body that is broad for its arms holds them farther out.
        const float breadth = std::abs(base_[chain.upper].translation.x);
        reach.x += sign * std::max(std::abs(base_[rig_.legs[side].chain.upper].translation.x) * 2.0f - breadth, 0.0f);
        solve_two_bone(
            parents_, chain,
            {model[chain.upper].translation + reach, {sign * (0.2f + posture.splay), -0.5f, 0.8f}, arm_softness},
            model);
    }

    void fit_leg(const Posture& posture, std::size_t side, std::span<Transform> model) const {
        const Leg& leg = rig_.legs[side];
        const float sign = side_signs[side];
        const Transform& rest = base_[leg.chain.end];
        const Vec3 to_ball = leg.toe == no_joint ? Vec3{} : base_[leg.toe].translation - rest.translation;
        const Quat tip = from_euler({-posture.heels[side], -toes_outward * sign * posture.splay, 0.0f});
        const float wider = base_[leg.chain.upper].translation.x - sign * reference_body::hip.x * leg_ratio_;
        const Vec3 ankle = middle_of(Role::left_upper_leg, model) + unit_x * wider +
                           (posture.feet[side] - posture.hips) * leg_ratio_ + to_ball - rotate(tip, to_ball);
        solve_two_bone(parents_, leg.chain,
                       {.target = ankle,
                        .pole = {sign * (0.1f + 1.2f * posture.splay), 0.35f, -1.0f},
                        .rotation = tip * rest.rotation},
                       model);
        // Toes that are on the floor stay flat on it.
        const float above_floor = std::abs(posture.feet[side].y - reference_body::ankle_height);
        if (leg.toe != no_joint) {
            const float flat = saturate(1.0f - above_floor / reference_body::ankle_height) * (1.0f - posture.hung);
            turn_branch(parents_, leg.toe, from_axis_angle(unit_x, posture.heels[side] * flat), model);
        }
    }

    const Rig& rig_;
    Parents parents_;
    std::vector<Transform> base_;  ///< A model pose.
    float leg_ratio_ = 1.0f;
    float arm_ratio_ = 1.0f;
};

}  // namespace

Clip pose_stock_clip(const Rig& rig, std::span<const Transform> base, Stock state) {
    const PostureFitter fitter(rig, base);
    Clip clip{.duration = stock_duration(state), .joints = base.size()};
    clip.frames.resize((stock_intervals + 1) * clip.joints);
    std::vector<Transform> model(clip.joints);
    for (int frame = 0; frame <= stock_intervals; ++frame) {
        fitter.fit(stock_posture(state, static_cast<float>(frame) / stock_intervals), model);
        to_local_pose(rig.skeleton.parents, rig.skeleton.root, model,
                      std::span(clip.frames).subspan(frame * clip.joints, clip.joints));
    }
    return clip;
}

}  // namespace gambol::animation
