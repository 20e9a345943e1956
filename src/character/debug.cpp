#include <gambol/character/debug.hpp>

#include <gambol/core/portable_math.hpp>

#include "mover/foothold.hpp"

namespace gambol::character {
namespace {

/// Degrees. A face that is this near to upright is a wall, and neither a slope nor a ceiling.
constexpr float wall_lean = 5.0f;

class DebugPen {
public:
    DebugPen(DebugLine::Kind kind, FunctionRef<void(const DebugLine&)> draw) : kind_(kind), draw_(draw) {}

    void line(const Position& from, Vec3 way) const { draw_({from, from + way, kind_}); }

    /// Goes from `first` toward `second`, which are as long as the radius, through `turns` of a full circle.
    void arc(const Position& center, Vec3 first, Vec3 second, float turns) const {
        constexpr float pieces_a_turn = 24.0f;
        const auto pieces = static_cast<int>(turns * pieces_a_turn);
        Position last = center + first;
        for (int piece = 1; piece <= pieces; ++piece) {
            const float angle = 2.0f * pi * static_cast<float>(piece) / pieces_a_turn;
            const Position next = center + (first * portable::cos(angle) + second * portable::sin(angle));
            draw_({last, next, kind_});
            last = next;
        }
    }

    void circle(const Position& center, Vec3 normal, float radius) const {
        const Vec3 across = any_perpendicular(normal) * radius;
        arc(center, across, cross(normal, across), 1.0f);
    }

    void capsule(const Pose& pose, const Capsule& part) const {
        const Position a = to_world(pose, part.a);
        const Position b = to_world(pose, part.b);
        const Vec3 axis = normalized(b - a, up_of(pose.rotation));
        const Vec3 across = any_perpendicular(axis) * part.radius;
        circle(a, axis, part.radius);
        circle(b, axis, part.radius);
        for (const Vec3 side : {across, cross(axis, across)}) {
            line(a + side, b - a);
            line(a - side, b - a);
            arc(a, side, axis * -part.radius, 0.5f);
            arc(b, side, axis * part.radius, 0.5f);
        }
    }

    /// A place on a surface, and its normal. `size` is in metres.
    void mark(const Position& point, Vec3 normal, float size) const {
        circle(point, normal, 0.25f * size);
        line(point, normal * size);
    }

private:
    DebugLine::Kind kind_;
    FunctionRef<void(const DebugLine&)> draw_;
};

/// The top of `blocker`, if that is a floor within the body's own height.
std::optional<Position> top_of(const mover::Contact& blocker, const Settings& settings, const Input& input,
                               const World& world, const State& state) {
    const Position inside = blocker.point - normalized(flatten(blocker.normal, state.up)) * settings.skin;
    const float below_head = state.height - dot(inside - state.pose.position, state.up);
    QueryFilter filter = input.filter;
    filter.ignored.push_back(input.self);
    filter.ignored.push_back(state.proxy);
    const std::optional<Hit> top =
        world.cast_ray({inside + state.up * below_head, state.up * -(below_head + settings.skin)}, filter);
    const bool is_floor =
        top && top->fraction > 0.0f && degrees(angle_between(top->normal, state.up)) <= settings.max_slope;
    return is_floor ? std::optional{top->point} : std::nullopt;
}

StopReason reason_for(const mover::Contact& blocker, Vec3 up) {
    if (blocker.motion == Motion::character || blocker.motion == Motion::dynamic) {
        return blocker.motion == Motion::character ? StopReason::character : StopReason::dynamic_body;
    }
    const float tilt = degrees(angle_between(blocker.normal, up));
    if (std::abs(tilt - 90.0f) <= wall_lean) {
        return StopReason::wall;
    }
    return tilt > 90.0f ? StopReason::ceiling : StopReason::steep_slope;
}

}  // namespace

Names choice_names(StopReason /*reason*/) {
    static constexpr std::string_view names[] = {"none",         "wall",      "high_step", "steep_slope", "ceiling",
                                                 "dynamic_body", "character", "crushed",   "stuck"};
    return names;
}

Stop why_stopped(const Settings& settings, const Input& input, const World& world, const State& state,
                 const Output& output) {
    if (state.freedom == mover::OverlapStatus::crushed || state.freedom == mover::OverlapStatus::stuck) {
        return {state.freedom == mover::OverlapStatus::stuck ? StopReason::stuck : StopReason::crushed,
                {state.crusher}};
    }
    const Position& base = state.ground.body ? state.ground.point : state.pose.position;
    for (const mover::Contact& blocker : output.blockers) {
        const float height = dot(blocker.point - base, state.up);
        const float slope = degrees(angle_between(blocker.face_normal, state.up));
        const bool is_floor = degrees(angle_between(blocker.normal, state.up)) <= settings.max_slope;
        const bool is_stood_on = state.ground.body && slope <= settings.max_slope && height <= settings.skin;
        if (is_floor || is_stood_on) {
            continue;
        }
        const StopReason reason = reason_for(blocker, state.up);
        const bool may_be_step = reason == StopReason::wall || reason == StopReason::steep_slope;
        if (const auto top = may_be_step ? top_of(blocker, settings, input, world, state) : std::nullopt) {
            return {StopReason::high_step, blocker, dot(*top - base, state.up), slope};
        }
        return {reason, blocker, height, slope};
    }
    return {};
}

void draw_debug(const Settings& settings, const Input& input, const World& world, const State& state,
                const Output& output, FunctionRef<void(const DebugLine&)> draw) {
    using Kind = DebugLine::Kind;
    constexpr float velocity_time = 0.25f;  // s
    const float size = settings.radius;
    const mover::Parts parts = colliding_parts(settings, state);
    for (const Capsule& part : parts) {
        DebugPen(Kind::shape, draw).capsule(state.pose, part);
    }

    QueryFilter filter = input.filter;
    filter.ignored.push_back(state.proxy);
    Cache cache;
    const mover::Body body{parts, settings.skin};
    mover::Scene scene(world, filter, {body, state.pose, state.up, 0.0f, input.self, input.drop_through}, cache);
    scene.contacts(body, state.pose, 2.0f * settings.skin, [&](const mover::Contact& contact) {
        DebugPen(Kind::contact, draw).mark(contact.point, contact.normal, size);
    });
    for (const mover::Contact& blocker : output.blockers) {
        DebugPen(Kind::blocker, draw).mark(blocker.point, blocker.normal, 2.0f * size);
    }
    if (state.ground.body) {
        DebugPen(Kind::support, draw).mark(state.ground.point, state.ground.normal, 3.0f * size);
    }

    const DebugPen probe(Kind::probe, draw);
    const float base = state.ground.body ? dot(state.ground.point - state.pose.position, state.up) : 0.0f;
    const Position top = state.pose.position + state.up * (base + settings.step_height);
    const float drop = mover::detail::deepest_drop({settings.step_height, settings.snap_distance});
    probe.circle(top, state.up, size + 4.0f * settings.skin);
    probe.line(top, state.up * -(settings.step_height + drop));
    DebugPen(Kind::velocity, draw).line(center_of(state), state.velocity * velocity_time);
}

}  // namespace gambol::character
