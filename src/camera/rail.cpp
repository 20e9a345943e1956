#include <gambol/camera/rail.hpp>

#include <algorithm>
#include <utility>

#include <gambol/core/easing.hpp>

#include "camera/boom.hpp"
#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

constexpr std::size_t samples_in_span = 64;
/// m. Points that are nearer than this give the curve no direction.
constexpr float min_span = 0.001f;
constexpr float max_span = 1e5f;

Result<void> check_points(std::span<const Position> points, bool closed) {
    if (points.size() < (closed ? 3U : 2U) || points.size() > Rail::max_points) {
        return field_error("points", "must be from " + std::string(closed ? "3" : "2") + " to " +
                                         std::to_string(Rail::max_points) + " in number");
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        const std::string name = "points[" + std::to_string(index) + "]";
        if (!is_finite(points[index])) {
            return field_error(name, "must be finite");
        }
        const float gap = distance(points[index], points[(index + points.size() - 1) % points.size()]);
        if ((closed || index > 0) && (gap < min_span || gap > max_span)) {
            return field_error(name, "must be from 1 mm to 100 km from the point before it");
        }
    }
    return {};
}

/// `distance` as a place on the rail.
float on_rail(const Rail& rail, float distance) {
    const float laps = rail.is_closed() ? std::floor(distance / rail.length()) : 0.0f;
    return std::clamp(distance - laps * rail.length(), 0.0f, rail.length());
}

/// m from one place on the rail to another; on a loop, the short way.
float along_rail(const Rail& rail, float from, float to) {
    return to - from - (rail.is_closed() ? std::round((to - from) / rail.length()) * rail.length() : 0.0f);
}

}  // namespace

Result<Rail> Rail::through(std::span<const Position> points, bool closed) {
    if (const Result<void> checked = check_points(points, closed); !checked) {
        return checked.error();
    }
    // Cubic Hermite spans with Catmull-Rom directions. Each is scaled by its own chord, so uneven points make no loops.
    const std::size_t count = points.size();
    const auto chord = [&](std::size_t index) { return points[(index + 1) % count] - points[index % count]; };
    const auto tangent = [&](std::size_t index) {
        const Vec3 before = chord(closed || index > 0 ? index + count - 1 : index);
        const Vec3 after = chord(closed || index + 1 < count ? index : index - 1);
        const float fraction = gambol::length(before) / (gambol::length(before) + gambol::length(after));
        return normalized(mix(normalized(before), normalized(after), fraction), normalized(after));
    };
    Rail rail;
    rail.closed_ = closed;
    for (std::size_t index = 0; index < (closed ? count : count - 1); ++index) {
        const Vec3 way = chord(index);
        const Vec3 leaving = tangent(index) * gambol::length(way);
        const Vec3 arriving = tangent(index + 1) * gambol::length(way);
        rail.spans_.push_back(
            {points[index], {leaving, way * 3.0f - leaving * 2.0f - arriving, leaving + arriving - way * 2.0f}});
    }
    double length = 0.0;
    rail.distances_.push_back(0.0f);
    for (std::size_t sample = 0; sample < rail.spans_.size() * samples_in_span; ++sample) {
        const auto start = static_cast<double>(sample);
        length += distance(rail.point_at_sample(start), rail.point_at_sample(start + 1.0));
        rail.distances_.push_back(static_cast<float>(length));
    }
    return rail;
}

Position Rail::point_at_sample(double sample) const {
    const double place = sample / samples_in_span;
    const std::size_t index = std::min(static_cast<std::size_t>(std::max(place, 0.0)), spans_.size() - 1);
    const auto t = static_cast<float>(place - static_cast<double>(index));
    const auto& [start, terms] = spans_[index];
    return start + (terms[0] + (terms[1] + terms[2] * t) * t) * t;
}

Position Rail::at(float distance) const {
    distance = std::isfinite(distance) ? on_rail(*this, distance) : 0.0f;
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    const float fraction = saturate((distance - after[-1]) / (after[0] - after[-1]));
    return point_at_sample(static_cast<double>(after - distances_.begin() - 1) + fraction);
}

float Rail::nearest(const Position& point) const {
    // The distance has a minimum wherever the curve stops closing on the point. That sign change is found far more
    // exactly than the minimum itself could be, so the camera does not tremble.
    const auto closes = [&](double sample) {
        const std::size_t index = std::min(static_cast<std::size_t>(sample) / samples_in_span, spans_.size() - 1);
        const auto t = static_cast<float>(sample / samples_in_span - static_cast<double>(index));
        const std::array<Vec3, 3>& terms = spans_[index].terms;
        return dot(point - point_at_sample(sample), terms[0] + (terms[1] * 2.0f + terms[2] * (3.0f * t)) * t) > 0.0f;
    };
    std::pair best{distance(point, spans_.front().start), 0.0f};
    best = std::min(best, {distance(point, at(length())), length()});
    bool was_closing = closes(0.0);
    for (std::size_t sample = 0; sample + 1 < distances_.size(); ++sample) {
        const auto start = static_cast<double>(sample);
        const bool is_closing = closes(start + 1.0);
        if (std::exchange(was_closing, is_closing) && !is_closing) {
            constexpr int halvings = 16;
            float fraction = 0.0f;
            for (int round = 1; round <= halvings; ++round) {
                const float tried = fraction + 1.0f / static_cast<float>(1 << round);
                fraction = closes(start + tried) ? tried : fraction;
            }
            best = std::min(best, {distance(point, point_at_sample(start + fraction)),
                                   mix(distances_[sample], distances_[sample + 1], fraction)});
        }
    }
    return best.second;
}

void visit_fields(RailSettings& settings, FieldVisitor& field) {
    field({"lead", "m", between(-1e4, 1e4),
           "The camera rides this far along the rail ahead of the point nearest the target. With a negative value, the "
           "camera trails behind that point."},
          settings.lead);
    field({"lag_speed",
           "1/s",
           {0, 1e4, true},
           "The camera catches up along the rail at this rate. If absent, the camera does not lag."},
          settings.lag_speed);
    field({"max_speed", "m/s", above(0),
           "The camera rides no faster than this speed, even when the nearest point jumps across a bend."},
          settings.max_speed);
    field({"focus_height", "m", between(-100, 100), "The camera faces a point this far above the target."},
          settings.focus_height);
    field({"target_radius", "m", between(0, 100),
           "The target's body has this radius, and fades out as the camera nears its surface."},
          settings.target_radius);
    field({"lens", "", {}, "These settings give the camera's projection, field of view and clip planes."},
          settings.lens);
    field({"boom", "", {}, "These settings keep the camera out of a solid that lies on the rail."}, settings.boom);
}

void visit_fields(RailState& state, FieldVisitor& field) {
    field({"distance", "m"}, state.distance);
    field({"goal", "m"}, state.goal);
    field({"target", "m"}, state.target);
    field({"rotation"}, state.rotation);
    field({"boom"}, state.boom);
    field({"started"}, state.started);
}

Result<void> validate(const RailSettings& settings) {
    const Result<void> ranges = check_ranges(settings);
    return ranges ? within_table("lens", validate(settings.lens)) : ranges;
}

Shot update(const RailSettings& settings, const RailInput& input, const Rail& rail, const World& world, float dt,
            RailState& state) {
    dt = usable_time(dt, longest_update);
    const Position last_target = std::exchange(state.target, usable_point(input.target, state.target));
    state.started = state.started && !is_teleport(distance(state.target, last_target), dt);
    const Vec3 up = normalized(usable_or_zero(input.up), unit_y);
    const Position focus = state.target + up * settings.focus_height;
    const float asked = input.distance ? *input.distance : rail.nearest(focus) + settings.lead;
    const float goal = std::isfinite(asked) ? on_rail(rail, asked) : state.goal;
    if (state.started) {
        const float old_gap = along_rail(rail, state.goal, state.distance);
        const float move = along_rail(rail, state.goal, goal);
        const float gap = settings.lag_speed ? lagged_gap(old_gap, move, *settings.lag_speed, dt) : 0.0f;
        const float ride = move_toward(0.0f, move + gap - old_gap, settings.max_speed * dt);
        state.distance = on_rail(rail, state.distance + ride);
    } else {
        state.distance = goal;
        state.boom = {};
    }
    state.goal = goal;

    Shot shot{{{rail.at(state.distance)}, settings.lens, usable_aspect(input.aspect)}};
    // Straight over the target no horizon says which way is up, so the view keeps its last one, and is then levelled
    // no faster than a full turn a second.
    constexpr float levelling_rate = 2.0f * pi;
    const Vec3 sight = normalized(focus - shot.pose.position, forward_of(state.rotation));
    const Quat level = look_rotation(sight, up);
    const Quat carried = normalized(rotation_between(forward_of(state.rotation), sight) * state.rotation);
    const float roll = angle_between(carried, level);
    const bool lags = state.started && roll > levelling_rate * dt;
    shot.pose.rotation = state.rotation = lags ? mix(carried, level, levelling_rate * dt / roll) : level;

    const Probe probe(world, input.filter, shot, settings.boom);
    shot.focus = probe.reach(focus, focus);
    shot.cut = fit_boom(settings.boom, probe, Avoid::contact, {*shot.focus}, dt, state.boom, shot) || !state.started;
    const Capsule body{{}, up * settings.focus_height, settings.target_radius};
    shot.target_opacity = opacity_from(shot.pose.position - state.target, body);
    probe.add_occluders(shot.pose.position, *shot.focus, shot.occluders);
    state.started = true;
    return shot;
}

}  // namespace gambol::camera
