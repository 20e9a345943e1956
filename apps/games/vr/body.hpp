#pragma once

#include <gambol/animation/avatar.hpp>

#include "shell/kit/skinned_model.hpp"

namespace gambol::app::playground {

/// The player's body as it is drawn. Its own eyes see all of it but the head, which shows in mirrors and casts a
/// shadow.
class Body {
public:
    /// The robot, unless another is given.
    explicit Body(const SkinnedModel& skin = *make_robot(palette::orange));

    /// Once a frame.
    void follow(const animation::AvatarInput& input, const World& world, float dt) { avatar_.step(input, world, dt); }
    void draw(Scene& scene) const;

private:
    animation::Avatar avatar_;
    SkinnedModel skin_;  ///< Each piece is either all head or has none of it.
};

/// A faint hand, for where a controller is. `side` is 0 for the left and 1 for the right.
void draw_ghost_hand(const Pose& pose, std::size_t side, const animation::FingerPose& fingers, Scene& scene);

}  // namespace gambol::app::playground
