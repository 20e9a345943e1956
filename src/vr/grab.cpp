// Taking hold of things, pulling them from afar, passing them buttons, and letting go.

#include <tuple>
#include <utility>

#include <gambol/world/zones.hpp>

#include "vr/context.hpp"

namespace gambol::vr::detail {
namespace {

/// s. Fingers open late, so a throw takes the best velocity of this long before.
constexpr float throw_memory = 0.06f;
constexpr float pull_speed = 7.0f;
/// The tangent of the half angle of the cone in which a hand points at something to pull.
constexpr float pull_cone = 0.3f;

class BoundsSink final : public GeometrySink {
public:
    Aabb box = empty_aabb;

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            box = merged(box, box_around(triangle));
        }
    }
    void convex(std::span<const Triangle> faces) override { triangles(faces); }
    void round(const RoundSolid& solid) override {
        box = merged(box, box_around(Capsule{solid.a, solid.b, std::max(solid.radius_a, solid.radius_b)}));
    }
    void cylinder(const CylinderSolid& solid) override {
        const Vec3 axis = normalized(solid.b - solid.a);
        const Vec3 rim = (splat(1.0f) - multiply_each(axis, axis)) * std::max(solid.radius_a, solid.radius_b);
        box = merged(box, Aabb{min_each(solid.a, solid.b) - rim, max_each(solid.a, solid.b) + rim});
    }
};

struct Candidate {
    BodyId body{};
    std::int32_t grab_point = -1;
    std::int32_t priority = 0;
    float distance = 0.0f;
    Position point{};

    /// Handles come first, and the id settles ties whatever order the world reports bodies in.
    [[nodiscard]] auto rank() const {
        return std::tuple{!body, grab_point < 0, -std::int64_t{priority}, distance, body};
    }
};

void consider(const Candidate& candidate, Candidate& best) { best = candidate.rank() < best.rank() ? candidate : best; }

bool may_hold(const Collider& collider, const Context& context) {
    return collider.motion == Motion::dynamic ||
           (collider.motion != Motion::character && context.settings.allow_climbing);
}

/// `reach` (m) replaces the handles' own if it is greater.
void consider_handles(const Collider& collider, Side side, float reach, const Context& context, Candidate& best) {
    const auto& points = traits_of(collider.id, context).grab_points;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const GrabPoint& handle = points[index];
        const Position point = to_world(collider.pose, handle.frame.position);
        const float apart = distance(point, context.state.hands[side].pose.position);
        const AllowedHands barred = side == Side::left ? AllowedHands::right : AllowedHands::left;
        if (apart <= std::max(handle.max_distance, reach) && handle.allowed_hands != barred) {
            consider({collider.id, static_cast<std::int32_t>(index), handle.priority, apart, point}, best);
        }
    }
}

Candidate nearest_in_reach(Side side, const Context& context) {
    const Position& hand = context.state.hands[side].pose.position;
    const float reach = context.settings.grab_reach;
    Candidate best;
    for (const ObjectTraits& traits : context.objects) {
        const std::optional<Collider> collider =
            traits.grab_points.empty() ? std::nullopt : context.world.find(traits.body);
        if (collider && may_hold(*collider, context)) {
            consider_handles(*collider, side, 0.0f, context, best);
        }
    }
    overlap_capsule(
        context.world, hand, {.radius = reach}, filter_for(Sees::everything, context), [&](const Overlap& overlap) {
            const std::optional<Collider> collider = context.world.find(overlap.body);
            const Tags wanted = context.settings.tags.grab | context.settings.tags.pull;
            if (collider && may_hold(*collider, context) &&
                (tags_at(*collider, overlap.point, context) & wanted) != 0) {
                consider({.body = overlap.body, .distance = reach - overlap.depth, .point = overlap.point}, best);
            }
        });
    return best;
}

bool in_no_grab_zone(const Position& point, const Context& context) {
    const QueryFilter filter = zone_filter(context.settings.filter, context.settings.tags.no_grab);
    return filter.any_of != 0 && deepest_overlap(context.world, point, {.radius = 0.01f}, filter);
}

BodyId pointed_at(Side side, const Context& context) {
    const Pose& hand = context.state.hands[side].pose;
    const Vec3 range = splat(context.settings.pull_range);
    const QueryFilter filter = filter_for(Sees::everything, context);
    Candidate best;
    context.world.colliders({hand.position - range, hand.position + range}, filter, [&](const Collider& collider) {
        const Position middle = middle_of(collider);
        const Vec3 local = to_local(hand, middle);
        const float off_axis = length(Vec2{local.x, local.y}) / std::max(-local.z, 1e-3f);
        if (collider.motion != Motion::dynamic ||
            (tags_at(collider, middle, context) & context.settings.tags.pull) == 0 || off_axis > pull_cone ||
            length(local) > range.x || holders(context.state, collider.id)[other(side)]) {
            return;
        }
        const std::optional<Hit> seen = context.world.cast_ray({hand.position, middle - hand.position}, filter);
        if ((!seen || seen->body == collider.id) && !in_no_grab_zone(middle, context)) {
            consider({.body = collider.id, .distance = off_axis}, best);
        }
    });
    return best.body;
}

void send_feedback(Side side, EventType cause, const std::optional<Feedback>& own, const Context& context) {
    const HandState& hand = context.state.hands[side];
    context.send({.type = EventType::feedback,
                  .hand = side,
                  .part = part_of(side),
                  .body = hand.hold.body,
                  .point = hand.pose.position,
                  .index = static_cast<std::int32_t>(cause),
                  .feedback = own.value_or(Feedback{})});
}

/// The hand goes to `pose` on the object, and its slack then draws both back to the controller.
void take(Side side, const Collider& collider, const Candidate& found, Pose pose, Context& context) {
    State& state = context.state;
    HandState& hand = state.hands[side];
    const ObjectTraits& traits = traits_of(collider.id, context);
    const Hold& partner = state.hands[other(side)].hold;
    if (found.grab_point >= 0) {
        pose = to_world(collider.pose, traits.grab_points[found.grab_point].frame);
    }
    const bool anchored = collider.motion != Motion::dynamic;
    // On a hold the arm starts at rest, wherever the controller is.
    const Vec3 shift = anchored && context.physical() ? (pose.position - state.head.position) - hand.aim
                                                      : pose.position - hand.pose.position;
    hand.slack += shift;
    hand.aim += shift;
    hand.target = {hand.target.position + shift, pose.rotation};
    if (pose != hand.pose) {
        move_hand(side, pose, {}, hand.velocity, context);
    }
    BoundsSink bounds;
    if (!anchored) {
        context.world.geometry(collider, {splat(-100.0f), splat(100.0f)}, bounds);
    }
    bounds.box = merged(bounds.box, collider.center_of_mass);
    hand.pulling = {};
    hand.hold = {.body = collider.id,
                 .grab_point = found.grab_point,
                 .loose = traits.loose_grab && !hand.gripping && !anchored,
                 .anchored = anchored,
                 .frame = to_local(collider.pose, pose),
                 .tags = tags_at(collider, found.point, context),
                 .mounted = traits.mounted && !anchored,
                 .mass = partner.body == collider.id ? partner.mass : collider.mass,
                 .low = bounds.box.min,
                 .high = bounds.box.max};
    context.send({.type = EventType::grabbed,
                  .hand = side,
                  .part = part_of(side),
                  .body = collider.id,
                  .point = found.point,
                  .index = found.grab_point});
    send_feedback(side, EventType::grabbed, traits.grab_feedback, context);
}

void reach_out(Side side, Context& context) {
    HandState& hand = context.state.hands[side];
    if (in_no_grab_zone(hand.pose.position, context)) {
        return;
    }
    const Candidate found = nearest_in_reach(side, context);
    if (const std::optional<Collider> collider = found.body ? context.world.find(found.body) : std::nullopt) {
        take(side, *collider, found, hand.pose, context);
        return;
    }
    hand.pulling = pointed_at(side, context);
    if (hand.pulling) {
        context.send({.type = EventType::pull_started, .hand = side, .part = part_of(side), .body = hand.pulling});
    }
}

void draw_in(Side side, Context& context) {
    HandState& hand = context.state.hands[side];
    const std::optional<Collider> collider = context.world.find(hand.pulling);
    const Vec3 way = collider ? hand.pose.position - middle_of(*collider) : Vec3{};
    if (!collider || length(way) > 2.0f * context.settings.pull_range ||
        holders(context.state, hand.pulling)[other(side)]) {
        release(side, context);
        return;
    }
    const std::optional<Hit> near =
        context.world.cast_ray({hand.pose.position, -way}, filter_for(Sees::everything, context));
    const bool seen = near && near->body == collider->id;
    const Position point = seen ? near->point : middle_of(*collider);
    if (distance(point, hand.pose.position) > context.settings.force_grab_distance || (near && !seen)) {
        // No harder than the arm could, or a heavy thing would be a battering ram.
        const float most =
            context.settings.hand_force * context.shape.strength / std::max(collider->mass, 1e-3f) * context.dt;
        const Vec3 wanted = context.state.velocity + normalized(way) * pull_speed;
        push({collider->id, move_toward(velocity_at(*collider, middle_of(*collider)), wanted, most),
              collider->angular_velocity * 0.9f},
             context);
        return;
    }
    Candidate found{.body = collider->id, .point = point};
    consider_handles(*collider, side, context.settings.pull_range, context, found);
    push({collider->id, hand.velocity}, context);
    take(side, *collider, found, {point + normalized(way) * 0.03f, hand.pose.rotation}, context);
}

void pass_buttons(Side side, Context& context) {
    Hold& hold = context.state.hands[side].hold;
    const HandSettings& settings = hand_settings(context.settings, side);
    const HandControls& now = context.input.controls.hands[side];
    const HandControls& last = context.state.last_controls.hands[side];
    for (const auto& [button, down, was_down, overridden] :
         {std::tuple{Button::trigger, now.trigger > 0.5f, last.trigger > 0.5f, settings.override_trigger},
          {Button::a, now.a, last.a, settings.override_a},
          {Button::b, now.b, last.b, settings.override_b},
          {Button::stick_press, now.stick_press, last.stick_press, settings.override_stick_press}}) {
        if (down != was_down && !overridden) {
            context.send({.type = down ? EventType::button_pressed : EventType::button_released,
                          .hand = side,
                          .part = part_of(side),
                          .body = hold.body,
                          .index = hold.grab_point,
                          .button = button});
        }
    }
    const CaptureStick axes = captured_axes(hold, context);
    hold.stick = {axes == CaptureStick::x || axes == CaptureStick::both ? now.stick.x : 0.0f,
                  axes == CaptureStick::y || axes == CaptureStick::both ? now.stick.y : 0.0f};
}

void keep_hold(Side side, Context& context) {
    const State& state = context.state;
    HandState& hand = context.state.hands[side];
    Hold& hold = hand.hold;
    const std::optional<Collider> collider = context.world.find(hold.body);
    if (!collider || !may_hold(*collider, context) || hold.anchored == (collider->motion == Motion::dynamic)) {
        release(side, context);
        return;
    }
    const Vec3 controller = controller_offset(hand, state) + hand.slack;
    const Position held_at = context.physical() ? hand.pose.position : to_world(collider->pose, hold.frame.position);
    const float strain = distance(held_at, state.head.position + (load_of(hand) ? hand.aim : controller));
    if (strain >
        context.settings.auto_release_threshold * (hold.anchored ? context.settings.climb_release_scale : 1.0f)) {
        release(side, context);
        return;
    }
    const bool loose = traits_of(hold.body, context).loose_grab && !hand.gripping && !hold.anchored;
    if (std::exchange(hold.loose, loose) != loose && context.physical()) {
        hold.frame = to_local(collider->pose, hand.pose);
    }
    const Vec3 own = velocity_at(*collider, middle_of(*collider)) - state.velocity;
    hold.throw_age += context.real_dt;
    if (hold.throw_age > throw_memory || length_squared(own) >= length_squared(hold.throw_velocity)) {
        hold.throw_velocity = own;
        hold.throw_age = 0.0f;
    }
    pass_buttons(side, context);
}

Fingers pose_fingers(const HandState& hand, const HandControls& controls) {
    const float index = std::max(controls.trigger, controls.index_touch ? 0.35f : 0.0f);
    const float thumb = controls.thumb_touch || controls.a_touch || controls.a || controls.b ? 0.8f : 0.0f;
    if (hand.hold.body) {
        const float curl = hand.hold.loose ? 0.5f : 0.75f;
        return {hand.hold.loose ? FingerPose::loose : FingerPose::grabbed, curl, mix(0.5f, 0.9f, index), curl};
    }
    if (hand.gripping || hand.pinching) {
        return {FingerPose::grasping, thumb, index, controls.grip};
    }
    return {thumb > 0.0f || index > 0.0f ? FingerPose::idle : FingerPose::open, thumb, index, controls.grip};
}

/// If there are too many, the oldest becomes solid again.
void let_pass(BodyId body, State& state) {
    const auto known = std::ranges::find(state.passing, body, &Passing::body);
    if (known != state.passing.end() || state.passing.full()) {
        state.passing.erase_at(known != state.passing.end() ? known - state.passing.begin() : 0);
    }
    state.passing.push_back({body});
}

JointDescription grip_joint(Side side, const Context& context) {
    const Hold& hold = context.state.hands[side].hold;
    if (!hold.body) {
        return {};
    }
    const Vec3 axis = normalized(traits_of(hold.body, context).loose_axis, unit_y);
    const Quat along = rotation_between(unit_x, axis);
    JointDescription joint{.first = hold.body,
                           .second = context.rig[part_of(side)],
                           .first_frame = {hold.frame.position, along},
                           .second_frame = {{}, inverse(hold.frame.rotation) * along}};
    if (hold.loose) {
        // It slides as far as its ends.
        const float middle = dot((hold.low + hold.high) * 0.5f - hold.frame.position, axis);
        const float half = dot((hold.high - hold.low) * 0.5f, abs_each(axis));
        joint.travel[0] = {std::min(middle - half, -1e-3f), std::max(middle + half, 1e-3f), 3.0f * hold.mass};
    }
    return joint;
}

}  // namespace

CaptureStick captured_axes(const Hold& hold, const Context& context) {
    const auto& points = traits_of(hold.body, context).grab_points;
    const bool has_handle = hold.grab_point >= 0 && static_cast<std::size_t>(hold.grab_point) < points.size();
    return has_handle ? points[hold.grab_point].capture_stick : CaptureStick::off;
}

void release(Side side, Context& context) {
    State& state = context.state;
    HandState& hand = state.hands[side];
    const BodyId body = hand.hold.body;
    if (const BodyId pulled = std::exchange(hand.pulling, {}); pulled && !holders(state, pulled)[other(side)]) {
        push({pulled, state.velocity}, context);
        let_pass(pulled, state);
    }
    if (!body) {
        return;
    }
    const std::optional<Collider> collider = context.world.find(body);
    Vec3 velocity = collider ? velocity_at(*collider, middle_of(*collider)) : Vec3{};
    if (collider && load_of(hand) && !holders(state, body)[other(side)]) {
        const float best = length(hand.hold.throw_velocity);
        if (best > 1.5f && best > length(velocity - state.velocity)) {
            velocity = state.velocity + hand.hold.throw_velocity;
        }
        // This also keeps a thing that was held still from falling asleep in the air.
        push({body, velocity, collider->angular_velocity}, context);
        let_pass(body, state);
    }
    context.send({.type = EventType::released,
                  .hand = side,
                  .part = part_of(side),
                  .body = body,
                  .point = hand.pose.position,
                  .vector = velocity});
    send_feedback(side, EventType::released, traits_of(body, context).release_feedback, context);
    hand.hold = {};
    state.flags.climbing = state.hands[other(side)].hold.anchored;
}

void sync_holds(Context& context) {
    for (const Side side : both_sides) {
        const BodyId body = context.state.hands[side].hold.anchored ? BodyId{} : context.state.hands[side].hold.body;
        if (const BodyId last = std::exchange(context.watched[side], body);
            last != body && context.dynamics != nullptr) {
            if (last) {
                context.dynamics->scale_mass(last, 1.0f);
                context.dynamics->watch(last, false);
            }
            if (body) {
                context.dynamics->watch(body, true);
            }
        }
        if (context.rig.grips[side].value != 0) {
            context.dynamics->replace_joint(context.rig.grips[side], grip_joint(side, context));
        }
    }
}

void grab(Context& context) {
    State& state = context.state;
    for (const Side side : both_sides) {
        HandState& hand = state.hands[side];
        const HandControls& controls = context.input.controls.hands[side];
        const auto squeezed = [](float pressure, bool already) { return pressure > (already ? 0.35f : 0.6f); };
        const bool gripping = squeezed(controls.grip, hand.gripping);
        const bool pinching =
            hand_settings(context.settings, side).index_grab && squeezed(controls.trigger, hand.pinching);
        const bool closes = (gripping && !hand.gripping) || (pinching && !hand.pinching);
        hand.gripping = gripping;
        hand.pinching = pinching;
        if ((!gripping && !pinching) || context.input.commands.release[side]) {
            release(side, context);
        } else if (hand.hold.body) {
            keep_hold(side, context);
        } else if (hand.pulling) {
            draw_in(side, context);
        } else if (closes && hand.tracked && !state.teleport.gliding) {
            reach_out(side, context);
        }
        hand.fingers = pose_fingers(hand, controls);
    }
    state.flags.climbing = state.hands.left.hold.anchored || state.hands.right.hold.anchored;
}

}  // namespace gambol::vr::detail
