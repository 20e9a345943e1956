// A step begins by making sure that the body overlaps nothing. The last step's last probe has nearly always proved that
// already, for all that has not moved since, and the store carries the proof over.

#include <algorithm>

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {
namespace {

/// m², of the farthest that any point of the axis has gone.
float squared_shift(const Capsule& from, const Capsule& to) {
    return std::max(length_squared(to.a - from.a), length_squared(to.b - from.b));
}

}  // namespace

bool Surroundings::is_known_clear(const Body& body, const Pose& pose) const {
    const Store::Clearance& known = store_.clearance();
    bool same = known.parts.size() == body.parts.size() && known.skin == body.skin && !has_unstored_ &&
                (present_ & ~known.owners) == 0;
    for (std::size_t index = 0; same && index < body.parts.size(); ++index) {
        const Capsule part = placed(body.parts[index], pose);
        same = part == known.parts[index] && contains(nearby_box_, grown(box_around(part), body.skin));
    }
    return same;
}

void Surroundings::note_clear(const Body& body, const Pose& pose) {
    clear_at_.clear();
    for (const Capsule& part : body.parts) {
        clear_at_.push_back(placed(part, pose));
    }
}

void Surroundings::pass_on_clearance(const Body& body, const Pose& pose) {
    const std::size_t count = body.parts.size();
    if (!store_.shortcuts().clearance || clear_at_.size() != count || probe_.parts.size() != count ||
        probe_.skin != body.skin || probe_.request.selection != Selection{}) {
        return;
    }
    const float least = proven_gap * body.skin;
    const float known_shift = probe_.horizon + length(probe_.lead) - least;
    Store::Clearance proof{{}, body.skin, last_probed_};
    bool proven = known_shift > 0.0f;
    for (std::size_t index = 0; proven && index < count; ++index) {
        const Capsule part = placed(body.parts[index], pose);
        const Capsule& probed = probe_.parts[index];
        // A part that is clear here and was clear there, less than its own width away, has not crossed a surface.
        const bool outside = squared_shift(clear_at_[index], part) < square(part.radius + clear_at_[index].radius) ||
                             !probe_.may_be_inside;
        proven = outside && part.radius == probed.radius &&
                 squared_shift(moved(probed, probe_.lead), part) <= square(known_shift);
        proof.parts.push_back(part);
    }
    const auto is_clear_of = [&](const Plane& plane) {
        const Capsule& part = proof.parts[plane.part];
        const float gap = std::min(dot(part.a - plane.point, plane.normal), dot(part.b - plane.point, plane.normal));
        return plane.motion == Motion::character || (gap - part.radius >= least && !plane.pierced);
    };
    if (proven && std::ranges::all_of(probe_.planes, is_clear_of)) {
        store_.clearance() = proof;
    }
}

}  // namespace gambol::mover::detail
