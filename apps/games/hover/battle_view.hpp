#pragma once

#include "games/hover/display.hpp"
#include "games/hover/effects.hpp"
#include "games/hover/options.hpp"
#include "games/hover/scenery.hpp"

namespace gambol::app::shooter {

/// The player's view of a battle: its camera, controls, HUD and effects.
class BattleView {
public:
    /// `rules`, `options` and `mapper` must outlive it.
    BattleView(const Rules& rules, MissionFile mission, std::uint64_t seed, const Options& options,
               const input::Mapper& mapper);

    /// Turns the view. Call it once a frame.
    void look(Vec2 mouse_pixels, Vec2 stick, float dt);
    /// Call it after the mapper has stepped.
    void step(float dt, Feedback& feedback);
    void follow(const FrameInfo& frame, float dt);

    void draw(const FrameInfo& frame, Scene& scene) const;
    /// Draws the map from high above, as a backdrop for menus.
    void draw_overview(const FrameInfo& frame, Scene& scene) const;
    void draw_display(Hud& hud) const;

    [[nodiscard]] Battle& battle() { return battle_; }
    [[nodiscard]] const Battle& battle() const { return battle_; }
    [[nodiscard]] const Display& display() const { return display_; }
    [[nodiscard]] const camera::OrbitState& orbit() const { return chase_.orbit; }
    /// The camera's shot before any shake.
    [[nodiscard]] const camera::Shot& shot() const { return camera_; }
    /// Returns the camera's position, with the rotation that faces the reticle.
    [[nodiscard]] Pose eye() const { return {camera_.pose.position, aim_of(chase_.orbit)}; }
    [[nodiscard]] Instruments instruments() const;

private:
    void advise(const combat::BusEvent& event);
    void draw_world(View view, const FrameInfo& frame, Scene& scene) const;
    [[nodiscard]] std::vector<Marker> markers() const;

    const Options* options_;
    const input::Mapper* mapper_;
    Battle battle_;
    Display display_;
    Effects effects_;
    /// It is built when first drawn, so a headless run skips that work.
    mutable std::optional<Scenery> scenery_;
    camera::ChaseState chase_;
    camera::Shot camera_;
    Vec2 look_;                 ///< Radians that the camera has yet to turn.
    std::uint32_t spawns_ = 0;  ///< The player's spawn count at the last `follow`.
};

}  // namespace gambol::app::shooter
