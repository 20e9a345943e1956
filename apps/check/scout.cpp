#include "check/scout.hpp"

#include <algorithm>

namespace gambol::check {
namespace {

using character::Mode;

constexpr float marker_reach = 1.3f;   ///< m from the middle of the body, as in the game explore.
constexpr float lost_below = 5.0f;     ///< m under the lowest solid.
constexpr float lost_beyond = 100.0f;  ///< m from it in any other direction.

/// The level direction at `angle` (rad) round `up`. It is rounded, so that scenario files are short and exact.
Vec3 heading_at(float angle, Vec3 up) {
    Vec3 heading = rotate(from_axis_angle(up, angle), any_perpendicular(up));
    for (int axis = 0; axis < 3; ++axis) {
        heading[axis] = std::trunc(heading[axis] * 1000.01f) / 1000.0f + 0.0f;
    }
    return heading;
}

}  // namespace

int Scout::steps_in(float seconds) const {
    return std::max(static_cast<int>(std::ceil(std::min(seconds, 20.0f) * subject_->rate)), 1);
}

void Scout::note_goals(Trip& trip) const {
    const Position middle = center_of(trip.end.body);
    for (std::size_t index = 0; index < subject_->goals.size(); ++index) {
        const Goal& goal = subject_->goals[index];
        const Vec3 way = goal.place - middle;
        // The ray stops short, since a marker may lie on the floor.
        const bool touches = goal.trigger ? trip.end.body.triggers.contains(goal.trigger)
                                          : length(way) < marker_reach && !subject_->stage->world().cast_ray(
                                                                              {middle, way * 0.9f}, subject_->filter);
        if (touches && std::ranges::find(trip.goals, index) == trip.goals.end()) {
            trip.goals.push_back(index);
        }
    }
}

Position Scout::brink() const {
    const Vec3 down = unit_y * -(2.0f * (subject_->bounds.max - subject_->bounds.min).y + lost_beyond);
    std::size_t index = flight_.size() - 1;
    while (index > 0 && !subject_->stage->world().cast_ray({flight_[index - 1], down}, subject_->filter)) {
        --index;
    }
    return flight_[index];
}

bool Scout::step(const Stroke& stroke, Trip& trip) {
    const character::Input input{.move = stroke.move,
                                 .jump = stroke.jump && !held_.jump,
                                 .jump_held = stroke.jump,
                                 .crouch = stroke.crouch,
                                 .sprint = stroke.sprint,
                                 .traverse = stroke.traverse && !held_.traverse,
                                 .filter = subject_->filter};
    held_ = stroke;
    const World& world = subject_->stage->world();
    const auto dt = static_cast<float>(1.0 / subject_->rate);
    events_.clear();
    if (subject_->climbs) {
        EventBuffer<parkour::Event> moves;
        parkour::step(subject_->settings, input, world, dt, trip.end, *cache_, events_, moves);
    } else {
        character::step(subject_->settings.body, input, world, dt, trip.end.body, *cache_, events_);
    }
    ++trip.route.back().steps;
    note_goals(trip);

    const Position& at = trip.end.body.pose.position;
    if (trip.end.body.mode != Mode::falling) {
        flight_.clear();
    }
    flight_.push_back(at);
    const Bounds& bounds = subject_->bounds;
    if (!overlaps({bounds.min - Vec3{lost_beyond, lost_below, lost_beyond}, bounds.max + splat(lost_beyond)},
                  Bounds{at, at})) {
        trip.fell = brink();
    }
    return !trip.fell;
}

void Scout::come_to_rest(Trip& trip) {
    // A body that is wedged between slopes never lands, but it does stop.
    const int wedged = steps_in(0.4f);
    trip.route.emplace_back();
    for (int still = 0; trip.route.back().steps < steps_in(20.0f);) {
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

Trip Scout::play(const parkour::State& from, std::initializer_list<Leg> legs) {
    Trip trip{.end = from};
    held_ = {};
    flight_.clear();
    for (const Leg& leg : legs) {
        trip.route.push_back(leg.stroke);
        trip.route.back().steps = 0;
        for (int count = 0; count < leg.stroke.steps; ++count) {
            if (!step(leg.stroke, trip)) {
                return trip;
            }
            const Mode mode = trip.end.body.mode;
            if (leg.until == Until::landed && count > 0 && (mode == Mode::walking || mode == Mode::swimming)) {
                break;
            }
        }
    }
    come_to_rest(trip);
    return trip;
}

Trip Scout::leap(const parkour::State& from, Vec3 run_up, float seconds, Vec3 heading) {
    return play(from,
                {{{.steps = seconds > 0.0f ? steps_in(seconds) : 0, .move = run_up, .sprint = true}},
                 {{.steps = steps_in(2.0f), .move = heading, .jump = true, .sprint = seconds > 0.0f}, Until::landed}});
}

Trip Scout::climb(const parkour::State& from, Vec3 heading) {
    return play(from, {{{.steps = steps_in(0.4f), .move = heading}},
                       {{.steps = 1, .move = heading, .traverse = true}},
                       {{.steps = steps_in(12.0f), .move = from.body.up}, Until::landed}});
}

parkour::State Scout::at_start() const {
    return {{.pose = {subject_->start, from_axis_angle(unit_y, radians(std::fmod(subject_->yaw, 360.0f)))}}};
}

Trip Scout::arrive() { return play(at_start(), {}); }

void Scout::retrace(const parkour::State& from, const Route& route, FunctionRef<void(const character::State&)> watch) {
    Trip trip{.route = Route(1), .end = from};
    held_ = {};
    flight_.clear();
    for (const Stroke& stroke : route) {
        for (int count = 0; count < stroke.steps && step(stroke, trip); ++count) {
            watch(trip.end.body);
        }
    }
}

std::vector<Trip> Scout::look_round(const parkour::State& from, float stride) {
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

std::vector<Trip> Scout::try_hard(const parkour::State& from, Random random) {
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
            const float share = dive == Vec3{} ? 1.0f : 0.7f;
            trips.push_back(play(from, {{{.steps = steps_in(3.0f * seconds), .move = first * share + dive}},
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
