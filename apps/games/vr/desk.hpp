#pragma once

// A headset and two controllers made of a mouse and keys, or a gamepad. The body cannot tell the difference.

#include <gambol/input/mapper.hpp>
#include <gambol/vr/player.hpp>

namespace gambol::app::playground {

/// m, in the play space: where the head of an emulated player stands.
inline constexpr Vec3 eyes{0.0f, 1.7f, 0.0f};

/// The body's own actions on keys and a gamepad too, and those that move the emulated hands.
[[nodiscard]] input::InputMap bindings();

/// For `GameEntry::controls`.
extern const char* const desk_controls;

class Desk {
public:
    /// Once a frame.
    void look(input::Mapper& mapper, float dt);
    /// Looks as far up or down as `other` does.
    void look_as(const Desk& other) { pitch_ = other.pitch_; }
    /// Gives `input` its poses and its grips. While the hands move the body, it takes the stick from it.
    void step(const input::Mapper& mapper, const vr::Player& player, const World& world, float dt, vr::Input& input);

    /// In the play space.
    [[nodiscard]] vr::Frame head() const;
    /// Whether the crosshair is on something that a hand could take.
    [[nodiscard]] bool has_target() const { return has_target_; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;

private:
    enum class Doing : std::uint8_t { resting, reaching, gripping, throwing, spent };

    struct Hand {
        Doing doing = Doing::resting;
        Vec3 offset{};      ///< m from the head, in the play space's axes.
        Vec3 in_view{};     ///< m: where it holds a thing, in the head's frame.
        float time = 0.0f;  ///< s of what it is doing.
    };

    /// m from the head, in its frame, to what the crosshair is on, or as far as an arm goes.
    [[nodiscard]] float sight(const vr::Player& player, const World& world);
    void decide(vr::Side side, const input::Mapper& mapper, const vr::State& state, float range, float dt);
    void move_hand(vr::Side side, const vr::State& state, Vec3 haul, float range, float dt);

    float yaw_ = 0.0f;
    float pitch_ = 0.0f;
    vr::PerHand<Hand> hands_{{.offset = {-0.22f, -0.3f, -0.42f}}, {.offset = {0.22f, -0.3f, -0.42f}}};
    float stroke_time_ = 0.0f;  ///< s into a swimming stroke.
    float aim_range_ = 2.0f;    ///< m to what the crosshair is on.
    bool has_target_ = false;
    double time_ = 0.0;  ///< s. The poses are made anew for each tick, and their time says so.
};

}  // namespace gambol::app::playground
