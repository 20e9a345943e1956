#pragma once

#include "games/hover/battle.hpp"
#include "shell/game.hpp"
#include "shell/kit/particles.hpp"

namespace gambol::app::shooter {

/// Turns what happens in a battle into light, sound, rumble and shake. It only reads the battle.
class Effects {
public:
    /// Call it after each step of `battle`.
    void step(const Battle& battle, float dt, Feedback& feedback);
    /// Also draws the shots in flight, and the warnings of lasers and bombs.
    void draw(const Battle& battle, const FrameInfo& frame, Scene& scene) const;
    /// Returns `view` with camera shake of `strength` (0..1). The shake moves and rolls the view but never turns it, so
    /// the aim is unaffected.
    [[nodiscard]] Pose shaken(const Pose& view, double time, float strength) const;

private:
    /// A laser's beam, or with no `reach` a shock wave, which fades in half a second.
    struct Flash {
        Position position{};
        Vec3 reach{};
        float radius = 0.0f;
        Color color{};
        float age = 0.0f;  ///< 0..1
    };

    void show(const Cue& cue, const Battle& battle, Feedback& feedback);
    void show_shot(const Cue& cue, Vec3 carried, Feedback& feedback);
    void explode(const Position& center, float radius, const Player& player, Feedback& feedback);
    void follow_craft(const Player& player, Feedback& feedback);

    Particles particles_;
    std::vector<Flash> flashes_;
    Random random_;
    float trauma_ = 0.0f;  ///< 0..1
    float dt_ = 0.0f;      ///< s, the length of the last step.
    std::uint64_t steps_ = 0;
};

}  // namespace gambol::app::shooter
