#include "mover/pieces.hpp"

#include <algorithm>

#include "core/bit_identical.hpp"
#include "world/precise.hpp"

namespace gambol::mover::detail {
namespace {

void write(Vec3 v, float (&to)[3]) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

}  // namespace

ColliderFrame::ColliderFrame(const Pose& collider, const Position& scene_origin) {
    frame_.turned = !bit_identical(collider.rotation, Quat{});
    const Precise exact =
        frame_.turned ? precise_local(collider, scene_origin) : precise(scene_origin) - precise(collider.position);
    const Vec3 origin = rounded(exact);
    write(origin, frame_.origin);
    write(rounded(exact - precise(origin)), frame_.origin_rest);
    write(frame_.turned ? right_of(collider.rotation) : unit_x, frame_.axes[0]);
    write(frame_.turned ? up_of(collider.rotation) : unit_y, frame_.axes[1]);
    write(frame_.turned ? -forward_of(collider.rotation) : unit_z, frame_.axes[2]);
    slack_ = dot(abs_each(origin), splat(frame_rounding)) + same_place;
}

Aabb ColliderFrame::to_local(const Region& region) const {
    const Vec3 center = to_local(center_of(region.core));
    const Vec3 half = half_size_of(region.core);
    const Vec3 extent{dot(abs_each(axis(0)), half), dot(abs_each(axis(1)), half), dot(abs_each(axis(2)), half)};
    return grown({center - extent, center + extent}, region.range + slack_);
}

bool PieceSink::fetch(const World& world, const Collider& collider, const Region& region) {
    world.geometry(collider, frame_.to_local(region), *this);
    flush();
    return met_solid_;
}

void PieceSink::add_triangles(std::span<const Triangle> triangles, float owner) {
    const std::ptrdiff_t length = length_;
    while (!triangles.empty()) {
        const auto room = static_cast<std::size_t>(length_ - lane_count - end_);
        const std::span<const Triangle> batch = triangles.first(std::min(room, triangles.size()));
        float* column = rows_ + end_;
        for (const Triangle& triangle : batch) {
            float* row = column++;
            const auto put = [&](Vec3 corner) {
                row[0] = corner.x;
                row[length] = corner.y;
                row[2 * length] = corner.z;
                row += 3 * length;
            };
            put(triangle.a);
            put(triangle.b);
            put(triangle.c);
            *row = owner;
        }
        end_ += static_cast<int>(batch.size());
        triangles = triangles.subspan(batch.size());
        if (batch.size() == room) {
            flush();
        }
    }
}

void PieceSink::flush() {
    if (const int first = count_; end_ != first) {
        count_ = kernel_.transform_and_cull(frame_.plain(), volume_, rows_, length_, first, end_);
        take_triangles(first);
        end_ = count_;
    }
}

void PieceSink::triangles(std::span<const Triangle> triangles) { add_triangles(triangles, owner_mark(owner_)); }

void PieceSink::convex(std::span<const Triangle> faces) {
    add_triangles(faces, -owner_mark(owner_));
    met_solid_ = true;
}

void PieceSink::listed_convex(std::size_t count, FunctionRef<Triangle(std::size_t)> face) {
    FixedVector<Triangle, 16> batch;
    for (std::size_t index = 0; index < count; ++index) {
        batch.push_back(face(index));
        if (batch.full() || index + 1 == count) {
            convex(batch);
            batch.clear();
        }
    }
}

void PieceSink::round(const RoundSolid& solid) {
    take_curved({frame_.to_scene(solid.a), frame_.to_scene(solid.b), solid.radius_a, solid.radius_b,
                 CurvedSolid::Kind::round, static_cast<std::uint8_t>(owner_)});
}

void PieceSink::cylinder(const CylinderSolid& solid) {
    take_curved({frame_.to_scene(solid.a), frame_.to_scene(solid.b), solid.radius_a, solid.radius_b,
                 CurvedSolid::Kind::cylinder, static_cast<std::uint8_t>(owner_)});
}

}  // namespace gambol::mover::detail
