#include "io/level/mesh_builder.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include <gambol/core/random.hpp>

namespace gambol::io {
namespace {

bool turns_left(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) { return dot(area_normal({a, b, c}), normal) > 0.0f; }

/// Whether cutting `ear` off leaves the rest of the polygon whole.
bool is_ear(const Triangle& ear, std::span<const Vec3> corners, const std::vector<std::size_t>& left, Vec3 normal) {
    const auto is_inside = [&](std::size_t index) {
        const Vec3 point = corners[index];
        return point != ear.a && point != ear.b && point != ear.c && !turns_left(ear.b, ear.a, point, normal) &&
               !turns_left(ear.c, ear.b, point, normal) && !turns_left(ear.a, ear.c, point, normal);
    };
    return turns_left(ear.a, ear.b, ear.c, normal) && std::none_of(left.begin(), left.end(), is_inside);
}

}  // namespace

void MeshBuilder::add(const Triangle& triangle, const MaterialRun& run) {
    if (area_normal(triangle) == Vec3{}) {
        return;
    }
    mesh.triangles.push_back({index_of(triangle.a), index_of(triangle.b), index_of(triangle.c)});
    if (material_runs.empty() || material_runs.back().material != run.material) {
        material_runs.push_back({0, run.color, run.material});
    }
    ++material_runs.back().triangles;
}

std::size_t MeshBuilder::slot_of(Vec3 point) const {
    // Adding zero turns -0 into 0, which it equals.
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value + 0.0f)}; };
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = scramble(scramble(bits(point.x) << 32U | bits(point.y)) + bits(point.z)) & mask;
    while (slots_[slot] != 0 && mesh.vertices[slots_[slot] - 1] != point) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

std::uint32_t MeshBuilder::index_of(Vec3 point) {
    if (2 * mesh.vertices.size() >= slots_.size()) {
        slots_.assign(std::max<std::size_t>(32, 2 * slots_.size()), 0);
        for (std::uint32_t index = 0; index < mesh.vertices.size(); ++index) {
            slots_[slot_of(mesh.vertices[index])] = index + 1;
        }
    }
    std::uint32_t& slot = slots_[slot_of(point)];
    if (slot == 0) {
        mesh.vertices.push_back(point);
        slot = static_cast<std::uint32_t>(mesh.vertices.size());
    }
    return slot - 1;
}

void triangulate(std::span<const Vec3> corners, FunctionRef<void(const std::array<std::size_t, 3>&)> report) {
    if (corners.size() == 3) {
        report({0, 1, 2});
        return;
    }
    Vec3 normal{};
    for (std::size_t index = 2; index < corners.size(); ++index) {
        normal += area_normal({corners[0], corners[index - 1], corners[index]});
    }
    normal = normalized(normal);

    std::vector<std::size_t> left(corners.size());
    std::iota(left.begin(), left.end(), std::size_t{0});
    std::size_t tip = 1;
    std::size_t misses = 0;
    // A polygon that crosses itself runs out of ears. What remains of it becomes a fan.
    while (left.size() > 3 && misses < left.size()) {
        tip %= left.size();
        const std::array ear{left[(tip + left.size() - 1) % left.size()], left[tip], left[(tip + 1) % left.size()]};
        if (is_ear({corners[ear[0]], corners[ear[1]], corners[ear[2]]}, corners, left, normal)) {
            report(ear);
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
            misses = 0;
        } else {
            ++misses;
        }
        ++tip;
    }
    for (std::size_t index = 2; index < left.size(); ++index) {
        report({left[0], left[index - 1], left[index]});
    }
}

}  // namespace gambol::io
