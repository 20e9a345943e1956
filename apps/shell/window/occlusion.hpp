#pragma once

#include "shell/window/gl.hpp"

namespace gambol::app {

/// Screen-space ambient occlusion. It darkens creases and corners, so that a level's shape shows in shadow too.
class Occlusion {
public:
    Occlusion();

    /// Shades the bound `gl::Canvas`, which was drawn with `projection`. It leaves blending off and the depth test on.
    void shade(const glm::mat4& projection);

private:
    void resize(glm::ivec2 size);

    gl::Program estimate_;
    gl::Program darken_;
    gl::Object no_vertices_{gl::Kind::vertex_array};
    gl::Object depth_{gl::Kind::texture};
    gl::Object depth_buffer_{gl::Kind::framebuffer};
    gl::Object shade_{gl::Kind::texture};  ///< At half size: the light that is left, and the distance ahead.
    gl::Object shade_buffer_{gl::Kind::framebuffer};
    glm::ivec2 size_{0};
};

}  // namespace gambol::app
