#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>

#include "shell/game.hpp"
#include "shell/window/hud_renderer.hpp"
#include "shell/window/occlusion.hpp"
#include "shell/window/texture_cache.hpp"

namespace gambol::app {

/// Draws scenes with OpenGL 3.3. It sets all the state that it needs on each call.
class Renderer {
public:
    Renderer();

    /// Draws every view of `scene` in its area, and `hud` over them. It leaves `target` bound.
    void draw(const Scene& scene, const Hud& hud, const RenderTarget& target);
    /// For an external display: draws what view 0 of the scene shows, from `view`, over the whole of `target`.
    void draw_eye(const Scene& scene, const View& view, int eye, const RenderTarget& target);
    /// Draws only `hud`, on a transparent background.
    void draw_panel(const Hud& hud, const RenderTarget& target);
    [[nodiscard]] HudRenderer& hud_renderer() { return flat_; }

    Quality quality = Quality::high;
    double time = 0.0;  ///< s, for ripples and clouds.

private:
    struct GpuMesh {
        std::weak_ptr<const MeshData> source{};
        gl::Geometry geometry{{3}, {3}, {4}, {1}, {4}};
        bool translucent = false;  ///< Some vertex is translucent, or the material blends.
    };
    /// An instance, as one view sees it.
    struct Item {
        const Scene::Instance* instance = nullptr;
        const GpuMesh* mesh = nullptr;
        Vec3 offset{};  ///< m from the eye to its origin.
        Vec3 center{};  ///< m from the eye to the middle of a sphere around it.
        float radius = 0.0f;
        bool blended = false;
    };
    /// The sun's depth map of a square around the view.
    struct ShadowMap {
        gl::Object texture{gl::Kind::texture};
        gl::Object framebuffer{gl::Kind::framebuffer};
        int size = 0;
        glm::mat4 to_texture{1.0f};
    };
    /// The render targets of one view or eye. Each has its own, so that they are not reallocated on every frame.
    struct Targets {
        gl::Canvas multisampled;
        gl::Canvas plain;
        Occlusion occlusion;
    };
    /// What the view that is being drawn sees in one mirror.
    struct Reflection {
        gl::Canvas canvas;
        Vec2 fraction{};  ///< The part of the canvas that is used; zero if the mirror is culled.
    };

    [[nodiscard]] const GpuMesh& upload(const Mesh& mesh);
    [[nodiscard]] const gl::Program& program(std::string_view vertex, std::string_view fragment,
                                             const std::string& switches = {});
    void gather(const Scene& scene, const View& view);
    void draw_shadows(const Sky& sky, const View& view, float radius, ShadowMap& map);
    /// Drops the gathered items that view number `index` does not see, and draws the solid ones.
    void draw_solids(const Scene& scene, const View& view, int index);
    /// Draws the sky, and everything that is blended.
    void draw_translucent(const Scene& scene, const View& view);
    /// `height` is the view's height in pixels. This replaces the gathered items, so call `gather` again afterwards.
    void draw_reflections(const Scene& scene, const View& view, int height);
    void draw_mirrors(const Scene& scene, const View& view);
    void set_atmosphere(const Sky& sky, const View& view, const gl::Program& shader) const;
    void draw_surfaces(std::span<const Item> items, const Sky& sky, const View& view);
    void draw_sky(const Sky& sky, const View& view);
    void draw_effects(const Scene& scene, const View& view);
    void draw_signs(const Scene& scene, const View& view);
    void draw_tint_and_vignette(const View& view);
    void cover_viewport() const;
    /// `area` is x, y, width and height in pixels of `framebuffer`, from the bottom left.
    void draw_area(const Scene& scene, const View& view, int index, Targets& targets, GLuint framebuffer,
                   glm::ivec4 area);

    HudRenderer flat_;
    TextureCache textures_;
    std::map<const MeshData*, GpuMesh> meshes_;
    std::map<std::pair<const char*, std::string>, gl::Program> programs_;
    std::array<ShadowMap, 2> shadows_;  ///< Near and far.
    Position shadow_eye_;               ///< The eye position that the shadow maps are relative to.
    std::map<int, Targets> view_targets_;
    std::map<int, Targets> eye_targets_;
    std::map<std::size_t, Reflection> reflections_;  ///< For each mirror.
    gl::Geometry streaks_{{3}, {3}, {4}};
    gl::Object no_vertices_{gl::Kind::vertex_array};
    gl::Object noise_{gl::Kind::texture};
    std::vector<Item> items_;
    glm::mat4 to_clip_{1.0f};
};

}  // namespace gambol::app
