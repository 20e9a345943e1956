#include "audit/site.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

constexpr float hall_side = 12.0f;
constexpr float hall_height = 7.0f;

Quat random_yaw(Random& random) { return from_axis_angle(unit_y, random.between(-pi, pi)); }
Quat random_rotation(Random& random) { return from_euler(random.in_cube() * pi); }

/// Adds the floor and furniture of one hall, and leaves its centre clear.
void append_hall(Vec3 middle, Random& random, MeshShape& mesh) {
    constexpr std::uint32_t side = 13;
    HeightFieldShape floor{side, hall_side / (side - 1), std::vector<float>(side * side)};
    for (std::uint32_t z = 1; z + 1 < side; ++z) {
        for (std::uint32_t x = 1; x + 1 < side; ++x) {
            floor.heights[z * side + x] = random.chance(0.3f) ? random.between(-0.15f, 0.0f) : 0.0f;
        }
    }
    append(floor, middle - Vec3{0.5f * hall_side, 0.0f, 0.5f * hall_side}, {}, mesh);

    const Quat facing = from_axis_angle(unit_y, 0.5f * pi * static_cast<float>(random.below(4)));
    const auto add = [&](const Shape& shape, Vec3 position, Quat rotation = {}) {
        append(shape, middle + rotate(facing, position), facing * rotation, mesh);
    };
    for (int stair = 1; stair <= 8; ++stair) {
        const auto count = static_cast<float>(stair);
        add(BoxShape{{0.3f, 0.18f * count + 0.2f, 2.0f}}, {0.85f + 0.3f * count, 0.09f * count - 0.1f, 4.5f});
    }
    add(BoxShape{{2.4f, 1.64f, 2.0f}}, {4.6f, 0.62f, 4.5f});
    add(BoxShape{{3.5f, 0.3f, 2.0f}}, {-3.8f, 0.45f, -4.0f}, from_axis_angle(unit_z, -random.between(0.3f, 0.5f)));
    add(CylinderShape{0.5f, hall_height + 0.4f}, {-3.5f, 0.5f * hall_height, 3.5f});
    add(CylinderShape{0.15f, hall_height + 0.4f}, {3.0f, 0.5f * hall_height, -2.5f});
    add(BoxShape{{0.4f, 0.4f, hall_side}}, {2.0f, 5.0f, 0.0f});
    for (int crate = 0; crate < 3; ++crate) {
        const Vec3 position{random.between(2.5f, 5.0f), 0.0f, random.between(-5.0f, -2.5f)};
        const float size = random.between(0.5f, 1.8f);
        add(BoxShape{splat(size)}, position, random_yaw(random));
    }
}

/// Adds a wall that is centred on `middle` and runs along the X axis of `facing`.
void append_wall(Vec3 middle, Quat facing, bool has_door, MeshShape& mesh) {
    const float door = has_door ? 3.0f : 0.0f;
    const float wing = 0.5f * (hall_side - door);
    for (const float side : {-0.5f, 0.5f}) {
        append(BoxShape{{wing, hall_height + 0.4f, 0.3f}},
               middle + rotate(facing, {side * (door + wing), 0.5f * hall_height, 0.0f}), facing, mesh);
    }
    if (has_door) {
        append(BoxShape{{door, hall_height - 4.0f, 0.3f}}, middle + unit_y * (0.5f * hall_height + 2.0f), facing, mesh);
    }
}

Shape random_clutter(Random& random) {
    const Vec3 size{random.between(0.4f, 4.0f), random.between(0.4f, 4.0f), random.between(0.4f, 4.0f)};
    switch (random.below(10)) {
        case 0: return BoxShape{{size.x, 0.02f, size.z}};
        case 1: return BoxShape{{0.05f, 2.0f * size.y, 0.05f}};
        case 2: return SphereShape{0.3f * size.x};
        case 3: return CapsuleShape{0.1f * size.x, 1.0f + size.y};
        case 4: return CylinderShape{0.3f * size.x, size.y};
        default: return BoxShape{size};
    }
}

}  // namespace

void append(const Shape& shape, Vec3 position, Quat rotation, MeshShape& mesh) {
    const MeshShape piece = tessellate(shape, splat(1.0f), 12);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3 vertex : piece.vertices) {
        mesh.vertices.push_back(position + rotate(rotation, vertex));
    }
    for (const auto& [a, b, c] : piece.triangles) {
        mesh.triangles.push_back({first + a, first + b, first + c});
    }
}

Site make_halls(int rooms) {
    Site site;
    MeshShape mesh;
    Random random;
    const float side = hall_side * static_cast<float>(rooms);
    const Quat across = from_axis_angle(unit_y, 0.5f * pi);
    for (int row = 0; row <= rooms; ++row) {
        for (int column = 0; column < rooms; ++column) {
            const float edge = hall_side * static_cast<float>(row) - 0.5f * side;
            const float along = hall_side * (static_cast<float>(column) + 0.5f) - 0.5f * side;
            append_wall({along, 0.0f, edge}, {}, row > 0 && row < rooms, mesh);
            append_wall({edge, 0.0f, along}, across, row > 0 && row < rooms, mesh);
            if (row < rooms) {
                const Vec3 middle{along, 0.0f, edge + 0.5f * hall_side};
                append_hall(middle, random, mesh);
                site.places.push_back(to_position(middle));
            }
        }
    }
    append(BoxShape{{side, 0.3f, side}}, unit_y * hall_height, {}, mesh);
    site.colliders.push_back({std::move(mesh)});
    site.bounds = {{-0.5 * side, -3.0, -0.5 * side}, {0.5 * side, hall_height + 3.0, 0.5 * side}};
    return site;
}

Site make_box_yard(std::uint64_t seed) {
    constexpr Vec3 half{16.0f, 6.0f, 16.0f};
    const Position center{0.0, half.y, 0.0};
    Site site{.places = {{-8, 0, -8}, {8, 0, -8}, {-8, 0, 8}, {8, 0, 8}, {0, 0, 0}},
              .bounds = {center - half - splat(3.0f), center + half + splat(3.0f)}};
    for (const Vec3 outward : {unit_x, unit_y, unit_z, -unit_x, -unit_y, -unit_z}) {
        const Vec3 size = multiply_each(half * 2.0f, splat(1.0f) - abs_each(outward)) + splat(1.0f);
        site.colliders.push_back({BoxShape{size}, {center + multiply_each(half + splat(0.5f), outward)}});
    }
    Random random{seed};
    while (site.colliders.size() < 130) {
        ColliderDescription clutter{random_clutter(random), {center + multiply_each(half, random.in_cube())}};
        const bool on_floor = random.chance(0.4f);
        clutter.pose.position.y *= on_floor ? 0.05 : 1.0;
        clutter.pose.rotation = on_floor && random.chance(0.6f) ? random_yaw(random) : random_rotation(random);
        if (std::none_of(site.places.begin(), site.places.end(),
                         [&](const Position& place) { return distance(place, clutter.pose.position) < 4.0f; })) {
            site.colliders.push_back(std::move(clutter));
        }
    }
    return site;
}

Audit audit_of(const Site& site) {
    Audit audit;
    for (const ColliderDescription& collider : site.colliders) {
        audit.add(collider);
    }
    return audit;
}

std::optional<Pose> find_room(const Site& site, const Audit& audit, std::span<const Capsule> parts, bool upright,
                              Random& random) {
    constexpr std::array eye{Capsule{.radius = 0.01f}};
    for (int attempt = 0; attempt < 2000 && !site.places.empty(); ++attempt) {
        const Position place = site.places[random.below(static_cast<int>(site.places.size()))];
        const Vec3 offset{random.between(-1.5f, 1.5f), random.between(0.04f, upright ? 0.1f : 3.0f),
                          random.between(-1.5f, 1.5f)};
        const Pose pose{place + offset, upright ? random_yaw(random) : random_rotation(random)};
        const auto in_sight = [&](const Capsule& part) {
            return audit.path_is_free(eye, {place + unit_y}, {to_world(pose, part.a)}, 0.0);
        };
        if (audit.gap(parts, pose, 0.04) >= 0.03 && std::all_of(parts.begin(), parts.end(), in_sight)) {
            return pose;
        }
    }
    return std::nullopt;
}

}  // namespace gambol::app
