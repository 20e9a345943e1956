// How high the eyes are above the feet: the stance that the stick or the game chose, plus the player's real crouch,
// less a duck for a jump, a ledge or a ceiling.

#include "vr/legs.hpp"

namespace gambol::vr::detail {
namespace {

/// m: headroom in the open.
constexpr float unlimited_headroom = 1e3f;
/// m. The probe for headroom is this much wider than the torso, and its top this far above the head's.
constexpr float probe_margin = 0.01f;
constexpr float head_clearance = 0.02f;
// While the feet move, the probe looks ahead by a fixed distance plus the distance walked in a short time.
constexpr float look_ahead = 0.2f;          ///< m
constexpr float look_ahead_time = 0.3f;     ///< s
constexpr float least_moving_speed = 0.1f;  ///< m/s
/// m. An obstacle counts as a beam if the way under it is open for this far beyond the probe's radius.
constexpr float beam_depth = 0.05f;
/// Facing a wall, the probe goes only this fraction of the way to it.
constexpr float wall_approach = 0.9f;
/// m. Eyes that are this near their full height need no probe upward.
constexpr float full_height_tolerance = 0.005f;
/// A ceiling's normal points down by at least this.
constexpr float least_overhang = 0.1f;

/// Once tucked at a ledge, the legs stay so until the head is this much lower again (m).
constexpr float untuck_margin = 0.15f;
/// s off the ground after which the hands bear the body.
constexpr float hanging_time = 0.1f;

/// The legs close a gap at this rate (1/s), and downward at up to this speed (m/s).
constexpr float bending_rate = 18.0f;
constexpr float fastest_drop = 4.5f;
// These limit the acceleration of the legs.
constexpr float free_bending = 25.0f;    ///< m/s², while they carry no weight.
constexpr float loaded_rising = 15.0f;   ///< m/s² upward, while they carry the body.
constexpr float loaded_dropping = 0.6f;  ///< A fraction of gravity downward, while they carry the body.
/// The legs plan to brake with this fraction of their acceleration limit.
constexpr float planned_braking = 0.7f;
/// The legs snap to their target once they are this near (m) and this slow (m/s).
constexpr float arrival_distance = 1e-5f;
constexpr float arrival_speed = 1e-3f;

// The crouching and tiptoeing flags have hysteresis, so that a swaying head does not make them flicker.
constexpr float crouch_begins = 0.12f;  ///< m below the standing height.
constexpr float crouch_ends = 0.08f;    ///< m below the standing height.
constexpr float tiptoe_ends = 0.7f;     ///< A fraction of `Settings::tiptoe_threshold`.

CrouchLevel nearest_level(float height, CrouchLevel from, CrouchLevel to, const Proportions& shape) {
    const auto first = shape.levels.begin();
    const auto nearest =
        std::ranges::min_element(first + static_cast<int>(from), first + static_cast<int>(to) + 1, {},
                                 [&](const Posture& level) { return std::abs(level.height - height); });
    return static_cast<CrouchLevel>(nearest - first);
}

void settle_at(float height, CrouchMemory& crouch) {
    crouch.driver = CrouchDriver::settling;
    crouch.to = height;
}

void apply_crouch_commands(const Proportions& shape, const Commands& commands, CrouchMemory& crouch) {
    if (commands.cancel_crouch) {
        crouch.driver = CrouchDriver::none;
    }
    if (commands.crouch_to) {
        crouch.driver = CrouchDriver::curve;
        crouch.from = crouch.stance;
        crouch.to = shape.height_of(*commands.crouch_to);
        crouch.progress = 0.0f;
    }
    if (const std::optional<CrouchRate>& command = commands.crouch_rate) {
        const float fraction = saturate(command->until_fraction.value_or(command->rate > 0.0f ? 1.0f : 0.0f));
        crouch.to = shape.standing() - fraction * shape.crouch_range();
        crouch.rate = std::abs(command->rate);
        crouch.driver = (crouch.stance - crouch.to) * command->rate > 0.0f ? CrouchDriver::rate : CrouchDriver::none;
    }
}

/// Takes the stance on toward where its driver is going, by `step` (m) at full rate.
void drive_stance(const Tick& tick, float step, CrouchMemory& crouch) {
    const Settings& settings = tick.settings;
    if (crouch.driver == CrouchDriver::curve) {
        crouch.progress = saturate(crouch.progress + settings.crouch_interpolation_speed * tick.dt);
        if (crouch.progress < 1.0f) {
            const float fraction = along_curve(settings.crouch_keys, settings.crouch_curve, crouch.progress);
            crouch.stance = mix(crouch.from, crouch.to, fraction);
            return;
        }
        crouch.stance = crouch.to;
    } else if (crouch.driver != CrouchDriver::none) {
        const float rate = crouch.driver == CrouchDriver::rate ? crouch.rate : 1.0f;
        crouch.stance = move_toward(crouch.stance, crouch.to, step * rate);
    }
    if (crouch.stance == crouch.to) {
        crouch.driver = CrouchDriver::none;
    }
}

void choose_stance(const Tick& tick, const Input& given, Onset onset, CrouchMemory& crouch) {
    const Proportions& shape = tick.shape;
    const float step = tick.settings.crouch_speed * shape.pace * tick.dt;
    const float stick = given.controls.crouch;
    apply_crouch_commands(shape, given.commands, crouch);
    crouch.by_stick = stick < -tick.settings.crouch_dead_zone;
    if (crouch.by_stick || stick > tick.settings.tiptoe_input_threshold) {
        crouch.driver = CrouchDriver::stick;
        const float end = stick > 0.0f ? shape.height_of(CrouchLevel::tiptoe)
                                       : std::min(shape.height_of(CrouchLevel::deep), crouch.stance);
        crouch.stance = move_toward(crouch.stance, end, std::abs(stick) * step);
        return;
    }
    if (crouch.driver == CrouchDriver::stick) {
        settle_at(shape.height_of(nearest_level(crouch.stance, CrouchLevel::standing, CrouchLevel::deep, shape)),
                  crouch);
    }
    const float lift = shape.height_of(onset.sprinting ? CrouchLevel::slight : CrouchLevel::medium);
    const bool game_decides = crouch.driver == CrouchDriver::curve || crouch.driver == CrouchDriver::rate;
    if ((onset.moving || onset.sprinting) && !game_decides &&
        (crouch.driver == CrouchDriver::settling ? crouch.to : crouch.stance) < lift) {
        settle_at(lift, crouch);
    }
    drive_stance(tick, step, crouch);
}

/// m, from the head to as far ahead as it should already fit.
Vec3 way_ahead(const Tick& tick, const Controls& controls, const WalkMemory& walk) {
    const Vec3 going = walk.desired_velocity + walk.follow;
    // Ducking slows the body. If it then looked less far ahead, it would stand up again.
    const float pace = walk.moving ? length(controls.move) * tick.settings.walk_speed * tick.shape.pace : 0.0f;
    return length(going) > least_moving_speed
               ? normalized(going) * (look_ahead * tick.shape.size + look_ahead_time * pace)
               : Vec3{};
}

/// m: the highest that the eyes may be, for what is over the head and over the way ahead.
float headroom(const Tick& tick, const LegsInput& input, const LegsState& legs) {
    const BodyState& body = input.body;
    const Proportions& shape = tick.shape;
    if (!body.floor.grounded || is_leaping(legs) || input.support.climbing || input.support.gliding) {
        return unlimited_headroom;
    }
    const float radius = shape.trunk_radius + probe_margin * shape.size;
    const float eyes = eye_height(body);
    const auto probe_at = [&](float height) {
        return body.head.position + tick.up * (height - eyes + shape.head_radius + head_clearance - radius);
    };
    const float top = std::max(legs.crouch.memory.chosen, shape.standing());
    float start = std::min(eyes, top);
    Vec3 ahead = way_ahead(tick, input.given.controls, legs.walk);
    if (ahead != Vec3{}) {
        if (const auto hit =
                tick.surroundings.sphere({probe_at(start - probe_margin), ahead}, radius, QueryKind::overhead)) {
            // It is a beam if the way is open lower down, and otherwise a wall.
            const float low = shape.height_of(CrouchLevel::deep);
            const Vec3 under = ahead * hit->fraction + normalized(ahead) * (radius + beam_depth);
            const bool beam = !tick.surroundings.sphere({probe_at(low), under}, radius, QueryKind::overhead);
            start = beam ? low : start;
            ahead = beam ? under : ahead * (wall_approach * hit->fraction);
        }
    }
    if (start > top - full_height_tolerance) {
        return unlimited_headroom;
    }
    start -= head_clearance;
    const std::optional<Hit> hit = cast_capsule(tick.surroundings.world, probe_at(start), {{}, ahead, radius},
                                                tick.up * (top - start), tick.surroundings.filter(QueryKind::overhead));
    return hit && tick.up.of(hit->normal) < -least_overhang ? mix(start, top, hit->fraction) : unlimited_headroom;
}

bool tucks_for_climb(const Tick& tick, const LegsInput& input, bool tucked) {
    const Settings& settings = tick.settings;
    const float ledge = settings.climb_crouch_head_offset * tick.shape.size + (tucked ? untuck_margin : 0.0f);
    int hands_at_ledge = 0;
    bool on_marked_hold = false;
    for (const Side side : both_sides) {
        if (const HandState& hand = input.hands[side]; hand.hold.anchored) {
            hands_at_ledge += tick.up.of(hand.pose.position - input.body.head.position) <= ledge ? 1 : 0;
            on_marked_hold = on_marked_hold || (hand.hold.memory.tags & settings.tags.climb) != 0;
        }
    }
    const bool hangs = tucked || (input.body.floor.memory.air_time > hanging_time && !input.support.swimming);
    const int hands_needed = settings.two_handed_climb_crouch && !tucked ? 2 : 1;
    return hangs && ((settings.climb_crouch && hands_at_ledge >= hands_needed) ||
                     (settings.always_climb_crouch && on_marked_hold));
}

/// Takes a height toward `target`. Legs that are `loaded` never slow a rise or start a drop faster than gravity would,
/// which would lift the feet.
void approach(const Tick& tick, float target, bool loaded, float& height, float& speed) {
    const float downward = loaded ? loaded_dropping * tick.gravity : free_bending;
    const float upward = loaded ? loaded_rising : free_bending;
    const float gap = target - height;
    const float braking = planned_braking * (gap > 0.0f ? downward : upward);
    const float wanted = std::min({std::abs(gap) * bending_rate, std::sqrt(2.0f * braking * std::abs(gap)),
                                   gap > 0.0f ? fastest_rise : fastest_drop});
    speed = std::clamp(std::copysign(wanted, gap), speed - downward * tick.dt, speed + upward * tick.dt);
    height += speed * tick.dt;
    if (std::abs(target - height) < arrival_distance && std::abs(speed) < arrival_speed) {
        height = target;
        speed = 0.0f;
    }
}

}  // namespace

void plan_crouch(const Tick& tick, const LegsInput& input, Onset onset, LegsState& legs) {
    const Proportions& shape = tick.shape;
    CrouchState& crouch = legs.crouch;
    CrouchMemory& memory = crouch.memory;
    const bool loaded = input.body.floor.memory.touching && tick.locomotion.has_inertia;
    choose_stance(tick, input.given, onset, memory);
    memory.tucked = tucks_for_climb(tick, input, memory.tucked);
    memory.chosen = std::clamp(memory.stance + (input.head_height - shape.standing()), shape.lowest(),
                               shape.height_of(CrouchLevel::tiptoe));
    approach(tick, memory.chosen, loaded, memory.body, memory.body_speed);

    const float room = headroom(tick, input, legs);
    const float limit = memory.tucked ? shape.lowest() : std::min(room, jump_ceiling(tick, input.body, legs));
    const float before = crouch.height;
    crouch.head_blocked = room < shape.standing() - probe_margin;
    crouch.height = std::clamp(limit, shape.lowest(), memory.chosen);
    if (legs.jump.stage != JumpStage::jumping) {
        float rise = -memory.duck;
        float rise_speed = -memory.duck_speed;
        approach(tick, crouch.height - memory.chosen, loaded, rise, rise_speed);
        memory.duck = std::min(-rise, memory.body - shape.lowest());
        memory.duck_speed = -rise_speed;
    }
    crouch.fraction = saturate((shape.standing() - crouch.height) / shape.crouch_range());
    crouch.level = nearest_level(crouch.height, CrouchLevel::tiptoe, CrouchLevel::max, shape);

    const float raised = std::min(memory.chosen, room) - shape.standing();
    const bool was_crouching = memory.crouching;
    memory.crouching = -raised > (was_crouching ? crouch_ends : crouch_begins) * shape.size;
    memory.tiptoeing = raised > tick.settings.tiptoe_threshold * (memory.tiptoeing ? tiptoe_ends : 1.0f);
    if (crouch.height != before && (memory.crouching || was_crouching)) {
        tick.events.push({.type = EventType::crouch_updated, .value = crouch.fraction});
    }
}

}  // namespace gambol::vr::detail
