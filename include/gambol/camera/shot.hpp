#pragma once

// What every camera returns, and the boom that keeps each of them out of walls.

#include <gambol/camera/view.hpp>
#include <gambol/world/world.hpp>

namespace gambol::camera {

using Occluders = FixedVector<BodyId, 8>;

/// A view, and what a game or a director needs to know about it. `Shot{view}` makes one of a game's own camera.
struct Shot : View {
    /// The point that the camera keeps in sight. Blends swing round it, and walls pull the camera toward it.
    std::optional<Position> focus{};
    bool cut = false;  ///< The view jumped: drop motion blur and temporal history.
    /// 0..1: how opaque to draw the target. It falls to 0 before a camera with no room can be filled by the target.
    float target_opacity = 1.0f;
    Occluders occluders{};  ///< What hides the target and does not move the camera. Fade these.
    Vec2 crosshair{};       ///< Where the player aims, from -1 to 1 with +Y up.
    Vec3 to_target{};       ///< m from the focus to the target, where lag or a shoulder offset parts the two.
};

/// How a boom treats walls.
struct BoomSettings {
    float probe_radius = 0.2f;
    float thin_width = 0.45f;
    float return_time = 0.35f;
    float max_slide = 35.0f;
};

/// The line from a camera's focus to the camera, which walls shorten and push aside.
struct Boom {
    float pulled_in = 0.0f;            ///< m by which it is short.
    float pull_speed = 0.0f;           ///< m/s, inward.
    Vec3 slide{};                      ///< How far it is pushed aside for each metre of its length, in world axes.
    float full_length = 0.0f;          ///< m
    std::optional<Position> wanted{};  ///< Where the camera would be with no walls. Absent after a cut.
    Position eye{};                    ///< Where the boom ends.
    bool caught = false;               ///< The camera ran into a wall, and has yet to get clear of it.
    Position pivot{};                  ///< Where the boom starts.
    float detour_time = 0.0f;          ///< s for which the camera has been on its way round an occluder.
    Vec3 shift{};                      ///< m from `eye` to the camera, which steps aside to keep the target on screen.
};

void visit_fields(BoomSettings& settings, FieldVisitor& field);
void visit_fields(Boom& boom, FieldVisitor& field);

}  // namespace gambol::camera
