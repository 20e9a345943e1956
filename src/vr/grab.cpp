// Taking hold of things, pulling them from afar, passing them buttons, and letting go.

#include <tuple>
#include <utility>

#include "vr/hands.hpp"
#include "vr/reach.hpp"
#include "vr/safe_input.hpp"

namespace gambol::vr::detail {
namespace {

/// A grip or a trigger has hysteresis: it closes above one pressure, and opens again only at a lower one.
constexpr float closing_pressure = 0.6f;
constexpr float opening_pressure = 0.35f;
/// The held object's trigger is down past this.
constexpr float firing_pressure = 0.5f;

/// s. Fingers open late, so a throw takes the best velocity of this long before.
constexpr float throw_memory = 0.06f;
/// m/s. Anything slower is put down, not thrown.
constexpr float slowest_throw = 1.5f;

/// m/s at which a pulled object flies to the hand.
constexpr float pull_speed = 7.0f;
/// A pulled object keeps this fraction of its spin in each tick.
constexpr float pull_spin_kept = 0.9f;
/// A pull ends when the object is this many times `pull_range` away.
constexpr float pull_range_margin = 2.0f;

/// How far fingers curl: on touching a control, around something, and around something that slides.
constexpr float index_touch_curl = 0.35f;
constexpr float thumb_touch_curl = 0.8f;
constexpr float grabbed_curl = 0.75f;
constexpr float loose_curl = 0.5f;
constexpr float pulled_trigger_curl = 0.9f;

Fingers pose_fingers(const HandState& hand, const HandControls& controls) {
    const float index = std::max(controls.trigger, controls.index_touch ? index_touch_curl : 0.0f);
    const float thumb = controls.thumb_touch || controls.a_touch || controls.a || controls.b ? thumb_touch_curl : 0.0f;
    if (hand.hold.body) {
        const float curl = hand.hold.loose ? loose_curl : grabbed_curl;
        return {hand.hold.loose ? FingerPose::loose : FingerPose::grabbed, curl,
                mix(loose_curl, pulled_trigger_curl, index), curl};
    }
    if (hand.memory.gripping || hand.memory.pinching) {
        return {FingerPose::grasping, thumb, index, controls.grip};
    }
    return {thumb > 0.0f || index > 0.0f ? FingerPose::idle : FingerPose::open, thumb, index, controls.grip};
}

/// One hand, for one call.
class Grasp {
public:
    Grasp(const Tick& tick, const BodyState& body, Side side, HandsState& hands, HandsOutput& output)
        : tick_(tick), body_(body), side_(side), hands_(hands), hand_(hands[side]), output_(output) {}

    void try_grab() {
        if (in_no_grab_zone(tick_, hand_.pose.position)) {
            return;
        }
        const Candidate found = nearest_in_reach(tick_, side_, hand_.pose.position);
        if (const std::optional<Collider> collider = tick_.surroundings.find(found.body)) {
            take(*collider, found);
            return;
        }
        hand_.pulling = pointed_at(tick_, hand_.pose, partner().body);
        if (hand_.pulling) {
            send({.type = EventType::pull_started, .body = hand_.pulling});
        }
    }

    void continue_pull() {
        const Position& hand = hand_.pose.position;
        const std::optional<Collider> object = tick_.surroundings.find(hand_.pulling);
        const Vec3 way = object ? hand - center_of_mass_of(*object) : Vec3{};
        if (!object || length(way) > pull_range_margin * tick_.settings.pull_range || partner().body == object->id) {
            release();
            return;
        }
        const std::optional<Hit> near = tick_.surroundings.ray({hand, -way}, QueryKind::everything);
        const bool seen = near && near->body == object->id;
        const Position point = seen ? near->point : center_of_mass_of(*object);
        if (distance(point, hand) > tick_.settings.force_grab_distance || (near && !seen)) {
            // No harder than the arm could, or a heavy thing would be a battering ram.
            const float most = tick_.settings.hand_force * tick_.shape.strength / object->mass * tick_.dt;
            const Vec3 wanted = body_.velocity + normalized(way) * pull_speed;
            output_.pushes.push_back({object->id,
                                      move_toward(velocity_at(*object, center_of_mass_of(*object)), wanted, most),
                                      object->angular_velocity * pull_spin_kept});
            return;
        }
        output_.pushes.push_back({object->id, hand_.velocity});
        const Candidate surface{.body = object->id, .distance = distance(point, hand), .point = point};
        take(*object, best_handle(tick_, *object, side_, hand, tick_.settings.pull_range, surface));
    }

    /// Returns whether it still holds. `controller` is from the head.
    bool keep_hold(Vec3 controller) {
        Hold& hold = hand_.hold;
        const std::optional<Collider> object = tick_.surroundings.find(hold.body);
        if (!object || !may_hold(tick_.settings, *object) || hold.anchored == (object->motion == Motion::dynamic) ||
            is_overstrained(*object, controller)) {
            release();
            return false;
        }
        const bool loose =
            tick_.surroundings.traits_of(hold.body).loose_grab && !hand_.memory.gripping && !hold.anchored;
        if (std::exchange(hold.loose, loose) != loose && tick_.locomotion.solid_hands) {
            hold.frame = to_local(object->pose, hand_.pose);
        }
        const Vec3 own = velocity_at(*object, center_of_mass_of(*object)) - body_.velocity;
        HoldMemory& memory = hold.memory;
        memory.throw_age += tick_.real_dt;
        if (memory.throw_age > throw_memory || length_squared(own) >= length_squared(memory.throw_velocity)) {
            memory.throw_velocity = own;
            memory.throw_age = 0.0f;
        }
        return true;
    }

    void pass_buttons(const HandControls& now, const HandControls& last) {
        Hold& hold = hand_.hold;
        const HandSettings& settings = hand_settings(tick_.settings, side_);
        for (const auto& [button, down, was_down, overridden] :
             {std::tuple{Button::trigger, now.trigger > firing_pressure, last.trigger > firing_pressure,
                         settings.override_trigger},
              {Button::a, now.a, last.a, settings.override_a},
              {Button::b, now.b, last.b, settings.override_b},
              {Button::stick_press, now.stick_press, last.stick_press, settings.override_stick_press}}) {
            if (down != was_down && !overridden) {
                send({.type = down ? EventType::button_pressed : EventType::button_released,
                      .body = hold.body,
                      .index = hold.grab_point,
                      .button = button});
            }
        }
        const CaptureStick axes = captured_axes(hold, tick_.surroundings);
        hold.stick = {captures_x(axes) ? now.stick.x : 0.0f, captures_y(axes) ? now.stick.y : 0.0f};
    }

    void release() {
        if (const BodyId pulled = std::exchange(hand_.pulling, {});
            pulled != partner().body && tick_.surroundings.find(pulled)) {
            let_pass({pulled, body_.velocity});
        }
        const BodyId held = hand_.hold.body;
        if (!held) {
            return;
        }
        const std::optional<Collider> object = tick_.surroundings.find(held);
        Vec3 velocity = object ? velocity_at(*object, center_of_mass_of(*object)) : Vec3{};
        if (object && load_of(hand_.hold) && held != partner().body) {
            const Vec3 best = hand_.hold.memory.throw_velocity;
            if (length(best) > std::max(slowest_throw, length(velocity - body_.velocity))) {
                velocity = body_.velocity + best;
            }
            // This also keeps a thing that was held still from falling asleep in the air.
            let_pass({held, velocity, object->angular_velocity});
        }
        send({.type = EventType::released, .body = held, .point = hand_.pose.position, .vector = velocity});
        send_feedback(EventType::released, tick_.surroundings.traits_of(held).release_feedback);
        hand_.hold = {};
    }

private:
    [[nodiscard]] const Hold& partner() const { return hands_[other(side_)].hold; }

    /// Where the hand holds what it has found: on the handle, or with its box against the surface.
    [[nodiscard]] Pose pose_on(const Collider& object, const Candidate& found) const {
        if (found.grab_point >= 0) {
            return to_world(object.pose, tick_.surroundings.traits_of(object.id).grab_points[found.grab_point].frame);
        }
        const Vec3 way = normalized(found.point - hand_.pose.position);
        const float thickness =
            0.5f * dot(hand_settings(tick_.settings, side_).size, abs_each(unrotate(hand_.pose.rotation, way)));
        return {hand_.pose.position + way * std::max(found.distance - thickness, 0.0f), hand_.pose.rotation};
    }

    /// The hand goes to the object, and its slack then draws both back to the controller.
    void take(const Collider& object, const Candidate& found) {
        const ObjectTraits& traits = tick_.surroundings.traits_of(object.id);
        const Pose pose = pose_on(object, found);
        const bool anchored = object.motion != Motion::dynamic;
        // On a hold the arm starts at rest, wherever the controller is.
        const Vec3 shift =
            anchored ? -aim_error(pose.position, hand_.memory.aim, body_) : pose.position - hand_.pose.position;
        hand_.memory.slack += shift;
        hand_.memory.aim += shift;
        output_.moves.push_back({side_, pose, hand_.velocity, shift, pose.rotation * inverse(hand_.pose.rotation)});
        hand_.pose = pose;
        hand_.pulling = {};
        const Aabb bounds = anchored ? Aabb{} : local_bounds(tick_.surroundings.world, object);
        hand_.hold = {.body = object.id,
                      .grab_point = found.grab_point,
                      .loose = traits.loose_grab && !hand_.memory.gripping && !anchored,
                      .anchored = anchored,
                      .frame = to_local(object.pose, pose),
                      .mounted = traits.mounted && !anchored,
                      .mass = partner().body == object.id ? partner().mass : object.mass,
                      .memory = {tick_.surroundings.tags_at(object, found.point), bounds.min, bounds.max}};
        send({.type = EventType::grabbed, .body = object.id, .point = found.point, .index = found.grab_point});
        send_feedback(EventType::grabbed, traits.grab_feedback);
    }

    [[nodiscard]] bool is_overstrained(const Collider& object, Vec3 controller) const {
        const Hold& hold = hand_.hold;
        const Position held_at =
            tick_.locomotion.solid_hands ? hand_.pose.position : to_world(object.pose, hold.frame.position);
        const Vec3 wanted = load_of(hold) ? hand_.memory.aim : controller + hand_.memory.slack;
        return length(aim_error(held_at, wanted, body_)) >
               tick_.settings.auto_release_threshold * (hold.anchored ? tick_.settings.climb_release_scale : 1.0f);
    }

    /// It passes through the body for now. If too many things do, the oldest becomes solid again.
    void let_pass(const Push& push) {
        output_.pushes.push_back(push);
        auto& passing = hands_.passing;
        if (const auto known = std::ranges::find(passing, push.body, &Passing::body);
            known != passing.end() || passing.full()) {
            passing.erase_at(known != passing.end() ? known - passing.begin() : 0);
        }
        passing.push_back({push.body});
    }

    void send(Event event) const {
        event.hand = side_;
        event.part = part_of(side_);
        tick_.events.push(event);
    }

    void send_feedback(EventType cause, const std::optional<Feedback>& own) const {
        send({.type = EventType::feedback,
              .body = hand_.hold.body,
              .point = hand_.pose.position,
              .index = static_cast<std::int32_t>(cause),
              .feedback = own.value_or(Feedback{})});
    }

    const Tick& tick_;
    const BodyState& body_;
    Side side_;
    HandsState& hands_;
    HandState& hand_;
    HandsOutput& output_;
};

/// Reads the grip and the trigger. Returns whether either has just closed.
bool read_grip(const HandSettings& settings, const HandControls& controls, HandMemory& hand) {
    const auto closes = [](float pressure, bool& closed) {
        const bool was_closed = std::exchange(closed, pressure > (closed ? opening_pressure : closing_pressure));
        return closed && !was_closed;
    };
    const bool by_grip = closes(controls.grip, hand.gripping);
    return closes(settings.index_grab ? controls.trigger : 0.0f, hand.pinching) || by_grip;
}

}  // namespace

CaptureStick captured_axes(const Hold& hold, const Surroundings& surroundings) {
    if (hold.grab_point < 0) {
        return CaptureStick::off;
    }
    const auto& points = surroundings.traits_of(hold.body).grab_points;
    return static_cast<std::size_t>(hold.grab_point) < points.size() ? points[hold.grab_point].capture_stick
                                                                     : CaptureStick::off;
}

HandsOutput let_go(const Tick& tick, const BodyState& body, PerHand<bool> which, HandsState& hands) {
    HandsOutput output;
    for (const Side side : both_sides) {
        if (which[side]) {
            Grasp(tick, body, side, hands, output).release();
        }
    }
    return output;
}

HandsOutput grab(const Tick& tick, const GrabInput& input, HandsState& hands) {
    HandsOutput output;
    for (const Side side : both_sides) {
        HandState& hand = hands[side];
        Grasp grasp(tick, input.body, side, hands, output);
        const bool closes = read_grip(hand_settings(tick.settings, side), input.controls[side], hand.memory);
        if ((!hand.memory.gripping && !hand.memory.pinching) || input.release[side]) {
            grasp.release();
        } else if (hand.hold.body) {
            if (grasp.keep_hold(input.controllers[side].position)) {
                grasp.pass_buttons(input.controls[side], input.last_controls[side]);
            }
        } else if (hand.pulling) {
            grasp.continue_pull();
        } else if (closes && hand.tracked && !input.gliding) {
            grasp.try_grab();
        }
        hand.fingers = pose_fingers(hand, input.controls[side]);
    }
    return output;
}

}  // namespace gambol::vr::detail
