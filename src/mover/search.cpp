// From the colliders around a body to the pieces that may be within reach of one of its parts.

#include <algorithm>

#include "mover/candidates.hpp"
#include "world/separation.hpp"

namespace gambol::mover::detail {
namespace {

Separation separation_from(const Capsule& part, const Lump& lump) {
    return lump.kind == Lump::Kind::round
               ? separation(part.a, part.b, RoundSolid{lump.a, lump.b, lump.radius_a, lump.radius_b})
               : separation(part.a, part.b, CylinderSolid{lump.a, lump.b, lump.radius_a, lump.radius_b});
}

class Search {
public:
    Search(const Quest& quest, Probe& probe, Surroundings& scene, Candidates& found, FunctionRef<void()> make_room)
        : quest_(quest),
          part_(probe.parts[quest.part]),
          probe_(probe),
          scene_(scene),
          found_(found),
          make_room_(make_room) {}

    void run() {
        const auto& [a, b, range] = quest_.range;
        const Aabb box = box_around(Capsule{vector_of(a), vector_of(b), range + scene_.sharing_range()});
        scene_.for_each_neighbour(box, [this](const Neighbour& neighbour) {
            if (probe_.request.selection.admits({neighbour.collider.id, neighbour.collider.motion})) {
                visit(neighbour);
            }
        });
    }

private:
    /// Takes geometry that the cache does not hold straight from the world.
    class Stream final : public PieceSink {
    public:
        Stream(const Aabb& box, const Sieve& sieve, const Neighbour& neighbour, Search& search)
            : PieceSink(box, pack_), sieve_(sieve), neighbour_(neighbour), search_(search) {}

    private:
        TrianglePack& take_pack(const Aabb& /*bounds*/) override {
            search_.sift(sieve_, &pack_, 1U, neighbour_.collider);
            return pack_;
        }
        void take_lump(const Lump& lump) override { search_.add_local_lump(lump, neighbour_); }

        TrianglePack pack_;
        const Sieve& sieve_;
        const Neighbour& neighbour_;
        Search& search_;
    };

    void visit(const Neighbour& neighbour) {
        const auto& [collider, frame] = neighbour;
        const Vec3 a = frame.to_local(vector_of(quest_.range.a));
        const Vec3 b = frame.to_local(vector_of(quest_.range.b));
        const Aabb axis_box{min_each(a, b), max_each(a, b)};
        const float range = quest_.range.range + frame.slack();
        KnownFloor& floor = scene_.floor;
        const bool is_floor = quest_.fills_patch && collider.id == floor.body() && !is_one_way(collider);
        const Sieve sieve{.box = plain(axis_box),
                          .box_range = range,
                          .segment = &quest_.range,
                          .frame = &frame.plain(),
                          .unwanted = quest_.unwanted.data(),
                          .unwanted_count = static_cast<int>(quest_.unwanted.size()),
                          .patch = is_floor ? &floor.patch : nullptr,
                          .patch_bottom = floor.level() - KnownFloor::tolerance,
                          .patch_top = floor.level() + KnownFloor::tolerance};
        // All that the sieve lets through must touch this box, however either is rounded.
        const Aabb box = grown(axis_box, range + frame.slack());

        // Characters come and go and change shape, and are quick to ask for.
        if (collider.motion == Motion::character) {
            stream(grown(box, scene_.sharing_range()), sieve, neighbour);
            return;
        }
        const CacheData& cache = scene_.cache();
        const CacheData::Entry* entry = cache.find(collider, box);
        entry = entry != nullptr ? entry : refill(box, neighbour);
        if (entry == nullptr) {
            stream(box, sieve, neighbour);
            return;
        }
        cache.for_each_group(*entry, sieve, [&](const TrianglePack* packs, std::uint32_t which) {
            sift(sieve, packs, which, collider);
        });
        for (const Lump& lump : cache.lumps_of(*entry)) {
            if (overlaps(box_around(lump), box)) {
                add_local_lump(lump, neighbour);
            }
        }
    }

    void stream(const Aabb& box, const Sieve& sieve, const Neighbour& neighbour) {
        Stream sink(box, sieve, neighbour, *this);
        ++scene_.stats.refills;
        scene_.world().geometry(neighbour.collider, box, sink);
        sink.finish();
    }

    /// A refill for one part takes in the others too.
    const CacheData::Entry* refill(const Aabb& box, const Neighbour& neighbour) {
        Aabb whole = box;
        for (const Capsule& part : probe_.parts) {
            const Capsule ahead = neighbour.frame.to_local(moved(part, probe_.lead));
            whole = merged(whole, grown(box_around(ahead), quest_.range.range - part_.radius));
        }
        return scene_.cache().fill(scene_.world(), neighbour.collider, whole, scene_.stats.refills);
    }

    void sift(const Sieve& sieve, const TrianglePack* packs, std::uint32_t which, const Collider& collider) {
        while (which != 0) {
            which = found_.add(sieve, packs, which, collider, scene_);
            keep_room();
        }
    }

    void add_local_lump(const Lump& local, const Neighbour& neighbour) {
        const Collider& collider = neighbour.collider;
        const bool one_way = is_one_way(collider);
        if (local.kind == Lump::Kind::convex_bounds) {
            // An axis that pierces no face is wholly inside or wholly outside, so one end tells.
            const Vec3 end = neighbour.frame.to_local(part_.a);
            probe_.may_be_inside |= !one_way && contains(grown({local.a, local.b}, 1e-3f), {end, end});
            return;
        }
        const Lump lump{neighbour.frame.to_scene(local.a), neighbour.frame.to_scene(local.b), local.radius_a,
                        local.radius_b, local.kind};
        if (!one_way || scene_.holds_from_above(collider, lump)) {
            add_lump(
                lump, collider,
                collider.motion == Motion::character ? share_gap(lump, collider.id) : separation_from(part_, lump));
        }
    }

    /// Two characters step at once, each seeing where the other started, so each could take all the gap between them.
    /// Instead, both stay on their own side of the plane halfway across it.
    [[nodiscard]] Separation share_gap(const Lump& other, BodyId other_id) const {
        const Parts& start_parts = scene_.start_parts();
        const Capsule start =
            moved(start_parts[std::min(quest_.part, start_parts.size() - 1)], scene_.character_shift());
        Separation apart = separation_from(start, other);
        const float gap = apart.distance - start.radius;
        if (gap > scene_.sharing_range()) {
            return start.a == part_.a && start.b == part_.b ? apart : separation_from(part_, other);
        }
        if (apart.distance + std::max(other.radius_a, other.radius_b) < 1e-4f) {
            // Their axes meet, and each would choose the same way out.
            const Vec3 aside = any_perpendicular(scene_.up());
            apart.normal = scene_.self() < other_id ? aside : -aside;
            apart.point = start.a - apart.normal * apart.distance;
        }
        apart.point += apart.normal * (0.5f * (gap - probe_.skin));
        apart.distance = std::min(dot(part_.a - apart.point, apart.normal), dot(part_.b - apart.point, apart.normal));
        return apart;
    }

    void add_lump(const Lump& lump, const Collider& collider, const Separation& apart) {
        if (apart.distance > found_.query().range) {
            return;
        }
        const Vec3 part_axis = part_.b - part_.a;
        const Vec3 bulge = normalized(part_axis) * std::max(lump.radius_a, lump.radius_b);
        const bool ascending = dot(lump.b - lump.a, part_axis) >= 0.0f;
        const Vec3 low = (ascending ? lump.a : lump.b) - bulge;
        const Vec3 high = (ascending ? lump.b : lump.a) + bulge;
        Candidate candidate{.rank = apart.distance,
                            .corners = {low, high, high},
                            .offset = apart.normal,
                            .point = apart.point,
                            .face_normal = apart.normal,
                            .body = collider.id,
                            .motion = collider.motion,
                            .kind = Candidate::Kind::curved};
        if (lump.kind == Lump::Kind::cylinder) {
            const Vec3 axis = normalized(lump.b - lump.a);
            const bool toward_b = dot(axis, apart.normal) > 0.0f;
            const Vec3 cap = toward_b ? axis : -axis;
            const bool on_cap = std::abs(dot(apart.point - (toward_b ? lump.b : lump.a), axis)) < 1e-3f;
            if (dot(cap, apart.normal) > 0.99999f) {
                candidate.kind = Candidate::Kind::flat_cap;
            } else if (on_cap && dot(cap - apart.normal, scene_.up()) > 0.0f) {
                candidate.face_normal = cap;
            }
        }
        found_.add(candidate);
        keep_room();
    }

    void keep_room() {
        if (found_.is_overfull()) {
            make_room_();
        }
    }

    const Quest& quest_;
    const Capsule& part_;
    Probe& probe_;
    Surroundings& scene_;
    Candidates& found_;
    FunctionRef<void()> make_room_;
};

}  // namespace

void find_candidates(const Quest& quest, Probe& probe, Surroundings& scene, Candidates& found,
                     FunctionRef<void()> make_room) {
    Search(quest, probe, scene, found, make_room).run();
}

}  // namespace gambol::mover::detail
