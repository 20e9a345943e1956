#pragma once

// Emulates a headset and two controllers with a mouse and keyboard, or a gamepad. The VR body gets the same kind of
// input either way.

#include <gambol/input/mapper.hpp>
#include <gambol/vr/player.hpp>

namespace gambol::app::playground {

/// The position (m) of the emulated head in the play space.
inline constexpr Vec3 eyes{0.0f, 1.7f, 0.0f};

/// Returns keyboard and gamepad bindings for the body's own actions, and for those that move the emulated hands.
[[nodiscard]] input::InputMap bindings();

/// For `GameEntry::controls`.
extern const char* const desk_controls;

class Desk {
public:
    /// Turns the head. Call it once a frame.
    void look(input::Mapper& mapper, float dt);
    /// Copies the pitch of `other`.
    void look_as(const Desk& other) { pitch_ = other.pitch_; }
    /// Sets the poses and grips in `input`. While the player climbs or swims, the stick moves the hands, and its direct
    /// effect on the body is removed or reduced.
    void step(const input::Mapper& mapper, const vr::Player& player, const World& world, float dt, vr::Input& input);

    /// Returns the head's pose in the play space.
    [[nodiscard]] vr::Frame head() const;
    /// Whether the crosshair is on something that a hand could take.
    [[nodiscard]] bool has_target() const { return has_target_; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;

private:
    enum class Phase : std::uint8_t { resting, reaching, gripping, throwing, spent };

    struct Hand {
        Phase phase = Phase::resting;
        Vec3 offset{};      ///< m from the head, in the play space's axes.
        Vec3 in_view{};     ///< m: where it holds a thing, in the head's frame.
        float time = 0.0f;  ///< The time (s) spent in the current phase.
    };

    /// Returns how far (m) a hand should reach from the head toward what the crosshair is on, within an arm's length.
    [[nodiscard]] float sight(const vr::Player& player, const World& world);
    void decide(vr::Side side, const input::Mapper& mapper, const vr::State& state, float range, float dt);
    void move_hand(vr::Side side, const vr::State& state, Vec3 haul, float range, float dt);

    float yaw_ = 0.0f;
    float pitch_ = 0.0f;
    vr::PerHand<Hand> hands_{{.offset = {-0.22f, -0.3f, -0.42f}}, {.offset = {0.22f, -0.3f, -0.42f}}};
    float stroke_time_ = 0.0f;  ///< s into a swimming stroke.
    float aim_range_ = 2.0f;    ///< m to what the crosshair is on.
    bool has_target_ = false;
    double time_ = 0.0;  ///< s. The timestamp of the poses, which are new on each tick.
};

}  // namespace gambol::app::playground
