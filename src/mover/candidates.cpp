#include "mover/candidates.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gambol::mover::detail {
namespace {

Vec3 column_of(const float (&rows)[3][Tray::length], int index) {
    return {rows[0][index], rows[1][index], rows[2][index]};
}

}  // namespace

bool comes_before(const Candidate& a, const Candidate& b) {
    if (a.rank != b.rank) {
        return a.rank < b.rank;
    }
    if (a.body != b.body) {
        return a.body < b.body;
    }
    using Bits = std::array<std::uint32_t, 9>;
    const auto a_bits = std::bit_cast<Bits>(a.corners);
    const auto b_bits = std::bit_cast<Bits>(b.corners);
    return a_bits != b_bits ? a_bits < b_bits : a.kind < b.kind;
}

void Candidates::clear() {
    tray_.count = 0;
    runs_.clear();
    lumps_.clear();
}

/// Takes note of whose the triangles from `first` on are.
void Candidates::note_run(int first, const Collider& collider, const Surroundings& scene) {
    if (is_one_way(collider)) {
        keep_holding(first, collider, scene);
    }
    if (tray_.count == first) {
        return;
    }
    if (runs_.empty() || runs_.back().body != collider.id) {
        runs_.push_back({collider.id, collider.motion, 0});
    }
    runs_.back().end = tray_.count;
}

/// Drops the triangles of a one-way platform, from `first` on, that let the body pass.
void Candidates::keep_holding(int first, const Collider& platform, const Surroundings& scene) {
    int kept = first;
    for (int index = first; index < tray_.count; ++index) {
        if (!scene.holds_from_above(platform, corners_at(index), tray_.of_solid[index] != 0.0f)) {
            continue;
        }
        for (auto& corner : tray_.corner) {
            for (auto& row : corner) {
                row[kept] = row[index];
            }
        }
        tray_.of_solid[kept++] = 0.0f;
    }
    tray_.count = kept;
}

Triangle Candidates::corners_at(int index) const {
    return {column_of(tray_.corner[0], index), column_of(tray_.corner[1], index), column_of(tray_.corner[2], index)};
}

const Candidates::Run& Candidates::run_of(int index) const {
    const Run* run = runs_.begin();
    while (run->end <= index) {
        ++run;
    }
    return *run;
}

/// As `comes_before`, for two triangles of one rank.
bool Candidates::wins_tie(int index, int other) const {
    if (run_of(index).body != run_of(other).body) {
        return run_of(index).body < run_of(other).body;
    }
    for (const auto& corner : tray_.corner) {
        for (const auto& row : corner) {
            if (const auto bits = std::bit_cast<std::uint32_t>(row[index]),
                others = std::bit_cast<std::uint32_t>(row[other]);
                bits != others) {
                return bits < others;
            }
        }
    }
    return tray_.of_solid[index] < tray_.of_solid[other];
}

void Candidates::read(int index, Candidate& triangle) const {
    const Run& run = run_of(index);
    triangle.rank = tray_.rank[index];
    triangle.corners = corners_at(index);
    triangle.offset = column_of(tray_.offset, index);
    triangle.point = mix(vector_of(query_.a), vector_of(query_.b), tray_.along[index]) - triangle.offset;
    triangle.face_normal = column_of(tray_.normal, index);
    triangle.body = run.body;
    triangle.motion = run.motion;
    triangle.kind = tray_.of_solid[index] != 0.0f ? Candidate::Kind::solid_face : Candidate::Kind::sheet;
    triangle.on_face = ((tray_.on_face[index / lane_count] >> (index % lane_count)) & 1) != 0;
}

template <class Visit> void Candidates::for_each_of(const std::uint8_t* selected, const Visit& visit) const {
    for (int first = 0; first < tray_.count; first += lane_count) {
        for (unsigned lanes = *selected++; lanes != 0; lanes &= lanes - 1) {
            visit(first + std::countr_zero(lanes));
        }
    }
}

bool Candidates::take_nearest(Candidate& nearest) {
    Candidate* lump = std::ranges::min_element(lumps_, comes_before);
    int taken = -1;
    if (std::uint8_t selected[Tray::max_packs];
        kernel_.select_nearest(query_, lumps_.empty() ? query_.range : lump->rank, tray_, selected)) {
        for_each_of(selected, [&](int index) { taken = taken < 0 || wins_tie(index, taken) ? index : taken; });
        read(taken, nearest);
    }
    if (!lumps_.empty() && (taken < 0 || comes_before(*lump, nearest))) {
        nearest = *lump;
        *lump = lumps_.back();
        lumps_.pop_back();
        return true;
    }
    if (taken >= 0) {
        tray_.rank[taken] = removed;
    }
    return taken >= 0;
}

void Candidates::remove(const HalfSpace& space, Stretch& stretch) {
    const Vec3 axis = vector_of(query_.b) - vector_of(query_.a);
    kernel_.remove(space, {axis.x, axis.y, axis.z}, tray_, stretch);
}

void Candidates::find_top_face(float distance, Vec3 up, Plane& plane) {
    constexpr float tolerance = 1e-3f;
    const Vec3 offset = plane.normal * distance;
    const auto order = [up](Vec3 v) { return std::array{dot(v, up), v.x, v.y, v.z}; };
    std::uint8_t selected[Tray::max_packs];
    kernel_.select(query_, std::abs(distance) + tolerance, tray_, selected);
    for_each_of(selected, [&](int index) {
        if (length_squared(column_of(tray_.offset, index) - offset) < square(tolerance)) {
            const Vec3 own = column_of(tray_.normal, index);
            const Vec3 normal = tray_.of_solid[index] == 0.0f && dot(own, plane.normal) < 0.0f ? -own : own;
            if (normal != Vec3{} && order(normal) > order(plane.face_normal)) {
                plane.face_normal = normal;
            }
        }
    });
}

}  // namespace gambol::mover::detail
