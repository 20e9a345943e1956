#include "character/parkour/path.hpp"

#include <algorithm>

#include <gambol/mover/walk.hpp>

#include "character/parkour/ledge.hpp"
#include "character/parkour/wall.hpp"

namespace gambol::parkour {
namespace {

/// The pose that is `along` metres from the path's start.
Pose pose_at(const Path& path, float along, float radius) {
    const float fraction = saturate(along / (path.turn_span * length_along(path.points)));
    Vec3 point = path.points[0];
    for (std::size_t next = 1; next < path.points.size() && along > 0.0f; ++next) {
        const float leg = length(path.points[next] - point);
        point = move_toward(point, path.points[next], along);
        along -= leg;
    }
    const Quat rotation =
        normalized(path.frame.rotation * mix(path.start_rotation, path.end_rotation, smooth_step(fraction)));
    return {to_world(path.frame, point) - up_of(rotation) * radius, rotation};
}

/// Calls `visit` with the pose at each corner between two distances and at the second, until it returns false. A long
/// step therefore cuts no corner, and every frame rate sweeps the same path.
bool for_each_leg(const Path& path, float from, float to, float radius, FunctionRef<bool(const Pose&)> visit) {
    float along = 0.0f;
    for (std::size_t corner = 1; corner + 1 < path.points.size(); ++corner) {
        along += length(path.points[corner] - path.points[corner - 1]);
        if (along > from && along < to && !visit(pose_at(path, along, radius))) {
            return false;
        }
    }
    return visit(pose_at(path, to, radius));
}

/// The shortest line from `first` to `last` that keeps `clearance` (X across, Y above) from a hurdle, whose top runs
/// from the origin to `depth` along X.
FixedVector<Vec2, 12> taut_line(Vec2 first, Vec2 last, float depth, Vec2 clearance) {
    FixedVector<Vec2, 12> line{first};
    const auto extend = [&line](Vec2 point) {
        while (line.size() > 1) {
            const Vec2 before = line.back() - line[line.size() - 2];
            const Vec2 after = point - line.back();
            if (before.x * after.y < before.y * after.x) {
                break;  // It bends downward here, so the last point holds the line up.
            }
            line.pop_back();
        }
        line.push_back(point);
    };
    const auto pass = [&](Vec2 point) {
        if (point.x >= first.x && point.x < last.x) {
            extend(point);
        }
    };
    for (const Vec2 corner : quarter_circle) {
        pass({-corner.x * clearance.x, corner.y * clearance.y});
    }
    for (const Vec2 corner : quarter_circle) {
        pass({depth + corner.y * clearance.x, corner.x * clearance.y});
    }
    extend(last);
    return line;
}

/// Of the clips of `move`, the number of the one that was made for the height and speed nearest to the body's.
std::uint32_t nearest_clip(const Context& context, Move move, const Path& path) {
    const float height = dot(path.hand, context.up);
    const float speed = length(flatten(own_velocity(context.body), context.up));
    std::uint32_t nearest = 0;
    std::uint32_t number = 0;
    float least = std::numeric_limits<float>::max();
    for (const Clip& clip : context.settings.root_motion) {
        if (clip.move == move) {
            const float gap = square(clip.height - height) + square(speed_as_height * (clip.speed - speed));
            nearest = gap < least ? number : nearest;
            least = std::min(gap, least);
            ++number;
        }
    }
    return nearest;
}

/// The fraction of its path that the move under way has covered.
float covered(const Context& context) {
    const float time_fraction = progress(context.state);
    if (const Clip* clip = playing_clip(context.settings, context.state)) {
        const float at = time_fraction * static_cast<float>(clip->keys.size() - 1);
        const std::size_t key = std::min(static_cast<std::size_t>(at), clip->keys.size() - 2);
        const float partial = length(clip->keys[key + 1] - clip->keys[key]) * (at - static_cast<float>(key));
        return (length_along(std::span(clip->keys).first(key + 1)) + partial) / length_along(clip->keys);
    }
    const float head_start = context.state.path.entry_pace * time_fraction * square(1.0f - time_fraction);
    return context.state.move == Move::vault ? time_fraction : smooth_step(time_fraction) + head_start;
}

Mode mode_during(Move move) {
    switch (move) {
        case Move::vault: return Mode::vaulting;
        case Move::mantle: return Mode::mantling;
        case Move::hop: return Mode::hopping;
        case Move::catch_ledge: return Mode::hanging;
        default: return Mode::climbing;
    }
}

void report(EventType type, Reason reason, Context& context) {
    const MoveState& state = context.state;
    context.events.push({type, state.move, reason, hand_point(state.path), target_point(state.path)});
}

void end_move(EventType type, Reason reason, Context& context) {
    report(type, reason, context);
    context.state.move = Move::none;
    context.state.elapsed = 0.0f;
    context.state.path = {};
}

void interrupt(Reason reason, Context& context) {
    abandon_move(reason, context);
    let_go(context);
}

/// Moves the path and the body as the centre of `roller` has moved. The body is not attached to a roller, since the
/// spin would carry it into the ground. False if the roller has been teleported.
bool follow_roller(const Collider& roller, Context& context) {
    Path& path = context.state.path;
    const Position center = to_world(roller.pose, roller.center_of_mass);
    const Vec3 travel = center - to_world(path.carrier_pose, roller.center_of_mass);
    const Vec3 velocity = velocity_at(roller, center);
    if (!(length(travel - velocity * context.step.dt) <= roller_jump)) {
        return false;
    }
    path.frame.position += travel;
    path.carrier_pose = roller.pose;
    context.body.base_velocity = flatten(velocity, context.step.plane_normal);
    if (travel != Vec3{}) {
        slide_to({context.step.start.position + travel, context.body.pose.rotation}, context);
    }
    return true;
}

/// Moves the path's frame as its carrier has moved. False if the carrier is gone.
bool follow_carrier(Context& context) {
    Path& path = context.state.path;
    if (!path.carrier) {
        return true;
    }
    const std::optional<Collider> carrier = context.step.scene.collider(path.carrier);
    if (!carrier) {
        return false;
    }
    if (context.state.move == Move::vault && !context.body.ground.body) {
        return follow_roller(*carrier, context);
    }
    if (carrier->pose != path.carrier_pose) {
        const Quat turn = carrier->pose.rotation * inverse(path.carrier_pose.rotation);
        path.frame = {to_world(carrier->pose, to_local(path.carrier_pose, path.frame.position)),
                      normalized(turn * path.frame.rotation)};
        path.carrier_pose = carrier->pose;
    }
    return true;
}

/// Whether `footfall` was found by sliding off something, and not straight under `from`.
bool slips_aside(const mover::GroundHit& footfall, const Pose& from, const Context& context) {
    return length(flatten(footfall.pose.position - from.position, context.up)) > 0.5f * tolerance;
}

/// Keeps the end of the path on the ground, which need not move as the path's carrier does: the floor behind a rising
/// obstacle stays where it is, and a crate under the landing may fall away.
void follow_landing(const Context& context, Path& path) {
    mover::Scene& scene = context.step.scene;
    const float lift = rough_floor * context.scale;
    const Pose end = pose_at(path, length_along(path.points), context.radius);
    const Pose above{end.position + context.up * lift, end.rotation};
    const std::optional<mover::GroundHit> footfall = mover::find_ground(
        context.tucked(), above, lift + context.step.settings.snap_distance, context.step.floor_cosine, scene);
    if (!footfall || slips_aside(*footfall, end, context)) {
        return;
    }
    const float rise = dot(footfall->pose.position - end.position, context.up);
    if (std::abs(rise) > least_landing_shift && scene.fits(context.tucked(), above)) {
        const Vec3 shift = unrotate(path.frame.rotation, context.up * rise);
        path.target += shift;
        path.points.back() += shift;
    }
}

void publish_hold(Context& context) {
    const Path& path = context.state.path;
    if (context.state.on_wall) {
        context.state.hold = {path.carrier, hand_point(path), rotate(path.frame.rotation, path.normal)};
    }
}

void arrive(Context& context) {
    character::State& body = context.body;
    const Path& path = context.state.path;
    body.velocity = body.base_velocity;
    if (path.ends_in != Mode::walking) {
        body.mode = path.ends_in;
        if (!take_hold(context)) {
            interrupt(Reason::hold_lost, context);
            return;
        }
        end_move(EventType::move_finished, Reason::none, context);
        return;
    }
    // On the very edge of a support the body may slip off sideways, which is a fall and no arrival.
    const float depth = context.step.settings.snap_distance + tolerance;
    const std::optional<mover::GroundHit> footfall =
        mover::find_ground(context.step.body(), body.pose, depth, context.step.floor_cosine, context.step.scene,
                           context.step.plane_normal);
    if (!footfall || slips_aside(*footfall, body.pose, context) || !character::stand(depth, context.step)) {
        interrupt(Reason::no_ground, context);
        return;
    }
    straighten(context);
    body.velocity = body.base_velocity + flatten(rotate(path.frame.rotation, path.exit_velocity), context.up);
    end_move(EventType::move_finished, Reason::none, context);
    set_on_wall(false, context);
}

}  // namespace

float length_along(std::span<const Vec3> points) {
    float total = 0.0f;
    for (std::size_t next = 1; next < points.size(); ++next) {
        total += length(points[next] - points[next - 1]);
    }
    return total;
}

Path straight_path(const Context& context, const Pose& end, Mode ends_in, float duration) {
    const Pose from = context.tucked_pose().value_or(context.body.pose);
    const Vec3 target = end.position - from.position;
    return {.frame = {from.position},
            .points = {up_of(from.rotation) * context.radius, target + up_of(end.rotation) * context.radius},
            .start_rotation = from.rotation,
            .end_rotation = end.rotation,
            .target = target,
            .duration = duration,
            .ends_in = ends_in};
}

void set_hold(const Context& context, BodyId body, const Position& hand, Vec3 normal, Path& path) {
    path.hand = hand - path.frame.position;
    path.normal = normal;
    for (const BodyId candidate : {body, context.body.ground.body}) {
        if (context.can_carry(candidate)) {
            path.carrier = candidate;
            path.carrier_pose = context.step.scene.collider(candidate)->pose;
            return;
        }
    }
}

bool is_clear(const Context& context, const Path& path) {
    const std::optional<Pose> from = context.tucked_pose();
    if (!from) {
        return false;
    }
    Pose pose = *from;
    return for_each_leg(path, 0.0f, length_along(path.points), context.radius, [&](const Pose& goal) {
        const Pose reached = context.slide_tucked(pose, goal);
        const bool arrived = distance(reached.position, goal.position) <= tolerance;
        context.note({Probe::Kind::path, context.center_at(pose), context.center_at(goal), context.radius,
                      arrived ? std::nullopt : std::optional(context.center_at(reached))});
        pose = reached;
        return arrived;
    });
}

bool route_over(const Context& context, const Hurdle& hurdle, Path& path) {
    const Vec3 origin = hurdle.near_edge - path.frame.position;
    const auto side_view = [&](Vec3 point) {
        return Vec2{dot(point - origin, hurdle.across), dot(point - origin, context.up)};
    };
    const auto in_space = [&](Vec2 point) { return origin + hurdle.across * point.x + context.up * point.y; };

    // The way down over an edge is the way up in reverse. Where the ends lie cannot tell the two apart: under an
    // overhang, a climber is farther in than where it will stand.
    const bool reversed = path.ends_in != Mode::walking;
    const Vec3 first = reversed ? path.points.back() : path.points[0];
    const Vec3 last = reversed ? path.points[0] : path.points.back();

    for (const float margin : hurdle_margins) {
        const float room = context.standoff + margin * context.scale;
        const Vec2 clearance{room / hurdle.cosine, room};
        Vec2 foot = side_view(first);
        path.points = {first};
        if (foot.x > -clearance.x) {  // Too near to rise straight up, so lean out first.
            path.points.push_back(first - hurdle.across * (foot.x + clearance.x));
            foot.x = -clearance.x;
        }
        const auto line = taut_line(foot, side_view(last), hurdle.depth, clearance);
        for (std::size_t corner = 1; corner + 1 < line.size(); ++corner) {
            path.points.push_back(in_space(line[corner]));
        }
        path.points.push_back(last);
        if (reversed) {
            std::ranges::reverse(path.points);
        }
        if (is_clear(context, path)) {
            return true;
        }
    }
    return false;
}

const Clip* playing_clip(const MoveSettings& settings, const MoveState& state) {
    std::uint32_t number = 0;
    for (const Clip& clip : settings.root_motion) {
        if (clip.move == state.move && number++ == state.path.clip) {
            return &clip;
        }
    }
    return nullptr;
}

void choose_move(const Offer& offer, Context& context) {
    MoveState& state = context.state;
    state.move = offer.move;
    state.elapsed = 0.0f;
    state.path = offer.path;
    state.path.clip = nearest_clip(context, offer.move, offer.path);
    if (const Clip* clip = playing_clip(context.settings, state)) {
        state.path.duration = clip->duration;
    }
}

void begin_move(const Offer& offer, Context& context) {
    choose_move(offer, context);
    enter_move(context);
}

void enter_move(Context& context) {
    const MoveState& state = context.state;
    if (context.body.mode == Mode::swimming) {
        context.step.events.push({.type = character::EventType::left_water, .point = context.body.pose.position});
    }
    const bool on_roller = state.move == Move::vault && vaults_roller(context);
    context.body.pose.position = state.path.frame.position;  // See `Context::tucked_pose`.
    character::tuck(context.tucked_root_height, context.step);
    if (state.path.carrier && !on_roller) {
        ride(state.path.carrier, hand_point(state.path), state.path.normal, context);
    } else {
        character::detach(context.step);
    }
    context.body.mode = mode_during(state.move);
    set_on_wall(state.move != Move::vault && state.move != Move::mantle, context);
    report(EventType::move_started, Reason::none, context);
}

bool start(const Offer& offer, Context& context) {
    if (!offer) {
        report_refusal(offer, context);
        return false;
    }
    begin_move(offer, context);
    follow_path(context);
    return true;
}

void follow_path(Context& context) {
    MoveState& state = context.state;
    character::State& body = context.body;
    if (!follow_carrier(context)) {
        interrupt(Reason::hold_lost, context);
        return;
    }
    if (state.path.ends_in == Mode::walking) {
        follow_landing(context, state.path);
    }
    const auto is_near = [&](const Pose& goal) { return distance(body.pose.position, goal.position) <= max_drift; };
    const float total = length_along(state.path.points);
    const float from = total * covered(context);
    if (!is_near(pose_at(state.path, from, context.radius))) {
        interrupt(Reason::path_blocked, context);
        return;
    }

    const Position before = body.pose.position;
    state.elapsed += context.step.dt;
    const bool followed =
        for_each_leg(state.path, from, total * covered(context), context.radius, [&](const Pose& goal) {
            slide_to(goal, context);
            return is_near(goal);
        });
    body.velocity = body.base_velocity + (body.pose.position - before) / context.step.dt;
    publish_hold(context);

    if (!followed) {
        interrupt(Reason::path_blocked, context);
    } else if (state.elapsed >= state.path.duration) {
        arrive(context);
    }
}

void abandon_move(Reason reason, Context& context) {
    if (context.state.move != Move::none) {
        end_move(EventType::move_interrupted, reason, context);
    }
}

}  // namespace gambol::parkour
