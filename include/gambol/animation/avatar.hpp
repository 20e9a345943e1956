#pragma once

// Poses a whole humanoid from a tracked head and two hands, as a VR player's own body. It plays no clips, and only
// watches, so it never changes how a game plays.

#include <gambol/animation/fingers.hpp>
#include <gambol/animation/rig.hpp>

namespace gambol::animation {

/// All in world space, and as drawn in this frame.
struct AvatarInput {
    Pose head{};                   ///< Between the eyes, looking along -Z.
    std::array<Grasp, 2> hands{};  ///< Left, then right.
    /// The back leans toward it from the neck, and keeps its own length. Without one, the hips go back in a crouch.
    std::optional<Position> pelvis{};
    Position ground{};  ///< Under the body, at the level of its soles. In the air it goes with the body.
    Vec3 up = unit_y;   ///< Unit length.
    Vec3 velocity{};    ///< m/s of game time, relative to the ground.
    bool grounded = true;
    float eye_height = 1.7f;  ///< m, > 0, when standing. The rig is scaled to it.
    float time_scale = 1.0f;  ///< Slow motion slows the legs, and not the fingers.
    float world_lead = 0.0f;  ///< s of game time by which the world's last step is ahead of what is drawn.
    QueryFilter filter{};     ///< For the ground and the walls. It should exclude the player's bodies and loads.
};

class Avatar {
public:
    /// `rig` must outlive this.
    explicit Avatar(const Rig& rig);

    /// After a spawn or a teleport, so that the feet start under the body.
    void reset() { started_ = false; }
    /// Once for each drawn frame, of `dt` real seconds (>= 0). Allocates nothing and only reads `world`. Input that is
    /// not finite leaves the pose as it was.
    void step(const AvatarInput& input, const World& world, float dt);

    /// Where the model's origin is drawn.
    [[nodiscard]] const Pose& frame() const { return frame_; }
    /// The model pose, in metres in that frame.
    [[nodiscard]] std::span<const Transform> pose() const { return model_; }
    /// Whether the joint is the head or hangs from it. Hide what these move from the player's own eyes.
    [[nodiscard]] bool is_head(int joint) const;
    /// Whether each foot is locked to the ground.
    [[nodiscard]] std::array<bool, 2> planted() const { return {legs_.feet[0].planted, legs_.feet[1].planted}; }

private:
    struct HandState {
        Vec3 shift{};  ///< m, in the hand's frame, to where the palm is seated.
        Quat turn{};   ///< In the hand's frame, to how the palm is seated.
        FingerPose fingers{};
        float swivel = 0.0f;  ///< rad by which the elbow has turned aside from the trunk or an obstacle.
    };

    void face(const AvatarInput& input, float dt);
    /// Returns the chest's turn from rest.
    Quat pose_trunk(const AvatarInput& input, const World& world, float scale, float dt);
    void pose_legs(const AvatarInput& input, const World& world, float scale, float dt);
    void pose_hand(std::size_t side, const AvatarInput& input, const World& world, Quat chest, float scale, float dt);

    const Rig* rig_;
    std::vector<Transform> rest_;  ///< A model pose, at a scale of 1.
    std::vector<Transform> model_;
    std::array<Hand, 2> shapes_;
    Vec3 eyes_;  ///< m from the head's joint at rest, at a scale of 1.

    bool started_ = false;
    Pose frame_;
    float leg_yaw_ = 0.0f;    ///< rad by which the hips are turned toward the way of travel.
    float sink_ = 0.0f;       ///< m by which the body is lowered so that its legs reach.
    float free_lean_ = 1.0f;  ///< 0..1: how much of its lean the trunk has room for.
    detail::Stepping legs_;
    std::array<HandState, 2> hands_{};
};

}  // namespace gambol::animation
