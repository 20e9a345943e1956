#include <gambol/animation/skeleton.hpp>

#include <algorithm>

#include "animation/branches.hpp"
#include "animation/rigging.hpp"

namespace gambol::animation {

Result<void> validate(const Skeleton& skeleton) {
    const std::size_t count = skeleton.parents.size();
    if (skeleton.names.size() != count || skeleton.rest.size() != count) {
        return field_error("parents", "must be as long as names and rest");
    }
    for (int joint = 0; joint < static_cast<int>(count); ++joint) {
        const int parent = skeleton.parents[joint];
        const std::string index = '[' + std::to_string(joint) + ']';
        const bool follows =
            parent >= 0 && parent < joint && (parent == joint - 1 || hangs_from(skeleton.parents, joint - 1, parent));
        if (parent != no_joint && !follows) {
            return field_error("parents" + index, "is out of order: each joint must be followed by its descendants");
        }
        const Transform& rest = skeleton.rest[joint];
        if (!is_finite(rest.translation) || !is_finite(rest.rotation) || !std::isfinite(rest.scale) ||
            rest.scale <= 0.0f) {
            return field_error("rest" + index, "must be finite, with a scale above 0");
        }
    }
    return {};
}

int find_joint(const Skeleton& skeleton, std::string_view name) {
    const auto found = std::find(skeleton.names.begin(), skeleton.names.end(), name);
    return found == skeleton.names.end() ? no_joint : static_cast<int>(found - skeleton.names.begin());
}

int end_of_branch(Parents parents, int joint) {
    int end = joint + 1;
    while (end < std::ssize(parents) && parents[end] >= joint) {
        ++end;
    }
    return end;
}

bool hangs_from(Parents parents, int joint, int ancestor) {
    if (joint <= ancestor || ancestor == no_joint) {
        return false;
    }
    while (joint > ancestor) {
        joint = parents[joint];
    }
    return joint == ancestor;
}

void to_model_pose(Parents parents, const Transform& root, std::span<const Transform> local,
                   std::span<Transform> model) {
    assert(local.size() == parents.size() && model.size() == parents.size());
    for (std::size_t joint = 0; joint < parents.size(); ++joint) {
        model[joint] = combined(parents[joint] == no_joint ? root : model[parents[joint]], local[joint]);
    }
}

void to_local_pose(Parents parents, const Transform& root, std::span<const Transform> model,
                   std::span<Transform> local) {
    assert(local.size() == parents.size() && model.size() == parents.size());
    for (std::size_t joint = parents.size(); joint-- > 0;) {
        local[joint] = combined(inverted(parents[joint] == no_joint ? root : model[parents[joint]]), model[joint]);
    }
}

std::vector<Transform> rest_pose(const Skeleton& skeleton) {
    std::vector<Transform> model(skeleton.rest.size());
    to_model_pose(skeleton.parents, skeleton.root, skeleton.rest, model);
    return model;
}

void turn_branch(Parents parents, int joint, Quat turn, std::span<Transform> model) {
    const Vec3 pivot = model[joint].translation;
    for (Transform& each : model.subspan(joint, end_of_branch(parents, joint) - joint)) {
        each.translation = pivot + rotate(turn, each.translation - pivot);
        each.rotation = turn * each.rotation;
    }
}

void move_branch(Parents parents, int joint, Vec3 offset, std::span<Transform> model) {
    for (Transform& each : model.subspan(joint, end_of_branch(parents, joint) - joint)) {
        each.translation += offset;
    }
}

}  // namespace gambol::animation
