// From the colliders around a body to the pieces that may be within reach of one of its parts.

#include <algorithm>
#include <array>

#include "mover/candidates.hpp"
#include "mover/soft_collision.hpp"

namespace gambol::mover::detail {
namespace {

Separation separation_from(const Capsule& part, const CurvedSolid& curved) {
    return curved.kind == CurvedSolid::Kind::round
               ? separation(part.a, part.b, RoundSolid{curved.a, curved.b, curved.radius_a, curved.radius_b})
               : separation(part.a, part.b, CylinderSolid{curved.a, curved.b, curved.radius_a, curved.radius_b});
}

Candidate candidate_of(const CurvedSolid& curved, const Source& source, const Separation& apart, Vec3 part_axis,
                       Vec3 up) {
    const Vec3 bulge = normalized(part_axis) * std::max(curved.radius_a, curved.radius_b);
    const bool ascending = dot(curved.b - curved.a, part_axis) >= 0.0f;
    const Vec3 low = (ascending ? curved.a : curved.b) - bulge;
    const Vec3 high = (ascending ? curved.b : curved.a) + bulge;
    Candidate candidate{apart.distance, {low, high, high},       apart.normal, apart.point,
                        apart.normal,   Candidate::Kind::curved, false,        source};
    if (curved.kind == CurvedSolid::Kind::cylinder) {
        const Vec3 axis = normalized(curved.b - curved.a);
        const bool toward_b = dot(axis, apart.normal) > 0.0f;
        const Vec3 cap = toward_b ? axis : -axis;
        const bool on_cap = std::abs(dot(apart.point - (toward_b ? curved.b : curved.a), axis)) < same_place;
        if (dot(cap, apart.normal) > same_direction) {
            candidate.kind = Candidate::Kind::flat_cap;
        } else if (on_cap && dot(cap - apart.normal, up) > 0.0f) {
            candidate.face_normal = cap;
        }
    }
    return candidate;
}

}  // namespace

template <class Keeps> void Candidates::keep_from(int first, const Keeps& keeps) {
    while (first < near_set_.count && keeps(first)) {
        ++first;
    }
    int kept = first;
    for (int index = first + 1; index < near_set_.count; ++index) {
        if (keeps(index)) {
            for (auto& row : near_set_.rows) {
                row[kept] = row[index];
            }
            bodies_[kept] = bodies_[index];
            motions_[kept++] = motions_[index];
        }
    }
    near_set_.count = kept;
}

/// Takes geometry that the store does not hold straight from the world.
class Candidates::Stream final : public PieceSink {
public:
    Stream(const Collider& collider, const ColliderFrame& frame, Candidates& found)
        : PieceSink(found.kernel_, frame, found.volume_, streamed, found.near_set_),
          collider_(collider),
          found_(found) {}

private:
    void take_triangles(int first) override {
        for (int index = first; index < found_.near_set_.count; ++index) {
            found_.bodies_[index] = collider_.id.value;
            found_.motions_[index] = collider_.motion;
        }
        if (is_one_way(collider_)) {
            found_.keep_from(first, [this](int index) {
                return found_.scene_.holds_from_above(collider_, found_.corners_at(index), found_.is_of_solid(index));
            });
        }
        if (found_.near_set_.count > NearTriangles::capacity) {
            found_.keep_nearest();
        }
    }

    void take_curved(const CurvedSolid& curved) override {
        if (!is_one_way(collider_) || found_.scene_.holds_from_above(collider_, curved)) {
            found_.add_curved(curved, {collider_.id, collider_.motion});
        }
    }

    const Collider& collider_;
    Candidates& found_;
};

float Candidates::gather(std::span<const HalfSpace> unwanted) {
    near_set_.count = 0;
    curved_solids_.clear();
    complete_to_ = unlimited;
    volume_ = cull_volume_of({moved(in_range_.core, probe_.request.lead), in_range_.range - lead_});
    volume_.unwanted = unwanted.data();
    volume_.unwanted_count = static_cast<int>(unwanted.size());

    const Selection& selection = probe_.request.selection;
    if (const Owners owners = scene_.stored(selection); owners != 0) {
        add_stored(owners);
    }
    if (scene_.has_moving() || !scene_.store().has_geometry()) {
        const Region shared{in_range_.core, in_range_.range + scene_.character_range()};
        scene_.for_each_neighbour(box_around(shared), selection, false, [&](const Collider& collider) {
            const ColliderFrame frame = scene_.frame_of(collider);
            ++scene_.stats.refills;
            probe_.may_be_inside |=
                Stream(collider, frame, *this)
                    .fetch(scene_.world(), collider, collider.motion == Motion::character ? shared : in_range_);
        });
    }
    if (near_set_.count > most_triangles) {
        keep_nearest();
    }
    has_triangles_ = near_set_.count > 0;
    if (has_triangles_) {
        kernel_.measure_faces(query_, near_set_);
    }
    scene_.stats.part_sweeps += has_triangles_ || !curved_solids_.empty() ? 1 : 0;
    return complete_to_;
}

void Candidates::add_stored(Owners owners) {
    const Store& store = scene_.store();
    const auto admits = [owners](int owner) { return ((owners >> owner) & 1U) != 0; };
    const bool admits_all = owners + 1 == Owners{1} << store.owners().size();
    probe_.may_be_inside |= (owners & store.solid_owners()) != 0;
    for (std::uint64_t packs = kernel_.cull_packs(volume_, store.cached()); packs != 0;) {
        const int first = near_set_.count;
        packs = kernel_.collect(volume_, store.cached(), packs, near_set_);
        if (!admits_all) {
            keep_from(first, [&](int index) { return admits(owner_at(index)); });
        }
        if (near_set_.count > NearTriangles::capacity) {
            keep_nearest();
        }
    }
    for (const CurvedSolid& curved : store.curved_solids()) {
        if (overlaps(box_around(curved), box_around(in_range_)) && admits(curved.owner)) {
            add_curved(curved, store.source_of(curved.owner));
        }
    }
}

void Candidates::add_curved(const CurvedSolid& curved, const Source& source) {
    const Separation apart = source.motion == Motion::character ? split_gap(probe_, index_, curved, source.body, scene_)
                                                                : separation_from(part_, curved);
    if (apart.distance > query_.range) {
        return;
    }
    const Candidate candidate = candidate_of(curved, source, apart, part_.b - part_.a, scene_.up());
    if (!curved_solids_.push_back(candidate)) {
        Candidate& farthest = *std::ranges::max_element(curved_solids_, comes_before);
        farthest = std::min(farthest, candidate, comes_before);
    }
}

/// Keeps the nearest `most_triangles` of those in range. In the end these are the same in whatever order they came.
void Candidates::keep_nearest() {
    std::uint8_t selected[NearTriangles::max_packs];
    kernel_.measure_faces(query_, near_set_);
    kernel_.select(query_, std::min(query_.range, complete_to_), near_set_, selected);
    FixedVector<std::uint8_t, NearTriangles::length> near;
    for (int index = 0; index < near_set_.count; ++index) {
        if (((selected[index / lane_count] >> (index % lane_count)) & 1U) != 0) {
            near.push_back(static_cast<std::uint8_t>(index));
        }
    }
    if (near.size() > most_triangles) {
        std::ranges::nth_element(near, near.begin() + most_triangles, [this](int a, int b) {
            return near_set_.rank[a] != near_set_.rank[b] ? near_set_.rank[a] < near_set_.rank[b] : wins_tie(a, b);
        });
        complete_to_ = std::min(complete_to_, near_set_.rank[near[most_triangles]]);
        volume_.range = std::min(volume_.range, complete_to_ + lead_ + same_place);
        near.resize(most_triangles);
    }
    std::array<bool, NearTriangles::length> kept{};
    for (const std::uint8_t index : near) {
        kept[index] = true;
    }
    keep_from(0, [&](int index) { return kept[index]; });
}

}  // namespace gambol::mover::detail
