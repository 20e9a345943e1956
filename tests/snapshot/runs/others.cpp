// The runs of the controllers that do without the mover.

#include <algorithm>

#include <gambol/camera/camera.hpp>
#include <gambol/camera/chase.hpp>
#include <gambol/camera/director.hpp>
#include <gambol/camera/lock_on.hpp>
#include <gambol/camera/rail.hpp>
#include <gambol/combat/lock_on.hpp>
#include <gambol/combat/mission.hpp>
#include <gambol/combat/proximity.hpp>
#include <gambol/combat/turret.hpp>
#include <gambol/combat/weapon.hpp>
#include <gambol/core/clock.hpp>
#include <gambol/hover/craft.hpp>
#include <gambol/input/mapper.hpp>

#include "snapshot/runs/run.hpp"
#include "support/snapshot_bytes.hpp"

namespace gambol::test {
namespace {

/// A target passes a row of volumes, with a blast on the way. One camera goes by those, and another orbits it.
/// A director goes round those two, a lock-on, a chase and a rail.
class CameraRun final : public Run {
public:
    explicit CameraRun(app::Backend backend)
        : Run(backend, 300,
              {"normal", "smooth", "cut", "blending", "shaken", "pulled_in", "boom_cut", "boom_free", "interrupted"}) {
        using camera::Transition;
        add_block({-20, -1, -20}, {60, 0, 20});
        add_block({24, 0, 2}, {29, 6, 3});
        const std::array<camera::Volume, 4> row{{
            {.center = {0, 3, 0}, .closed = sides(camera::Side::left, camera::Side::bottom)},
            {.center = {10, 3, 0}, .priority = 1, .transition = Transition::smooth, .smooth_speed = 2.0f, .fov = 45.0f},
            {.center = {20, 3, 0},
             .rotation = from_axis_angle(unit_y, 0.2f),
             .priority = 2,
             .transition = Transition::cut,
             .mobility = camera::Mobility::fixed,
             .look_at_player = true},
            {.center = {0, 3, 0}, .size = {2.0f, 10.0f, 10.0f}, .priority = 1, .roll = 10.0f},
        }};
        static_cast<void>(volumes_.assign(row));  // Without them, the goals are missed.
        keep("camera", state_);
        keep("orbit", orbit_);
        keep("shake", shake_);
        keep("orbit", lock_);
        keep("chase", chase_);
        keep("rail", dolly_);
        keep("director", director_);
    }

private:
    void advance() override {
        const Position target{-3.0 + 0.125 * tick, 1.0f + 0.5f * wave(4.0f), 0.5f * wave(1.5f)};
        if (tick % 70 == 20) {
            camera::ShakeImpulse blast{.source = target + unit_z};
            expose(blast);
            add_impulse(blast, state_.shake);
            add_impulse(blast, shake_);
        }

        camera::Input input{.target = target, .body = {{}, unit_y, 0.3f}, .world = &world()};
        expose(input.target, input.body, input.up, input.aspect, input.look);
        EventBuffer<camera::VolumeChanged> changes;
        const camera::Output output = update(settings_, input, volumes_, exposed_dt(), state_, changes);
        for (const camera::VolumeChanged& change : changes) {
            note(name_of(change.transition));
        }
        note("blending", output.blending);
        note("pulled_in", state_.boom.pulled_in > 1.0f);

        camera::OrbitInput swing{.target = target, .look = {0.02f * wave(1.3f), 0.01f * wave(2.0f)}};
        expose(swing.target, swing.up, swing.look, swing.aspect);
        const camera::Shot orbit = update(camera::OrbitSettings{}, swing, world(), exposed_dt(), orbit_);
        fold(camera::View{orbit});
        direct(target, shot_of(output), orbit);
        note("boom_cut", orbit_.boom < 3.5f);
        note("boom_free", orbit_.boom > 4.4f);

        Position listener = target;
        expose(listener);
        const camera::Shake shake = update(camera::Noise{0.002f, 0.2f}, listener, exposed_dt(), shake_);
        fold(shake.move, shake.turn);
        note("shaken", gambol::length(shake.move) > 0.02f);
    }

    void direct(const Position& target, const camera::Shot& volumes, const camera::Shot& orbit) {
        camera::LockOnInput lock{{.target = target}, {15.0, 2.0, -4.0}};
        camera::ChaseInput chase{{target, from_axis_angle(unit_y, wave(1.1f))}};
        camera::RailInput rail{target};
        expose(lock.other, lock.other_radius, chase.craft, chase.up, chase.look, rail.target, rail.up);
        std::array<camera::Candidate, 5> cameras{{
            {1, 0, volumes},
            {2, 0, orbit},
            {3, 0, update(camera::LockOnSettings{}, lock, world(), exposed_dt(), lock_)},
            {4, 0, update(camera::ChaseSettings{}, chase, world(), exposed_dt(), chase_)},
            {5, 0, update(camera::RailSettings{}, rail, rail_, world(), exposed_dt(), dolly_)},
        }};
        cameras[tick / 30 % cameras.size()].priority = 1;
        const camera::Shot shot = update(camera::DirectorSettings{}, {cameras}, world(), exposed_dt(), director_);
        fold(camera::View{shot}, shot.cut);
        note("interrupted", director_.layers.size() > 2);
    }

    camera::Settings settings_{.dead_zone = {0.1f, 0.1f},
                               .look_ahead = {0.2f, 0.0f, 0.0f},
                               .position_lag_speed = 6.0f,
                               .rotation_lag_speed = 8.0f,
                               .fov_lag_speed = 4.0f,
                               .coast_time = 0.3f,
                               .collision_test = true,
                               .noise_turn = 0.1f};
    camera::VolumeSet volumes_;
    camera::State state_;
    camera::OrbitState orbit_;
    camera::ShakeState shake_;
    camera::OrbitState lock_;
    camera::ChaseState chase_;
    camera::Rail rail_ = *camera::Rail::through(std::array<Position, 3>{{{-5, 3, 6}, {15, 5, 9}, {35, 3, 2.5}}});
    camera::RailState dolly_;
    camera::DirectorState director_;
};

/// A level with one body that falls and can be pushed, and collides with nothing: what a static world lacks for a
/// craft.
class LevelWithHull final : public World {
public:
    explicit LevelWithHull(const World& level) : level_(level) {}

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override {
        level_.colliders(bounds, filter, report);
    }
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override {
        level_.geometry(collider, local_box, sink);
    }
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override {
        return level_.cast_ray(ray, filter);
    }
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override {
        return body == hull.id ? hull : level_.find(body);
    }

    struct Hull : Collider {
        friend void visit_fields(Hull& body, FieldVisitor& field) {
            field({"hull_pose"}, body.pose);
            field({"linear_velocity"}, body.linear_velocity);
            field({"angular_velocity"}, body.angular_velocity);
        }
    };

    Hull hull;

private:
    const World& level_;
};

/// A craft drops onto rough ground, drives, turns and jumps.
class HoverRun final : public Run {
public:
    explicit HoverRun(app::Backend backend)
        : Run(backend, 300, {"landed", "jumped", "left_ground", "terrain", "turned"}), level_(world()) {
        add_block({-100, -1, -100}, {100, 0, 100});
        add_terrain({-10, 0.01, -24}, 3.0f, 0.5f);
        const Pose start{{0, 2.2, 0}, from_euler({0.1f, 0.0f, -0.1f})};
        if (backend == app::Backend::static_world) {
            level_.hull.pose = start;
            keep("hull", level_.hull);
        } else {
            body_ =
                add({.collider = {BoxShape{settings_.size}, start}, .motion = Motion::dynamic, .mass = settings_.mass});
        }
        keep("craft", state_);
    }

private:
    void advance() override {
        LevelWithHull::Hull& hull = level_.hull;
        hull.id = own_hull;
        hull.motion = Motion::dynamic;
        hull.mass = settings_.mass;

        hover::CraftInput input{.body = body_,
                                .move = {0.1f * wave(1.0f), 0.0f, -0.2f},
                                .facing = {wave(0.5f), 0.0f, -0.5f},
                                .jump = during(200, 210)};
        expose(input.move, input.facing, input.turn, input.up);
        EventBuffer<hover::CraftEvent> events;
        const hover::CraftOutput output = hover::step(settings_, input, level_, exposed_dt(), state_, events);
        for (const hover::CraftEvent& event : events) {
            note(name_of(event.type));
        }
        for (const hover::ThrusterContact& thruster : output.thrusters) {
            note("terrain", thruster.touching && thruster.point.y > 0.1);
        }
        fold(output.linear_impulse, output.angular_impulse);
        note("turned", forward_of(level_.find(body_).value_or(hull).pose.rotation).x > 0.7f);

        if (body_ == own_hull) {
            hull.linear_velocity += output.linear_impulse / hull.mass - unit_y * (settings_.gravity * tick_time);
            hull.angular_velocity += output.angular_impulse / settings_.inertia.value_or(Vec3{}).x;
            hull.pose = {hull.pose.position + hull.linear_velocity * tick_time,
                         normalized(from_rotation_vector(hull.angular_velocity * tick_time) * hull.pose.rotation)};
            return;
        }
        for (const Impulse& impulse : point_impulses(output)) {
            stage->apply(impulse);
        }
        stage->step(tick_time);
    }

    static constexpr BodyId own_hull{1ULL << 62U};

    hover::CraftSettings settings_{.inertia = splat(400.0f)};
    LevelWithHull level_;
    BodyId body_ = own_hull;
    hover::CraftState state_;
};

/// A turret locks on to three targets in turn, and destroys them with homing shots to win a mission of two stages.
class CombatRun final : public Run {
public:
    explicit CombatRun(app::Backend backend)
        : Run(backend, 240, {"locked", "pool_full", "hit", "died", "second_stage", "victory", "near", "life_lost"}) {
        std::vector<combat::MissionEntity> entities;
        for (std::uint32_t number = 0; number < health_.size(); ++number) {
            bodies_[number] = add({{SphereShape{1.0f}, {place_of(number)}}});
            entities.push_back({std::to_string(number), {number + 1}});
            keep("health", health_[number]);
        }
        mission_.emplace(*combat::Mission::create({.stages = {{.destroy = {"1"}}, {.destroy = {"0", "2"}}}}, entities));
        EventBuffer<combat::MissionEvent> events;
        progress_ = mission_->start(events);
        keep("lock", lock_);
        keep("turret", turret_);
        keep("weapon", weapon_);
        keep("projectiles", pool_);
        keep("proximity", proximity_);
        keep("mission", progress_);
    }

private:
    static Position place_of(std::uint32_t number) { return {7.0 * number - 6.0, 1.0 + number, -25.0}; }

    void advance() override {
        combat::TargetRegistry targets;
        for (std::uint32_t number = 0; number < health_.size(); ++number) {
            if (!health_[number].dead) {
                targets.set({{number + 1}, place_of(number)});
            }
        }
        shoot(targets);

        EventBuffer<combat::ProjectileHit, 64> hits;
        EventBuffer<combat::MissionEvent> news;
        pool_.step(world(), &targets, exposed_dt(), hits);
        for (const combat::ProjectileHit& hit : hits) {
            const auto number = static_cast<std::uint32_t>(std::ranges::find(bodies_, hit.body) - bodies_.begin());
            combat::Damage damage = hit.damage;
            expose(damage.amount);
            EventBuffer<combat::HealthEvent> wounds;
            apply_damage({}, {number + 1}, damage, health_.at(number), wounds);
            fold(damage.point, damage.normal);
            note("hit");
            if (health_[number].dead) {
                note("died");
                mission_->report_death({number + 1}, progress_, news);
            }
        }
        float mending = 0.05f;
        expose(mending);
        EventBuffer<combat::HealthEvent> mended;
        heal({}, {1}, mending, health_[0], mended);
        if (tick == 30) {
            mission_->report_player_death(progress_, news);
        }
        mission_->objectives(progress_, [&](combat::EntityId objective) { fold(objective); });
        note("life_lost", progress_.lives == 2);
        note("second_stage", progress_.stage == 1);
        note(name_of(progress_.outcome));

        Position passer{3.0f * wave(2.0f), 0.5, 0.0};
        expose(passer);
        EventBuffer<combat::ProximityEvent> passes;
        combat::step({}, {}, passer, proximity_, passes);
        note("near", proximity_.inside);
    }

    void shoot(const combat::TargetRegistry& targets) {
        combat::LockInput sight{.held = true};
        expose(sight.held, sight.eye, sight.forward);
        EventBuffer<combat::LockEvent> locks;
        combat::step({.lock_interval = 0.2f}, sight, targets, exposed_dt(), lock_, locks);
        const std::optional<combat::Target> target = lock_.locks.empty() ? std::nullopt : targets.find(lock_.locks[0]);
        note("locked", target.has_value());

        Pose mount{{}, from_axis_angle(unit_z, 0.1f * wave(3.0f))};
        Position aim = target ? target->position : Position{0, 5, -5};
        expose(mount, aim);
        const Pose muzzle = combat::step({.turn_rate = 90.0f}, mount, aim, exposed_dt(), turret_).muzzle;

        std::array muzzles{muzzle.position, to_world(muzzle, unit_x * 0.2f)};
        combat::WeaponInput trigger{.trigger = target.has_value(),
                                    .muzzles = muzzles,
                                    .aim = to_world(muzzle, unit_z * -10.0f),
                                    .target = target ? target->entity : combat::EntityId{}};
        expose(muzzles, trigger.aim, trigger.shooter);
        EventBuffer<combat::ShotFired> shots;
        combat::step(gun, trigger, exposed_dt(), weapon_, pool_, shots);
        note("pool_full", pool_.size() == pool_.capacity());
    }

    static constexpr combat::WeaponSettings gun{
        .pellets = 2,
        .spread = 6.0f,
        .projectile = {.damage = 25.0f, .speed = 60.0f, .turn_rate = 40.0f, .gravity = 5.0f}};

    std::array<BodyId, 3> bodies_;
    std::optional<combat::Mission> mission_;
    std::array<combat::HealthState, 3> health_;
    combat::LockState lock_;
    combat::TurretState turret_;
    combat::WeaponState weapon_{.random = {7}};
    combat::ProjectilePool pool_{9};
    combat::ProximityState proximity_;
    combat::MissionState progress_;
};

/// Frames of uneven length, in which someone mashes keys, switches context and rebinds.
class InputRun final : public Run {
public:
    explicit InputRun(app::Backend backend)
        : Run(backend, 300, {"jump", "dash", "charge", "move", "canceled", "captured", "no_step", "two_steps"}) {
        using input::Control;
        mapper_.set_map({.actions = {{"jump"},
                                     {.name = "dash", .trigger = input::Trigger::double_tap},
                                     {.name = "charge", .trigger = input::Trigger::hold, .time = 0.1f},
                                     {"move", input::ActionKind::axis_2d},
                                     {"look", input::ActionKind::axis_2d}},
                         .contexts = {{.name = "ground",
                                       .bindings = {{"jump", Control::key_space},
                                                    {"dash", Control::key_q},
                                                    {"look", Control::mouse_motion},
                                                    {.action = "move",
                                                     .control = Control::pad_left_stick,
                                                     .dead_zone = 0.2f,
                                                     .exponent = 1.7f}}},
                                      {"wall", 1, false, {}, {{"charge", Control::key_space}}}}});
        // The mapper's fields are private: an action stands for them in hashes, and a forger must work on the bytes.
        pieces.push_back({"mapper", [this] { return save_snapshot(mapper_); },
                          [this](std::span<const std::byte> bytes) { return load_snapshot(bytes, mapper_); },
                          [this] { return read_only_ref(mapper_["move"]); },
                          [this](auto) { return scribbled(save_snapshot(mapper_)); }});
        keep("clock", clock_);
        keep("random", random_);
    }

private:
    [[nodiscard]] Bytes scribbled(Bytes snapshot) const {
        Random random = random_;
        const std::size_t place = random.bits() % snapshot.size();
        snapshot[place] = static_cast<std::byte>(random.bits());
        return resealed(snapshot);
    }

    void advance() override {
        using input::Control;
        for (const Control control :
             {Control::key_space, Control::key_q, Control::pad_left_stick, Control::mouse_motion}) {
            Vec2 value{random_.between(-1.0f, 1.0f), random_.between(-1.0f, 1.0f)};
            value = is_2d(control) ? value : Vec2{value.x > 0.0f ? 1.0f : 0.0f, 0.0f};
            if (random_.chance(0.35f)) {
                expose(value);
                mapper_.feed(control, value);
            }
        }
        mapper_.set_active("wall", tick % 60 >= 35);
        if (tick == 100) {
            mapper_.set_capturing(true);
        } else if (tick == 140) {
            note("captured", mapper_.take_capture().has_value());
        }

        double seconds = random_.between(0.004f, 0.04f);
        expose(seconds);
        const ClockFrame frame = gambol::advance({}, seconds, clock_);
        note(frame.steps == 0 ? "no_step" : "two_steps", frame.steps != 1);
        for (int count = 0; count < frame.steps; ++count) {
            mapper_.step(exposed_dt());
            for (const input::Action& action : mapper_.map().actions) {
                const input::ActionState& state = mapper_[action.name];
                note(action.name, state.triggered);
                note(name_of(state.phase));
                fold(state);
            }
        }
        fold(frame.blend, mapper_.live_value("move"), mapper_.last_device());
        if (tick % 3 == 0) {
            fold(mapper_.take_motion("look"));
        }
    }

    input::Mapper mapper_;
    ClockState clock_;
    Random random_{3};
};

}  // namespace

std::unique_ptr<Run> make_camera_run(app::Backend backend) { return std::make_unique<CameraRun>(backend); }
std::unique_ptr<Run> make_hover_run(app::Backend backend) { return std::make_unique<HoverRun>(backend); }
std::unique_ptr<Run> make_combat_run(app::Backend backend) { return std::make_unique<CombatRun>(backend); }
std::unique_ptr<Run> make_input_run(app::Backend backend) { return std::make_unique<InputRun>(backend); }

}  // namespace gambol::test
