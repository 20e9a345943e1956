#include <algorithm>
#include <numeric>

#include <gambol/animation/rig.hpp>

#include "animation/rigging.hpp"

namespace gambol::animation {
namespace {

/// The start of a detached bone's name, and the bone that it belongs on. A final dot stands for the same side.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> rigify_parents{{
    {"DEF-thigh", "DEF-spine"},
    {"DEF-pelvis", "DEF-spine"},
    {"DEF-shoulder", "DEF-spine.003"},
    {"DEF-breast", "DEF-spine.003"},
    {"DEF-upper_arm", "DEF-shoulder."},
    {"DEF-palm", "DEF-hand."},
    {"DEF-f_", "DEF-hand."},
    {"DEF-thumb", "DEF-hand."},
    {"DEF-", "DEF-spine.006"},  // The rest are the face.
}};

/// The parents as they should be, which are then out of order.
std::vector<int> joined_parents(const Skeleton& skeleton) {
    std::vector<int> parents = skeleton.parents;
    const auto has_ancestor = [&](int joint, const auto& matches) {
        while (joint != no_joint && !matches(joint)) {
            joint = parents[joint];
        }
        return joint != no_joint;
    };
    const auto deforms = [&](int joint) { return skeleton.names[joint].starts_with("DEF-"); };
    for (int joint = 0; joint < std::ssize(parents); ++joint) {
        const std::string& name = skeleton.names[joint];
        if (!deforms(joint) || name.starts_with("DEF-spine") || has_ancestor(parents[joint], deforms)) {
            continue;
        }
        std::string wanted(std::ranges::find_if(rigify_parents, [&](const auto& rule) {
                               return name.starts_with(rule.first);
                           })->second);
        if (wanted.ends_with('.')) {
            wanted += name.find(".L") == std::string::npos ? 'R' : 'L';
        }
        const int parent = find_joint(skeleton, wanted);
        if (parent != no_joint && !has_ancestor(parent, [&](int each) { return each == joint; })) {
            parents[joint] = parent;
        }
    }
    return parents;
}

/// Appends the children of `parent`, each followed by its descendants.
void list_depth_first(const std::vector<int>& parents, int parent, std::vector<int>& order) {
    for (int joint = 0; joint < std::ssize(parents); ++joint) {
        if (parents[joint] == parent) {
            order.push_back(joint);
            list_depth_first(parents, joint, order);
        }
    }
}

}  // namespace

std::vector<int> join_rigify_limbs(Skeleton& skeleton, std::span<Clip> clips) {
    std::vector<int> moved_to(skeleton.parents.size());
    std::iota(moved_to.begin(), moved_to.end(), 0);
    const std::vector<int> parents = joined_parents(skeleton);
    if (parents == skeleton.parents) {
        return moved_to;
    }
    std::vector<int> order;
    list_depth_first(parents, no_joint, order);
    const Skeleton old = skeleton;
    for (int joint = 0; joint < std::ssize(order); ++joint) {
        const int was = order[joint];
        moved_to[was] = joint;
        skeleton.names[joint] = old.names[was];
        skeleton.parents[joint] = parents[was] == no_joint ? no_joint : moved_to[parents[was]];
    }
    std::vector<Transform> before(order.size());
    std::vector<Transform> model(order.size());
    const auto convert = [&](std::span<Transform> local) {
        std::ranges::copy(local, before.begin());
        to_model_pose(old.parents, old.root, local, model);
        for (int joint = 0; joint < std::ssize(order); ++joint) {
            const int parent = parents[joint];
            local[moved_to[joint]] =
                parent == old.parents[joint] ? before[joint] : combined(inverted(model[parent]), model[joint]);
        }
    };
    convert(skeleton.rest);
    for (Clip& clip : clips) {
        for (std::size_t at = 0; at < clip.frames.size(); at += order.size()) {
            convert(std::span(clip.frames).subspan(at, order.size()));
        }
    }
    return moved_to;
}

}  // namespace gambol::animation
