#include "world/baked_shape.hpp"

#include <algorithm>
#include <bit>

#include <gambol/core/random.hpp>

#include "world/bvh.hpp"
#include "world/nearest_piece.hpp"
#include "world/triangle_batch.hpp"

namespace gambol {
namespace {

std::uint64_t hash_of(std::uint64_t hash, Vec3 v) {
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value)}; };
    return hash_combine(hash_combine(hash, bits(v.x) << 32U | bits(v.y)), bits(v.z));
}

std::uint64_t hash_of(std::uint64_t hash, const std::vector<Triangle>& triangles) {
    for (const Triangle& triangle : triangles) {
        hash = hash_of(hash_of(hash_of(hash, triangle.a), triangle.b), triangle.c);
    }
    return hash;
}

/// A sphere or capsule, or with flat ends a cylinder.
class BakedRod final : public BakedShape {
public:
    BakedRod(float radius, float half_axis, bool flat_ends)
        : radius_(radius), top_{0.0f, half_axis, 0.0f}, flat_ends_(flat_ends) {}

    [[nodiscard]] Aabb bounds() const override {
        const Vec3 half = top_ + Vec3{radius_, flat_ends_ ? 0.0f : radius_, radius_};
        return {-half, half};
    }
    [[nodiscard]] std::uint64_t key() const override { return hash_of(flat_ends_ ? 1 : 2, {radius_, top_.y, 0.0f}); }

    void report(const Aabb& box, GeometrySink& sink) const override {
        if (!overlaps(box, bounds())) {
            return;
        }
        if (flat_ends_) {
            sink.cylinder({-top_, top_, radius_, radius_});
        } else {
            sink.round({-top_, top_, radius_, radius_});
        }
    }

private:
    float radius_;
    Vec3 top_;
    bool flat_ends_;
};

class BakedBox final : public BakedShape {
public:
    explicit BakedBox(Vec3 half_size) : half_size_(half_size) {}

    [[nodiscard]] Aabb bounds() const override { return {-half_size_, half_size_}; }
    [[nodiscard]] std::uint64_t key() const override { return hash_of(3, half_size_); }

    void report(const Aabb& box, GeometrySink& sink) const override {
        if (overlaps(box, bounds())) {
            sink.box({}, {}, half_size_);
        }
    }

private:
    Vec3 half_size_;
};

class BakedConvex final : public BakedShape {
public:
    explicit BakedConvex(std::vector<Triangle> faces) : faces_(std::move(faces)) {
        for (const Triangle& face : faces_) {
            bounds_ = merged(bounds_, box_around(face));
        }
    }

    [[nodiscard]] Aabb bounds() const override { return bounds_; }
    [[nodiscard]] std::uint64_t key() const override { return hash_of(4, faces_); }

    void report(const Aabb& box, GeometrySink& sink) const override {
        if (overlaps(box, bounds_)) {
            sink.convex(faces_);
        }
    }

private:
    std::vector<Triangle> faces_;
    Aabb bounds_ = empty_aabb;
};

class BakedMesh final : public BakedShape {
public:
    explicit BakedMesh(const MeshShape& mesh)
        : triangles_(triangles_of(mesh)), materials_(mesh.materials), triangle_materials_(mesh.triangle_materials) {
        std::vector<Aabb> boxes;
        boxes.reserve(triangles_.size());
        for (const Triangle& triangle : triangles_) {
            boxes.push_back(box_around(triangle));
        }
        bvh_.rebuild(boxes);
    }

    [[nodiscard]] Aabb bounds() const override { return triangles_.empty() ? Aabb{} : bvh_.bounds(); }
    [[nodiscard]] std::uint64_t key() const override { return hash_of(5, triangles_); }

    void report(const Aabb& box, GeometrySink& sink) const override {
        TriangleBatch batch(sink);
        bvh_.query(box, [&](std::uint32_t item) { batch.add(triangles_[item]); });
    }

    void cast(RayCaster& caster) const override {
        const auto visit = [&](std::uint32_t item) {
            caster.triangles({&triangles_[item], 1});
            return caster.fraction();
        };
        bvh_.cast({caster.local_origin(), caster.local_travel()}, visit, caster.fraction());
    }

    [[nodiscard]] bool has_materials() const override { return !triangle_materials_.empty(); }

    [[nodiscard]] TriangleMaterial material_at(Vec3 point) const override {
        TriangleMaterial found;
        std::uint32_t current = 0;
        const auto keep = [&] { found = materials_[triangle_materials_[current]]; };
        NearestPiece nearest(point, keep);
        bvh_.query(nearest.box(), [&](std::uint32_t item) {
            current = item;
            nearest.triangles({&triangles_[item], 1});
        });
        return found;
    }

private:
    std::vector<Triangle> triangles_;
    std::vector<TriangleMaterial> materials_;
    std::vector<std::uint32_t> triangle_materials_;
    Bvh bvh_;
};

/// Keeps only the samples, and makes triangles as they are asked for.
class BakedHeightField final : public BakedShape {
public:
    BakedHeightField(HeightFieldShape field, Vec3 scale) : field_(std::move(field)), scale_(scale) {
        for (std::uint32_t z = 0; z < field_.side; ++z) {
            for (std::uint32_t x = 0; x < field_.side; ++x) {
                bounds_ = is_hole(x, z) ? bounds_ : merged(bounds_, vertex(x, z));
                key_ = hash_of(key_, vertex(x, z));
            }
        }
        bounds_ = bounds_ == empty_aabb ? Aabb{} : bounds_;
    }

    [[nodiscard]] Aabb bounds() const override { return bounds_; }
    [[nodiscard]] std::uint64_t key() const override { return key_; }

    void report(const Aabb& box, GeometrySink& sink) const override {
        if (!overlaps(box, bounds_)) {
            return;
        }
        const bool mirrored = (scale_.x < 0.0f) != (scale_.z < 0.0f);
        TriangleBatch batch(sink);
        const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
            if (const Triangle triangle{a, mirrored ? c : b, mirrored ? b : c}; overlaps(box_around(triangle), box)) {
                batch.add(triangle);
            }
        };
        const auto [first_x, last_x] = cells_along(0, box);
        const auto [first_z, last_z] = cells_along(2, box);
        for (std::uint32_t z = first_z; z <= last_z; ++z) {
            for (std::uint32_t x = first_x; x <= last_x; ++x) {
                const bool has_diagonal = !is_hole(x, z) && !is_hole(x + 1, z + 1);
                if (has_diagonal && !is_hole(x, z + 1)) {
                    add(vertex(x, z), vertex(x, z + 1), vertex(x + 1, z + 1));
                }
                if (has_diagonal && !is_hole(x + 1, z)) {
                    add(vertex(x, z), vertex(x + 1, z + 1), vertex(x + 1, z));
                }
            }
        }
    }

    void cast(RayCaster& caster) const override { cast_part(caster, 0.0f, 1.0f); }

private:
    [[nodiscard]] bool is_hole(std::uint32_t x, std::uint32_t z) const {
        return field_.heights[std::size_t{z} * field_.side + x] == HeightFieldShape::hole;
    }

    [[nodiscard]] Vec3 vertex(std::uint32_t x, std::uint32_t z) const {
        const Vec3 unscaled{static_cast<float>(x) * field_.spacing, field_.heights[std::size_t{z} * field_.side + x],
                            static_cast<float>(z) * field_.spacing};
        return multiply_each(unscaled, scale_);
    }

    [[nodiscard]] std::array<std::uint32_t, 2> cells_along(int axis, const Aabb& box) const {
        const float from = box.min[axis] / (field_.spacing * scale_[axis]);
        const float to = box.max[axis] / (field_.spacing * scale_[axis]);
        const auto cell = [&](float place) {
            return static_cast<std::uint32_t>(place > 0.0f ? std::min(place, static_cast<float>(field_.side - 2)) : 0);
        };
        return {cell(std::min(from, to) - 0.01f), cell(std::max(from, to) + 0.01f)};
    }

    /// Halves the ray until each part crosses few cells, and takes the near half first.
    void cast_part(RayCaster& caster, float from, float to) const {
        const Vec3 start = caster.local_origin() + caster.local_travel() * from;
        const Vec3 end = caster.local_origin() + caster.local_travel() * to;
        const float rounding = 1e-5f + 1e-6f * (length(caster.local_origin()) + length(end));
        const Aabb box = grown({min_each(start, end), max_each(start, end)}, rounding);
        if (from > caster.fraction() || !overlaps(box, bounds_)) {
            return;
        }
        const auto [first_x, last_x] = cells_along(0, box);
        const auto [first_z, last_z] = cells_along(2, box);
        if (std::min(last_x - first_x, last_z - first_z) <= 2 || length(end - start) <= 4.0f * rounding ||
            to - from < 1e-6f) {
            report(box, caster);
            return;
        }
        cast_part(caster, from, 0.5f * (from + to));
        cast_part(caster, 0.5f * (from + to), to);
    }

    HeightFieldShape field_;
    Vec3 scale_;
    Aabb bounds_ = empty_aabb;
    std::uint64_t key_ = 6;
};

}  // namespace

std::vector<Triangle> triangles_of(const MeshShape& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        triangles.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    }
    return triangles;
}

std::shared_ptr<const BakedShape> bake(const Shape& shape, Vec3 scale) {
    const Vec3 size = abs_each(scale);
    if (const auto* box = std::get_if<BoxShape>(&shape)) {
        return std::make_shared<BakedBox>(multiply_each(box->size, size) * 0.5f);
    }
    if (const auto* sphere = std::get_if<SphereShape>(&shape)) {
        return std::make_shared<BakedRod>(sphere->radius * size.x, 0.0f, false);
    }
    if (const auto* capsule = std::get_if<CapsuleShape>(&shape)) {
        const float half_axis = 0.5f * capsule->height - capsule->radius;
        return std::make_shared<BakedRod>(capsule->radius * size.x, half_axis * size.x, false);
    }
    if (const auto* cylinder = std::get_if<CylinderShape>(&shape)) {
        return std::make_shared<BakedRod>(cylinder->radius * size.x, 0.5f * cylinder->height * size.y, true);
    }
    if (const auto* field = std::get_if<HeightFieldShape>(&shape)) {
        return std::make_shared<BakedHeightField>(*field, scale);
    }
    if (std::holds_alternative<ConvexShape>(shape)) {
        return std::make_shared<BakedConvex>(triangles_of(tessellate(shape, scale)));
    }
    return std::make_shared<BakedMesh>(tessellate(shape, scale));
}

}  // namespace gambol
