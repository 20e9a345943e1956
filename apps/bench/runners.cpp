#include "bench/runners.hpp"

#include <algorithm>
#include <chrono>

#include <gambol/character/crowd.hpp>
#include <gambol/world/static_world.hpp>

namespace gambol::app {

Result<Site> site_for(const std::optional<io::Level>& level) {
    if (!level) {
        return make_halls();
    }
    // The bounds leave headroom, because a walker may stand on the level's highest point.
    Site site{.bounds = {level->bounds.min - splat(1.0f), level->bounds.max + Vec3{1.0f, 4.0f, 1.0f}}};
    StaticWorld world;
    for (const io::LevelCollider& collider : level->colliders) {
        // The peers support neither zones nor one-way platforms.
        if ((collider.description.surface.tags & (tag::zones | tag::one_way)) != 0) {
            continue;
        }
        if (const Result<BodyId> added = world.add(collider.description); !added) {
            return Error{collider.name + ": " + added.error().message};
        }
        site.colliders.push_back(collider.description);
    }
    site.places = io::find_places_to_stand(*level, world, 24);
    if (site.places.empty()) {
        return Error{"the level has nowhere to stand"};
    }
    return site;
}

Result<void> add_colliders(const Site& site, Stage& stage) {
    for (const ColliderDescription& collider : site.colliders) {
        if (const Result<BodyId> added = stage.add({collider}); !added) {
            return added.error();
        }
    }
    stage.step(trial_dt);  // A step lets the back end update its broad phase.
    return {};
}

Result<Course> make_course(Result<Site> site, const InputPattern& pattern, const mover::Parts& parts,
                           const BenchInput& input, Stage& stage, int bodies) {
    if (const Result<void> added = site ? add_colliders(*site, stage) : site.error(); !added) {
        return added.error();
    }
    Course course{
        .site = std::move(*site),
        .pattern = pattern,
        .settings = settings_for(pattern, parts),
        .schedule = {
            .runs = input.runs, .steps = input.quick ? 60 : 28800 / bodies, .bodies = input.quick ? 8 : bodies}};
    course.audit = audit_of(course.site);
    const mover::Parts colliding = colliding_parts(course.settings, course.settings.height);
    Random random;
    for (int body = 0; body < course.schedule.bodies; ++body) {
        const std::optional<Pose> start = find_room(course.site, course.audit, colliding, !pattern.flies, random);
        if (!start) {
            return Error{"the level has no room for the body"};
        }
        course.starts.push_back(*start);
    }
    return course;
}

Runners::Runners(const Course& course)
    : course_(&course), inputs_(course.starts.size()), last_positions_(course.starts.size()) {}

void Runners::reset() {
    ++runs_begun_;
    for (std::size_t body = 0; body < inputs_.size(); ++body) {
        place(body, course_->starts[body]);
        last_positions_[body] = pose_of(body).position;
    }
}

void Runners::before_step(int index) {
    for (std::size_t body = 0; body < inputs_.size(); ++body) {
        give_input(body, index);
    }
}

void Runners::give_input(std::size_t body, int index) {
    // Staggered, so that the bodies do not all change heading in one step.
    inputs_[body] =
        input_for(course_->pattern, course_->seed + body, index + static_cast<int>(body % steps_per_heading));
    if (course_->crowded) {
        inputs_[body].self = character::Crowd::id_of(static_cast<std::uint32_t>(body));
    }
}

void Runners::step(int /*index*/) {
    prepare();
    for (std::size_t body = 0; body < inputs_.size(); ++body) {
        step_body(body);
    }
}

void Runners::after_step(int /*index*/) {
    if (runs_begun_ == 1) {
        tally();
    }
    for (std::size_t body = 0; body < inputs_.size(); ++body) {
        if (const Position position = pose_of(body).position; !overlaps(course_->site.bounds, {position, position})) {
            place(body, course_->starts[body]);
            restarts_ += runs_begun_ == 1 ? 1 : 0;
        }
        last_positions_[body] = pose_of(body).position;
    }
}

void Runners::drive(const character::Input& input) {
    inputs_.front() = input;
    step_body(0);
}

void Runners::tally() {
    const mover::Parts parts = colliding_parts(course_->settings, course_->settings.height);
    std::vector<Pose> poses(inputs_.size());
    for (std::size_t body = 0; body < poses.size(); ++body) {
        poses[body] = pose_of(body);
        const Vec3 moved = poses[body].position - last_positions_[body];
        travel_ += length(course_->pattern.flies ? moved : flatten(moved, unit_y));
        findings_.note(course_->audit.depth(parts, poses[body]));
    }
    if (course_->crowded) {
        deepest_between_bodies_ = std::max(deepest_between_bodies_, deepest_between(parts, std::move(poses)));
    }
}

void Runners::time_slow_steps(Timing& timing) {
    using Clock = std::chrono::steady_clock;
    // Only the wall clock is cheap enough to read for each body. Runs are deterministic, so taking the minimum of a few
    // timings removes the noise of other processes.
    std::vector<Clock::duration> least(inputs_.size() * course_->schedule.steps, Clock::duration::max());
    for (int run = 0; run < std::min(course_->schedule.runs, 3); ++run) {
        reset();
        auto taken = least.begin();
        for (int index = 0; index < course_->schedule.steps; ++index) {
            before_step(index);
            prepare();
            for (std::size_t body = 0; body < inputs_.size(); ++body, ++taken) {
                const Clock::time_point start = Clock::now();
                step_body(body);
                *taken = std::min(*taken, Clock::now() - start);
            }
            after_step(index);
        }
    }
    const auto slow = least.begin() + std::ssize(least) * 99 / 100;
    std::nth_element(least.begin(), slow, least.end());
    using Microseconds = std::chrono::duration<double, std::micro>;
    timing.p99_us = Microseconds(*slow).count();
    timing.slowest_us = Microseconds(*std::max_element(slow, least.end())).count();
}

OurRunners::OurRunners(const Course& course, const World& world)
    : Runners(course), world_(&world), states_(course.starts.size()), caches_(course.starts.size()) {}

void OurRunners::step_body(std::size_t body) {
    EventBuffer<character::Event> events;
    character::step(course().settings, inputs()[body], *world_, course().dt, states_[body], caches_[body], events);
}

void OurRunners::place(std::size_t body, const Pose& start) {
    states_[body] = state_for(course().pattern, start);
    caches_[body].clear();
}

BenchRow time_both(const Course& course, Runners& ours, const std::string& peer_name, Runners& peer) {
    Comparison comparison = compare(course.schedule, ours, peer);
    ours.time_slow_steps(comparison.ours);
    peer.time_slow_steps(comparison.peer);
    return make_row(peer_name, comparison);
}

BenchRow race(const Course& course, Runners& ours, const std::string& peer_name, Runners& peer, double tolerance) {
    BenchRow row = time_both(course, ours, peer_name, peer);
    if (course.pattern.speed > 0.0f) {
        require_agreement("travel_m", ours.travel(), peer.travel(), tolerance, row);
    }
    row.figures.insert(row.figures.end(), {{"poses_checked", static_cast<double>(ours.findings().poses)},
                                           {"ours_overlaps", static_cast<double>(ours.findings().overlaps)},
                                           {"peer_overlaps", static_cast<double>(peer.findings().overlaps)},
                                           {"ours_deepest_mm", 1000.0 * ours.findings().deepest},
                                           {"peer_deepest_mm", 1000.0 * peer.findings().deepest}});
    return row;
}

}  // namespace gambol::app
