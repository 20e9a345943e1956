#include "mover/kinematic_push.hpp"

#include <algorithm>

#include "core/sort_few.hpp"
#include "mover/sweep.hpp"

namespace gambol::mover::detail {

Recovery push_by_kinematic(const Body& body, const Pose& pose, Vec3 carried, const RecoveryOptions& options, float dt,
                           Scene& scene) {
    Surroundings& surroundings = Surroundings::of(scene);
    if (!surroundings.has_moving_kinematic() && carried == Vec3{} && dt == surroundings.dt()) {
        return {pose.position};
    }
    struct Pusher {
        BodyId body;
        Vec3 travel;
    };
    Aabb box = empty_aabb;
    float thinnest = unlimited;
    for (const Capsule& part : body.parts) {
        box = merged(box, box_around(rotated(part, pose.rotation)));
        thinnest = std::min(thinnest, part.radius);
    }
    const Position center = pose.position + center_of(box);
    box = moved(box, pose.position - surroundings.origin());

    // The pushers with the lowest ids are kept, in order, so that the world's own order makes no difference. A body
    // that moves less than half a radius cannot get past a part's axis, and is left to depenetration.
    constexpr std::size_t max_pushers = 8;
    FixedVector<Pusher, max_pushers + 1> pushers;
    surroundings.for_each_kinematic(box, carried, dt, [&](const Collider& collider) {
        const Vec3 travel = velocity_at(collider, center) * dt - carried;
        if (collider.id != options.except && length(travel) > 0.5f * thinnest) {
            pushers.push_back({collider.id, travel});
            sort_few(pushers, &Pusher::body);
            pushers.resize(std::min(pushers.size(), max_pushers));
        }
    });

    Pose result = pose;
    std::optional<Contact> pushed_by;
    for (const Pusher& pusher : pushers) {
        // Seen from the pusher, it is the body that has moved, the other way.
        const MoveResult met = move(body, {result.position + pusher.travel, result.rotation},
                                    {.travel = -pusher.travel, .only = pusher.body}, scene);
        if (!met.blockers.empty()) {
            const Move pushed{.travel = met.pose.position - result.position,
                              .plane_normal = options.plane_normal,
                              .except = pusher.body};
            result = move(body, result, pushed, scene).pose;
            pushed_by = met.blockers[0];
        }
    }
    return {result.position, OverlapStatus::free, pushed_by};
}

}  // namespace gambol::mover::detail
