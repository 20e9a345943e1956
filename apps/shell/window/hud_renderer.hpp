#pragma once

#include <vector>

#include "shell/hud.hpp"
#include "shell/window/gl.hpp"

struct ImDrawList;
struct ImFont;

namespace gambol::app {

/// Draws HUDs and Dear ImGui's windows. It owns the ImGui context and the fonts, so only one may exist at a time.
class HudRenderer {
public:
    HudRenderer();
    HudRenderer(const HudRenderer&) = delete;
    HudRenderer& operator=(const HudRenderer&) = delete;
    ~HudRenderer();

    /// Draws over the whole of the bound framebuffer, which has this size in pixels.
    void paint_screen(const Hud& hud, int width, int height);
    /// Draws in the world. `to_clip` maps HUD units to clip space. The depth test is left as it is.
    void paint_sign(const Hud& hud, const glm::mat4& to_clip);
    /// Ends ImGui's frame and draws it.
    void paint_imgui(int width, int height);

private:
    /// `scale` is in pixels per HUD unit.
    void paint(const Hud& hud, float scale, const glm::mat4& to_clip);
    void add_text(const Hud::Text& text, float scale, ImDrawList& list) const;
    /// `clip_height` is the framebuffer's height, or 0 to ignore the list's clip rectangles.
    void submit(const ImDrawList& list, const glm::mat4& to_clip, int clip_height);

    std::vector<ImFont*> fonts_;  ///< From small to large.
    gl::Program program_;
    gl::Geometry geometry_{{2}, {2}, {4, GL_UNSIGNED_BYTE}};
    gl::Object glyphs_{gl::Kind::texture};
};

}  // namespace gambol::app
