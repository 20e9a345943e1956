// Logical locomotion: the character controller's capsule, and hands that nothing stops.

#include <gambol/character/modes.hpp>

#include "vr/locomotion.hpp"
#include "world/filter_without.hpp"

namespace gambol::vr::detail {
namespace {

/// m/s and rad/s at which a load follows its hand at most.
constexpr float max_carry_speed = 15.0f;
constexpr float max_carry_spin = 30.0f;

/// m
constexpr float capsule_skin = 0.005f;
/// m/s. The character controller's input is a fraction of its top speed, so that speed cannot be zero.
constexpr float least_top_speed = 0.01f;
/// m/s upward. A capsule on the ground that is faster has been launched.
constexpr float launch_speed = 0.5f;
/// m/s, from the last floor. A light body that is faster is not stood on.
constexpr float max_footing_speed = 1.5f;
/// m. A climber or a swimmer casts a ray for ground, from this far above the feet to this far below them.
constexpr float probe_above = 0.05f;
constexpr float probe_below = 0.03f;
/// A surface is a floor only if the upward part of its normal is above this.
constexpr float least_floor_normal = 0.1f;
/// m. A head that leans less needs no cast.
constexpr float least_lean = 0.001f;
/// m around the capsule within which something let go of is still inside it.
constexpr float inside_margin = 0.02f;

/// Where the hand on an anchored hold is, and how fast it goes.
std::optional<BodyMotion> anchored_motion(const Tick& tick, const Hold& hold) {
    const std::optional<Collider> anchor = hold.anchored ? tick.surroundings.find(hold.body) : std::nullopt;
    if (!anchor) {
        return std::nullopt;
    }
    const Pose pose = to_world(anchor->pose, hold.frame);
    return BodyMotion{pose, velocity_at(*anchor, pose.position)};
}

/// The velocities that bring `load` to its place in the hand in this tick.
Push carry(const Tick& tick, const BodyState& body, const HandState& hand, const Collider& load) {
    const Quat rotation = hand.memory.wrist * inverse(hand.hold.frame.rotation);
    const Position middle =
        body.head.position + hand.memory.aim + rotate(rotation, load.center_of_mass - hand.hold.frame.position);
    const Vec3 travel = clamp_length(middle - center_of_mass_of(load), max_carry_speed * tick.real_dt);
    const Vec3 turn = to_rotation_vector(rotation * inverse(load.pose.rotation));
    return {load.id, body.velocity + travel / tick.dt - tick.host_gravity * tick.dt,
            clamp_length(turn, max_carry_spin * tick.real_dt) / tick.dt};
}

PerHand<HandResult> follow_controllers(const Tick& tick, const HandsState& hands, const BodyState& body) {
    PerHand<HandResult> result;
    for (const Side side : both_sides) {
        const HandState& hand = hands[side];
        const std::optional<BodyMotion> held = anchored_motion(tick, hand.hold);
        const Pose pose = held ? held->pose : Pose{body.head.position + hand.memory.aim, hand.memory.wrist};
        result[side] = {pose, (pose.position - hand.pose.position) / tick.dt};
    }
    return result;
}

class CapsuleLocomotion final : public Locomotion {
public:
    CapsuleLocomotion(HostBodies& host, character::State& capsule) : host_(host), capsule_(capsule) {}

    [[nodiscard]] LocomotionTraits traits(const Settings& settings) const override {
        return {.follows_head_in_water = true,
                .crouched_speed = settings.logical_crouch_speed,
                .auto_sprint_delay =
                    settings.logical_auto_sprint ? std::optional{settings.auto_sprint_delay} : std::nullopt,
                .kick_speed = settings.logical_jump_speed};
    }

    [[nodiscard]] Links links() const override { return {}; }

    void drive(const Tick& tick, const Intent& intent, BodyState& body) override {
        for (const Side side : both_sides) {
            const HandState& hand = intent.hands[side];
            const bool led = side == Side::left && hand.hold.body == intent.hands.right.hold.body;
            if (const auto load = hand.hold.anchored || led ? std::nullopt : tick.surroundings.find(hand.hold.body)) {
                host_.push(carry(tick, body, hand, *load));
            }
        }
        if (body.floor.memory.touching && !intent.support.any()) {
            if (const std::optional<Impulse> weight = weigh_on_floor(tick, intent.hands, body)) {
                host_.apply(*weight);
            }
        }
    }

    StepResult sense(const Tick& tick, const Intent& intent, BodyState& body) override {
        StepResult result{.legs = {.lean = intent.legs.walk.lean, .follow = intent.legs.walk.follow}};
        bool touching = false;
        if (!intent.support.gliding) {
            read_output(tick, intent, step_on_steady_ground(tick, intent, body), result.legs);
            body.feet = capsule_.pose.position;
            body.velocity = body.feet_velocity = capsule_.velocity;
            place_head(tick, result.legs.lean, body);
            touching = find_floor(tick, body.floor);
        }
        result.legs.landing = update_footing(tick, touching, is_leaping(intent.legs) || intent.support.any(), body);
        result.hands = follow_controllers(tick, intent.hands, body);
        return result;
    }

    [[nodiscard]] bool contains(const Tick& tick, BodyId other) const override {
        const float radius = tick.shape.sphere_radius;
        const Capsule padded{tick.up * radius, tick.up * (capsule_.height - radius), radius + inside_margin};
        bool inside = false;
        overlap_capsule(tick.surroundings.world, capsule_.pose.position, padded, tick.settings.filter,
                        [&](const Overlap& overlap) { inside = inside || overlap.body == other; });
        return inside;
    }

    void place(const Tick& tick, const Intent& intent, const BodyState& body) override {
        capsule_ = {.pose = {body.feet, body.upright},
                    .height = intent.legs.crouch.height + tick.shape.head_radius,
                    .up = tick.up.axis};
    }

    void shift(Vec3 offset) override {
        capsule_.pose.position += offset;
        capsule_.velocity = {};
    }

    void add_velocity(Vec3 change, bool /*takes_off*/, const HandsState& /*hands*/) override {
        capsule_.velocity += change;
    }

    // Its hands are only poses, and it keeps nothing in the engine.
    void move_hand(const HandMove& /*move*/) override {}
    void restore(const Tick& /*tick*/, const Intent& /*intent*/, const BodyState& /*body*/) override {}

private:
    void configure(const Tick& tick, const WalkMemory& walk, float mass) {
        const Settings& given = tick.settings;
        settings_.radius = tick.shape.sphere_radius;
        settings_.height = capsule_.height;
        settings_.skin = capsule_skin;
        settings_.walk_speed = settings_.sprint_speed =
            std::max({length(walk.desired_velocity), length(walk.command), least_top_speed});
        settings_.acceleration = given.acceleration;
        settings_.braking = given.braking;
        settings_.air_control = walk.moving ? given.air_control : 0.0f;
        settings_.step_height = tick.shape.step_height;
        settings_.max_slope = walk.moving ? given.max_walkable_slope : given.max_standable_slope;
        settings_.gravity = tick.gravity;
        settings_.facing = character::Facing::none;
        settings_.stay_upright = true;
        settings_.turn_with_ground = false;
        settings_.mass = mass;
    }

    /// m that the arms move the body by in this tick.
    [[nodiscard]] Vec3 climb_displacement(const Tick& tick, const Intent& intent) const {
        const Position head =
            capsule_.pose.position + intent.legs.walk.lean + tick.up * (capsule_.height - tick.shape.head_radius);
        Vec3 travel;
        Vec3 carried;
        for (const Side side : both_sides) {
            if (const std::optional<BodyMotion> held = anchored_motion(tick, intent.hands[side].hold)) {
                carried = held->velocity * tick.dt;
                travel = (held->pose.position - head) - intent.hands[side].memory.aim;
            }
        }
        return carried + clamp_length(travel - carried, tick.settings.max_climb_speed * tick.shape.pace * tick.dt);
    }

    /// m that the body drifts by in water in this tick.
    [[nodiscard]] Vec3 drift(const Tick& tick, const WalkMemory& walk) const {
        const float damping = tick.settings.swim_damping;
        const Vec3 velocity =
            capsule_.velocity + walk.desired_velocity * (tick.settings.air_control * damping * tick.dt);
        return (velocity * (1.0f - lag_fraction(damping, tick.dt)) + walk.follow) * tick.dt;
    }

    character::Input input_for(const Tick& tick, const Intent& intent) {
        const WalkMemory& walk = intent.legs.walk;
        character::Input input{.move = walk.desired_velocity / settings_.walk_speed,
                               .up = tick.up.axis,
                               .filter = tick.surroundings.filter(QueryKind::footing)};
        input.filter.none_of |= tag::zones;
        const float rising = tick.up.of(character::own_velocity(capsule_));
        if (intent.support.climbing || intent.support.swimming) {
            input.mode = character::Mode::flying;
            input.root_motion = intent.support.climbing ? climb_displacement(tick, intent) : drift(tick, walk);
        } else if (capsule_.mode == character::Mode::flying) {
            input.mode = character::Mode::falling;
        } else if (character::is_grounded(capsule_) && rising > launch_speed) {
            // The capsule leaves the ground only for a push that it is told of.
            input.knock_back = tick.up * rising;
            capsule_.velocity -= input.knock_back;
        } else if (character::is_grounded(capsule_)) {
            input.root_motion = walk.target_velocity * tick.dt;
        }
        return input;
    }

    character::Output step_capsule(const Tick& tick, const character::Input& input, const CrouchMemory& crouch,
                                   const Floor& floor) {
        EventBuffer<character::Event, 1> ignored_events;
        character::Step step(settings_, input, tick.surroundings.world, tick.dt, capsule_, cache_, ignored_events);
        const Vec3 unshoved = capsule_.velocity + input.knock_back;
        if (character::begin(step)) {
            // A dynamic body that hits the capsule does not send it flying.
            if (!step.output.impulses.empty() && !character::is_grounded(capsule_)) {
                capsule_.velocity = unshoved;
            }
            character::run_mode(step);
            // On the ground the head moves, and off it the feet do.
            const float height = crouch.chosen - crouch.duck + tick.shape.head_radius;
            const bool feet_stay = character::is_grounded(capsule_) || (floor.memory.touching && !crouch.tucked);
            if (height != capsule_.height && (feet_stay || !character::resize(height, 1.0f, step))) {
                character::resize(height, 0.0f, step);
            }
        }
        return character::finish(step);
    }

    /// Whether the capsule has come to stand on something lighter than itself that would carry it off.
    [[nodiscard]] bool is_swept_away(const Tick& tick, const BodyState& body) const {
        const auto ground =
            character::is_grounded(capsule_) ? tick.surroundings.find(capsule_.ground.body) : std::nullopt;
        return ground && ground->motion == Motion::dynamic && ground->mass < body.mass &&
               length(capsule_.base_velocity - body.floor.velocity) > max_footing_speed;
    }

    /// A step that ends on a flying prop is taken again without that prop.
    character::Output step_on_steady_ground(const Tick& tick, const Intent& intent, const BodyState& body) {
        configure(tick, intent.legs.walk, body.mass);
        character::Input input = input_for(tick, intent);
        const character::State before = capsule_;
        const character::Output output = step_capsule(tick, input, intent.legs.crouch.memory, body.floor);
        if (!is_swept_away(tick, body)) {
            return output;
        }
        const FilterWithout rest(input.filter, capsule_.ground.body);
        input.filter = rest.get();
        capsule_ = before;
        return step_capsule(tick, input, intent.legs.crouch.memory, body.floor);
    }

    void read_output(const Tick& tick, const Intent& intent, const character::Output& output, LegsResult& result) {
        // Only what it walks into, and through the middle, so that a prop slides and does not tumble under the feet.
        for (const Impulse& impulse : output.impulses) {
            if (const std::optional<Collider> pushed = tick.surroundings.find(impulse.body)) {
                host_.apply({impulse.body, center_of_mass_of(*pushed), tick.up.level(impulse.impulse)});
            }
        }
        result.hit_ceiling = std::ranges::any_of(output.blockers, [&](const mover::Contact& blocker) {
            return tick.up.of(blocker.normal) < -ceiling_normal;
        });
        // What the capsule could not follow stays as a lean, and is not stored up as speed.
        if (character::is_grounded(capsule_) && !output.blockers.empty()) {
            const Vec3 blocked = intent.legs.walk.target_velocity - tick.up.level(character::own_velocity(capsule_));
            const Vec3 along = normalized(result.follow);
            const float lost = std::clamp(dot(blocked, along), 0.0f, length(result.follow));
            result.lean += along * (lost * tick.dt);
            result.follow -= along * lost;
        }
        if (intent.support.swimming) {
            capsule_.velocity -= result.follow;
        }
    }

    /// The head leans from the top of the capsule until something stops it.
    void place_head(const Tick& tick, Vec3& lean, BodyState& body) const {
        const float height = capsule_.height - tick.shape.head_radius;
        const Position upright = body.feet + tick.up * height;
        const Vec3 offset = lean + tick.up * capsule_.visual_offset;
        const std::optional<Hit> hit =
            length(offset) > least_lean
                ? tick.surroundings.sphere({upright, offset}, tick.shape.head_radius, QueryKind::obstacles)
                : std::nullopt;
        const float fraction = hit ? hit->fraction : 1.0f;
        lean *= fraction;
        body.head.position = upright + offset * fraction;
        const Posture posture = tick.shape.posture_at(height);
        body.pelvis = body.feet + rotate(tick.up.facing_as(body.head.rotation),
                                         Vec3{0.0f, posture.pelvis_height, posture.pelvis_back});
    }

    /// Returns whether there is ground.
    bool find_floor(const Tick& tick, Floor& floor) const {
        std::optional<Hit> hit;
        if (character::is_grounded(capsule_)) {
            hit = Hit{.body = capsule_.ground.body, .point = capsule_.ground.point, .normal = capsule_.ground.normal};
        } else if (capsule_.mode == character::Mode::flying) {
            hit = tick.surroundings.ray(
                {capsule_.pose.position + tick.up * probe_above, tick.up * -(probe_above + probe_below)},
                QueryKind::obstacles);
        }
        const auto ground =
            hit && tick.up.of(hit->normal) > least_floor_normal ? tick.surroundings.find(hit->body) : std::nullopt;
        if (ground) {
            set_floor(tick, *ground, hit->point, hit->normal, floor);
        }
        return ground.has_value();
    }

    HostBodies& host_;
    character::State& capsule_;
    character::Settings settings_;
    character::Cache cache_;
};

}  // namespace

std::unique_ptr<Locomotion> make_capsule(HostBodies& host, character::State& capsule) {
    return std::make_unique<CapsuleLocomotion>(host, capsule);
}

}  // namespace gambol::vr::detail
