#include <gambol/animation/ik.hpp>

#include <algorithm>

#include "animation/branches.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

/// Of a limb's length. A knee that stands out by less than this says little about the way that it bends.
constexpr float straightness = 0.02f;
/// Of a limb's length. Its ends stay this far apart, so that it has a direction.
constexpr float shortest_span = 0.001f;

/// m that a limb of `full` length spans to a target at `wanted`.
float softened_span(float wanted, float full, float softness) {
    const float soft = full * saturate(softness);
    const float beyond = wanted - (full - soft);
    return beyond <= 0.0f ? wanted : full - soft * soft / (soft + beyond);
}

/// The turn about `axis` from `from` to `to`. All have unit length, and the two are at right angles to the axis.
Quat twist_between(Vec3 from, Vec3 to, Vec3 axis) {
    const float cosine = dot(from, to);
    const float sine = dot(cross(from, to), axis);
    // Both pairs are in the ratio of the half angle's sine and cosine. Each is exact where the other vanishes.
    const Vec2 half = cosine > 0.0f ? Vec2{sine, 1.0f + cosine} : Vec2{1.0f - cosine, sine};
    const Vec2 unit = half / length(half);
    return {axis.x * unit.x, axis.y * unit.x, axis.z * unit.x, unit.y};
}

/// Turns joints about `from`, and moves that point to `to`.
void carry_joints(Vec3 from, Vec3 to, Quat turn, std::span<Transform> joints) {
    for (Transform& joint : joints) {
        joint.translation = to + rotate(turn, joint.translation - from);
        joint.rotation = turn * joint.rotation;
    }
}

}  // namespace

float length_of(const Chain& chain, std::span<const Transform> model) {
    return length(model[chain.middle].translation - model[chain.upper].translation) +
           length(model[chain.end].translation - model[chain.middle].translation);
}

void solve_two_bone(Parents parents, const Chain& chain, const Reach& reach, std::span<Transform> model) {
    const Vec3 root = model[chain.upper].translation;
    const Vec3 middle = model[chain.middle].translation;
    const Vec3 end = model[chain.end].translation;
    const float upper = length(middle - root);
    const float lower = length(end - middle);
    const float weight = saturate(reach.weight);
    if (weight == 0.0f || !(upper * lower > 0.0f) || !is_finite(reach.target)) {
        return;
    }
    const float full = upper + lower;
    const Vec3 old_upper = (middle - root) / upper;
    const Vec3 old_axis = normalized(end - root, old_upper);
    const Vec3 hint = rotate(model[chain.upper].rotation, chain.bend) * (straightness * full);
    const Vec3 old_bend = normalized(flatten(middle - root + hint, old_axis), any_perpendicular(old_axis));

    const Vec3 wanted = mix(end, reach.target, weight) - root;
    const Vec3 axis = normalized(wanted, old_axis);
    const float span = std::max(softened_span(length(wanted), full, reach.softness * weight),
                                std::max(std::abs(upper - lower), shortest_span * full));
    Vec3 bend = rotate(rotation_between(old_axis, axis), old_bend);
    if (reach.pole != Vec3{}) {
        bend = normalized(mix(bend, normalized(flatten(reach.pole, axis), bend), weight), bend);
    }

    // By the law of cosines.
    const float along = (square(span) + square(upper) - square(lower)) / (2.0f * span);
    const Vec3 new_middle = root + axis * along + bend * std::sqrt(std::max(square(upper) - square(along), 0.0f));
    const Vec3 new_end = root + axis * span;
    const Vec3 new_upper = normalized(new_middle - root, axis);

    // The upper bone twists so that the middle joint still bends about its own hinge.
    const Quat swing = rotation_between(old_upper, new_upper);
    const Vec3 hinge = cross(axis, bend);
    const Vec3 swung_hinge = normalized(flatten(rotate(swing, cross(old_axis, old_bend)), new_upper), hinge);
    const Quat upper_turn = twist_between(swung_hinge, hinge, new_upper) * swing;
    const Quat lower_turn =
        rotation_between(rotate(upper_turn, (end - middle) / lower), normalized(new_end - new_middle, axis)) *
        upper_turn;
    const Quat old_rotation = model[chain.end].rotation;
    const Quat end_turn =
        reach.rotation ? mix(lower_turn * old_rotation, *reach.rotation, weight) * inverse(old_rotation) : lower_turn;

    const auto joints = [&](int first, int last) { return model.subspan(first, last - first); };
    const int after_end = end_of_branch(parents, chain.end);
    const int after_middle = end_of_branch(parents, chain.middle);
    carry_joints(root, root, upper_turn, joints(chain.upper, chain.middle));
    carry_joints(middle, new_middle, lower_turn, joints(chain.middle, chain.end));
    carry_joints(end, new_end, end_turn, joints(chain.end, after_end));
    carry_joints(middle, new_middle, lower_turn, joints(after_end, after_middle));
    carry_joints(root, root, upper_turn, joints(after_middle, end_of_branch(parents, chain.upper)));
}

void look_at(Parents parents, int joint, const Gaze& gaze, std::span<Transform> model) {
    if (!is_finite(gaze.target)) {
        return;
    }
    const Vec3 facing = rotate(model[joint].rotation, gaze.forward);
    const Vec3 wanted = normalized(gaze.target - model[joint].translation, facing);
    const Vec3 turn = clamp_length(to_rotation_vector(rotation_between(facing, wanted)), gaze.max_angle);
    turn_branch(parents, joint, from_rotation_vector(turn * saturate(gaze.weight)), model);
}

}  // namespace gambol::animation
