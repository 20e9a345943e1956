#pragma once

#include <optional>
#include <string>

#include <gambol/camera/camera.hpp>

namespace gambol::app {

class ThirdPerson;
class VolumeLayout;

/// Points to a game's camera volumes and the camera that uses them. The pointers are valid until the game's next frame.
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
    /// If given, a volume that the player is in takes over the view, and these controls are turned to match that view.
    /// Otherwise volumes show only in the editor's preview.
    ThirdPerson* controls = nullptr;
    std::string level{};  ///< The level file, where that is not `GameOptions::level`.
    /// A game sets this if it loads its own volumes and runs their camera itself.
    std::optional<VolumeCamera> own{};
};

}  // namespace gambol::app
