#pragma once

// Poses a rig from what a controller publishes. It only watches, so it never changes how a game plays.

#include <gambol/animation/rig.hpp>
#include <gambol/core/fixed_vector.hpp>

namespace gambol::animation {

struct Input {
    Pose pose{};      ///< Where the feet are drawn, as from `character::visual_pose`.
    Vec3 velocity{};  ///< m/s, world axes, relative to the ground.
    bool grounded = true;
    bool crouched = false;
    /// One of the rig's states, such as "mantle". Where it is empty or unknown, the other fields choose: a hang or a
    /// climb if the hands hold something, a gait on the ground, and otherwise a jump or a fall.
    std::string_view state{};
    std::optional<float> progress{};  ///< 0..1 of a timed move. The state's clip then keeps in step with it.
    Holds holds{};
    std::optional<Position> look_at{};
    float scale = 1.0f;       ///< > 0: the character's height over `standard_height`.
    float fade_time = 0.18f;  ///< s, >= 0, of the cross-fade to a new state.
    QueryFilter filter{};     ///< For the ground and the walls. It should exclude the character's own body.
};

class Animator {
public:
    /// `rig` must outlive this. It starts in the idle pose.
    explicit Animator(const Rig& rig);

    /// After a spawn or a teleport, so that nothing fades and no foot stays behind.
    void reset();
    /// Advances by `dt` seconds (>= 0). Allocates nothing and only reads `world`.
    void step(const Input& input, const World& world, float dt);

    /// The model pose, in metres in the frame of `Input::pose`.
    [[nodiscard]] std::span<const Transform> pose() const { return model_; }
    /// The state that is playing or fading in. The gaits go by "idle", "crouch_idle" and "swim_idle".
    [[nodiscard]] std::string_view state() const;
    [[nodiscard]] const FeetState& feet() const { return feet_; }
    /// Whether each foot of a walk or a run came down in the last step: the time for a footstep's sound.
    [[nodiscard]] std::array<bool, 2> footfalls() const { return footfalls_; }

private:
    /// A state that shows. The last is the present one, and those before it are fading out.
    struct Layer {
        std::size_t playable = 0;
        float time = 0.0f;   ///< s
        float fade = 1.0f;   ///< 0..1, over the layers before it.
        bool timed = false;  ///< `Input::progress` sets its time.
    };

    [[nodiscard]] std::size_t choose(const Input& input, Vec3 velocity) const;
    void follow_body(const Input& input, Vec3 velocity, float dt);
    void fade_to(std::size_t playable, const Input& input, float dt);
    /// Returns which feet the animation has down.
    std::array<bool, 2> play_layers(float dt);
    void turn_body(const Input& input, float dt);
    void raise_to_hands(const Input& input, float dt);
    void keep_feet_out_of_ledge(const Input& input, const World& world);

    const Rig* rig_;
    std::vector<Transform> local_;
    std::vector<Transform> scratch_;
    std::vector<Transform> model_;
    FixedVector<Layer, 4> layers_;
    FeetState feet_;
    HoldsState holds_;
    std::array<bool, 2> down_{true, true};
    std::array<bool, 2> footfalls_{};
    std::optional<Quat> last_rotation_;
    Vec3 gaze_target_;          ///< m, in the model's frame.
    Vec3 head_push_;            ///< m in the model's frame, by which the body makes room for its head at a wall.
    float gaze_weight_ = 0.0f;  ///< 0..1
    float phase_ = 0.0f;        ///< Cycles of the gait.
    float speed_ = 0.0f;        ///< m/s at a scale of 1, smoothed.
    float heading_ = 0.0f;      ///< rad by which the legs are turned to the way of travel.
    bool backward_ = false;
    bool standing_ = true;
    float bank_ = 0.0f;        ///< rad of the lean into a turn.
    float fall_speed_ = 0.0f;  ///< m/s downward, in the last step if that was in the air.
    float dip_ = 0.0f;         ///< m by which a landing bends the knees.
    float hoist_ = 0.0f;       ///< m by which a hanging or climbing body is raised.
    float dip_speed_ = 0.0f;   ///< m/s
};

}  // namespace gambol::animation
