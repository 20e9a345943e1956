#include "games/hover/battle.hpp"

#include <algorithm>

namespace gambol::app::shooter {
namespace {

using combat::EntityId;

/// Returns the moon's boulders, except those that stand where the mission places something.
std::vector<ColliderDescription> boulders_for(const Moon& moon, const MissionFile& mission) {
    std::vector<ColliderDescription> boulders = moon.boulders();
    std::erase_if(boulders, [&](const ColliderDescription& boulder) {
        const auto crowds = [&](Vec2 place) { return distance(moon.ground_at(place), boulder.pose.position) < 16.0f; };
        return crowds(mission.start) || std::any_of(mission.entities.begin(), mission.entities.end(),
                                                    [&](const Placement& entity) { return crowds(entity.at); });
    });
    return boulders;
}

std::vector<EntityId> ids_of(const std::vector<std::string>& names, const MissionFile& mission) {
    std::vector<EntityId> ids;
    for (std::size_t index = 0; index < mission.entities.size(); ++index) {
        if (std::find(names.begin(), names.end(), mission.entities[index].name) != names.end()) {
            ids.push_back(entity_id(index));
        }
    }
    return ids;
}

}  // namespace

Battle::Battle(const Rules& rules, MissionFile mission, std::uint64_t seed, Backend backend)
    : file_(std::move(mission)),
      moon_(file_.moon),
      stage_(*make_stage(backend)),
      boulders_(boulders_for(moon_, file_)),
      player_(rules.player, {moon_.ground_at(file_.start), look_rotation(bearing(file_.heading), unit_y)}, *stage_),
      projectiles_(rules.pool_size),
      random_{seed} {
    obstacles_ = boulders_;
    for (const auto& scenery : {moon_.terrain(), boulders_, Moon::barrier()}) {
        for (const ColliderDescription& collider : scenery) {
            [[maybe_unused]] const Result<BodyId> added = stage_->add({collider});
            assert(added);
        }
    }
    for (const Placement& placement : file_.entities) {
        Actor& actor = add(make_actor(*find_kind(rules, file_, placement.kind), moon_.ground_at(placement.at)),
                           placement.dormant || !placement.wakes_after.empty());
        actor.wakes_after = ids_of(placement.wakes_after, file_);
        actor.guards = ids_of(placement.guarded_by, file_);
        actor.power_sources = ids_of(placement.powered_by, file_);
    }
    for (const std::unique_ptr<Actor>& actor : actors_) {
        actor->build_navigation(moon_, obstacles_);
    }
    if (file_.plan.stages.empty()) {
        return;
    }
    mission_ = *check_mission(rules, file_);
    progress_ = mission_->start(mission_events_);
    bus_.on<combat::Died>([this](const combat::Died& death) {
        if (death.victim == player_id) {
            mission_->report_player_death(progress_, mission_events_);
        } else {
            mission_->report_death(death.victim, progress_, mission_events_);
        }
    });
}

Actor& Battle::add(std::unique_ptr<Actor> actor, bool dormant) {
    actor->id = entity_id(actors_.size());
    actor->state.active = !dormant;
    actor->state.random = {random_.bits()};
    actor->state.weapon.random = {random_.bits()};
    give_body(*actor);
    return *actors_.emplace_back(std::move(actor));
}

void Battle::give_body(Actor& actor) {
    const std::optional<Shape> shape = actor.shape();
    if (!shape || actor.body || !actor.present()) {
        return;
    }
    // An actor that cannot be hurt goes on the scenery layer, so that it gives cover.
    const ColliderDescription collider{.shape = *shape,
                                       .pose = actor.state.pose,
                                       .surface = {.friction = 0.02f},
                                       .layer = is_mortal(actor.kind.role) ? layer::enemy : layer::scenery};
    actor.body = *stage_->add({collider, actor.moves() ? Motion::kinematic : Motion::fixed});
    if (!actor.moves() && actor.kind.role != Role::shield) {
        obstacles_.push_back(collider);
    }
}

void Battle::wake(Actor& actor) {
    actor.wakes_after.clear();
    if (!std::exchange(actor.state.active, true)) {
        announce({Cue::Type::warp, actor.position(), {}, actor.kind.size});
        give_body(actor);
    }
}

void Battle::take_away(Actor& actor) {
    actor.state.gone = true;
    targets_.remove(actor.id);
    if (actor.body) {
        stage_->remove(std::exchange(actor.body, {}));
    }
}

bool Battle::any_left(const std::vector<EntityId>& ids) const {
    return std::any_of(ids.begin(), ids.end(), [this](EntityId id) { return !actor(id).state.gone; });
}

bool Battle::can_be_hurt(const Actor& actor) const {
    return is_mortal(actor.kind.role) && actor.state.active && !is_guarded(actor);
}

void Battle::step(const Controls& controls, float dt) {
    cues_.clear();
    time_ += dt;
    stage_->step(dt);
    // Projectiles move before new ones are fired, so that each is first drawn at its muzzle.
    step_projectiles(dt);
    player_.step(controls, dt, *this);
    step_actors(dt);
    follow_mission();
}

void Battle::step_actors(float dt) {
    for (const std::unique_ptr<Actor>& actor : actors_) {
        ActorState& state = actor->state;
        if (!state.gone && !actor->wakes_after.empty() && !any_left(actor->wakes_after)) {
            wake(*actor);
        }
        if (state.active && !actor->power_sources.empty() && !any_left(actor->power_sources)) {
            announce({Cue::Type::wreck,
                      actor->position(),
                      {},
                      (actor->kind.role == Role::cannon ? 22.0f : 2.0f) * actor->kind.size});
            state.active = false;
            state.charge = 0.0f;
        }
        if (state.gone || !state.active) {
            continue;
        }
        actor->drawn.push(state.pose);
        if (can_be_hurt(*actor)) {
            targets_.set({actor->id, actor->position()});
        }
        actor->act(dt, *this);
        if (actor->moves() && actor->body) {
            stage_->move_kinematic(actor->body, state.pose, dt);
        }
    }
}

void Battle::step_projectiles(float dt) {
    hits_.clear();
    projectiles_.step(world(), &targets_, dt, hits_);
    for (const combat::ProjectileHit& hit : hits_) {
        const auto struck = std::find_if(actors_.begin(), actors_.end(),
                                         [&](const std::unique_ptr<Actor>& actor) { return actor->body == hit.body; });
        const bool deflected = struck != actors_.end() && !can_be_hurt(**struck);
        announce({deflected ? Cue::Type::deflected : Cue::Type::impact, hit.damage.point, hit.damage.normal, 0.0f,
                  static_cast<Shot>(hit.projectile.shooter.style)});
        if (hit.body == player_.body()) {
            hurt(player_id, hit.damage);
        } else if (struck != actors_.end()) {
            hurt((*struck)->id, hit.damage);
        }
    }
}

void Battle::follow_mission() {
    using Type = combat::MissionEvent::Type;
    for (const combat::MissionEvent& event : mission_events_) {
        if (const std::string& message = file_.plan.stages[event.stage].message;
            event.type == Type::stage_began && !message.empty()) {
            bus_.publish(combat::PlayerMessage{message});
        } else if (event.type == Type::objective_done) {
            announce({Cue::Type::objective, actor(event.entity).position()});
        } else if ((event.type == Type::activate || event.type == Type::remove) && !actor(event.entity).state.gone) {
            Actor& named = actor_to_change(event.entity);
            if (event.type == Type::remove) {
                announce({Cue::Type::warp, named.position(), {}, named.kind.size});
                take_away(named);
            } else {
                wake(named);
            }
        }
    }
    mission_events_.clear();
}

void Battle::fire(const combat::WeaponSettings& weapon, const combat::WeaponInput& input, float dt,
                  combat::WeaponState& state) {
    EventBuffer<combat::ShotFired, 8> shots;
    combat::step(weapon, input, dt, state, projectiles_, shots);
    for (const combat::ShotFired& shot : shots) {
        announce({Cue::Type::shot, shot.position, shot.direction, 0.0f, static_cast<Shot>(input.shooter.style)});
    }
}

void Battle::launch(const combat::ProjectileSettings& projectile, const combat::Shooter& shooter,
                    const Position& muzzle, Vec3 direction, EntityId target) {
    projectiles_.launch(projectile, shooter, muzzle, direction, target);
    announce({Cue::Type::shot, muzzle, normalized(direction), 0.0f, static_cast<Shot>(shooter.style)});
}

void Battle::hurt(EntityId victim, combat::Damage damage) {
    if (victim == player_id) {
        damage.amount *= progress_.outcome == combat::Outcome::victory ? 0.0f : damage_taken;
        player_.hurt(damage, *this);
        return;
    }
    Actor& struck = actor_to_change(victim);
    const combat::HealthSettings settings{
        struck.kind.health, is_mortal(struck.kind.role) ? combat::OwnerKind::npc : combat::OwnerKind::environment,
        !can_be_hurt(struck)};
    EventBuffer<combat::HealthEvent, 2> events;
    apply_damage(settings, victim, damage, struck.state.health, events);
    if (struck.state.health.dead && !struck.state.gone) {
        const float radius = struck.kind.role == Role::crystal ? 8.0f : 3.5f;
        announce({Cue::Type::wreck, struck.position(), {}, radius * struck.kind.size});
        take_away(struck);
    }
    relay(settings, events.all(), bus_);
}

void Battle::repair_player(float amount) {
    player_.repair(amount, *this);
    announce({Cue::Type::repair, player_.position()});
}

void Battle::objectives(FunctionRef<void(const Actor&)> report) const {
    if (mission_) {
        mission_->objectives(progress_, [&](EntityId id) { report(actor(id)); });
    }
}

std::uint64_t Battle::hash() const {
    std::uint64_t hash = hash_fields(progress_, hash_fields(player_.state()));
    for (const std::unique_ptr<Actor>& actor : actors_) {
        hash = actor->hash(hash);
    }
    for (std::size_t index = 0; index < projectiles_.size(); ++index) {
        hash = hash_fields(projectiles_[index], hash);
    }
    return hash;
}

}  // namespace gambol::app::shooter
