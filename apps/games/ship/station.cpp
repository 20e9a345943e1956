#include "games/ship/station.hpp"

#include "shell/kit/pieces.hpp"

namespace gambol::app::ship {
namespace {

constexpr float bulkhead_thickness = 0.6f;
constexpr float passage_width = 1.9f;
constexpr Color plating = rgb(0xb9c2cf);

using Outline = std::vector<Vec3>;

/// Clips a convex polygon, keeping the part where `dot(point, normal) >= level`.
Outline clipped(const Outline& outline, Vec3 normal, float level) {
    Outline kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec3 from = outline[index];
        const Vec3 to = outline[(index + 1) % outline.size()];
        const float from_height = dot(from, normal) - level;
        const float to_height = dot(to, normal) - level;
        if (from_height >= 0.0f) {
            kept.push_back(from);
        }
        if (from_height * to_height < 0.0f) {
            kept.push_back(mix(from, to, from_height / (from_height - to_height)));
        }
    }
    return kept;
}

class Builder {
public:
    explicit Builder(Stage& stage) : stage_(&stage) {}

    Station build() {
        add_gallery();
        for (std::size_t index = 0; index < gates.size(); ++index) {
            station_.bulkheads[index] = add_bulkhead(gates[index]);
        }
        add_hangar();
        add_passage();
        add_solar_panels();
        station_.structure = structure_.build();
        station_.trim = trim_.build();
        station_.glass = glass_.build();
        return station_;
    }

private:
    BodyId add(const ColliderDescription& collider, Color color, MeshBuilder& mesh) {
        return add_fixed(collider, color, *stage_, mesh);
    }

    void add_gallery() {
        constexpr float x = half_width;
        constexpr float y = half_height;
        add(block({-x - 0.5f, -y - 1.0f, far_end}, {x + 0.5f, -y, 0.3f}), palette::stone, structure_);
        add(block({-x, -y, far_end - 0.6f}, {x, y, far_end}), plating, structure_);
        add(block({-x, y, far_end}, {x, y + 0.1f, 0.0f}), palette::white, glass_);
        for (const float side : {-1.0f, 1.0f}) {
            add(block({side * x - 0.05f, -y, far_end}, {side * x + 0.05f, y, 0.0f}), palette::white, glass_);
            add(block({side * x - 0.3f, y - 0.3f, far_end}, {side * x + 0.3f, y + 0.3f, 0.0f}), palette::slate, trim_);
            trim_.color(rgb(0x9fe6ff), 1.0f).box({side * (x - 0.8f), -y, 0.5f * far_end}, {0.15f, 0.04f, -far_end});
        }
        for (int rib = 0; rib <= 10; ++rib) {
            const float z = -11.0f * static_cast<float>(rib);
            add(block({-x, y - 0.1f, z - 0.4f}, {x, y + 0.5f, z + 0.4f}), palette::slate, trim_);
            for (const float side : {-x - 0.2f, x + 0.2f}) {
                add(block({side - 0.32f, -y, z - 0.42f}, {side + 0.32f, y + 0.52f, z + 0.42f}), palette::slate, trim_);
            }
        }
    }

    /// Four convex plates around the opening. The camera passes through them, as it could not follow through a slot.
    Mesh add_bulkhead(const Gate& gate) {
        const Pose pose = pose_of(gate);
        Outline wall;
        for (const Vec2 sign : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            wall.push_back(Position{sign.x * half_width, sign.y * half_height, gate.center.z} - gate.center);
        }
        const Vec3 along = right_of(pose.rotation);
        const Vec3 across = up_of(pose.rotation);
        const Outline band = clipped(clipped(wall, across, -0.5f * gate.size.y), -across, -0.5f * gate.size.y);
        MeshBuilder mesh;
        for (const float side : {-1.0f, 1.0f}) {
            for (const Outline& outline :
                 {clipped(wall, across * side, 0.5f * gate.size.y), clipped(band, along * side, 0.5f * gate.size.x)}) {
                ConvexShape plate;
                for (const Vec3 point : outline) {
                    plate.points.push_back(point + unit_z * (0.5f * bulkhead_thickness));
                    plate.points.push_back(point - unit_z * (0.5f * bulkhead_thickness));
                }
                add({plate, {gate.center}, {tag::no_camera}}, palette::white, mesh);
            }
        }
        return mesh.build();
    }

    void add_hangar() {
        trim_.segments(48);
        station_.pad = add({CylinderShape{4.0f, 0.3f}, {pad_center - unit_y * 0.15f}}, palette::ink, trim_);
        trim_.color(palette::yellow, 1.0f).torus(to_vec3(pad_center), unit_y, 3.6f, 0.06f);
        trim_.torus(to_vec3(pad_center), unit_y, 1.2f, 0.04f);

        const Vec3 top = to_vec3(stairs_top);
        add(block({-half_width, -half_height, far_end}, {half_width, top.y, top.z}), palette::sand, structure_);
        for (int stair = 1; stair < 10; ++stair) {
            const auto below = static_cast<float>(stair);
            add(block({top.x - 2.0f, -half_height, top.z + 0.6f * (below - 1.0f)},
                      {top.x + 2.0f, top.y - 0.2f * below, top.z + 0.6f * below}),
                shaded(palette::orange, stair % 2 == 0 ? 1.0f : 0.9f), trim_);
        }
    }

    /// Its walls are too high for the creature to jump, and the camera looks over them.
    void add_passage() {
        const Vec3 bend = to_vec3(corner_center);
        constexpr float half = 0.5f * passage_width;
        const auto add_walls = [&](Vec2 min, Vec2 max) {
            const Vec3 size{max.x - min.x, 1.6f, max.y - min.y};
            const Position middle{0.5 * (min.x + max.x), deck_height + 0.5 * size.y, 0.5 * (min.y + max.y)};
            add({BoxShape{size}, {middle}, {tag::no_camera}}, palette::violet, structure_);
        };
        const float entrance = bend.z + 5.5f;
        add_walls({-half_width, far_end}, {bend.x - half, entrance});
        add_walls({bend.x + half, bend.z + half}, {1.0f, entrance});
        add_walls({1.0f, entrance - 2.0f}, {half_width, entrance});
        add_walls({bend.x - half, far_end}, {1.0f, bend.z - half});
        trim_.color(palette::wood).torus(to_vec3(nest_center), unit_y, 1.3f, 0.1f);
        trim_.color(palette::chalk, 0.3f)
            .ellipsoid(to_vec3(nest_center) + Vec3{0.6f, 0.3f, 0.2f}, {0.24f, 0.32f, 0.24f});
    }

    void add_solar_panels() {
        for (const float side : {-1.0f, 1.0f}) {
            for (const float z : {-11.0f, -55.0f, -99.0f}) {
                const float reach = side * (half_width + 14.5f);
                add({BoxShape{{28.0f, 0.5f, 0.5f}}, {{reach, 0.0, z}}}, palette::slate, trim_);
                add({BoxShape{{20.0f, 0.2f, 9.0f}}, {{reach + 4.0f * side, 0.0, z}, from_axis_angle(unit_x, 0.7f)}},
                    rgb(0x2d4f9e), structure_);
            }
        }
    }

    Stage* stage_;
    Station station_;
    MeshBuilder structure_;
    MeshBuilder trim_;
    MeshBuilder glass_;
};

void draw_rim(const Gate& gate, Color color, Scene& scene) {
    const Pose pose = pose_of(gate);
    constexpr float width = 0.2f;
    constexpr float depth = bulkhead_thickness + 0.04f;
    const Vec2 reach = (gate.size + Vec2{width - 0.02f, width - 0.02f}) * 0.5f;
    for (const float side : {-1.0f, 1.0f}) {
        scene.box({to_world(pose, unit_y * (side * reach.y)), pose.rotation},
                  {gate.size.x + 2.0f * width, width, depth}, glowing(color));
        scene.box({to_world(pose, unit_x * (side * reach.x)), pose.rotation}, {width, gate.size.y, depth},
                  glowing(color));
    }
}

}  // namespace

Station build_station(Stage& stage) { return Builder(stage).build(); }

Pose pose_of(const Gate& gate) { return {gate.center, from_axis_angle(unit_z, radians(gate.roll))}; }

bool is_inside(const Position& point) {
    return std::abs(point.x) < half_width && std::abs(point.y) < half_height && point.z < 0.0 && point.z > far_end;
}

void draw_station(const Station& station, std::size_t next_gate, const Position& eye, const Position& subject,
                  Scene& scene) {
    scene.sky = space_sky();
    scene.sky.sun_direction = {0.35f, 0.8f, 0.5f};
    scene.sky.sky_light = rgb(0x8f9cb8);
    scene.sky.ground_light = rgb(0x6f7890);
    scene.sky.planet_direction = {0.5f, -0.42f, -0.75f};
    scene.sky.planet_radius = 0.22f;
    scene.mesh(station.structure, {}, gridded(palette::white));
    scene.mesh(station.trim, {});
    scene.mesh(station.glass, {}, {.color = rgb(0x8fc8ff, 0.08f), .gloss = 0.8f});
    for (std::size_t index = 0; index < gates.size(); ++index) {
        const double z = gates[index].center.z;
        const bool hides = (eye.z - z) * (subject.z - z) < 0.0 || std::abs(eye.z - z) < bulkhead_thickness;
        scene.mesh(station.bulkheads[index], {}, gridded(faded(plating, hides ? 0.25f : 1.0f)));
        const Color rim = index < next_gate ? palette::green : palette::yellow;
        draw_rim(gates[index], faded(rim, hides ? 0.4f : 1.0f), scene);
    }
    scene.lettering({{0.0, 4.0, 0.5 * bulkhead_thickness + 0.02}}, "DOCK 1", 2.0f, palette::ink);
}

}  // namespace gambol::app::ship
