#pragma once

// RAII wrappers for OpenGL objects. Each needs its context to be current from its construction to its destruction.

#include <initializer_list>
#include <string>
#include <utility>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

#include "shell/color.hpp"

namespace gambol::app::gl {

enum class Kind : std::uint8_t { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

class Object {
public:
    explicit Object(Kind kind);
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object();

    [[nodiscard]] GLuint id() const { return id_; }

private:
    Kind kind_;
    GLuint id_ = 0;
};

class Program {
public:
    /// The sources are built in, so a shader that does not compile ends the program with the compiler's log.
    Program(const std::string& vertex, const std::string& fragment);

    void use() const { glUseProgram(object_.id()); }
    // These set a uniform of the program in use. A colour is a vec4.
    void set(const char* name, int value) const { glUniform1i(location(name), value); }
    void set(const char* name, float value) const { glUniform1f(location(name), value); }
    void set(const char* name, Vec2 v) const { glUniform2f(location(name), v.x, v.y); }
    void set(const char* name, Vec3 v) const { glUniform3f(location(name), v.x, v.y, v.z); }
    void set(const char* name, Color c) const { glUniform4f(location(name), c.r, c.g, c.b, c.a); }
    void set(const char* name, const glm::mat4& m) const { glUniformMatrix4fv(location(name), 1, GL_FALSE, &m[0][0]); }

private:
    [[nodiscard]] GLint location(const char* name) const { return glGetUniformLocation(object_.id(), name); }

    Object object_{Kind::program};
};

/// One attribute of a vertex. Its location in the shader is its index in the list.
struct Attribute {
    GLint components = 0;
    GLenum type = GL_FLOAT;  ///< Bytes are normalised to 0..1.
};

/// Vertices, and perhaps indices, on the GPU.
class Geometry {
public:
    /// The fields follow one another without padding.
    explicit Geometry(std::initializer_list<Attribute> attributes);

    void bind() const { glBindVertexArray(array_.id()); }
    // These two leave the geometry bound.
    void set_vertices(const void* data, std::size_t bytes, GLenum usage = GL_STREAM_DRAW) const;
    void set_indices(const void* data, std::size_t bytes, GLenum usage = GL_STREAM_DRAW) const;

private:
    Object array_{Kind::vertex_array};
    Object vertices_{Kind::buffer};
    Object indices_{Kind::buffer};
};

/// A framebuffer with colour and depth. Without multisampling, it can be read as a texture.
class Canvas {
public:
    /// Binds the canvas for drawing, and reallocates it if the size or the number of samples has changed.
    void bind(int width, int height, int samples = 0);
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
    [[nodiscard]] GLuint texture() const { return texture_.id(); }

private:
    Object framebuffer_{Kind::framebuffer};
    Object texture_{Kind::texture};
    Object samples_{Kind::renderbuffer};
    Object depth_{Kind::renderbuffer};
    glm::ivec3 shape_{0};
};

/// Linear filtering and clamped edges for the texture bound to `target`.
void filter_linearly(GLenum target);

inline void bind_texture(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

inline void enable(GLenum feature, bool on) { on ? glEnable(feature) : glDisable(feature); }

[[nodiscard]] inline glm::vec4 to_glm(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }

/// Returns the matrix that scales, then rotates, and then translates.
[[nodiscard]] inline glm::mat4 transform(Vec3 offset, Quat rotation, Vec3 scale = splat(1.0f)) {
    return {to_glm(rotate(rotation, unit_x) * scale.x, 0.0f), to_glm(rotate(rotation, unit_y) * scale.y, 0.0f),
            to_glm(rotate(rotation, unit_z) * scale.z, 0.0f), to_glm(offset, 1.0f)};
}

}  // namespace gambol::app::gl
