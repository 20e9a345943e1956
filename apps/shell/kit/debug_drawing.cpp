#include "shell/kit/debug_drawing.hpp"

#include <array>

#include <gambol/character/debug.hpp>

#include "shell/words.hpp"

namespace gambol::app {
namespace {

class WireframeSink final : public GeometrySink {
public:
    WireframeSink(const Pose& frame, Color color, Scene& scene) : frame_(frame), color_(color), scene_(&scene) {}

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            line(triangle.a, triangle.b);
            line(triangle.b, triangle.c);
            line(triangle.c, triangle.a);
        }
    }
    void convex(std::span<const Triangle> faces) override { triangles(faces); }
    void round(const RoundSolid& solid) override {
        scene_->wire_sphere(to_world(frame_, solid.a), solid.radius_a, color_);
        if (solid.a != solid.b) {
            scene_->wire_sphere(to_world(frame_, solid.b), solid.radius_b, color_);
            cylinder({solid.a, solid.b, solid.radius_a, solid.radius_b});
        }
    }
    void cylinder(const CylinderSolid& solid) override {
        const Vec3 axis = normalized(solid.b - solid.a, unit_y);
        scene_->wire_circle(to_world(frame_, solid.a), rotate(frame_.rotation, axis), solid.radius_a, color_);
        scene_->wire_circle(to_world(frame_, solid.b), rotate(frame_.rotation, axis), solid.radius_b, color_);
        const Vec3 across = any_perpendicular(axis);
        for (const Vec3 side : {across, -across, cross(axis, across), cross(across, axis)}) {
            line(solid.a + side * solid.radius_a, solid.b + side * solid.radius_b);
        }
    }

private:
    void line(Vec3 a, Vec3 b) { scene_->line(to_world(frame_, a), to_world(frame_, b), color_); }

    Pose frame_;
    Color color_;
    Scene* scene_;
};

}  // namespace

void draw_colliders(const World& world, const Position& center, float reach, Scene& scene) {
    const Bounds bounds{center - splat(reach), center + splat(reach)};
    world.colliders(bounds, {.include = Include::both}, [&](const Collider& collider) {
        const Color solid = collider.motion == Motion::fixed ? palette::blue : palette::orange;
        WireframeSink wireframe(collider.pose, is_zone(collider.surface) ? palette::violet : solid, scene);
        world.geometry(collider, to_local(collider.pose, bounds), wireframe);
    });
}

void draw_character_debug(const character::Settings& settings, const character::State& state, const Pose& drawn,
                          const World& world, Scene& scene, Hud& hud, const character::Output& output) {
    // Indexed by the kind of line.
    const std::array colors{palette::green, palette::red,    palette::orange,
                            palette::teal,  palette::yellow, palette::white};
    draw_colliders(world, center_of(state), 3.0f, scene);
    const Vec3 offset = drawn.position - state.pose.position;
    draw_debug(settings, {}, world, state, output, [&](const character::DebugLine& line) {
        scene.line(line.from + offset, line.to + offset, colors[static_cast<std::size_t>(line.kind)]);
    });

    const Position& at = state.pose.position;
    std::string text = std::string(name_of(state.mode)) + (state.crouched ? ", crouched" : "");
    text += "\nat  " + fixed_text(at.x, 2) + ", " + fixed_text(at.y, 2) + ", " + fixed_text(at.z, 2);
    text += "\nspeed  " + fixed_text(length(state.velocity), 2) + " m/s";
    if (state.ground.body) {
        text += "\nslope  " + fixed_text(degrees(angle_between(state.ground.normal, state.up)), 1) + "°";
    }
    if (const character::Stop stop = why_stopped(settings, {}, world, state, output);
        stop.reason != character::StopReason::none) {
        text += "\nheld by  " + std::string(name_of(stop.reason));
    }
    hud.note({30.0f, hud.size.y - 210.0f}, text, 18.0f);
}

}  // namespace gambol::app
