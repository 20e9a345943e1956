// A mirror is rendered like a window: from the eye's reflection behind it, through a frustum whose sides are the
// mirror's edges and whose near plane is its glass. This clips what is behind the glass, and keeps the winding of every
// triangle.

#include <algorithm>

#include "shell/window/renderer.hpp"
#include "shell/window/shaders.hpp"
#include "shell/window/views.hpp"

namespace gambol::app {
namespace {

/// m. An eye that is nearer to the glass than this sees no reflection.
constexpr float nearest_reflection = 0.01f;

/// Returns the largest width and height of a reflection, in pixels.
int reflection_side(Quality quality) { return quality == Quality::low ? 512 : 1536; }

View reflected(View view, const Scene::Mirror& mirror) {
    const Vec3 eye = to_local(mirror.pose, view.pose.position);
    const Vec2 half = mirror.size * 0.5f;
    view.pose = {to_world(mirror.pose, Vec3{eye.x, eye.y, -eye.z}), mirror.pose.rotation * from_axis_angle(unit_y, pi)};
    view.frustum = {(eye.x - half.x) / eye.z,
                    (eye.x + half.x) / eye.z,
                    (-half.y - eye.y) / eye.z,
                    (half.y - eye.y) / eye.z,
                    false,
                    eye.z,
                    eye.z + view.frustum.far_plane};
    return view;
}

}  // namespace

void Renderer::draw_reflections(const Scene& scene, const View& view, int height) {
    const glm::mat4 to_clip = to_clip_of(view);
    for (std::size_t index = 0; index < scene.mirrors.size(); ++index) {
        const Scene::Mirror& mirror = scene.mirrors[index];
        const Vec3 offset = mirror.pose.position - view.pose.position;
        Reflection& reflection = reflections_[index];
        reflection.fraction = {};
        if (view.frustum.orthographic || view.underwater ||
            to_local(mirror.pose, view.pose.position).z < nearest_reflection ||
            !within_sides(to_clip, offset, 0.5f * length(mirror.size))) {
            continue;
        }
        // The canvas keeps its size, and a distant mirror uses only a corner of it. Rendering at twice the screen's
        // resolution smooths the edges.
        const int side = reflection_side(quality);
        const float pixels_per_metre = (quality == Quality::low ? 1.0f : 2.0f) * static_cast<float>(height) /
                                       ((view.frustum.top - view.frustum.bottom) * length(offset));
        const auto pixels = [&](float metres) {
            return std::ceil(std::min(metres * pixels_per_metre, static_cast<float>(side)));
        };
        const Vec2 used{pixels(mirror.size.x), pixels(mirror.size.y)};
        reflection.fraction = used / static_cast<float>(side);
        reflection.canvas.bind(side, side);
        glViewport(0, 0, static_cast<GLsizei>(used.x), static_cast<GLsizei>(used.y));

        const View behind = reflected(view, mirror);
        gather(scene, behind);
        draw_solids(scene, behind, mirror_view);
        draw_translucent(scene, behind);
    }
}

void Renderer::draw_mirrors(const Scene& scene, const View& view) {
    for (std::size_t index = 0; index < scene.mirrors.size(); ++index) {
        const Scene::Mirror& mirror = scene.mirrors[index];
        if (const Reflection& reflection = reflections_[index]; reflection.fraction != Vec2{}) {
            const gl::Program& shader = program(shaders::mirror_vertex, shaders::mirror_fragment);
            shader.set("to_clip", to_clip_ * gl::transform(mirror.pose.position - view.pose.position,
                                                           mirror.pose.rotation, {mirror.size.x, mirror.size.y, 1.0f}));
            shader.set("fraction", reflection.fraction);
            gl::bind_texture(0, reflection.canvas.texture());
            glBindVertexArray(no_vertices_.id());
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }
}

}  // namespace gambol::app
