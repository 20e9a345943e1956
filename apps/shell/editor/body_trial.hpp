#pragma once

#include "shell/kit/level_look.hpp"
#include "shell/kit/player.hpp"

namespace gambol::app {

/// A place in which to walk and fly a body: a level from a file, or a yard of doorways, stairs, a ramp and a corner.
class BodyTrial {
public:
    BodyTrial();

    /// `level` is empty for the yard, which is built to suit a model that fills `bounds` (m).
    [[nodiscard]] Result<void> build(const std::string& level, const Aabb& bounds);
    /// Puts the body at the start, with these parts.
    [[nodiscard]] Result<void> start(const mover::Parts& parts);
    void step(float dt, Feedback& feedback);
    /// Draws everything but the body.
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const;

    [[nodiscard]] const World& world() const { return stage_->world(); }

    Player player;

private:
    void build_yard(Vec3 size);
    void respawn();

    std::unique_ptr<Stage> stage_ = make_game_stage();
    StagedLevel level_;
    Mesh yard_;  ///< It is null when a level file is used.
};

}  // namespace gambol::app
