#include "shell/window/occlusion.hpp"

#include <glm/matrix.hpp>

#include "shell/window/shaders.hpp"

namespace gambol::app {
namespace {

constexpr int depth_unit = 3;
constexpr int shade_unit = 4;

constexpr std::string_view depth_reader = R"(
uniform sampler2D depth;
uniform mat4 from_clip;
out vec4 result;

vec3 point_at(ivec2 pixel) {
    ivec2 size = textureSize(depth, 0);
    float z = texelFetch(depth, clamp(pixel, ivec2(0), size - 1), 0).r;
    vec4 point = from_clip * vec4(vec3((vec2(pixel) + 0.5) / vec2(size), z) * 2.0 - 1.0, 1.0);
    return point.xyz / point.w;
}
)";

/// Samples a spiral round each point. The spiral turns from pixel to pixel in a pattern that `darken` averages away.
constexpr std::string_view estimate = R"(
uniform mat4 to_clip;
const float reach = 1.3;
const int samples = 10;

// Uses whichever of the two neighbours is not across an edge.
vec3 slope(ivec2 pixel, vec3 here, ivec2 by) {
    vec3 ahead = point_at(pixel + by) - here;
    vec3 behind = here - point_at(pixel - by);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    ivec2 pixel = cell * 2;
    vec3 here = point_at(pixel);
    vec3 normal = normalize(cross(slope(pixel, here, ivec2(1, 0)), slope(pixel, here, ivec2(0, 1))));
    float height = float(textureSize(depth, 0).y);
    float radius = height * min(0.5 * reach * to_clip[1][1] / (to_clip * vec4(here, 1.0)).w, 0.2);
    int order = (cell.x % 3) + 3 * (cell.y % 3);
    float hidden = 0.0;
    for (int index = 0; index < samples; ++index) {
        float angle = float(order) * 0.698 + float(index) * 2.4;
        float fraction = (float(index) + (float(order * 4 % 9) + 0.5) / 9.0) / float(samples);
        vec3 gap = point_at(pixel + ivec2(vec2(cos(angle), sin(angle)) * (2.0 + radius * fraction))) - here;
        float range = length(gap) + 1e-4;
        hidden += max(dot(gap, normal) / range - 0.12, 0.0) * clamp(1.5 - range / (0.8 * reach), 0.0, 1.0);
    }
    float strength = 1.15 * clamp(2.0 + here.z / 45.0, 0.0, 1.0);
    result = vec4(max(1.0 - strength * hidden / float(samples), 0.55), min(-here.z, 60000.0), 0.0, 1.0);
}
)";

constexpr std::string_view darken = R"(
uniform sampler2D shade;

void main() {
    float ahead = -point_at(ivec2(gl_FragCoord.xy)).z;
    ivec2 cell = ivec2(gl_FragCoord.xy) / 2;
    vec2 sum = vec2(1e-3);
    for (int index = 0; index < 9; ++index) {
        ivec2 at = clamp(cell + ivec2(index % 3, index / 3) - 1, ivec2(0), textureSize(shade, 0) - 1);
        vec2 other = texelFetch(shade, at, 0).rg;
        sum += vec2(other.x, 1.0) * clamp(2.0 - abs(other.y - ahead) / (0.02 * abs(ahead) + 0.02), 0.0, 1.0);
    }
    // What reaches into a crease is the sky's light, which is blue.
    result = vec4(pow(vec3(sum.x / sum.y), vec3(1.05, 1.0, 0.85)), 1.0);
}
)";

gl::Program make_program(std::string_view fragment) {
    return {std::string(shaders::screen_vertex), std::string(depth_reader) + std::string(fragment)};
}

}  // namespace

Occlusion::Occlusion() : estimate_(make_program(estimate)), darken_(make_program(darken)) {}

void Occlusion::resize(glm::ivec2 size) {
    glActiveTexture(GL_TEXTURE0 + depth_unit);
    glBindTexture(GL_TEXTURE_2D, depth_.id());
    if (size != size_) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size.x, size.y, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
        gl::filter_linearly(GL_TEXTURE_2D);
        glBindFramebuffer(GL_FRAMEBUFFER, depth_buffer_.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.id(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glActiveTexture(GL_TEXTURE0 + shade_unit);
    glBindTexture(GL_TEXTURE_2D, shade_.id());
    if (size != size_) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, (size.x + 1) / 2, (size.y + 1) / 2, 0, GL_RG, GL_FLOAT, nullptr);
        gl::filter_linearly(GL_TEXTURE_2D);
        glBindFramebuffer(GL_FRAMEBUFFER, shade_buffer_.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shade_.id(), 0);
    }
    glActiveTexture(GL_TEXTURE0);
    size_ = size;
}

void Occlusion::shade(const glm::mat4& projection) {
    GLint canvas = 0;
    glm::ivec4 viewport{0};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &canvas);
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    resize({viewport.z, viewport.w});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth_buffer_.id());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);

    const auto pass = [&](const gl::Program& program, GLuint framebuffer, glm::ivec2 size) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, size.x, size.y);
        program.use();
        program.set("depth", depth_unit);
        program.set("shade", shade_unit);
        program.set("to_clip", projection);
        program.set("from_clip", glm::inverse(projection));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };
    glBindVertexArray(no_vertices_.id());
    glDisable(GL_DEPTH_TEST);
    pass(estimate_, shade_buffer_.id(), (size_ + 1) / 2);
    glEnable(GL_BLEND);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    pass(darken_, canvas, size_);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

}  // namespace gambol::app
