#include "games/hover/player.hpp"

#include <algorithm>

#include "games/hover/battle.hpp"

namespace gambol::app::shooter {
namespace {

constexpr std::uint32_t shootable = layer::scenery_bit | layer::enemy_bit;

combat::Shooter shooter_of(Shot shot, BodyId body) {
    return {player_id, player_id, body, shootable, static_cast<std::uint32_t>(shot)};
}

}  // namespace

void visit_fields(PlayerState& state, FieldVisitor& field) {
    field({"pose"}, state.pose);
    field({"velocity", "m/s"}, state.velocity);
    field({"craft"}, state.craft);
    field({"health"}, state.health);
    field({"turrets"}, state.turrets);
    field({"gun"}, state.gun);
    field({"shotgun"}, state.shotgun);
    field({"lock"}, state.lock);
    field({"aim", "m"}, state.aim);
    field({"since_hurt", "s"}, state.since_hurt);
    field({"spawns"}, state.spawns);
}

Player::Player(const PlayerSettings& settings, const Pose& start, Stage& stage)
    : settings_(&settings), stage_(&stage), start_(start) {
    state_.health = full_health(health_settings());
    spawn();
}

combat::HealthSettings Player::health_settings() const { return {settings_->max_health, combat::OwnerKind::player}; }

float Player::distance_from(const Position& point) const {
    return alive() ? distance(point, position()) : std::numeric_limits<float>::infinity();
}

void Player::spawn() {
    const hover::CraftSettings& craft = settings_->craft;
    const Pose pose{start_.position + unit_y * (ride_height(craft) + 0.5f), start_.rotation};
    state_ = {.pose = pose, .health = state_.health, .spawns = state_.spawns + 1};
    drawn_.reset(pose);
    if (body_) {
        stage_->remove(body_);
    }
    body_ = *stage_->add({.collider = {BoxShape{craft.size}, pose, {.friction = 0.02f}, splat(1.0f), layer::player},
                          .motion = Motion::dynamic,
                          .mass = craft.mass});
}

void Player::step(const Controls& controls, float dt, Battle& battle) {
    state_.since_hurt += dt;
    if (!alive()) {
        if (state_.since_hurt >= settings_->respawn_delay && battle.progress().outcome != combat::Outcome::defeat) {
            EventBuffer<combat::HealthEvent, 2> events;
            restore(health_settings(), player_id, state_.health, events);
            spawn();
            relay(health_settings(), events.all(), battle.bus());
        }
        return;
    }
    fly(controls, dt, battle);
    shoot(controls, dt, battle);
    lock_on(controls, dt, battle);
    if (state_.since_hurt >= settings_->mend_delay) {
        repair(settings_->mend_rate * dt, battle);
    }
    if (position().y < settings_->kill_height) {
        spawn();  // Only a bug can bring the craft this low, so it costs no life.
    }
}

void Player::fly(const Controls& controls, float dt, Battle& battle) {
    const Collider collider = *battle.world().find(body_);
    state_.pose = collider.pose;
    state_.velocity = collider.linear_velocity;
    drawn_.push(state_.pose);

    const hover::CraftInput input{.body = body_,
                                  .move = controls.move,
                                  .facing = controls.forward,
                                  .jump = controls.jump,
                                  .filter = {.layers = shootable}};
    EventBuffer<hover::CraftEvent, 4> events;
    stage_->set_gravity(unit_y * -settings_->craft.gravity);
    output_ = hover::step(settings_->craft, input, battle.world(), dt, state_.craft, events);
    for (const Impulse& impulse : point_impulses(output_)) {
        stage_->apply(impulse);
    }
    for (const hover::CraftEvent& event : events) {
        using Type = hover::CraftEvent::Type;
        if (event.type != Type::left_ground) {
            battle.announce(
                {event.type == Type::jumped ? Cue::Type::jump : Cue::Type::landing, position(), {}, event.speed});
        }
    }
}

void Player::shoot(const Controls& controls, float dt, Battle& battle) {
    // Start the aiming ray in front of the craft, so that nothing between the camera and the craft is targeted.
    const float depth = std::max(0.0f, dot(position() - controls.eye, controls.forward)) + settings_->craft.size.z;
    state_.aim = combat::aim_point(battle.world(), controls.eye + controls.forward * depth, controls.forward,
                                   settings_->aim_range, {.layers = shootable});
    std::array<Position, 2> muzzles;
    for (std::size_t side = 0; side < 2; ++side) {
        const Pose mount{to_world(state_.pose, turret_mounts[side]), state_.pose.rotation};
        muzzles[side] = combat::step(settings_->turret, mount, state_.aim, dt, state_.turrets[side]).muzzle.position;
    }
    battle.fire(settings_->gun, {controls.gun, muzzles, state_.aim, shooter_of(Shot::bullet, body_)}, dt, state_.gun);
    battle.fire(settings_->shotgun, {controls.shotgun, muzzles, state_.aim, shooter_of(Shot::pellet, body_)}, dt,
                state_.shotgun);
}

void Player::lock_on(const Controls& controls, float dt, Battle& battle) {
    const combat::LockInput input{.held = controls.lock,
                                  .eye = controls.eye,
                                  .forward = controls.forward,
                                  .world = &battle.world(),
                                  .cover = {.layers = layer::scenery_bit}};
    EventBuffer<combat::LockEvent> events;
    combat::step(settings_->lock, input, battle.targets(), dt, state_.lock, events);
    float fan = 0.2f;  // Missiles leave to the right and the left by turns, each wider than the last.
    for (const combat::LockEvent& event : events) {
        if (event.type == combat::LockEvent::Type::locked) {
            battle.announce({Cue::Type::lock, position(), {}, static_cast<float>(state_.lock.locks.size())});
        } else if (event.type == combat::LockEvent::Type::released) {
            const Vec3 direction = controls.forward + unit_y * 0.6f + right_of(state_.pose.rotation) * fan;
            battle.launch(settings_->missile, shooter_of(Shot::missile, body_), to_world(state_.pose, unit_y),
                          direction, event.target);
            fan *= -1.4f;
        }
    }
}

void Player::hurt(const combat::Damage& damage, Battle& battle) {
    EventBuffer<combat::HealthEvent, 2> events;
    apply_damage(health_settings(), player_id, damage, state_.health, events);
    if (events.empty()) {
        return;
    }
    state_.since_hurt = 0.0f;
    battle.announce({Cue::Type::wound, position(), {}, damage.amount});
    if (!alive()) {
        battle.announce({Cue::Type::wreck, position(), {}, 4.0f});
        stage_->remove(std::exchange(body_, {}));
        state_.velocity = {};
        state_.lock = {};
        output_ = {};
        drawn_.reset(state_.pose);
    }
    relay(health_settings(), events.all(), battle.bus());
}

void Player::repair(float amount, Battle& battle) {
    EventBuffer<combat::HealthEvent, 2> events;
    heal(health_settings(), player_id, amount, state_.health, events);
    relay(health_settings(), events.all(), battle.bus());
}

}  // namespace gambol::app::shooter
