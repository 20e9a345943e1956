#pragma once

#include <array>

#include "shell/session.hpp"

union SDL_Event;

namespace gambol::app {

/// A Dear ImGui window with a widget for every field of a game's tunables, and its presets.
class TuningPanel {
public:
    /// Needs ImGui's context.
    TuningPanel();

    /// Passes an event to the open panel. True if the game should not see it.
    bool handle(const SDL_Event& event, float pixel_density);
    /// Begins ImGui's frame and lists the panel, for a picture of this size in pixels.
    void list(Session& session, int width, int height, float dt);
    /// Whether a text box has the keyboard.
    [[nodiscard]] static bool typing();

private:
    void list_presets(Session& session);

    /// Releases of buttons and keys are delayed by a frame, or ImGui would miss a short press.
    std::vector<bool*> releases_;
    std::array<char, 64> preset_name_{"mine"};
    std::array<char, 64> search_{};
};

}  // namespace gambol::app
