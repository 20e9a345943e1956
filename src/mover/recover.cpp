#include <gambol/mover/recover.hpp>

#include <algorithm>

#include "core/compiler.hpp"
#include "mover/penetration.hpp"
#include "mover/solver.hpp"
#include "mover/sweep.hpp"

namespace gambol::mover {
namespace {

using detail::Penetrations;
using detail::Plane;
using detail::Probe;
using detail::Surroundings;

constexpr int max_pushes = 10;
constexpr int search_rings = 8;
constexpr float first_reach = 4.0f;  ///< Skins, of the first probe. Most overlaps are shallower.
/// A push out of a corner may be this many times as long as the overlap is deep, so a probe looks that far.
constexpr float reach_per_depth = 3.0f;
/// A way out that is this many times the overlap runs along a narrow wedge, and would throw the body far.
constexpr float longest_way_out = 12.0f;

/// The nearest plane of those whose bodies move as one of `motions`.
const Plane* deepest_plane(const Probe& probe, const Penetrations& penetrations, unsigned motions = ~0U) {
    const Plane* deepest = nullptr;
    const auto consider = [&](const Plane& plane) {
        if ((motions & detail::bit_of(plane.motion)) != 0 && (deepest == nullptr || plane.gap < deepest->gap)) {
            deepest = &plane;
        }
    };
    std::ranges::for_each(probe.planes, consider);
    std::ranges::for_each(penetrations, consider);
    return deepest;
}

/// Searches for a place near `pose` where the body overlaps nothing.
class Depenetrator {
public:
    Depenetrator(const Body& body, const Pose& pose, const RecoveryOptions& options, Surroundings& scene)
        : body_(body), pose_(pose), options_(options), scene_(scene) {}

    /// Pushes the body clear of the bodies that move as one of `motions`, if that can be done.
    std::optional<Position> push_out(unsigned motions) {
        constexpr float longest_reach = 2.0f;  // m; a longer push is made in several rounds.
        Pose pose = pose_;
        float reach = first_reach * body_.skin;
        for (int round = 0; round < max_pushes; ++round) {
            const Probe& probe = probe_at(pose, {.reach = reach, .selection = {.motions = motions}});
            const Penetrations penetrations = detail::find_penetrations(probe, scene_);
            const Plane* deepest = deepest_plane(probe, penetrations);
            if (deepest == nullptr || deepest->gap >= detail::recovery_gap * body_.skin) {
                return pose.position;
            }
            const bool tolerable = deepest->gap >= detail::overlap_gap * body_.skin;
            const std::optional<Vec3> push = shortest_push(probe, penetrations);
            if (!push || length(*push) < detail::rounding_gap * body_.skin || (tolerable && round >= max_pushes / 2)) {
                return tolerable ? std::optional{pose.position} : std::nullopt;
            }
            // A push must not leave what was probed, or it could go through a thin wall. Nothing can be known of
            // the way out of a solid, though.
            const float needed = reach_per_depth * (body_.skin - deepest->gap);
            if (!penetrations.empty()) {
                pose.position += clamp_length(*push, needed);
            } else if (probe.horizon >= std::min(needed, length(*push)) || reach >= std::min(needed, longest_reach)) {
                pose.position += clamp_length(*push, std::max(probe.horizon, 0.0f));
            }
            reach = std::min(needed, longest_reach) + 2.0f * body_.skin;
        }
        return std::nullopt;
    }

    /// The nearest place in a few directions, upward first, where the body is clear.
    [[GAMBOL_NOINLINE]] std::optional<Position> search() {
        const Vec3 up = scene_.up();
        const Vec3 side = any_perpendicular(up);
        const Vec3 ahead = cross(up, side);
        const Vec3 directions[] = {up,
                                   side,
                                   -side,
                                   ahead,
                                   -ahead,
                                   side + ahead,
                                   side - ahead,
                                   -side + ahead,
                                   -side - ahead,
                                   up + side,
                                   up - side,
                                   up + ahead,
                                   up - ahead,
                                   -up};
        for (int ring = 1; ring <= search_rings && options_.search_distance > 0.0f; ++ring) {
            for (const Vec3 direction : directions) {
                const Vec3 offset = normalized(flatten(direction, options_.plane_normal)) *
                                    (options_.search_distance * static_cast<float>(ring) / search_rings);
                const Pose pose{pose_.position + offset, pose_.rotation};
                const Probe& probe = probe_at(pose, {.reach = detail::edge_stop * body_.skin});
                if (probe.planes.empty() && detail::find_penetrations(probe, scene_).empty()) {
                    return pose.position;
                }
            }
        }
        return std::nullopt;
    }

    /// The deepest overlap at the start with a body that moves as one of `motions`.
    [[GAMBOL_NOINLINE]] std::optional<Contact> overlap(unsigned motions, bool with_stored = true) {
        const Probe& probe =
            probe_at(pose_, {.reach = detail::touching_gap * body_.skin, .selection = {.stored = with_stored}});
        const Penetrations penetrations = detail::find_penetrations(probe, scene_);
        const Plane* deepest = deepest_plane(probe, penetrations, motions);
        return deepest != nullptr ? std::optional{scene_.contact_of(*deepest)} : std::nullopt;
    }

private:
    const Probe& probe_at(const Pose& pose, detail::ProbeRequest request) {
        request.selection.except = options_.except;
        request.way_back = options_.came_from ? *options_.came_from - pose.position : Vec3{};
        return scene_.probe(body_, pose, request);
    }

    /// Aims for a whole skin from everything, and settles for less in a tight place.
    [[nodiscard, GAMBOL_NOINLINE]] std::optional<Vec3> shortest_push(const Probe& probe,
                                                                     const Penetrations& penetrations) const {
        for (const float gap : {detail::face_stop, detail::least_gap, 0.5f * detail::overlap_gap}) {
            detail::Limits limits;
            float deepest = 0.0f;
            const auto add = [&](const Plane& plane) {
                // What is merely near is no reason to move.
                const float kept = plane.gap >= detail::edge_stop * body_.skin ? std::min(plane.gap, gap * body_.skin)
                                                                               : gap * body_.skin;
                limits.push_back({flatten(plane.normal, options_.plane_normal), kept - plane.gap});
                deepest = std::max(deepest, kept - plane.gap);
            };
            std::ranges::for_each(penetrations, add);
            for (const Plane& plane : probe.planes) {
                // A part that is inside a solid ignores its faces, which point every way.
                if (std::ranges::none_of(penetrations, [&](const Plane& exit) {
                        return exit.part == plane.part && exit.body == plane.body;
                    })) {
                    add(plane);
                }
            }
            const std::optional<detail::Solution> push = detail::nearest_allowed({}, limits);
            if (push && length(push->vector) <= longest_way_out * deepest) {
                return flatten(push->vector, options_.plane_normal);
            }
        }
        return std::nullopt;
    }

    const Body& body_;
    const Pose& pose_;
    const RecoveryOptions& options_;
    Surroundings& scene_;
};

}  // namespace

Names choice_names(OverlapStatus /*status*/) {
    static constexpr std::string_view names[] = {"free", "crowded", "crushed", "stuck"};
    return names;
}

Recovery recover(const Body& body, const Pose& pose, const RecoveryOptions& options, Scene& scene) {
    Surroundings& surroundings = Surroundings::of(scene);
    Depenetrator depenetrator(body, pose, options, surroundings);
    const auto is_clear = [&](const std::optional<Contact>& nearest) {
        return !nearest || nearest->gap >= detail::recovery_gap * body.skin;
    };
    const bool is_skipped = surroundings.is_known_clear(body, pose) &&
                            (!surroundings.may_be_run_into() || is_clear(depenetrator.overlap(~0U, false)));
    surroundings.stats.skipped_checks += is_skipped ? 1 : 0;
    const std::optional<Contact> deepest = is_skipped ? std::nullopt : depenetrator.overlap(~0U);
    if (is_clear(deepest)) {
        if (!is_skipped && !options.except) {
            surroundings.note_clear(body, pose);
        }
        return {pose.position};
    }
    if (const std::optional<Position> position = depenetrator.push_out(~0U)) {
        return {*position, OverlapStatus::free, deepest};
    }
    // Leave out what can give way, and then what can move at all, to learn which body is squeezing this one.
    const unsigned fixed = detail::bit_of(Motion::fixed);
    const unsigned kinematic = detail::bit_of(Motion::kinematic);
    if (const std::optional<Contact> yielding = depenetrator.overlap(~(fixed | kinematic))) {
        if (const std::optional<Position> position = depenetrator.push_out(fixed | kinematic)) {
            return {*position, OverlapStatus::crowded, yielding};
        }
    }
    if (const std::optional<Contact> crusher = depenetrator.overlap(kinematic)) {
        if (const std::optional<Position> position = depenetrator.push_out(fixed)) {
            return {*position, OverlapStatus::crushed, crusher};
        }
    }
    const std::optional<Position> position = depenetrator.search();
    return {position.value_or(pose.position), position ? OverlapStatus::free : OverlapStatus::stuck, deepest};
}

}  // namespace gambol::mover
