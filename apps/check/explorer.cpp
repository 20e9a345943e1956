#include "check/explorer.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "check/moving_bodies.hpp"
#include "check/scenario_file.hpp"

namespace gambol::check {
namespace {

using character::Mode;

constexpr float marker_reach = 1.3f;  ///< m from the middle of the body, as in the game explore.
/// m. A character that is put down deeper than this in a body has been crushed by it.
constexpr float max_start_overlap = 0.1f;
/// m. A body that is not in the world at some moment waits this far below it, where nothing can reach.
constexpr float parking_depth = 10'000.0f;

/// The level direction at `angle` (rad) round `up`. It is rounded, so that scenario files are short and exact.
Vec3 heading_at(float angle, Vec3 up) {
    Vec3 heading = rotate(from_axis_angle(up, angle), any_perpendicular(up));
    for (int axis = 0; axis < 3; ++axis) {
        heading[axis] = std::trunc(heading[axis] * 1000.01f) / 1000.0f + 0.0f;
    }
    return heading;
}

}  // namespace

int Explorer::steps_in(float seconds) const {
    return std::max(static_cast<int>(std::ceil(std::min(seconds, 20.0f) * subject_->rate)), 1);
}

void Explorer::note_goals(Trip& trip) const {
    const Position middle = center_of(trip.end.body);
    for (std::size_t index = 0; index < subject_->goals.size(); ++index) {
        const Goal& goal = subject_->goals[index];
        const Vec3 way = goal.place - middle;
        // The ray stops short, since a marker may lie on the floor.
        const bool touches =
            goal.trigger ? trip.end.body.triggers.contains(goal.trigger)
                         : length(way) < marker_reach && !world_.cast_ray({middle, way * 0.9f}, subject_->filter);
        if (touches && std::ranges::find(trip.goals, index) == trip.goals.end()) {
            trip.goals.push_back(index);
        }
    }
}

Position Explorer::last_over_ground() const {
    const float depth = distance(subject_->limits.max, subject_->limits.min);
    std::size_t index = flight_.size() - 1;
    while (index > 0 &&
           !world_.cast_ray({flight_[index - 1].position, flight_[index - 1].up * -depth}, subject_->filter)) {
        --index;
    }
    return flight_[index].position;
}

bool Explorer::step(const HeldInput& held, Trip& trip) {
    const character::Input input{.move = held.move,
                                 .jump = held.jump && !held_.jump,
                                 .jump_held = held.jump,
                                 .crouch = held.crouch,
                                 .sprint = held.sprint,
                                 .traverse = held.traverse && !held_.traverse,
                                 .up = normalized(subject_->up),
                                 .filter = subject_->filter};
    held_ = held;

    const auto dt = static_cast<float>(1.0 / subject_->rate);
    events_.clear();
    if (subject_->climbs) {
        EventBuffer<parkour::Event> moves;
        parkour::step(subject_->settings, input, world_, dt, trip.end, *cache_, events_, moves);
    } else {
        character::step(subject_->settings.body, input, world_, dt, trip.end.body, *cache_, events_);
    }
    ++trip.inputs.back().steps;
    note_goals(trip);

    const Position& at = trip.end.body.pose.position;
    if (trip.end.body.mode != Mode::falling) {
        flight_.clear();
    }
    flight_.push_back({at, trip.end.body.up});
    if (const Position point = subject_->upright(at); !overlaps(subject_->limits, Bounds{point, point})) {
        trip.fell = last_over_ground();
    }
    return !trip.fell;
}

void Explorer::come_to_rest(Trip& trip) {
    // A body that is wedged between slopes never lands, but it does stop.
    const int wedged = steps_in(0.4f);
    trip.inputs.emplace_back();
    for (int still = 0; trip.inputs.back().steps < steps_in(20.0f);) {
        const Position before = trip.end.body.pose.position;
        if (!step({}, trip)) {
            return;
        }
        const character::State& body = trip.end.body;
        const bool swims = body.mode == Mode::swimming;
        still = distance(before, body.pose.position) * subject_->rate < (swims ? 0.2 : 0.05) ? still + 1 : 0;
        if (still >= (is_grounded(body) ? 1 : wedged) && trip.end.moves.move == parkour::Move::none) {
            return;
        }
    }
}

Trip Explorer::play(const parkour::State& from, std::initializer_list<Phase> phases) {
    Trip trip{.end = from};
    held_ = {};
    flight_.clear();
    for (const Phase& phase : phases) {
        trip.inputs.push_back(phase.held);
        trip.inputs.back().steps = 0;
        for (int count = 0; count < phase.held.steps; ++count) {
            if (!step(phase.held, trip)) {
                return trip;
            }
            const Mode mode = trip.end.body.mode;
            if (phase.until == Until::landed && count > 0 && (mode == Mode::walking || mode == Mode::swimming)) {
                break;
            }
        }
    }
    come_to_rest(trip);
    return trip;
}

Trip Explorer::leap(const parkour::State& from, Vec3 run_up, float seconds, Vec3 heading) {
    return play(from,
                {{{.steps = seconds > 0.0f ? steps_in(seconds) : 0, .move = run_up, .sprint = true}},
                 {{.steps = steps_in(2.0f), .move = heading, .jump = true, .sprint = seconds > 0.0f}, Until::landed}});
}

Trip Explorer::climb(const parkour::State& from, Vec3 heading) {
    return play(from, {{{.steps = steps_in(0.4f), .move = heading}},
                       {{.steps = 1, .move = heading, .traverse = true}},
                       {{.steps = steps_in(12.0f), .move = from.body.up}, Until::landed}});
}

void Explorer::set_moment(Moment moment) {
    if (std::exchange(moment_, moment) == moment) {
        return;
    }
    const Pose parked{subject_->start.position - normalized(subject_->up) * parking_depth};
    for (const MovingBody& body : subject_->moving) {
        world_.set_pose(subject_->bodies[body.index].id, pose_at(body, moment).value_or(parked));
    }
}

parkour::State Explorer::state_at(const Pose& pose) { return {{.pose = {pose.position, as_saved(pose.rotation)}}}; }

bool Explorer::has_room(const Pose& pose) const {
    const character::Settings& settings = subject_->settings.body;
    return std::ranges::none_of(colliding_parts(settings, settings.height), [&](const Capsule& part) {
        const std::optional<Overlap> overlap =
            deepest_overlap(world_, pose.position, rotated(part, pose.rotation), subject_->solid_filter());
        return overlap && overlap->depth > max_start_overlap;
    });
}

Trip Explorer::arrive(const Pose& pose) { return play(state_at(pose), {}); }

void Explorer::replay(const parkour::State& from, const Inputs& inputs,
                      FunctionRef<void(const character::State&)> watch) {
    Trip trip{.inputs = Inputs(1), .end = from};
    held_ = {};
    flight_.clear();
    for (const HeldInput& held : inputs) {
        for (int count = 0; count < held.steps && step(held, trip); ++count) {
            watch(trip.end.body);
        }
    }
}

std::vector<Trip> Explorer::try_each_direction(const parkour::State& from, float stride) {
    const character::Settings& settings = subject_->settings.body;
    const bool swims = from.body.mode == Mode::swimming;
    const float run_up = std::min(settings.sprint_speed / settings.acceleration, 0.5f);
    const auto steps_at = [&](float speed) {
        return steps_in(std::min(1.1f * stride / std::max(speed, 0.1f), 3.0f * stride));
    };
    std::vector<Trip> trips;
    if (from.moves.on_wall) {
        trips.push_back(play(from, {{{.steps = 1, .traverse = true}}}));
        trips.push_back(play(from, {{{.steps = steps_in(12.0f), .move = from.body.up}, Until::landed}}));
        return trips;
    }
    for (int index = 0; index < 8; ++index) {
        const Vec3 heading = heading_at(static_cast<float>(index) * pi / 4.0f, from.body.up);
        const float speed =
            swims ? settings.swim_speed : (from.body.crouched ? settings.crouch_speed : settings.walk_speed);
        trips.push_back(play(from, {{{.steps = steps_at(speed), .move = heading}}}));
        const bool blocked =
            dot(trips.back().end.body.pose.position - from.body.pose.position, heading) < 0.7f * stride;
        trips.push_back(leap(from, heading, run_up, heading));
        if (blocked) {
            trips.push_back(leap(from, {}, 0.0f, heading));
            trips.push_back(
                play(from, {{{.steps = steps_at(settings.crouch_speed), .move = heading, .crouch = true}}}));
        }
        if (blocked && subject_->climbs) {
            trips.push_back(climb(from, heading));
        }
    }
    return trips;
}

std::vector<Trip> Explorer::try_at_random(const parkour::State& from, Random random) {
    std::vector<Trip> trips;
    const Vec3 up = from.body.up;
    for (int count = 0; count < 24; ++count) {
        const float angle = random.between(0.0f, 2.0f * pi);
        const Vec3 first = heading_at(angle, up);
        const Vec3 second = heading_at(angle + random.between(-1.5f, 1.5f), up);
        const float seconds = random.between(0.0f, 0.8f);
        const Vec3 dive = from.body.mode == Mode::swimming ? up * -0.7f : Vec3{};
        trips.push_back(leap(from, first, seconds, count % 2 == 0 ? first : second));
        if (count % 3 == 0) {
            const float scale = dive == Vec3{} ? 1.0f : 0.7f;
            trips.push_back(play(from, {{{.steps = steps_in(3.0f * seconds), .move = first * scale + dive}},
                                        {{.steps = steps_in(1.5f), .move = second}}}));
        }
    }
    for (const Goal& goal : subject_->goals) {
        const Vec3 way = goal.place - center_of(from.body);
        if (length(way) < 12.0f) {
            const bool swims = from.body.mode == Mode::swimming;
            const Vec3 heading = normalized(swims ? way : flatten(way, up)) * 0.999f;
            const float speed = swims ? subject_->settings.body.swim_speed : subject_->settings.body.walk_speed;
            trips.push_back(
                play(from, {{{.steps = steps_in(0.5f + length(way) / std::max(speed, 0.1f)), .move = heading}}}));
            for (const float seconds : {0.0f, 0.15f, 0.3f, 0.5f}) {
                trips.push_back(leap(from, heading, seconds, heading));
            }
            trips.push_back(leap(from, {}, 0.0f, {}));
        }
    }
    return trips;
}

}  // namespace gambol::check
