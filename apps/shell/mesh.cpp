#include "shell/mesh.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gambol::app {

MeshBuilder& MeshBuilder::color(Color color, float glow) {
    color_ = color;
    glow_ = glow;
    return *this;
}

MeshBuilder& MeshBuilder::place(Vec3 offset, Quat rotation, Vec3 scale) {
    offset_ = offset;
    rotation_ = rotation;
    scale_ = scale;
    return *this;
}

MeshBuilder& MeshBuilder::segments(int count) {
    segments_ = std::max(count, 3);
    return *this;
}

MeshBuilder& MeshBuilder::two_sided() {
    data_.two_sided = true;
    return *this;
}

std::uint32_t MeshBuilder::push_vertex(Vertex vertex) {
    const Vec3 inverse_scale{1.0f / scale_.x, 1.0f / scale_.y, 1.0f / scale_.z};
    vertex.position = offset_ + rotate(rotation_, multiply_each(vertex.position, scale_));
    vertex.normal = rotate(rotation_, normalized(multiply_each(vertex.normal, inverse_scale), unit_y));
    data_.bounds = merged(data_.bounds, vertex.position);
    data_.vertices.push_back(vertex);
    return static_cast<std::uint32_t>(data_.vertices.size() - 1);
}

void MeshBuilder::push_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const bool mirrored = scale_.x * scale_.y * scale_.z < 0.0f;
    data_.indices.insert(data_.indices.end(), {a, mirrored ? c : b, mirrored ? b : c});
}

MeshBuilder& MeshBuilder::triangle(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = normalized(area_normal({a, b, c}), unit_y);
    const std::uint32_t first = push_vertex({a, normal, color_, glow_});
    push_vertex({b, normal, color_, glow_});
    push_vertex({c, normal, color_, glow_});
    push_triangle(first, first + 1, first + 2);
    return *this;
}

MeshBuilder& MeshBuilder::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    triangle(a, b, c);
    const std::uint32_t last = push_vertex({d, normalized(area_normal({a, c, d}), unit_y), color_, glow_});
    push_triangle(last - 3, last - 1, last);
    return *this;
}

MeshBuilder& MeshBuilder::box(Vec3 center, Vec3 size, Quat rotation) {
    const std::array half{right_of(rotation) * (size.x * 0.5f), up_of(rotation) * (size.y * 0.5f),
                          forward_of(rotation) * (size.z * -0.5f)};
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0f, -1.0f}) {
            const Vec3 middle = center + half[axis] * side;
            const Vec3 u = half[(axis + 1) % 3] * side;
            const Vec3 v = half[(axis + 2) % 3];
            quad(middle - u - v, middle + u - v, middle + u + v, middle - u + v);
        }
    }
    return *this;
}

void MeshBuilder::revolve(Vec3 origin, Vec3 axis, std::span<const Ring> outline, Vec3 stretch) {
    const Vec3 across = any_perpendicular(axis);
    const Vec3 onward = cross(axis, across);
    const Vec3 squash{1.0f / stretch.x, 1.0f / stretch.y, 1.0f / stretch.z};
    const auto first = static_cast<std::uint32_t>(data_.vertices.size());
    const auto count = static_cast<std::uint32_t>(segments_);
    for (const Ring& ring : outline) {
        for (std::uint32_t segment = 0; segment < count; ++segment) {
            const float angle = 2.0f * pi * static_cast<float>(segment) / static_cast<float>(count);
            const Vec3 out = across * std::cos(angle) + onward * std::sin(angle);
            push_vertex({origin + multiply_each(out * ring.radius + axis * ring.height, stretch),
                         multiply_each(out * ring.normal.x + axis * ring.normal.y, squash), color_, glow_});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < outline.size(); ++ring) {
        const Ring& lower = outline[ring];
        const Ring& upper = outline[ring + 1];
        if (lower.radius == upper.radius && lower.height == upper.height) {
            continue;  // Two rings in one place make a hard edge, and need no triangles between them.
        }
        for (std::uint32_t segment = 0; segment < count; ++segment) {
            const std::uint32_t here = first + ring * count + segment;
            const std::uint32_t next = first + ring * count + (segment + 1) % count;
            if (lower.radius > 0.0f) {
                push_triangle(here, next, next + count);
            }
            if (upper.radius > 0.0f) {
                push_triangle(here, next + count, here + count);
            }
        }
    }
}

MeshBuilder& MeshBuilder::sphere(Vec3 center, float radius) { return ellipsoid(center, splat(radius)); }

MeshBuilder& MeshBuilder::ellipsoid(Vec3 center, Vec3 radii) {
    const int bands = std::max(segments_ / 2, 2);
    std::vector<Ring> outline;
    for (int band = 0; band <= bands; ++band) {
        const float angle = pi * static_cast<float>(band) / static_cast<float>(bands);
        const Vec2 point{band == bands ? 0.0f : std::sin(angle), -std::cos(angle)};
        outline.push_back({point.x, point.y, point});
    }
    revolve(center, unit_y, outline, radii);
    return *this;
}

MeshBuilder& MeshBuilder::capsule(Vec3 a, Vec3 b, float radius) { return capsule(a, b, radius, radius); }

MeshBuilder& MeshBuilder::capsule(Vec3 a, Vec3 b, float radius_a, float radius_b) {
    const int bands = std::max(segments_ / 4, 1);
    const auto quarter = [bands](int band) {
        const float angle = 0.5f * pi * static_cast<float>(band) / static_cast<float>(bands);
        return Vec2{std::sin(angle), std::cos(angle)};
    };
    std::vector<Ring> outline;
    for (int band = 0; band <= bands; ++band) {
        const Vec2 point = quarter(band);
        outline.push_back({point.x * radius_a, -point.y * radius_a, {point.x, -point.y}});
    }
    for (int band = bands; band >= 0; --band) {
        const Vec2 point = quarter(band);
        outline.push_back({point.x * radius_b, length(b - a) + point.y * radius_b, point});
    }
    revolve(a, normalized(b - a, unit_y), outline);
    return *this;
}

MeshBuilder& MeshBuilder::cylinder(Vec3 a, Vec3 b, float radius) { return cone(a, b, radius, radius); }

MeshBuilder& MeshBuilder::cone(Vec3 base, Vec3 tip, float base_radius, float tip_radius) {
    const float height = length(tip - base);
    const Vec2 side{height, base_radius - tip_radius};
    const std::array<Ring, 6> outline{{{0.0f, 0.0f, {0.0f, -1.0f}},
                                       {base_radius, 0.0f, {0.0f, -1.0f}},
                                       {base_radius, 0.0f, side},
                                       {tip_radius, height, side},
                                       {tip_radius, height, {0.0f, 1.0f}},
                                       {0.0f, height, {0.0f, 1.0f}}}};
    revolve(base, normalized(tip - base, unit_y), outline);
    return *this;
}

MeshBuilder& MeshBuilder::torus(Vec3 center, Vec3 axis, float radius, float thickness) {
    constexpr int bands = 8;
    std::vector<Ring> outline;
    for (int band = 0; band <= bands; ++band) {
        const float angle = 2.0f * pi * static_cast<float>(band) / bands;
        const Vec2 out{std::cos(angle), std::sin(angle)};
        outline.push_back({radius + out.x * thickness * 0.5f, out.y * thickness * 0.5f, out});
    }
    revolve(center, normalized(axis, unit_y), outline);
    return *this;
}

MeshBuilder& MeshBuilder::add(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices) {
    const auto first = static_cast<std::uint32_t>(data_.vertices.size());
    for (const Vertex& vertex : vertices) {
        push_vertex(vertex);
    }
    for (std::size_t index = 0; index + 2 < indices.size(); index += 3) {
        push_triangle(first + indices[index], first + indices[index + 1], first + indices[index + 2]);
    }
    return *this;
}

void MeshBuilder::height_field(const HeightFieldShape& field) {
    const int side = static_cast<int>(field.side);
    const auto height = [&](int x, int z) {
        const float sample = field.heights[std::clamp(z, 0, side - 1) * side + std::clamp(x, 0, side - 1)];
        return sample == HeightFieldShape::hole ? 0.0f : sample;
    };
    const auto first = static_cast<std::uint32_t>(data_.vertices.size());
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            push_vertex(
                {{static_cast<float>(x) * field.spacing, height(x, z), static_cast<float>(z) * field.spacing},
                 {height(x - 1, z) - height(x + 1, z), 2.0f * field.spacing, height(x, z - 1) - height(x, z + 1)},
                 color_,
                 glow_});
        }
    }
    for (const auto& [a, b, c] : tessellate(field).triangles) {
        push_triangle(first + a, first + b, first + c);
    }
}

MeshBuilder& MeshBuilder::shape(const Shape& shape) {
    std::visit(Overloaded{[&](const BoxShape& solid) { box({}, solid.size); },
                          [&](const SphereShape& solid) { sphere({}, solid.radius); },
                          [&](const CapsuleShape& solid) {
                              const Vec3 top = unit_y * (solid.height * 0.5f - solid.radius);
                              capsule(-top, top, solid.radius);
                          },
                          [&](const CylinderShape& solid) {
                              const Vec3 top = unit_y * (solid.height * 0.5f);
                              cylinder(-top, top, solid.radius);
                          },
                          [&](const MeshShape& surface) {
                              for (const auto& [a, b, c] : surface.triangles) {
                                  triangle(surface.vertices[a], surface.vertices[b], surface.vertices[c]);
                              }
                              two_sided();
                          },
                          [&](const ConvexShape& solid) {
                              const MeshShape hull = tessellate(solid);
                              for (const auto& [a, b, c] : hull.triangles) {
                                  triangle(hull.vertices[a], hull.vertices[b], hull.vertices[c]);
                              }
                          },
                          [&](const HeightFieldShape& field) {
                              height_field(field);
                              two_sided();
                          }},
               shape);
    return *this;
}

MeshBuilder& MeshBuilder::collider(const ColliderDescription& collider) {
    return place(to_vec3(collider.pose.position), collider.pose.rotation, collider.scale)
        .shape(collider.shape)
        .place({});
}

Mesh MeshBuilder::build() { return std::make_shared<const MeshData>(std::exchange(data_, {})); }

Mesh mesh_of(const ColliderDescription& collider) {
    const auto* ball = std::get_if<SphereShape>(&collider.shape);
    const bool large =
        (ball != nullptr && ball->radius > 1.5f) || std::holds_alternative<CylinderShape>(collider.shape);
    return MeshBuilder().segments(large ? 48 : 20).place({}, {}, collider.scale).shape(collider.shape).build();
}

}  // namespace gambol::app
