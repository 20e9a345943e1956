#pragma once

#include <optional>
#include <string>

#include <gambol/camera/camera.hpp>

namespace gambol::app {

class ThirdPerson;
class VolumeLayout;

/// Camera volumes, and a camera that follows through them. Valid until the game's next frame.
struct VolumeCamera {
    VolumeLayout* layout = nullptr;
    const camera::Settings* settings = nullptr;
    const camera::State* state = nullptr;
    camera::Parents parents{};
};

/// What the camera editor needs to know of a game.
struct CameraSubject {
    Position target{};  ///< The player's feet, as drawn.
    Vec3 up = unit_y;
    const World* world = nullptr;  ///< If given, the camera collides with this world.
    /// If given, a volume that the player is in takes over the view, and these are turned to steer by it. Otherwise
    /// volumes show only in the editor's preview.
    ThirdPerson* controls = nullptr;
    std::string level{};  ///< The level file, where that is not `GameOptions::level`.
    /// For a game that loads and follows its volumes itself.
    std::optional<VolumeCamera> own{};
};

}  // namespace gambol::app
