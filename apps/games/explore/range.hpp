#pragma once

// A shooting range on a pier behind the island's start: aiming, lock-on, fading occluders, and a rail camera that a
// director blends to once every target is down.

#include <gambol/camera/aim.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/rail.hpp>

#include "shell/kit/pieces.hpp"
#include "shell/kit/player.hpp"
#include "shell/kit/props.hpp"

namespace gambol::app::explore {

class Range {
public:
    struct Target {
        MovingPlatform platform{};
        bool down = false;
    };

    /// m. The pier starts at this Z.
    static constexpr float entrance_z = 22.0f;
    /// Every target is in sight from the firing point. At the cover point, a low wall blocks the muzzle but not the
    /// camera.
    static constexpr Position firing_point{0.0, 0.0, 27.0};
    static constexpr Position cover_point{4.5, 0.0, 27.4};

    /// Builds the range. `stage` and `props` must outlive it.
    Range(Stage& stage, Props& props);

    /// Adds the actions "aim", "fire", "shoulder" and "lock".
    static void bind(input::InputMap& map);

    /// Call it before `Stage::step`.
    void move_targets(double seconds, float dt);
    /// Call it after `ThirdPerson::read`. It sets the player's camera, fires, and sets `input` to turn the body toward
    /// the aim.
    void step(float dt, Player& player, character::Input& input, Feedback& feedback);
    /// Call it after `Player::follow`.
    void follow(const Player& player, const FrameInfo& frame, float dt);
    void draw(const Player& player, const FrameInfo& frame, Scene& scene, Hud& hud) const;

    /// What is on screen: the player's camera, the rail, or a blend of the two.
    [[nodiscard]] const camera::Shot& shot() const { return shot_; }
    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
    /// Where a target is drawn.
    [[nodiscard]] Position place_of(const Target& target, float blend = 1.0f) const;
    /// Null unless the camera is locked on.
    [[nodiscard]] const Target* locked() const { return lock_ ? &targets_[*lock_] : nullptr; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;

private:
    struct Post {
        BodyId body{};
        Position foot{};
        float opacity = 1.0f;
    };

    void lock_on(const Player& player, Feedback& feedback);
    [[nodiscard]] camera::Aim aim_of(const Player& player) const;
    void fire(const Player& player, Feedback& feedback);
    void draw_crosshair(const Player& player, const View& view, Hud& hud) const;

    Stage* stage_;
    Props* props_;
    Mesh pier_;
    std::vector<Post> posts_;
    std::vector<Target> targets_;
    std::optional<std::size_t> lock_;  ///< An index in `targets_`.
    std::optional<float> lap_time_;    ///< s since the last target went down, until they all stand again.

    camera::Rail rail_;
    camera::RailState rail_state_;
    camera::DirectorSettings director_settings_;
    camera::DirectorState director_;
    camera::Shot shot_;
    Particles sparks_;
    Ray tracer_;
    float tracer_glow_ = 0.0f;  ///< 0..1
};

}  // namespace gambol::app::explore
