// The nearest piece gives a plane, all that lies behind that plane is dropped, and so on. A floor of many triangles or
// many boxes thus gives one plane, and the edges inside it are never felt.

#include <algorithm>
#include <array>
#include <tuple>

#include "mover/candidates.hpp"

namespace gambol::mover::detail {
namespace {

/// Finds the planes of one part.
class Prober {
public:
    /// `lead` (m) is the length of the probe's.
    Prober(std::size_t index, float reach, float lead, Probe& probe, Surroundings& scene)
        : index_(index),
          part_(probe.parts[index]),
          axis_(part_.b - part_.a),
          range_(query_of(moved(part_, probe.request.lead), reach + lead)),
          first_plane_(probe.planes.size()),
          probe_(probe),
          scene_(scene),
          candidates_(part_, reach + 2.0f * lead, scene.cache().kernel()) {}

    /// As `run`, with the plane of the known floor given. It comes first, whatever its gap.
    void run_over(const Plane& floor) {
        probe_.planes.push_back(floor);
        first_plane_ = probe_.planes.size();
        // The floor has not been found to be the nearest, so it cannot stand for what is over it, however slightly.
        HalfSpace behind = space_behind(floor);
        behind.level = std::min(behind.level, scene_.floor.level() + KnownFloor::tolerance);
        unwanted_.push_back(behind);
        fills_patch_ = true;
        run();
    }

    void run() {
        // Where there are too many pieces to hold, a pass finds the nearest alone. Its plane thins out the next pass.
        while (!gather()) {
            keep_nearest();
            if (spilled_.empty() || !add_plane(spilled_[0])) {
                return;
            }
            Plane& plane = probe_.planes.back();
            plane.stretch_min = -unlimited;
            plane.stretch_max = unlimited;
            // The faces that meet at an edge have yet to be seen.
            HalfSpace behind = space_behind(plane);
            behind.level -= plane.flat ? 0.0f : 2e-3f;
            unwanted_.push_back(behind);
            last_taken_ = spilled_;
            spilled_.clear();
        }
        if (candidates_.empty()) {
            return;
        }
        survey();
        Candidate nearest;
        while (take_nearest(nearest) && add_plane(nearest)) {
            absorb(probe_.planes.back());
        }
    }

private:
    static constexpr std::size_t max_planes_of_part = 32;

    /// False if there were too many.
    bool gather() {
        bool fitted = true;
        find_candidates({index_, range_, unwanted_, fills_patch_}, probe_, scene_, candidates_, [&] {
            fitted = false;
            keep_nearest();
        });
        scene_.stats.part_sweeps += fitted && candidates_.empty() && !fills_patch_ ? 0 : 1;
        fills_patch_ = false;
        return fitted;
    }

    void survey() {
        candidates_.survey();
        for (std::size_t index = first_plane_; index < probe_.planes.size(); ++index) {
            absorb(probe_.planes[index]);
        }
    }

    /// Passes over what earlier passes have taken.
    bool take_nearest(Candidate& nearest) {
        while (candidates_.take_nearest(nearest)) {
            if (last_taken_.empty() || comes_before(last_taken_[0], nearest)) {
                return true;
            }
        }
        return false;
    }

    void keep_nearest() {
        survey();
        if (Candidate nearest; take_nearest(nearest) && (spilled_.empty() || comes_before(nearest, spilled_[0]))) {
            spilled_ = {nearest};
        }
        candidates_.clear();
    }

    /// False if the planes have run out.
    bool add_plane(const Candidate& nearest) {
        if (probe_.planes.size() - first_plane_ == max_planes_of_part || !probe_.planes.push_back(plane_of(nearest))) {
            probe_.shorten(nearest.rank - part_.radius);
            return false;
        }
        return true;
    }

    [[nodiscard]] Plane plane_of(const Candidate& candidate) const {
        Plane plane{.normal = candidate.offset,
                    .point = candidate.point,
                    .face_normal = candidate.face_normal,
                    .corners = candidate.corners,
                    .body = candidate.body,
                    .motion = candidate.motion,
                    .part = static_cast<std::uint8_t>(index_),
                    .flat = candidate.kind == Candidate::Kind::flat_cap};
        if (candidate.is_triangle()) {
            orient(candidate, plane);
        }
        plane.gap =
            std::min(dot(part_.a - plane.point, plane.normal), dot(part_.b - plane.point, plane.normal)) - part_.radius;
        const auto& [a, b, c] = candidate.corners;
        std::tie(plane.stretch_min, plane.stretch_max) = std::minmax({dot(a, axis_), dot(b, axis_), dot(c, axis_)});
        return plane;
    }

    void orient(const Candidate& triangle, Plane& plane) const {
        plane.pierced = triangle.rank < piercing_distance;
        const Vec3 outside =
            plane.pierced ? part_.a + axis_ * 0.5f + probe_.request.way_back - triangle.point : triangle.offset;
        if (triangle.kind == Candidate::Kind::sheet && dot(plane.face_normal, outside) < 0.0f) {
            plane.face_normal = -plane.face_normal;
        }
        const bool has_area = plane.face_normal != Vec3{};
        plane.flat = triangle.on_face || (plane.pierced && has_area);
        if (!plane.flat) {
            plane.normal = normalized(triangle.offset, scene_.up());
            // Right over an edge, rounding decides between it and the face.
            plane.flat = dot(plane.normal, plane.face_normal) > 0.99999f;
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
        const float allowed = std::clamp(plane.gap - edge_stop * skin, 0.0f, 0.125f * skin) + 2e-5f;
        // The plane between two characters stands for nothing else: it is gone in the next step.
        const float level = plane.motion == Motion::character ? -unlimited : dot(plane.point, plane.normal) + allowed;
        return {{plane.normal.x, plane.normal.y, plane.normal.z}, level};
    }

    /// Lets `plane` stand for all the triangles behind it.
    void absorb(Plane& plane) {
        if (!plane.flat) {
            candidates_.find_top_face(plane.gap + part_.radius, scene_.up(), plane);
        }
        Stretch stretch{plane.stretch_min, plane.stretch_max};
        candidates_.remove(space_behind(plane), stretch);
        plane.stretch_min = stretch.min;
        plane.stretch_max = stretch.max;
    }

    std::size_t index_;
    Capsule part_;
    Vec3 axis_;
    SegmentQuery range_;
    std::size_t first_plane_;
    bool fills_patch_ = false;
    Probe& probe_;
    Surroundings& scene_;
    // Both hold one or none. An empty `std::optional` this large is slower to make.
    FixedVector<Candidate, 1> spilled_;     ///< The nearest so far of a pass that has too many.
    FixedVector<Candidate, 1> last_taken_;  ///< That of the pass before.
    FixedVector<HalfSpace, max_planes_of_part> unwanted_;
    Candidates candidates_;
};

/// Moves the plane before `end` back to its place among those of its part.
void sort_in(Plane* begin, Plane* end) {
    for (Plane* last = end - 1; last != begin && last[-1].part == last->part && last[-1].gap > last->gap; --last) {
        std::swap(last[-1], *last);
    }
}

}  // namespace

bool Surroundings::turn_parts(std::span<const Capsule> parts, const Quat& rotation) {
    if (same_bits(rotation, rotation_) && same_bits<Capsule>(parts, body_parts_)) {
        return true;
    }
    bool same = parts.size() == body_parts_.size();
    rotation_ = rotation;
    body_parts_.resize(parts.size());
    turned_parts_.resize(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Capsule part = turned(parts[index], rotation);
        same = same && turned_parts_[index] == part;
        body_parts_[index] = parts[index];
        turned_parts_[index] = part;
    }
    return same;
}

/// Brings the probe up to date with its parts having moved by `shift`, without looking at the world. The plane of a
/// face is still exact while its part is over that face. Any other is only a bound, and the horizon comes in to meet
/// it.
void Surroundings::follow(Vec3 shift) {
    probe_.horizon += length(probe_.lead) - length(probe_.lead - shift);
    probe_.lead = {};
    Plane* kept = probe_.planes.begin();
    for (Plane& plane : probe_.planes) {
        const float closer = dot(shift, plane.normal);
        plane.gap += closer;
        if (plane.gap > probe_.horizon) {
            continue;
        }
        plane.point += shift - plane.normal * closer;
        if (!is_face_at(plane, plane.point)) {
            probe_.horizon = plane.gap;
            continue;
        }
        if (kept != &plane) {
            *kept = plane;
        }
        sort_in(probe_.planes.begin(), ++kept);
    }
    probe_.planes.resize(kept - probe_.planes.begin());
}

bool Surroundings::probe_over_known_floor() {
    const float reach = probe_.request.reach;
    if (!floor.serves(probe_.parts, probe_.request.selection) || !same_bits(probe_.request.lead, Vec3{})) {
        return false;
    }
    const Plane plane = floor.plane_under(probe_.parts[0]);
    if (!(plane.gap >= edge_stop * probe_.skin && plane.gap <= reach)) {
        return false;
    }
    floor.patch.count = 0;
    probe_.restart(reach);
    Prober(0, reach, 0.0f, probe_, *this).run_over(plane);
    // A thin pad on the floor, of ice say, is too low to get in the way, and must be stood on all the same.
    const auto lies_on_it = [&](const Plane& other) {
        return other.flat && other.gap < plane.gap - KnownFloor::tolerance && dot(other.normal, plane.normal) > 0.99f;
    };
    if (!is_face_at(plane, plane.point) || std::ranges::any_of(probe_.planes, lies_on_it)) {
        floor.forget();
        return false;
    }
    for (Plane* end = probe_.planes.begin() + 2; end <= probe_.planes.end(); ++end) {
        sort_in(probe_.planes.begin(), end);
    }
    return true;
}

const Probe& Surroundings::probe(const Body& body, const Pose& pose, const ProbeRequest& request) {
    assert(!body.parts.empty() && body.parts.size() <= max_parts);
    // One motion often starts where the last probe was made, or a short and straight way from there.
    const bool alike = turn_parts(body.parts, pose.rotation) && !probe_.parts.empty() && probe_.skin == body.skin &&
                       probe_.request.selection == request.selection &&
                       same_bits(probe_.request.way_back, request.way_back);
    if (!alike || !same_bits(pose.position, probe_.position)) {
        if (alike) {
            follow(pose.position - probe_.position);
        }
        const Vec3 offset = pose.position - origin();
        probe_.position = pose.position;
        probe_.parts.clear();
        for (const Capsule& part : turned_parts_) {
            probe_.parts.push_back(moved(part, offset));
        }
    }
    if (!alike || !probe_.reaches(request)) {
        probe_.skin = body.skin;
        probe_.request = request;
        probe_afresh();
    }
    return probe_;
}

void Surroundings::probe_afresh() {
    if (probe_over_known_floor()) {
        return;
    }
    for (ProbeRequest& request = probe_.request;; request.reach *= 0.25f, request.lead *= 0.25f) {
        probe_.restart(request.reach, request.lead);
        const float lead = length(request.lead);
        for (std::size_t index = 0; index < probe_.parts.size(); ++index) {
            Prober(index, request.reach, lead, probe_, *this).run();
        }
        // Where the first parts took all the planes, a shorter reach leaves some for the others.
        if (!probe_.planes.full() || request.reach + 2.0f * lead < 8.0f * probe_.skin) {
            return;
        }
    }
}

void Surroundings::feel(const Capsule& feeler, const Selection& selection, FunctionRef<void(const Plane&)> report) {
    Probe probe;
    probe.parts.push_back(feeler);
    probe.skin = visitor_.body.skin;
    probe.request.selection = selection;
    Prober(0, 0.0f, 0.0f, probe, *this).run();
    std::ranges::for_each(probe.planes, report);
}

}  // namespace gambol::mover::detail
