#include "check/moving_bodies.hpp"

#include <algorithm>
#include <set>

#include <gambol/core/random.hpp>

#include "check/scenario_file.hpp"
#include "common/moving_platform.hpp"
#include "sim/scenery.hpp"

namespace gambol::check {
namespace {

constexpr double shortest_interval = 0.1;  ///< s between moments.
constexpr std::size_t max_moments = 1200;
constexpr std::size_t max_stored_poses = 2'000'000;  ///< Of all moving bodies together.
/// Platforms whose periods differ meet in a new way on each round, so this many rounds are sampled.
constexpr double rounds_of_unequal_periods = 8.0;
constexpr float running_jump_reach = 7.0f;  ///< m. A body that is farther from a place does not matter to it.
constexpr float pose_tolerance = 1.0f;      ///< m. A body that has moved less than this stands in the same place.
constexpr float dynamic_gravity = 9.81f;    ///< m/s², as on a stage.

/// A body on a hinge counts only if it swings like a door, and not if it tips like a see-saw.
bool can_be_pushed_aside(const Subject& subject, const app::BodyDescription& body) {
    const character::Settings& character = subject.settings.body;
    if (body.motion != Motion::dynamic || !character.push_bodies) {
        return false;
    }
    if (body.hinge) {
        const Vec3 axis = rotate(body.collider.pose.rotation, normalized(body.hinge->axis));
        return std::abs(dot(axis, normalized(subject.up))) > 0.5f;
    }
    const float friction = std::sqrt(body.collider.surface.friction * Surface{}.friction);
    return body.mass * dynamic_gravity * friction < character.push_force;
}

/// The seconds after which a scenario's body has been everywhere that it goes.
double time_to_sample(const sim::SceneBody& body, const sim::Simulation& simulation) {
    const double appears = static_cast<double>(body.first_step) / simulation.rate();
    if (body.description.motion != Motion::kinematic) {
        return appears;
    }
    if (!body.path.empty()) {
        return body.path.back().time;
    }
    const float spin = length(body.description.angular_velocity);
    const bool only_spins = body.description.linear_velocity == Vec3{} && spin > 0.0f;
    return only_spins ? appears + 2.0 * pi / spin : std::max(simulation.duration(), appears);
}

/// The platforms of the level, by their indices in `Subject::bodies`.
std::map<std::size_t, app::MovingPlatform> level_platforms(const sim::Simulation& simulation, Subject& subject) {
    std::map<std::size_t, app::MovingPlatform> platforms;
    std::set<std::string> warnings;
    for (std::size_t index = subject.own_bodies; index < subject.bodies.size(); ++index) {
        const io::Level& level = *simulation.level();
        const std::size_t node = level.colliders[index - subject.own_bodies].node;
        app::MovingPlatform platform = app::platform_of(
            level, node, [&](const Error& error) { warnings.insert(error.message + ", so it is left out"); });
        // The scenario may have moved the platform along already.
        const auto moved = simulation.level_offsets().find(node);
        platform.home = subject.bodies[index].description.collider.pose;
        platform.home.position -= moved == simulation.level_offsets().end() ? Vec3{} : moved->second;
        if (platform.travel != Vec3{}) {
            platforms.emplace(index, platform);
        }
    }
    subject.notes.insert(subject.notes.end(), warnings.begin(), warnings.end());
    return platforms;
}

void measure_extents(const ColliderDescription& collider, MovingBody& body) {
    for (const Vec3 vertex : tessellate(collider.shape, collider.scale, 8).vertices) {
        body.box = merged(body.box, vertex);
    }
    Aabb swept = empty_aabb;
    for (const std::optional<Pose>& pose : body.poses) {
        if (pose) {
            swept = merged(swept, moved(rotated(body.box, pose->rotation), pose->position - collider.pose.position));
        }
    }
    body.swept = to_world(Pose{collider.pose.position}, swept);
}

/// Hashes how the bodies within a jump of `feet` stand. The end of a platform's run always counts as a new pose,
/// since that is where it lines up with a floor.
std::uint64_t layout_near(const Position& feet, std::span<const MovingBody* const> bodies, Moment moment) {
    std::uint64_t hash = 0;
    for (const MovingBody* body : bodies) {
        const std::optional<Pose> pose = pose_at(*body, moment);
        const Vec3 local = pose ? to_local(*pose, feet) : Vec3{};
        if (!pose || length(local - max_each(body->box.min, min_each(local, body->box.max))) > running_jump_reach) {
            continue;
        }
        const bool is_at_rest = pose == pose_at(*body, {moment.index + 1, moment.pushed_aside});
        hash = hash_combine(hash_combine(hash, body->index), is_at_rest ? 1 : 0);
        const Vec3 side{body->box.max.x, body->box.min.y, body->box.min.z};
        for (const Vec3 corner : {body->box.min, side, body->box.max}) {
            const Position at = to_world(*pose, corner);
            for (const double coordinate : {at.x, at.y, at.z}) {
                hash = hash_combine(hash, static_cast<std::uint64_t>(std::llround(coordinate / pose_tolerance)));
            }
        }
    }
    return hash;
}

}  // namespace

void find_moving_bodies(const sim::Simulation& simulation, Subject& subject) {
    const std::map<std::size_t, app::MovingPlatform> platforms = level_platforms(simulation, subject);
    double seconds = 0.0;
    for (const auto& [index, platform] : platforms) {
        const bool in_step = platform.period == platforms.begin()->second.period;
        const double longer = std::max(platform.period, platforms.begin()->second.period);
        seconds = std::max(seconds, in_step ? longer : rounds_of_unequal_periods * longer);
    }
    for (std::size_t index = 0; index < subject.bodies.size(); ++index) {
        const double own_seconds = time_to_sample(subject.bodies[index], simulation);
        const bool is_pushable = can_be_pushed_aside(subject, subject.bodies[index].description);
        seconds = std::max(seconds, own_seconds);
        if (own_seconds > 0.0 || is_pushable || platforms.contains(index)) {
            subject.moving.push_back({.index = index, .is_pushable = is_pushable});
        }
    }

    const std::size_t intervals =
        std::clamp<std::size_t>(max_stored_poses / (subject.moving.size() + 1), 2, max_moments);
    subject.moment_interval = std::max(shortest_interval, seconds / static_cast<double>(intervals));
    subject.moments = static_cast<int>(std::ceil(seconds / subject.moment_interval)) + (seconds > 0.0 ? 2 : 1);
    for (MovingBody& body : subject.moving) {
        const sim::SceneBody& scene_body = subject.bodies[body.index];
        const Quat first_rotation = scene_body.description.collider.pose.rotation;
        const auto platform = platforms.find(body.index);
        for (int index = 0; index < subject.moments; ++index) {
            const double time = index * subject.moment_interval;
            std::optional<Pose> pose =
                platform != platforms.end()
                    ? Pose{platform->second.home.position + offset_at(platform->second, subject.level_time + time),
                           first_rotation}
                    : sim::scripted_pose(scene_body, time, simulation.rate());
            if (pose && pose->rotation != first_rotation) {
                pose->rotation = as_saved(pose->rotation);
            }
            body.poses.push_back(pose);
        }
        measure_extents(scene_body.description.collider, body);
    }
}

std::optional<Pose> pose_at(const MovingBody& body, Moment moment) {
    if (body.is_pushable && moment.pushed_aside) {
        return std::nullopt;
    }
    return body.poses[std::min<std::size_t>(moment.index, body.poses.size() - 1)];
}

const MovingBody* carrier_of(const Subject& subject, const character::State& character) {
    const auto found = std::ranges::find(subject.moving, character.ground.body,
                                         [&](const MovingBody& body) { return subject.bodies[body.index].id; });
    return found == subject.moving.end() ? nullptr : &*found;
}

std::vector<Start> other_moments(const Subject& subject, const character::State& character, Moment moment) {
    const MovingBody* carrier = carrier_of(subject, character);
    const Position& feet = character.pose.position;
    const Bounds range = carrier != nullptr ? carrier->swept : Bounds{feet, feet};
    std::vector<const MovingBody*> nearby;
    for (const MovingBody& body : subject.moving) {
        if (overlaps(body.swept, {range.min - splat(running_jump_reach), range.max + splat(running_jump_reach)})) {
            nearby.push_back(&body);
        }
    }
    if (nearby.empty() || (!is_grounded(character) && character.mode != character::Mode::swimming)) {
        return {};
    }

    const Vec3 on_carrier = carrier != nullptr ? to_local(*pose_at(*carrier, moment), feet) : Vec3{};
    const Vec3 to_middle = center_of(character) - feet;
    std::vector<Start> starts;
    std::set<std::uint64_t> seen{layout_near(feet, nearby, moment)};
    for (const int direction : {1, -1}) {
        Position at = feet;
        for (int index = moment.index; index >= 0 && index < subject.moments; index += direction) {
            if (carrier != nullptr) {
                // The ride ends where a wall or a ceiling would knock the rider off.
                const std::optional<Pose> pose = pose_at(*carrier, {index});
                const Position next = pose ? to_world(*pose, on_carrier) : at;
                if (!pose || subject.fixed_world.cast_ray({at + to_middle, next - at}, subject.solid_filter())) {
                    break;
                }
                at = next;
            }
            for (const bool pushed_aside : {false, true}) {
                const Moment other{index, pushed_aside};
                if ((carrier == nullptr || pose_at(*carrier, other)) &&
                    seen.insert(layout_near(at, nearby, other)).second) {
                    starts.push_back({{at, character.pose.rotation}, other});
                }
            }
        }
    }
    return starts;
}

}  // namespace gambol::check
