// The nearest piece gives a plane, all that lies behind that plane is dropped, and so on. A floor of many triangles or
// many boxes thus gives one plane, and the edges inside it are never felt.

#include <algorithm>
#include <tuple>

#include "mover/candidates.hpp"

namespace gambol::mover::detail {
namespace {

constexpr std::size_t many_planes = 6;  ///< Of one part. A room's corner has fewer.

/// Finds the planes of one part.
class Prober {
public:
    /// `lead` (m) is the length of `Probe::lead`.
    Prober(std::size_t index, float lead, Probe& probe, Surroundings& scene)
        : index_(index), part_(probe.parts[index]), probe_(probe), up_(scene.up()), found_(index, lead, probe, scene) {}

    /// Where there are too many triangles to hold, a pass takes the nearest, and its planes thin out the next pass.
    void run() {
        FixedVector<Candidate, 1> last_taken;
        Candidate nearest;
        for (bool done = false; !done;) {
            const float complete_to = found_.gather(behind_);
            const std::size_t planes_before = behind_.size();
            done = complete_to == unlimited;
            // The faces that meet at an edge must be seen together, so those near the limit wait for the next pass.
            while (
                found_.take_nearest(behind_.size() == planes_before ? unlimited : complete_to - same_place, nearest)) {
                if (!last_taken.empty() && !comes_before(last_taken[0], nearest)) {
                    continue;
                }
                if (!add_plane(nearest, done)) {
                    return;
                }
                if (!done) {
                    last_taken = {nearest};
                }
            }
            if (const float seen = complete_to - same_place - part_.radius;
                !done && (behind_.size() == planes_before || seen >= probe_.request.enough)) {
                probe_.shorten(seen);
                return;
            }
        }
    }

private:
    /// Lets the plane of `nearest` stand for all the triangles behind it. False if the planes have run out.
    bool add_plane(const Candidate& nearest, bool sees_all) {
        const bool has_enough = behind_.size() >= many_planes && nearest.rank - part_.radius >= probe_.request.enough;
        if (has_enough || behind_.full() || !probe_.planes.emplace_back()) {
            probe_.shorten(nearest.rank - part_.radius);
            return false;
        }
        Plane& plane = probe_.planes.back();
        plane.normal = nearest.offset;
        plane.point = nearest.point;
        plane.face_normal = nearest.face_normal;
        plane.motion = nearest.source.motion;
        plane.part = static_cast<std::uint8_t>(index_);
        plane.flat = nearest.kind == Candidate::Kind::flat_cap;
        plane.body = nearest.source.body;
        if (nearest.is_triangle()) {
            orient(nearest, plane);
        }
        const float a_gap = dot(part_.a - plane.point, plane.normal) - part_.radius;
        const float b_gap = dot(part_.b - plane.point, plane.normal) - part_.radius;
        plane.gap = std::min(a_gap, b_gap);
        plane.steepest_rise = dot(plane.face_normal, up_);
        if (!plane.flat) {
            found_.find_faces_at(plane);
        }
        // A part that has an end out of reach of the plane cannot swing through it.
        if (probe_.request.stretch && sees_all && std::max(a_gap, b_gap) <= probe_.farthest()) {
            const auto& [a, b, c] = nearest.corners;
            const Vec3 axis = part_.b - part_.a;
            std::tie(plane.stretch_min, plane.stretch_max) = std::minmax({dot(a, axis), dot(b, axis), dot(c, axis)});
        }
        behind_.push_back(space_behind(plane));
        found_.remove(behind_.back(), plane);
        return true;
    }

    void orient(const Candidate& triangle, Plane& plane) const {
        plane.pierced = triangle.rank < piercing_distance;
        const Vec3 outside =
            plane.pierced ? mix(part_.a, part_.b, 0.5f) + probe_.request.way_back - triangle.point : triangle.offset;
        if (triangle.kind == Candidate::Kind::sheet && dot(plane.face_normal, outside) < 0.0f) {
            plane.face_normal = -plane.face_normal;
        }
        const bool has_area = plane.face_normal != Vec3{};
        plane.flat = triangle.on_face || (plane.pierced && has_area);
        if (!plane.flat) {
            plane.normal = normalized(triangle.offset, up_);
            // Right over an edge, rounding decides between it and the face.
            plane.flat = dot(plane.normal, plane.face_normal) > same_direction;
        }
        if (plane.flat) {
            plane.normal = plane.face_normal;
        } else if (!has_area) {
            plane.face_normal = plane.normal;
        }
    }

    [[nodiscard]] HalfSpace space_behind(const Plane& plane) const {
        // What stands out by a sliver of the skin does no harm, so long as the part is not that near already.
        const float skin = probe_.skin;
        const float allowed = std::clamp(plane.gap - edge_stop * skin, 0.0f, flush_gap * skin) + distance_rounding;
        // The plane between two characters stands for nothing else: it is gone in the next step.
        const float level = plane.motion == Motion::character ? -unlimited : dot(plane.point, plane.normal) + allowed;
        return {{plane.normal.x, plane.normal.y, plane.normal.z}, level};
    }

    std::size_t index_;
    const Capsule& part_;
    Probe& probe_;
    Vec3 up_;
    FixedVector<HalfSpace, max_planes_of_part> behind_;  ///< For each plane so far.
    Candidates found_;
};

}  // namespace

const Probe& Surroundings::probe(const Body& body, const Pose& pose, const ProbeRequest& request) {
    assert(!body.parts.empty() && body.parts.size() <= max_parts);
    probe_.skin = body.skin;
    probe_.request = request;
    probe_.parts.clear();
    Region needed;
    Aabb box = empty_aabb;
    for (const Capsule& part : body.parts) {
        const Capsule here = placed(part, pose);
        probe_.parts.push_back(here);
        box = merged(box, box_around(here));
        needed = {merged(needed.core, {min_each(here.a, here.b), max_each(here.a, here.b)}),
                  std::max(needed.range, part.radius)};
    }
    float lead = length(request.lead);
    const float reach = request.reach + 2.0f * lead + distance_rounding;
    needed.range += reach;
    if (!contains(nearby_box_, grown(box, reach))) {
        find_more(grown(box, reach));
    }
    if (request.selection.stored && (has_unstored_ || !store_.covers(needed))) {
        fill_store(needed);
    }
    last_probed_ = present_;

    // Where the first parts take all the planes, a shorter reach leaves some for the others.
    constexpr float shortening = 0.25f;
    for (ProbeRequest& asked = probe_.request;;
         asked.reach *= shortening, asked.lead *= shortening, lead *= shortening) {
        probe_.planes.clear();
        probe_.horizon = asked.reach;
        probe_.lead = asked.lead;
        probe_.may_be_inside = probe_.shortened = false;
        for (std::size_t index = 0; index < probe_.parts.size(); ++index) {
            Prober(index, lead, probe_, *this).run();
        }
        if (!probe_.planes.full() || (asked.reach + 2.0f * lead) * shortening < 2.0f * body.skin) {
            return probe_;
        }
    }
}

}  // namespace gambol::mover::detail
