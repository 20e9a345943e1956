#include "games/ship/bodies.hpp"

#include <algorithm>

namespace gambol::app::ship {
namespace {

constexpr Capsule hull{{0.0f, 0.0f, -1.75f}, {0.0f, 0.0f, 1.5f}, 0.45f};
constexpr Capsule fin{{0.0f, 0.3f, 1.0f}, {0.0f, 0.68f, 1.65f}, 0.1f};
constexpr float wing_span = 2.7f;

constexpr Capsule spine{{0.0f, 0.72f, -0.9f}, {0.0f, 0.72f, 0.9f}, 0.34f};
constexpr Capsule head{{0.0f, 0.95f, -1.25f}, {0.0f, 0.92f, -1.6f}, 0.25f};
constexpr Capsule tail{{0.0f, 0.75f, 1.1f}, {0.0f, 0.95f, 1.75f}, 0.13f};
constexpr std::array legs{-leg_spacing, 0.0f, leg_spacing};

character::Part part(std::string parent, const Capsule& capsule) {
    return {.parent = std::move(parent), .radius = capsule.radius, .a = capsule.a, .b = capsule.b};
}

/// `side` is 1 for the right wing and -1 for the left.
character::Socket hinge(float side, float fold) {
    return {.name = side > 0.0f ? "right" : "left",
            .position = {0.45f * side, 0.0f, -0.3f},
            .rotation = from_axis_angle(unit_y, -side * radians(mix(12.0f, 80.0f, fold)))};
}

/// The wing is in its hinge's frame, and has a pod along its tip.
Mesh wing_mesh(float side) {
    ConvexShape blade;
    for (const Vec3 corner :
         {Vec3{0.0f, 0.1f, -0.2f}, {0.0f, 0.04f, 0.55f}, {wing_span, 0.05f, -0.16f}, {wing_span, 0.03f, 0.18f}}) {
        blade.points.push_back({side * corner.x, corner.y, corner.z});
        blade.points.push_back({side * corner.x, -corner.y, corner.z});
    }
    return MeshBuilder()
        .color(palette::chalk)
        .shape(blade)
        .color(palette::orange)
        .capsule({side * (wing_span - 0.7f), 0.0f, 0.0f}, {side * wing_span, 0.0f, 0.0f}, 0.12f, 0.19f)
        .color(side > 0.0f ? palette::green : palette::red, 1.0f)
        .sphere({side * (wing_span + 0.12f), 0.0f, 0.0f}, 0.1f)
        .color(palette::slate)
        .cylinder(unit_y * -0.16f, unit_y * 0.16f, 0.26f)
        .build();
}

Mesh hull_mesh() {
    return MeshBuilder()
        .segments(24)
        .color(palette::chalk)
        .capsule(unit_z * -0.9f, unit_z * 1.2f, hull.radius)
        .color(palette::orange)
        .capsule(unit_z * -2.0f, unit_z * -0.9f, 0.18f, hull.radius - 0.01f)
        .capsule(fin.a, fin.b, fin.radius, 0.07f)
        .color(palette::blue, 0.25f)
        .ellipsoid({0.0f, 0.25f, -0.8f}, {0.26f, 0.26f, 0.65f})
        .color(palette::slate)
        .cone(unit_z * 1.3f, unit_z * 1.85f, 0.42f, 0.28f)
        .color(rgb(0x9fe6ff), 1.0f)
        .cylinder(unit_z * 1.8f, unit_z * 1.87f, 0.2f)
        .build();
}

Mesh trunk_mesh() {
    MeshBuilder trunk;
    for (int segment = 0; segment < 7; ++segment) {
        const Vec3 middle = mix(spine.a, spine.b, static_cast<float>(segment) / 6.0f);
        trunk.color(segment % 2 == 0 ? palette::teal : shaded(palette::teal, 0.8f)).sphere(middle, spine.radius);
        trunk.color(palette::yellow).cone(middle + unit_y * 0.28f, middle + Vec3{0.0f, 0.46f, 0.08f}, 0.09f);
    }
    trunk.color(palette::teal).capsule(head.a, head.b, head.radius, 0.2f).capsule(spine.b, tail.b, 0.24f, 0.07f);
    for (const float side : {-1.0f, 1.0f}) {
        trunk.color(palette::white).sphere(head.a + Vec3{0.14f * side, 0.16f, -0.12f}, 0.1f);
        trunk.color(palette::ink).sphere(head.a + Vec3{0.16f * side, 0.18f, -0.18f}, 0.05f);
    }
    return trunk.build();
}

}  // namespace

mover::Parts ship_parts(float fold) {
    character::Assembly ship{.parts = {part("root", hull), part("root", fin)}};
    for (const float side : {-1.0f, 1.0f}) {
        ship.sockets.push_back(hinge(side, fold));
        const Vec3 tip = unit_x * (side * wing_span);
        ship.parts.push_back(part(ship.sockets.back().name, {{}, tip, 0.2f}));
        ship.parts.push_back(part(ship.sockets.back().name, {unit_z * 0.42f, tip, 0.13f}));
    }
    return *assemble(ship);
}

mover::Parts creature_parts(float pitch) {
    character::Assembly creature{.parts = {part("back", spine), part("back", head), part("back", tail)},
                                 .sockets = {{.name = "back", .rotation = from_axis_angle(unit_x, pitch)}}};
    for (const float z : legs) {
        creature.parts.push_back(part("back", {{-0.18f, 0.24f, z}, {0.18f, 0.24f, z}, 0.24f}));
    }
    return *assemble(creature);
}

Capsule bounding_capsule(const mover::Parts& parts) {
    Aabb box = empty_aabb;
    for (const Capsule& one : parts) {
        box = merged(box, box_around(one));
    }
    const Vec3 half = half_size_of(box);
    const Vec3 axis = half.x > half.z ? unit_x : unit_z;
    const float half_length = std::max(dot(half, axis) - std::max(half.y, std::min(half.x, half.z)), 0.0f);
    float radius = 0.0f;
    for (const Capsule& one : parts) {
        for (const Vec3 end : {one.a - center_of(box), one.b - center_of(box)}) {
            const Vec3 nearest = axis * std::clamp(dot(end, axis), -half_length, half_length);
            radius = std::max(radius, length(end - nearest) + one.radius);
        }
    }
    return {center_of(box) - axis * half_length, center_of(box) + axis * half_length, radius};
}

character::Settings ship_settings() {
    return {.parts = ship_parts(0.0f),
            .walk_speed = 8.0f,
            .sprint_speed = 16.0f,
            .acceleration = 16.0f,
            .braking = 14.0f,
            .max_fall_speed = 4.0f,
            .facing = character::Facing::none,
            .upright_rate = 120.0f};
}

character::Settings creature_settings() {
    // A step's height is measured from the foot that supports the body. On stairs, the front feet are three risers
    // above the hind feet.
    return {.parts = creature_parts(0.0f),
            .walk_speed = 3.5f,
            .sprint_speed = 5.5f,
            .step_height = 0.85f,
            .jump_speed = 3.2f,
            .turn_rate = 170.0f};
}

void draw_ship(const Pose& pose, float fold, float thrust, float opacity, Scene& scene) {
    static const Mesh body = hull_mesh();
    static const std::array wings{wing_mesh(-1.0f), wing_mesh(1.0f)};
    const Material paint{.color = faded(Color{}, opacity), .gloss = 0.6f};
    scene.mesh(body, pose, paint);
    for (const float side : {-1.0f, 1.0f}) {
        const character::Socket socket = hinge(side, fold);
        scene.mesh(wings[side > 0.0f ? 1 : 0], {to_world(pose, socket.position), pose.rotation * socket.rotation},
                   paint);
    }
    scene.plume(to_world(pose, unit_z * 1.9f), to_world(pose, unit_z * (2.0f + 1.6f * thrust)), {0.32f, 0.1f},
                rgb(0x6fd0ff, 0.3f + 0.6f * thrust));
}

void draw_creature(const Pose& pose, float pitch, float walked, Scene& scene) {
    static const Mesh trunk = trunk_mesh();
    const Pose back{pose.position, pose.rotation * from_axis_angle(unit_x, pitch)};
    scene.mesh(trunk, back, {.gloss = 0.4f});
    float phase = 5.0f * walked;
    for (const float side : {-1.0f, 1.0f}) {
        for (const float z : legs) {
            phase += pi;  // Each leg is out of step with its neighbours, so three feet are always down.
            const Vec3 foot{0.3f * side, 0.08f + 0.14f * std::max(std::cos(phase), 0.0f), z - 0.2f * std::sin(phase)};
            const Position knee = to_world(back, Vec3{0.36f * side, foot.y + 0.3f, mix(z, foot.z, 0.5f) - 0.1f});
            const Material skin{shaded(palette::teal, 0.7f)};
            scene.capsule(to_world(back, Vec3{0.22f * side, 0.62f, z}), knee, 0.09f, skin);
            scene.capsule(knee, to_world(back, foot), 0.07f, skin);
            scene.sphere(to_world(back, foot), 0.1f, {palette::yellow});
        }
    }
}

void draw_parts(const Pose& pose, const mover::Parts& parts, Color color, Scene& scene) {
    for (const Capsule& one : parts) {
        scene.capsule(to_world(pose, one.a), to_world(pose, one.b), one.radius + 0.01f,
                      {.color = faded(color, 0.16f), .glow = 0.6f});
        scene.wire_capsule(pose, one, color);
    }
}

}  // namespace gambol::app::ship
