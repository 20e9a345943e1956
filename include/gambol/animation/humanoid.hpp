#pragma once

// Which joint of a skeleton is which part of a body.

#include <array>

#include <gambol/animation/skeleton.hpp>
#include <gambol/core/fields.hpp>

namespace gambol::animation {

/// Each left role is followed by its right one. All but the toes must have a joint.
enum class Role : std::uint8_t {
    hips,
    spine,  ///< The lowest joint that bends the upper body and not the legs.
    head,
    left_upper_arm,
    right_upper_arm,
    left_lower_arm,
    right_lower_arm,
    left_hand,
    right_hand,
    left_upper_leg,
    right_upper_leg,
    left_lower_leg,
    right_lower_leg,
    left_foot,
    right_foot,
    left_toe,
    right_toe,
};

inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::right_toe) + 1;

[[nodiscard]] Names choice_names(Role role);

struct Humanoid {
    std::array<int, role_count> joints{};  ///< By role; `no_joint` where there is none.

    /// With a left role, a `side` of 1 gives the right one.
    [[nodiscard]] constexpr int of(Role role, std::size_t side = 0) const {
        return joints[static_cast<std::size_t>(role) + side];
    }
};

/// A role and the name of its joint, or a state and the name of its clip.
struct Assignment {
    std::string key{};
    std::string name{};
};

/// Takes the `given` joints, and guesses the rest from the names that Mixamo, Rigify, Unreal, VRM and their like use.
/// An error's field is "joints." and the role, and its message says what to supply.
[[nodiscard]] Result<Humanoid> find_humanoid(const Skeleton& skeleton, std::span<const Assignment> given = {});

/// m. The height of `standard_skeleton`, and of every `Rig` at a scale of 1.
inline constexpr float standard_height = 1.8f;

/// A body of 52 joints with Unreal's names, in a T-pose in which no joint is turned. It serves until a game has its
/// own.
[[nodiscard]] Skeleton standard_skeleton();

}  // namespace gambol::animation
