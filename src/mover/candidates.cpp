#include "mover/candidates.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gambol::mover::detail {
namespace {

Vec3 column_of(const float (*rows)[NearTriangles::length], int index) {
    return {rows[0][index], rows[1][index], rows[2][index]};
}

}  // namespace

bool comes_before(const Candidate& a, const Candidate& b) {
    if (a.rank != b.rank) {
        return a.rank < b.rank;
    }
    if (a.source.body != b.source.body) {
        return a.source.body < b.source.body;
    }
    using Bits = std::array<std::uint32_t, 9>;
    const auto a_bits = std::bit_cast<Bits>(a.corners);
    const auto b_bits = std::bit_cast<Bits>(b.corners);
    return a_bits != b_bits ? a_bits < b_bits : a.kind < b.kind;
}

Candidates::Candidates(std::size_t index, float lead, Probe& probe, Surroundings& scene)
    : index_(index),
      part_(probe.parts[index]),
      probe_(probe),
      scene_(scene),
      kernel_(scene.store().kernel()),
      query_{{part_.a.x, part_.a.y, part_.a.z},
             {part_.b.x, part_.b.y, part_.b.z},
             part_.radius + probe.request.reach + 2.0f * lead},
      in_range_{{min_each(part_.a, part_.b), max_each(part_.a, part_.b)}, query_.range + distance_rounding},
      lead_(lead) {}

Triangle Candidates::corners_at(int index) const {
    return {column_of(near_set_.rows, index), column_of(near_set_.rows + 3, index),
            column_of(near_set_.rows + 6, index)};
}

bool Candidates::wins_tie(int index, int other) const {
    if (const BodyId body = source_at(index).body, others = source_at(other).body; body != others) {
        return body < others;
    }
    for (int row = 0; row < NearTriangles::owner_row; ++row) {
        const auto bits = std::bit_cast<std::uint32_t>(near_set_.rows[row][index]);
        if (const auto others = std::bit_cast<std::uint32_t>(near_set_.rows[row][other]); bits != others) {
            return bits < others;
        }
    }
    return !is_of_solid(index) && is_of_solid(other);
}

template <class Visit> void Candidates::for_each_of(const std::uint8_t* selected, const Visit& visit) const {
    for (int first = 0; first < near_set_.count; first += lane_count) {
        for (unsigned lanes = *selected++; lanes != 0; lanes &= lanes - 1) {
            visit(first + std::countr_zero(lanes));
        }
    }
}

bool Candidates::take_nearest(float farthest, Candidate& nearest) {
    Candidate* curved = std::ranges::min_element(curved_solids_, comes_before);
    const bool has_curved = !curved_solids_.empty() && curved->rank <= farthest;
    int taken = -1;
    if (std::uint8_t selected[NearTriangles::max_packs];
        has_triangles_ && kernel_.select_nearest(query_, has_curved ? curved->rank : std::min(query_.range, farthest),
                                                 near_set_, selected)) {
        for_each_of(selected, [&](int index) { taken = taken < 0 || wins_tie(index, taken) ? index : taken; });
        nearest.rank = near_set_.rank[taken];
        nearest.corners = corners_at(taken);
        nearest.offset = column_of(near_set_.offset, taken);
        nearest.point = mix(part_.a, part_.b, near_set_.along[taken]) - nearest.offset;
        nearest.face_normal = column_of(near_set_.normal, taken);
        nearest.kind = is_of_solid(taken) ? Candidate::Kind::solid_face : Candidate::Kind::sheet;
        nearest.on_face = ((near_set_.on_face[taken / lane_count] >> (taken % lane_count)) & 1) != 0;
        nearest.source = source_at(taken);
    }
    if (has_curved && (taken < 0 || comes_before(*curved, nearest))) {
        nearest = *curved;
        *curved = curved_solids_.back();
        curved_solids_.pop_back();
        return true;
    }
    if (taken >= 0) {
        near_set_.rank[taken] = removed;
    }
    return taken >= 0;
}

void Candidates::remove(const HalfSpace& space, Plane& plane) {
    if (has_triangles_) {
        Stretch stretch{plane.stretch_min, plane.stretch_max};
        has_triangles_ = kernel_.remove(query_, space, near_set_, stretch.max != unlimited ? &stretch : nullptr);
        plane.stretch_min = stretch.min;
        plane.stretch_max = stretch.max;
    }
}

void Candidates::find_faces_at(Plane& plane) {
    const Vec3 up = scene_.up();
    const float distance = plane.gap + part_.radius;
    const Vec3 offset = plane.normal * distance;
    const auto order = [up](Vec3 v) { return std::array{dot(v, up), v.x, v.y, v.z}; };
    if (std::uint8_t selected[NearTriangles::max_packs]; has_triangles_) {
        kernel_.select(query_, std::min(std::abs(distance) + same_place, query_.range), near_set_, selected);
        for_each_of(selected, [&](int index) {
            const Vec3 own = column_of(near_set_.normal, index);
            if (own != Vec3{} && length_squared(column_of(near_set_.offset, index) - offset) < square(same_place)) {
                const Vec3 normal = !is_of_solid(index) && dot(own, plane.normal) < 0.0f ? -own : own;
                plane.face_normal = order(normal) > order(plane.face_normal) ? normal : plane.face_normal;
                plane.steepest_rise = std::min(plane.steepest_rise, dot(normal, up));
            }
        });
    }
    // Over a ridge the normal lies between those of its faces. A steeper one looks past the end of the surface.
    if (dot(plane.normal, up) < plane.steepest_rise - upright_rise) {
        plane.steepest_rise = -1.0f;
    }
}

}  // namespace gambol::mover::detail
