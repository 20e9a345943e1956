#pragma once

#include <gambol/camera/camera.hpp>

#include "games/rooms/course.hpp"
#include "shell/kit/controls.hpp"
#include "shell/kit/figure.hpp"

namespace gambol::app::rooms {

/// What both players share, and the tuning panel edits.
struct Tuning {
    Tuning();

    character::Settings character;
    camera::Settings camera;
    LookSettings look;
};

/// One player: controls, body, looks and camera.
class Runner {
public:
    /// Player 0 has WASD, the mouse and the first gamepad; player 1 has the second, and takes over the arrow keys.
    Runner(int player, const Position& start);

    /// Call it from `Game::update`.
    void update(const LookSettings& look, const Devices& devices, float dt);
    /// Call it after the stage has stepped.
    void step(const Tuning& tuning, const Course& course, float dt, Feedback& feedback);
    /// Call it from `Game::follow`. `input` supplies the world, the parents' poses and the aspect ratio.
    void follow(const Tuning& tuning, camera::Input input, const camera::VolumeSet& volumes, float blend, float dt);
    void draw(const World& world, float blend, Scene& scene) const;

    /// Call it after the stage has been replaced. The runner keeps its position, and forgets the old stage's bodies.
    void change_stage();
    void shake(const camera::ShakeImpulse& impulse) { add_impulse(impulse, camera_.shake); }

    [[nodiscard]] const character::State& body() const { return body_; }
    [[nodiscard]] const camera::State& camera() const { return camera_; }
    [[nodiscard]] Figure& figure() { return figure_; }
    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] bool is_down() const { return down_for_ > 0.0f; }
    /// True on the step in which a hazard hit the player.
    [[nodiscard]] bool was_hurt() const { return was_hurt_; }
    /// s since the active volume changed.
    [[nodiscard]] float time_in_room() const { return time_in_room_; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const;

    /// For an autopilot: pushes this player's stick to go along `move`, as far as the track allows.
    void steer(Vec3 move, VirtualInput& virtual_input) const;

    input::Mapper mapper;
    Position checkpoint;

private:
    void spawn();
    [[nodiscard]] character::Input read_input() const;

    int player_;
    character::State body_;
    std::unique_ptr<character::Cache> cache_;
    std::optional<Track> track_;
    Figure figure_;
    float down_for_ = 0.0f;  ///< s until it starts again from its checkpoint.
    bool was_hurt_ = false;

    camera::State camera_;
    EventBuffer<camera::VolumeChanged> changes_;  ///< Since the last step.
    Capsule shape_;
    float opacity_ = 1.0f;
    Vec2 turn_;  ///< The turn (rad) that the next `follow` applies.
    float time_in_room_ = 0.0f;
};

}  // namespace gambol::app::rooms
