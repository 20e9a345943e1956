#include "shell/kit/debug_drawing.hpp"

#include <gambol/world/queries.hpp>

#include "shell/words.hpp"

namespace gambol::app {
namespace {

class Outliner final : public GeometrySink {
public:
    Outliner(const Pose& frame, Color color, Scene& scene) : frame_(frame), color_(color), scene_(&scene) {}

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
        Outliner outliner(collider.pose, is_zone(collider.surface) ? palette::violet : solid, scene);
        world.geometry(collider, to_local(collider.pose, bounds), outliner);
    });
}

void draw_character_debug(const character::Settings& settings, const character::State& state, const Pose& drawn,
                          const World& world, Scene& scene, Hud& hud) {
    constexpr float touching = 0.03f;
    draw_colliders(world, center_of(state), 3.0f, scene);
    for (const Capsule& part : colliding_parts(settings, state)) {
        scene.wire_capsule(drawn, part, palette::green);
        const Capsule feeler = rotated({part.a, part.b, part.radius + settings.skin + touching}, state.pose.rotation);
        overlap_capsule(world, state.pose.position, feeler, {}, [&](const Overlap& contact) {
            scene.wire_sphere(contact.point, 0.04f, palette::red);
            scene.arrow(contact.point, contact.normal * 0.5f, palette::red);
        });
    }
    // The span in which ground is found: from the highest step down to the farthest snap.
    const Position top = drawn.position + state.up * settings.step_height;
    scene.wire_circle(top, state.up, settings.radius * 1.3f, palette::yellow);
    scene.arrow(top, state.up * -(settings.step_height + settings.snap_distance), palette::yellow);
    if (state.ground.body) {
        scene.wire_circle(state.ground.point, state.ground.normal, 0.2f, palette::teal);
        scene.arrow(state.ground.point, state.ground.normal * 0.8f, palette::teal);
    }
    scene.arrow(to_world(drawn, unit_y * (0.5f * state.height)), state.velocity * 0.25f, palette::white);

    const Position& at = state.pose.position;
    std::string text = std::string(name_of(state.mode)) + (state.crouched ? ", crouched" : "");
    text += "\nat  " + fixed_text(at.x, 2) + ", " + fixed_text(at.y, 2) + ", " + fixed_text(at.z, 2);
    text += "\nspeed  " + fixed_text(length(state.velocity), 2) + " m/s";
    if (state.ground.body) {
        text += "\nslope  " + fixed_text(degrees(angle_between(state.ground.normal, state.up)), 1) + "°";
    }
    hud.note({30.0f, hud.size.y - 210.0f}, text, 18.0f);
}

}  // namespace gambol::app
