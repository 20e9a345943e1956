// A step begins by making sure that the body overlaps nothing. The last step's last probe has nearly always proved that
// already, for all that has not moved since, and the store carries the proof over.

#include <algorithm>
#include <iterator>

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {
namespace {

/// m², of the farthest that any point of the axis has gone.
float squared_shift(const Capsule& from, const Capsule& to) {
    return std::max(length_squared(to.a - from.a), length_squared(to.b - from.b));
}

}  // namespace

bool Surroundings::is_known_clear(const Body& body, const Pose& pose) {
    const Store::Clearance& known = store_.clearance();
    was_clear_ = starts_as_known_ && !has_unstored_ && (present_ & ~known.owners) == 0 &&
                 bit_identical(pose, setup_.pose) && bit_identical(pose, known.pose) && known.is_of(body);
    return was_clear_;
}

void Surroundings::note_clear(const Body& body, const Pose& pose) {
    Store::Clearance& known = store_.clearance();
    was_clear_ = store_.shortcuts().clearance && body.parts.size() <= known.parts.capacity();
    if (was_clear_) {
        known.parts.clear();
        std::ranges::copy(body.parts, std::back_inserter(known.parts));
        known.pose = pose;
        known.skin = body.skin;
        known.owners = present_;
    }
}

void Surroundings::pass_on_clearance(const Body& body, const Pose& pose) {
    Store::Clearance& known = store_.clearance();
    const float least = proven_gap * body.skin;
    const float known_shift = probe_.horizon + length(probe_.lead) - least;
    if (!was_clear_ || probe_.parts.size() != body.parts.size() || probe_.skin != body.skin ||
        probe_.request.selection != Selection{} || known_shift <= 0.0f || !known.is_of(body)) {
        return;
    }
    const Plane* plane = probe_.planes.begin();
    for (std::size_t index = 0; index < body.parts.size(); ++index) {
        const Capsule part = placed(body.parts[index], pose);
        const Capsule& probed = probe_.parts[index];
        if (part.radius != probed.radius || squared_shift(moved(probed, probe_.lead), part) > square(known_shift)) {
            return;
        }
        // A part that is clear here and was clear less than its own width away has not crossed a surface.
        if (probe_.may_be_inside &&
            squared_shift(placed(body.parts[index], known.pose), part) >= square(2.0f * part.radius)) {
            return;
        }
        for (; plane != probe_.planes.end() && plane->part == index; ++plane) {
            const float distance =
                std::min(dot(part.a - plane->point, plane->normal), dot(part.b - plane->point, plane->normal));
            if (plane->motion != Motion::character && (distance - part.radius < least || plane->pierced)) {
                return;
            }
        }
    }
    known.pose = pose;
    known.owners = last_probed_;
}

}  // namespace gambol::mover::detail
