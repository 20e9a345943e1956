#include "shell/scene.hpp"

namespace gambol::app {
namespace {

/// The frame at `a` whose +Y points at `b`.
Pose pointing(const Position& a, const Position& b) { return {a, rotation_between(unit_y, normalized(b - a, unit_y))}; }

void wire_arc(const Position& center, Vec3 from, Vec3 through, float angle, Color color, Scene& scene) {
    const int pieces = angle > 4.0f ? 24 : 12;
    Position last = center + from;
    for (int piece = 1; piece <= pieces; ++piece) {
        const float turned = angle * static_cast<float>(piece) / static_cast<float>(pieces);
        const Position next = center + (from * std::cos(turned) + through * std::sin(turned));
        scene.line(last, next, color);
        last = next;
    }
}

Scene::Sign words(const Pose& pose, std::string text, float height, Color color) {
    constexpr float size = 48.0f;
    Scene::Sign sign{{.size = {0.0f, size}}, pose, height / size};
    sign.face.text({}, std::move(text), {size, color, Align::center});
    return sign;
}

}  // namespace

Material material_for(const Surface& surface, Motion motion) {
    const auto has = [&](Tags tags) { return (surface.tags & tags) != 0; };
    if (has(tag::water)) {
        return {.color = palette::water, .finish = Finish::water};
    }
    if (has(tag::zones)) {
        return {.color = faded(has(tag::gravity) ? palette::violet : palette::yellow, 0.3f), .finish = Finish::shield};
    }
    if (motion == Motion::dynamic) {
        return gridded(palette::wood, 0.5f);
    }
    if (motion == Motion::kinematic) {
        return gridded(palette::orange);
    }
    if (surface.friction < 0.15f) {
        return {.color = rgb(0xbfe6f5), .grid = 1.0f, .gloss = 0.9f};
    }
    return gridded(has(tag::one_way | tag::climb) ? palette::teal : palette::stone);
}

Sky space_sky() {
    return {.sun_direction = {0.7f, 0.36f, 0.6f},
            .sun = rgb(0xfffaf0),
            .zenith = rgb(0x04050c),
            .horizon = rgb(0x0b1022),
            .below = rgb(0x04050c),
            .sky_light = rgb(0x606a86),
            .ground_light = rgb(0x45475a),
            .fog_distance = 0.0f,
            .stars = 1.0f,
            .clouds = 0.0f};
}

void Scene::clear() {
    views.clear();
    sky = {};
    instances.clear();
    streaks.clear();
    lines.clear();
    signs.clear();
    mirrors.clear();
    time_scale = 1.0f;
}

void Scene::mesh(const Mesh& mesh, const Pose& pose, const Material& material, Vec3 scale) {
    if (mesh && !mesh->indices.empty() && scale.x > 0.0f && scale.y > 0.0f && scale.z > 0.0f) {
        instances.push_back({mesh, pose, material, scale});
    }
}

void Scene::box(const Pose& pose, Vec3 size, const Material& material) {
    static const Mesh unit = MeshBuilder().box({}, splat(1.0f)).build();
    mesh(unit, pose, material, size);
}

void Scene::sphere(const Position& center, float radius, const Material& material) {
    static const Mesh coarse = MeshBuilder().segments(14).sphere({}, 1.0f).build();
    static const Mesh fine = MeshBuilder().segments(48).sphere({}, 1.0f).build();
    mesh(radius > 0.8f ? fine : coarse, {center}, material, splat(radius));
}

void Scene::capsule(const Position& a, const Position& b, float radius, const Material& material) {
    sphere(a, radius, material);
    if (a != b) {
        sphere(b, radius, material);
        cylinder(a, b, radius, material);
    }
}

void Scene::cylinder(const Position& a, const Position& b, float radius, const Material& material) {
    static const Mesh coarse = MeshBuilder().segments(14).cylinder({}, unit_y, 1.0f).build();
    static const Mesh fine = MeshBuilder().segments(48).cylinder({}, unit_y, 1.0f).build();
    mesh(radius > 0.8f ? fine : coarse, pointing(a, b), material, {radius, distance(a, b), radius});
}

void Scene::sprite(const Position& center, float radius, Color color, Blend blend) {
    beam(center, center, radius, color, blend);
}

void Scene::beam(const Position& a, const Position& b, float radius, Color color, Blend blend) {
    streaks.push_back({a, b, radius, radius, color, color, blend});
}

void Scene::plume(const Position& from, const Position& to, Vec2 radii, Color color, Blend blend) {
    streaks.push_back({from, to, radii.x, radii.y, color, faded(color, 0.0f), blend});
}

void Scene::line(const Position& a, const Position& b, Color color) { lines.push_back({a, b, color}); }

void Scene::arrow(const Position& from, Vec3 offset, Color color) {
    const Position tip = from + offset;
    const Vec3 back = clamp_length(offset * 0.25f, 0.2f);
    const Vec3 side = any_perpendicular(normalized(offset, unit_y)) * (length(back) * 0.4f);
    const Vec3 other = cross(normalized(offset), side);
    line(from, tip, color);
    for (const Vec3 barb : {side, -side, other, -other}) {
        line(tip, tip - back + barb, color);
    }
}

void Scene::wire_circle(const Position& center, Vec3 axis, float radius, Color color) {
    const Vec3 normal = normalized(axis, unit_y);
    const Vec3 from = any_perpendicular(normal) * radius;
    wire_arc(center, from, cross(normal, from), 2.0f * pi, color, *this);
}

void Scene::wire_sphere(const Position& center, float radius, Color color) {
    for (const Vec3 axis : {unit_x, unit_y, unit_z}) {
        wire_circle(center, axis, radius, color);
    }
}

void Scene::wire_capsule(const Pose& frame, const Capsule& capsule, Color color) {
    const Position a = to_world(frame, capsule.a);
    const Position b = to_world(frame, capsule.b);
    const Vec3 local_axis = normalized(capsule.b - capsule.a, unit_y);
    const Vec3 axis = rotate(frame.rotation, local_axis);
    const Vec3 across = rotate(frame.rotation, any_perpendicular(local_axis)) * capsule.radius;
    wire_circle(a, axis, capsule.radius, color);
    wire_circle(b, axis, capsule.radius, color);
    for (const Vec3 side : {across, cross(axis, across)}) {
        line(a + side, b + side, color);
        line(a - side, b - side, color);
        wire_arc(a, side, axis * -capsule.radius, pi, color, *this);
        wire_arc(b, side, axis * capsule.radius, pi, color, *this);
    }
}

void Scene::label(const Position& center, std::string text, float height, Color color) {
    signs.push_back(words({center}, std::move(text), height, color));
    signs.back().faces_view = true;
}

void Scene::lettering(const Pose& pose, std::string text, float height, Color color) {
    signs.push_back(words(pose, std::move(text), height, color));
}

void Scene::sign(const Pose& pose, float width, Hud face) {
    const float metres_per_unit = width / face.size.x;
    signs.push_back({std::move(face), pose, metres_per_unit});
}

}  // namespace gambol::app
