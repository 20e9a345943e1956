#pragma once

// What a game draws in a frame, as plain lists. Positions are doubles and the renderer subtracts the view's, so
// nothing shakes far from the origin.

#include <string>
#include <vector>

#include "shell/hud.hpp"
#include "shell/mesh.hpp"
#include "shell/view.hpp"

namespace gambol::app {

enum class Finish : std::uint8_t {
    plain,   ///< Blended where the colour's opacity is under 1.
    water,   ///< Blended, with ripples and the sky's reflection.
    shield,  ///< Additive at the rim, as for a force field or an atmosphere.
    light,   ///< Additive all over, as for a flame or a beacon.
};

/// The number of the view that every mirror shows, for `Material::views`.
inline constexpr int mirror_view = 7;

struct Material {
    Color color{};
    float grid = 0.0f;   ///< m between grid lines, fixed to the mesh; 0 for none.
    float glow = 0.0f;   ///< 0 is lit by the sun and sky, and 1 is emissive.
    float gloss = 0.1f;  ///< 0..1
    Finish finish = Finish::plain;
    bool casts_shadow = true;     ///< A translucent material casts none.
    std::uint32_t views = 0xffU;  ///< Bit n shows the mesh in view n. Its shadow shows in every view.
};

/// For ground and walls: a one-metre grid shows scale and speed.
[[nodiscard]] constexpr Material gridded(Color color, float spacing = 1.0f) { return {color, spacing}; }
[[nodiscard]] constexpr Material glowing(Color color) { return {.color = color, .glow = 1.0f, .casts_shadow = false}; }
/// Chooses a material for a collider that has none, from its tags and its motion type.
[[nodiscard]] Material material_for(const Surface& surface, Motion motion = Motion::fixed);

/// The sky, lighting and fog. The defaults are a clear day.
struct Sky {
    Vec3 sun_direction{0.48f, 0.72f, 0.5f};  ///< Toward the sun.
    Color sun = rgb(0xfff1d8);
    Color zenith = rgb(0x3f7fd6);
    Color horizon = rgb(0xcfe3f2);       ///< Also the colour of fog.
    Color below = rgb(0x9fbbd3);         ///< Under the horizon.
    Color sky_light = rgb(0xa3b4d2);     ///< The ambient light on surfaces that face up.
    Color ground_light = rgb(0x8a8480);  ///< The ambient light on surfaces that face down.
    float fog_distance = 320.0f;         ///< Fog mostly hides what is this far away (m). 0 is no fog.
    float stars = 0.0f;                  ///< 0..1
    float clouds = 0.6f;                 ///< 0..1
    Vec3 planet_direction{};             ///< Toward a blue planet, lit by the sun; zero for none.
    float planet_radius = 0.1f;          ///< rad
};

/// Returns a black, starry sky with a hard, low sun and no fog.
[[nodiscard]] Sky space_sky();

enum class Blend : std::uint8_t {
    add,    ///< Additive blending, for fire, sparks and glows.
    cover,  ///< Alpha blending, for smoke and dust.
};

struct Scene {
    struct Instance {
        Mesh mesh{};
        Pose pose{};
        Material material{};
        Vec3 scale{};
    };
    /// A soft streak that faces the view, or a soft disc where its ends meet.
    struct Streak {
        Position a{};
        Position b{};
        float radius_a = 0.0f;
        float radius_b = 0.0f;
        Color color_a{};
        Color color_b{};
        Blend blend = Blend::add;
    };
    struct Line {
        Position a{};
        Position b{};
        Color color{};
    };
    /// A HUD in the world, seen from its +Z, with its middle at the pose.
    struct Sign {
        Hud face{};
        Pose pose{};
        float metres_per_unit = 0.0f;
        bool faces_view = false;
    };
    /// A flat mirror, seen from its +Z, with its middle at the pose. It shows no other mirror, and nothing to a view
    /// that is under water.
    struct Mirror {
        Pose pose{};
        Vec2 size{};  ///< m
    };

    /// There must be at least one view, and several make a split screen. The first is also the audio listener.
    std::vector<View> views{};
    Sky sky{};
    std::vector<Instance> instances{};
    std::vector<Streak> streaks{};
    std::vector<Line> lines{};
    std::vector<Sign> signs{};
    std::vector<Mirror> mirrors{};
    float time_scale = 1.0f;  ///< The speed (> 0) of sounds, ripples and clouds.

    /// Empties the lists and keeps their memory.
    void clear();

    /// `scale` is positive, along the mesh's own axes.
    void mesh(const Mesh& mesh, const Pose& pose, const Material& material = {}, Vec3 scale = splat(1.0f));
    // These add single shapes, for things that change every frame. Merge fixed shapes with a `MeshBuilder`.
    void box(const Pose& pose, Vec3 size, const Material& material);
    void sphere(const Position& center, float radius, const Material& material);
    void capsule(const Position& a, const Position& b, float radius, const Material& material);
    void cylinder(const Position& a, const Position& b, float radius, const Material& material);

    /// A soft disc that faces the view.
    void sprite(const Position& center, float radius, Color color, Blend blend = Blend::add);
    /// A tracer or a laser.
    void beam(const Position& a, const Position& b, float radius, Color color, Blend blend = Blend::add);
    /// A flame or a beacon: `color` at `from`, and fading to nothing at `to`. `radii` are at those two ends.
    void plume(const Position& from, const Position& to, Vec2 radii, Color color, Blend blend = Blend::add);

    // Thin lines, for debugging and editors. They show faintly through what hides them.
    void line(const Position& a, const Position& b, Color color);
    void arrow(const Position& from, Vec3 offset, Color color);
    void wire_circle(const Position& center, Vec3 axis, float radius, Color color);
    void wire_sphere(const Position& center, float radius, Color color);
    void wire_capsule(const Pose& frame, const Capsule& capsule, Color color);

    /// Adds text that faces the view. `height` is the height of a line, in metres.
    void label(const Position& center, std::string text, float height = 0.3f, Color color = palette::white);
    /// Adds text on a wall, which is read from the pose's +Z.
    void lettering(const Pose& pose, std::string text, float height = 0.3f, Color color = palette::white);
    /// A whole HUD, such as a menu, `width` metres wide.
    void sign(const Pose& pose, float width, Hud face);
};

}  // namespace gambol::app
