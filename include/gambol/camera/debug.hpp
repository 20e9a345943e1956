#pragma once

// Volumes and cameras as a designer needs to see them. Any renderer that has lines and text can draw them.

#include <gambol/camera/camera.hpp>
#include <gambol/camera/layout.hpp>

namespace gambol::camera {

/// What a line or a label shows, for the renderer to pick a colour by.
enum class Mark : std::uint8_t { box, active_box, open_side, closed_side, activation_shape, frustum, lag, zone };

class DebugSink {
public:
    virtual void line(const Position& from, const Position& to, Mark mark) = 0;
    virtual void label(const Position& at, std::string_view text, Mark mark) = 0;

protected:
    ~DebugSink() = default;
};

/// The box with its name, and each side with a label. A closed side is hatched.
void draw_volume(const Settings& settings, const PlacedVolume& placed, bool active, DebugSink& sink);

/// The frustum as far as the active volume's front plane or the target, the dead and soft zones, and a line from where
/// the camera is to where it would be with no lag.
void draw_camera(const Settings& settings, const VolumeSet& volumes, const State& state, DebugSink& sink);

}  // namespace gambol::camera
