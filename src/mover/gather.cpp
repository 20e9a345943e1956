// From the colliders around a body to the pieces that may be within reach of one of its parts.

#include <algorithm>
#include <array>

#include "mover/candidates.hpp"
#include "mover/crowding.hpp"

namespace gambol::mover::detail {
namespace {

Separation separation_from(const Capsule& part, const Lump& lump) {
    return lump.kind == Lump::Kind::round
               ? separation(part.a, part.b, RoundSolid{lump.a, lump.b, lump.radius_a, lump.radius_b})
               : separation(part.a, part.b, CylinderSolid{lump.a, lump.b, lump.radius_a, lump.radius_b});
}

Candidate candidate_of(const Lump& lump, const Source& source, const Separation& apart, Vec3 part_axis, Vec3 up) {
    const Vec3 bulge = normalized(part_axis) * std::max(lump.radius_a, lump.radius_b);
    const bool ascending = dot(lump.b - lump.a, part_axis) >= 0.0f;
    const Vec3 low = (ascending ? lump.a : lump.b) - bulge;
    const Vec3 high = (ascending ? lump.b : lump.a) + bulge;
    Candidate candidate{apart.distance, {low, high, high},       apart.normal, apart.point,
                        apart.normal,   Candidate::Kind::curved, false,        source};
    if (lump.kind == Lump::Kind::cylinder) {
        const Vec3 axis = normalized(lump.b - lump.a);
        const bool toward_b = dot(axis, apart.normal) > 0.0f;
        const Vec3 cap = toward_b ? axis : -axis;
        const bool on_cap = std::abs(dot(apart.point - (toward_b ? lump.b : lump.a), axis)) < same_place;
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
    while (first < tray_.count && keeps(first)) {
        ++first;
    }
    int kept = first;
    for (int index = first + 1; index < tray_.count; ++index) {
        if (keeps(index)) {
            for (auto& row : tray_.rows) {
                row[kept] = row[index];
            }
            bodies_[kept] = bodies_[index];
            motions_[kept++] = motions_[index];
        }
    }
    tray_.count = kept;
}

/// Takes geometry that the store does not hold straight from the world.
class Candidates::Stream final : public PieceSink {
public:
    Stream(const Collider& collider, const ColliderFrame& frame, Candidates& found)
        : PieceSink(found.kernel_, frame, found.sieve_, streamed, found.tray_), collider_(collider), found_(found) {}

private:
    void take_triangles(int first) override {
        for (int index = first; index < found_.tray_.count; ++index) {
            found_.bodies_[index] = collider_.id.value;
            found_.motions_[index] = collider_.motion;
        }
        if (is_one_way(collider_)) {
            found_.keep_from(first, [this](int index) {
                return found_.scene_.holds_from_above(collider_, found_.corners_at(index), found_.is_of_solid(index));
            });
        }
        if (found_.tray_.count > Tray::capacity) {
            found_.thin_out();
        }
    }

    void take_lump(const Lump& lump) override {
        if (!is_one_way(collider_) || found_.scene_.holds_from_above(collider_, lump)) {
            found_.add_lump(lump, {collider_.id, collider_.motion});
        }
    }

    const Collider& collider_;
    Candidates& found_;
};

float Candidates::gather(std::span<const HalfSpace> unwanted) {
    tray_.count = 0;
    lumps_.clear();
    complete_to_ = unlimited;
    sieve_ = sieve_of({moved(in_range_.core, probe_.request.lead), in_range_.range - lead_});
    sieve_.unwanted = unwanted.data();
    sieve_.unwanted_count = static_cast<int>(unwanted.size());

    const Selection& selection = probe_.request.selection;
    if (const Owners owners = scene_.stored(selection); owners != 0) {
        add_stored(owners);
    }
    if (scene_.has_moving() || !scene_.store().has_geometry()) {
        const Region shared{in_range_.core, in_range_.range + scene_.sharing_range()};
        scene_.for_each_neighbour(box_around(shared), selection, false, [&](const Collider& collider) {
            const ColliderFrame frame = scene_.frame_of(collider);
            ++scene_.stats.refills;
            probe_.may_be_inside |=
                Stream(collider, frame, *this)
                    .fetch(scene_.world(), collider, collider.motion == Motion::character ? shared : in_range_);
        });
    }
    if (tray_.count > most_triangles) {
        thin_out();
    }
    has_triangles_ = tray_.count > 0;
    if (has_triangles_) {
        kernel_.survey(query_, tray_);
    }
    scene_.stats.part_sweeps += has_triangles_ || !lumps_.empty() ? 1 : 0;
    return complete_to_;
}

void Candidates::add_stored(Owners owners) {
    const Store& store = scene_.store();
    const auto admits = [owners](int owner) { return ((owners >> owner) & 1U) != 0; };
    const bool admits_all = owners + 1 == Owners{1} << store.owners().size();
    probe_.may_be_inside |= (owners & store.solid_owners()) != 0;
    for (std::uint64_t packs = kernel_.cull(sieve_, store.shelf()); packs != 0;) {
        const int first = tray_.count;
        packs = kernel_.sift(sieve_, store.shelf(), packs, tray_);
        if (!admits_all) {
            keep_from(first, [&](int index) { return admits(owner_at(index)); });
        }
        if (tray_.count > Tray::capacity) {
            thin_out();
        }
    }
    for (const Lump& lump : store.lumps()) {
        if (overlaps(box_around(lump), box_around(in_range_)) && admits(lump.owner)) {
            add_lump(lump, store.source_of(lump.owner));
        }
    }
}

void Candidates::add_lump(const Lump& lump, const Source& source) {
    const Separation apart = source.motion == Motion::character ? share_gap(probe_, index_, lump, source.body, scene_)
                                                                : separation_from(part_, lump);
    if (apart.distance > query_.range) {
        return;
    }
    const Candidate candidate = candidate_of(lump, source, apart, part_.b - part_.a, scene_.up());
    if (!lumps_.push_back(candidate)) {
        Candidate& farthest = *std::ranges::max_element(lumps_, comes_before);
        farthest = std::min(farthest, candidate, comes_before);
    }
}

/// Keeps the nearest `most_triangles` of those in range. In the end these are the same in whatever order they came.
void Candidates::thin_out() {
    std::uint8_t selected[Tray::max_packs];
    kernel_.survey(query_, tray_);
    kernel_.select(query_, std::min(query_.range, complete_to_), tray_, selected);
    FixedVector<std::uint8_t, Tray::length> near;
    for (int index = 0; index < tray_.count; ++index) {
        if (((selected[index / lane_count] >> (index % lane_count)) & 1U) != 0) {
            near.push_back(static_cast<std::uint8_t>(index));
        }
    }
    if (near.size() > most_triangles) {
        std::ranges::nth_element(near, near.begin() + most_triangles, [this](int a, int b) {
            return tray_.rank[a] != tray_.rank[b] ? tray_.rank[a] < tray_.rank[b] : wins_tie(a, b);
        });
        complete_to_ = std::min(complete_to_, tray_.rank[near[most_triangles]]);
        sieve_.range = std::min(sieve_.range, complete_to_ + lead_ + same_place);
        near.resize(most_triangles);
    }
    std::array<bool, Tray::length> kept{};
    for (const std::uint8_t index : near) {
        kept[index] = true;
    }
    keep_from(0, [&](int index) { return kept[index]; });
}

}  // namespace gambol::mover::detail
