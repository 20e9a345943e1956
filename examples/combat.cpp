// Each of the combat parts by itself.

#include <cstdio>

#include <gambol/combat.hpp>

using namespace gambol;

namespace {

constexpr combat::EntityId player{1};
constexpr combat::EntityId enemy{2};
constexpr Position eye{};
constexpr Vec3 forward{0, 0, -1};
constexpr Position enemy_position{0, 0, -30};
constexpr float dt = 1.0f / 60;

bool a_kill_scores() {
    int score = 0;
    // [health]
    combat::EventBus bus;
    bus.on<combat::Died>([&](const combat::Died& death) { score += death.killer == player ? 1 : 0; });

    const combat::HealthSettings frail{.max_health = 30};
    combat::HealthState health = full_health(frail);
    EventBuffer<combat::HealthEvent> harm;
    apply_damage(frail, enemy, {.amount = 30, .instigator = player}, health, harm);
    relay(frail, harm.all(), bus);
    // [/health]
    return score == 1;
}

bool a_missile_finds_its_lock() {
    StaticWorld world;
    const Result<BodyId> enemy_body = world.add({SphereShape{1}, {enemy_position}});
    combat::ProjectilePool pool;
    const combat::Shooter shooter{.instigator = player};

    // [lock]
    combat::TargetRegistry targets;
    targets.set({enemy, enemy_position});  // Again whenever it moves; `remove` it when it dies.
    combat::LockState lock;
    // [/lock]

    EventBuffer<combat::ProjectileHit> hits;
    for (int tick = 0; tick < 240; ++tick) {
        const bool lock_down = tick < 60;
        // [lock]
        // Each tick:
        EventBuffer<combat::LockEvent> locks;
        combat::step(combat::LockSettings{}, {.held = lock_down, .eye = eye, .forward = forward}, targets, dt, lock,
                     locks);
        for (const combat::LockEvent& event : locks) {
            if (event.type == combat::LockEvent::Type::released) {
                pool.launch({.damage = 50, .speed = 30, .turn_rate = 180}, shooter, eye, unit_y, event.target);
            }
        }
        // [/lock]
        pool.step(world, &targets, dt, hits);
    }
    return enemy_body && hits.size() == 1 && hits[0].body == *enemy_body;
}

bool a_gun_hits_what_is_under_the_reticle() {
    StaticWorld world;
    const Result<BodyId> enemy_body = world.add({SphereShape{1}, {enemy_position}});
    const Pose mount{{2, -1, 0}};
    const combat::TargetRegistry targets;

    // [gun]
    combat::ProjectilePool pool(1024);
    combat::TurretState turret;
    combat::WeaponState gun;
    // [/gun]

    float damage = 0;
    for (int tick = 0; tick < 60; ++tick) {
        const bool trigger_down = tick == 10;
        // [gun]
        // Each tick:
        const Position aim = combat::aim_point(world, eye, forward);
        const Position muzzle = combat::step(combat::TurretSettings{}, mount, aim, dt, turret).muzzle.position;
        const combat::WeaponInput input{
            .trigger = trigger_down, .muzzles = {&muzzle, 1}, .aim = aim, .shooter = {.instigator = player}};
        EventBuffer<combat::ShotFired> shots;
        combat::step(combat::WeaponSettings{}, input, dt, gun, pool, shots);

        EventBuffer<combat::ProjectileHit> hits;
        pool.step(world, &targets, dt, hits);  // Each hit has the body, and a `Damage` for `apply_damage`.
        // [/gun]
        for (const combat::ProjectileHit& hit : hits) {
            damage += hit.damage.amount;
        }
    }
    return enemy_body && damage == combat::ProjectileSettings{}.damage;
}

bool a_fast_pass_is_noticed() {
    const Position pickup{};
    // [proximity]
    combat::ProximityState sensor;
    EventBuffer<combat::ProximityEvent> passes;
    combat::step({.activation_distance = 5}, pickup, Position{-50, 0, 0}, sensor, passes);
    combat::step({.activation_distance = 5}, pickup, Position{50, 0, 0}, sensor, passes);  // Entered, and exited.
    // [/proximity]
    return passes.size() == 2;
}

bool a_mission_is_won() {
    // [mission]
    const std::vector<combat::MissionEntity> entities{{"boss", enemy}};
    const Result<combat::Mission> mission = combat::Mission::create({.stages = {{.destroy = {"boss"}}}}, entities);
    if (!mission) {
        return false;
    }
    EventBuffer<combat::MissionEvent> news;
    combat::MissionState progress = mission->start(news);
    mission->report_death(enemy, progress, news);
    return progress.outcome == combat::Outcome::victory;
    // [/mission]
}

bool report(const char* part, bool works) {
    std::printf("%s: %s\n", part, works ? "works" : "fails");
    return works;
}

}  // namespace

int main() {
    const bool all_work = report("health", a_kill_scores()) && report("lock-on", a_missile_finds_its_lock()) &&
                          report("weapon", a_gun_hits_what_is_under_the_reticle()) &&
                          report("proximity", a_fast_pass_is_noticed()) && report("mission", a_mission_is_won());
    return all_work ? 0 : 1;
}
