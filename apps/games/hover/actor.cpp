#include "games/hover/actor.hpp"

#include <algorithm>

#include <gambol/character/character.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/world/queries.hpp>

#include "games/hover/battle.hpp"
#include "games/hover/navigation.hpp"

namespace gambol::app::shooter {
namespace {

using combat::DamageType;

/// m. Robots and flyers that are farther than this from the player are too small to see, and are not simulated.
constexpr float active_range = 280.0f;

/// An enemy that has been hit attacks from this many times its usual range, so that it cannot be sniped in safety.
constexpr float provoked_range_scale = 2.5f;

float reach_of(const Actor& actor, float range) {
    return actor.state.health.health < actor.kind.health ? range * provoked_range_scale : range;
}

/// Returns a random horizontal offset of at most `radius`.
Vec3 within_circle(float radius, Random& random) {
    const Vec3 direction = bearing(random.between(0.0f, 360.0f));
    return direction * (radius * std::sqrt(random.between(0.2f, 1.0f)));
}

/// Aims the actor's gun at the player's predicted position, and fires if `trigger` is true.
void operate_gun(bool trigger, float dt, Actor& actor, Battle& battle) {
    ActorState& state = actor.state;
    const Player& player = battle.player();
    const Position aim = state.engaged ? combat::lead_target(actor.position(), actor.kind.gun.projectile.speed,
                                                             player.position(), player.velocity())
                                       : to_world(state.pose, -unit_z);
    const combat::TurretSettings turret{.turn_rate = 360.0f, .min_pitch = -89.0f, .barrel = 1.6f * actor.kind.size};
    const combat::TurretOutput barrel = step(turret, state.pose, aim, dt, state.turret);
    const combat::Shooter shooter{actor.id, actor.id, actor.body, layer::scenery_bit | layer::player_bit,
                                  static_cast<std::uint32_t>(Shot::enemy)};
    battle.fire(actor.kind.gun, {trigger && barrel.error < 0.3f, {&barrel.muzzle.position, 1}, aim, shooter}, dt,
                state.weapon);
}

/// Patrols on the character controller, along paths that Detour finds.
class Robot final : public Actor {
public:
    Robot(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 2.2f * its_kind.size) {
        settings_.radius = capsule_.radius;
        settings_.height = capsule_.height;
        settings_.walk_speed = kind.robot.speed;
        settings_.turn_rate = 160.0f;
        settings_.push_bodies = false;
        walker_.pose.position = ground + unit_y * 0.5f;
    }

    [[nodiscard]] std::optional<Shape> shape() const override { return capsule_; }
    [[nodiscard]] bool moves() const override { return true; }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const override {
        return hash_fields(walker_, Actor::hash(seed));
    }

    void build_navigation(const Moon& moon, std::span<const ColliderDescription> obstacles) override {
        // Shrink the area, since the navigation mesh's edge is uneven by a cell or two, and the robot swings wide at
        // corners.
        area_.emplace(moon, obstacles, capsule_, home, kind.robot.patrol_radius - 2.0f);
    }

    void act(float dt, Battle& battle) override {
        const float gap = battle.player().distance_from(position());
        state.engaged = gap <= reach_of(*this, kind.robot.engage_range);
        if (distance(position(), battle.player().position()) < active_range) {
            EventBuffer<character::Event> events;
            character::step(settings_, {.move = patrol(battle.moon(), dt), .self = body}, battle.world(), dt, walker_,
                            cache_, events);
            state.pose = {center_of(walker_), walker_.pose.rotation};
            state.velocity = walker_.velocity;
            operate_gun(state.engaged, dt, *this, battle);
        }
    }

private:
    /// Returns the direction to walk in. The timer ends a pause, and also a walk that something has blocked.
    Vec3 patrol(const Moon& moon, float dt) {
        state.timer -= dt;
        if (state.timer <= 0.0f && area_) {
            const Position goal = moon.ground_at(home + within_circle(kind.robot.patrol_radius, state.random));
            path_ = area_->find_path(walker_.pose.position, goal);
            state.timer = path_.empty() ? 1.0f : 12.0f;
        }
        if (path_.empty()) {
            return {};
        }
        const Vec3 ahead = flatten(path_[0] - walker_.pose.position, unit_y);
        if (length(ahead) < 0.7f) {
            path_.erase_at(0);
            state.timer = path_.empty() ? state.random.between(0.5f, 2.0f) : state.timer;
        }
        return normalized(ahead);
    }

    CapsuleShape capsule_{1.3f * kind.size, 4.4f * kind.size};
    character::Settings settings_;
    character::State walker_;
    character::Cache cache_;
    std::optional<PatrolArea> area_;
    Path path_;
};

/// Wanders around its home, and around the player once near.
class Flyer final : public Actor {
public:
    Flyer(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 14.0f) {}

    [[nodiscard]] std::optional<Shape> shape() const override { return SphereShape{radius_}; }
    [[nodiscard]] bool moves() const override { return true; }

    void act(float dt, Battle& battle) override {
        const Player& player = battle.player();
        const float gap = player.distance_from(position());
        // Hysteresis: a flyer gives up a chase farther away than it starts one.
        const float range = kind.flyer.engage_range;
        state.engaged = gap <= (state.engaged ? range * provoked_range_scale : reach_of(*this, range));
        if (distance(position(), player.position()) > active_range) {
            return;
        }
        state.timer -= dt;
        if (state.timer <= 0.0f) {
            state.timer = state.random.between(1.5f, 3.0f);
            offset_ = within_circle(0.85f * kind.flyer.wander_radius, state.random);
            offset_.y = state.random.between(7.0f, 12.0f);
        }
        const Position around = state.engaged ? player.position() : home;
        fly_toward(battle.moon().ground_at(around + offset_) + unit_y * offset_.y, battle.world(), dt);

        const Vec3 facing = state.engaged ? player.position() - position() : state.velocity;
        const Quat banked = look_rotation(normalized(flatten(facing, unit_y), forward_of(state.pose.rotation)),
                                          unit_y + flatten(state.velocity, unit_y) * 0.04f);
        state.pose.rotation = mix(state.pose.rotation, banked, saturate(4.0f * dt));
        operate_gun(gap <= kind.flyer.engage_range, dt, *this, battle);
    }

private:
    /// Steers over obstacles ahead, and stops if it cannot avoid one in time.
    void fly_toward(const Position& goal, const World& world, float dt) {
        const QueryFilter solids{.layers = layer::scenery_bit | layer::enemy_bit | layer::player_bit,
                                 .ignored = {body}};
        const float speed = kind.flyer.speed;
        Vec3 wanted = clamp_length((goal - position()) * 1.2f, speed);
        if (const std::optional<Hit> hit = cast_sphere(world, {position(), wanted * 0.7f}, radius_ + 1.5f, solids)) {
            wanted = clamp_length(flatten(wanted, hit->normal) + (hit->normal + unit_y) * (0.4f * speed), speed);
        }
        state.velocity = move_toward(state.velocity, wanted, 2.0f * speed * dt);
        if (cast_sphere(world, {position(), state.velocity * dt}, radius_ + 0.3f, solids)) {
            state.velocity = {};
        }
        state.pose.position += state.velocity * dt;
    }

    float radius_ = 1.8f * kind.size;
    Vec3 offset_;
};

/// Follows the player while it charges, holds its aim for a last moment, and fires.
class LaserTurret final : public Actor {
public:
    LaserTurret(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 4.5f * its_kind.size) {}

    [[nodiscard]] std::optional<Shape> shape() const override {
        return CapsuleShape{1.9f * kind.size, 9.0f * kind.size};
    }

    void act(float dt, Battle& battle) override {
        const LaserSettings& laser = kind.laser;
        const Player& player = battle.player();
        const Pose head{position() + unit_y * (2.6f * kind.size)};
        if (state.timer < laser.charge_time - laser.aim_freeze) {
            const Ray sight{head.position, player.position() - head.position};
            state.engaged = player.distance_from(position()) <= reach_of(*this, laser.range) &&
                            !battle.world().cast_ray(sight, {.layers = layer::scenery_bit});
            aim_ = state.engaged ? player.position() : aim_;
        }
        state.timer = state.engaged ? state.timer + dt : std::max(0.0f, state.timer - 2.0f * dt);
        state.charge = state.engaged ? saturate(state.timer / laser.charge_time) : 0.0f;
        if (!state.engaged) {
            return;
        }
        const Pose muzzle =
            step(combat::TurretSettings{.barrel = 2.6f * kind.size}, head, aim_, dt, state.turret).muzzle;
        const Ray beam{head.position, normalized(aim_ - head.position) * (reach_of(*this, laser.range) + 20.0f)};
        const std::optional<Hit> hit =
            battle.world().cast_ray(beam, {.layers = layer::scenery_bit | layer::player_bit});
        state.goal = hit ? hit->point : beam.origin + beam.travel;
        if (state.charge >= 1.0f) {
            state.timer = 0.0f;
            battle.announce({Cue::Type::laser, muzzle.position, state.goal - muzzle.position});
            if (hit && hit->body == player.body()) {
                battle.hurt(player_id, {laser.damage, DamageType::beam, hit->point, hit->normal, id, id});
            }
        }
    }

private:
    Position aim_;
};

/// Bombs the place where the player will be, anywhere on the map.
class Cannon final : public Actor {
public:
    Cannon(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 8.0f * its_kind.size) {}

    [[nodiscard]] std::optional<Shape> shape() const override {
        return CylinderShape{cannon_radius * kind.size, 24.0f * kind.size};
    }

    void act(float dt, Battle& battle) override {
        const CannonSettings& cannon = kind.cannon;
        const Player& player = battle.player();
        state.timer += dt;
        if (state.engaged && state.timer >= cannon.delay) {
            state.engaged = false;
            battle.announce({Cue::Type::blast, state.goal, {}, cannon.blast_radius});
            if (player.distance_from(state.goal) <= cannon.blast_radius) {
                battle.hurt(player_id, {cannon.damage, DamageType::explosion, state.goal, unit_y, id, id});
            }
        }
        if (state.timer >= cannon.period && player.alive()) {
            state.timer = 0.0f;
            state.engaged = true;
            state.goal = battle.moon().ground_at(player.position() + player.velocity() * cannon.delay);
            battle.announce({Cue::Type::bomb, position() + unit_y * (42.0f * kind.size)});
        }
        state.charge = state.engaged ? std::max(state.timer / cannon.delay, 1e-3f) : 0.0f;
    }
};

class Crystal final : public Actor {
public:
    Crystal(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 5.5f * its_kind.size) {}

    [[nodiscard]] std::optional<Shape> shape() const override {
        return CapsuleShape{2.6f * kind.size, 14.0f * kind.size};
    }
};

class Shield final : public Actor {
public:
    Shield(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 0.0f) {}

    [[nodiscard]] std::optional<Shape> shape() const override { return SphereShape{kind.size}; }
};

/// Repairs a damaged craft that comes near, and reappears after a while.
class RepairKit final : public Actor {
public:
    RepairKit(const Kind& its_kind, const Position& ground) : Actor(its_kind, ground, 2.0f) {}

    [[nodiscard]] std::optional<Shape> shape() const override { return std::nullopt; }

    void act(float dt, Battle& battle) override {
        const Player& player = battle.player();
        EventBuffer<combat::ProximityEvent, 2> events;
        sensor_ = player.alive() ? sensor_ : combat::ProximityState{};
        combat::step({5.0f * kind.size}, position(), player.position(), sensor_, events);
        state.timer = std::max(0.0f, state.timer - dt);
        if (sensor_.inside && state.timer == 0.0f && player.alive() && player.health_ratio() < 1.0f) {
            state.timer = kind.repair.return_time;
            battle.repair_player(kind.repair.amount);
        }
    }

private:
    combat::ProximityState sensor_;
};

}  // namespace

void visit_fields(ActorState& state, FieldVisitor& field) {
    field({"pose"}, state.pose);
    field({"velocity", "m/s"}, state.velocity);
    field({"health"}, state.health);
    field({"active"}, state.active);
    field({"gone"}, state.gone);
    field({"engaged"}, state.engaged);
    field({"turret"}, state.turret);
    field({"weapon"}, state.weapon);
    field({"timer", "s"}, state.timer);
    field({"charge"}, state.charge);
    field({"goal", "m"}, state.goal);
    field({"random"}, state.random.state);
}

Actor::Actor(Kind its_kind, const Position& ground, float middle_height)
    : kind(std::move(its_kind)),
      home(ground),
      state{.pose = {ground + unit_y * middle_height}, .health = {kind.health}} {
    drawn.reset(state.pose);
}

std::unique_ptr<Actor> make_actor(const Kind& kind, const Position& ground) {
    switch (kind.role) {
        case Role::robot: return std::make_unique<Robot>(kind, ground);
        case Role::flyer: return std::make_unique<Flyer>(kind, ground);
        case Role::laser: return std::make_unique<LaserTurret>(kind, ground);
        case Role::cannon: return std::make_unique<Cannon>(kind, ground);
        case Role::crystal: return std::make_unique<Crystal>(kind, ground);
        case Role::shield: return std::make_unique<Shield>(kind, ground);
        case Role::repair: break;
    }
    return std::make_unique<RepairKit>(kind, ground);
}

}  // namespace gambol::app::shooter
