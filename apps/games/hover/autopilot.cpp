#include <algorithm>

#include <gambol/core/portable_math.hpp>

#include "games/hover/game.hpp"

namespace gambol::app::shooter {
namespace {

constexpr float fighting_range = 95.0f;  ///< m
constexpr float circling_range = 30.0f;  ///< m
constexpr float fastest_turn = 0.07f;    ///< Radians a step.

Vec3 level_toward(const Position& from, const Position& to) { return normalized(flatten(to - from, unit_y), unit_x); }

bool in_sight(const Battle& battle, const Actor& actor) {
    const Position guns = battle.player().position() + unit_y * 0.5f;
    const std::optional<Hit> hit =
        battle.world().cast_ray({guns, actor.position() - guns}, {.layers = layer::scenery_bit | layer::enemy_bit});
    return !hit || hit->body == actor.body;
}

/// Returns the nearest actor within `range` that `wanted` accepts, or null.
const Actor* nearest(const Battle& battle, float range, FunctionRef<bool(const Actor&)> wanted) {
    const Actor* best = nullptr;
    for (const std::unique_ptr<Actor>& actor : battle.actors()) {
        const float gap = battle.player().distance_from(actor->position());
        if (gap < range && actor->present() && wanted(*actor)) {
            best = actor.get();
            range = gap;
        }
    }
    return best;
}

/// Chooses what to shoot at. An enemy that is attacking comes first.
const Actor* choose_target(const Battle& battle, const Actor& pursued) {
    const auto can_hit = [&](const Actor& actor) { return battle.targets().find(actor.id) && in_sight(battle, actor); };
    const Actor* attacker =
        nearest(battle, fighting_range, [&](const Actor& actor) { return actor.state.engaged && can_hit(actor); });
    return attacker != nullptr ? attacker : nearest(battle, fighting_range, [&](const Actor& actor) {
        return (&actor == &pursued || actor.moves()) && can_hit(actor);
    });
}

/// Scores the risk of moving along `direction`, from obstacles and from bombs that are about to land there.
float risk_of(const Battle& battle, Vec3 direction) {
    const Player& player = battle.player();
    const Position start = player.position() + unit_y * 0.5f;
    const Vec3 ahead = battle.moon().ground_at(start + direction * 22.0f) + unit_y * 2.0f - start;
    float risk = 0.0f;
    for (const float side : {-1.8f, 1.8f}) {
        const Ray way{start + cross(direction, unit_y) * side, ahead};
        const std::optional<Hit> hit = battle.world().cast_ray(way, {.ignored = {player.body()}});
        risk = std::max(risk, hit && hit->normal.y < 0.75f ? 2.5f - 1.5f * hit->fraction : 0.0f);
    }
    for (const std::unique_ptr<Actor>& actor : battle.actors()) {
        if (actor->kind.role == Role::cannon && actor->state.charge > 0.0f) {
            const CannonSettings& cannon = actor->kind.cannon;
            const hover::CraftSettings& craft = player.settings().craft;
            const float time = cannon.delay * (1.0f - actor->state.charge);
            const Vec3 halfway =
                move_toward(player.velocity(), direction * craft.max_speed, 0.5f * time * craft.acceleration);
            const float miss = length(flatten(player.position() + halfway * time - actor->state.goal, unit_y));
            risk += 4.0f * saturate(1.0f - miss / (2.0f * cannon.blast_radius));
        }
    }
    return risk;
}

/// Holds the one or two keys that best follow `course` and keep out of harm's way.
void steer(const BattleView& battle_view, Vec3 course, VirtualInput& virtual_input) {
    constexpr std::array<Vec2, 8> keys{{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};
    Vec2 best;
    float best_score = -100.0f;
    for (const Vec2 pressed : keys) {
        const Vec3 direction = normalized(camera::view_relative(battle_view.eye().rotation, unit_y, pressed));
        // A small bias toward the current velocity stops the craft from dithering in front of a rock.
        const float appeal = dot(direction, course) + 0.01f * dot(direction, battle_view.battle().player().velocity());
        const float score = appeal > best_score ? appeal - risk_of(battle_view.battle(), direction) : appeal;
        if (score > best_score) {
            best = pressed;
            best_score = score;
        }
    }
    if (best.x != 0.0f) {
        virtual_input.hold(best.x > 0.0f ? Control::key_d : Control::key_a);
    }
    if (best.y != 0.0f) {
        virtual_input.hold(best.y > 0.0f ? Control::key_w : Control::key_s);
    }
}

/// Moves the mouse toward `point`, and returns the remaining error in radians.
float aim_at(const BattleView& battle_view, const Position& point, VirtualInput& virtual_input) {
    const Vec3 forward = forward_of(battle_view.eye().rotation);
    const Vec3 wanted = normalized(point - battle_view.eye().position, forward);
    const Vec2 error{-signed_angle(forward, wanted, unit_y), portable::asin(wanted.y) - portable::asin(forward.y)};
    const auto eased = [](float angle) { return std::clamp(0.6f * angle, -fastest_turn, fastest_turn); };
    virtual_input.hold(Control::mouse_motion, Vec2{eased(error.x), eased(error.y)} / radians_per_pixel);
    return length(error);
}

/// Plays any mission with the mouse and the keys, turning no faster than a person does.
class Pilot {
public:
    void step(const BattleView& battle_view, VirtualInput& virtual_input);

private:
    /// The objective, or the guard of one, to go after next.
    [[nodiscard]] const Actor* choose_pursued(const Battle& battle);
    [[nodiscard]] Vec3 choose_course(const Battle& battle, const Actor& pursued);
    void shoot(const BattleView& battle_view, const Actor& target, VirtualInput& virtual_input);

    combat::EntityId objective_;
    float circling_ = 1.0f;  ///< The direction of circling: 1 or -1.
    int steps_slow_ = 0;
    int steps_locking_ = 0;
};

const Actor* Pilot::choose_pursued(const Battle& battle) {
    const Player& player = battle.player();
    const Actor* pursued = nullptr;
    const auto cost = [&](const Actor& actor) {
        return actor.id == objective_ ? 0.0f : player.distance_from(actor.position());
    };
    battle.objectives([&](const Actor& objective) {
        pursued = pursued == nullptr || cost(objective) < cost(*pursued) ? &objective : pursued;
    });
    objective_ = pursued != nullptr ? pursued->id : combat::EntityId{};
    while (pursued != nullptr) {
        const std::vector<combat::EntityId>& first =
            pursued->wakes_after.empty() ? pursued->guards : pursued->wakes_after;
        const auto standing =
            std::find_if(first.begin(), first.end(), [&](combat::EntityId id) { return !battle.actor(id).state.gone; });
        if (standing == first.end()) {
            break;
        }
        pursued = &battle.actor(*standing);
    }
    return pursued;
}

Vec3 Pilot::choose_course(const Battle& battle, const Actor& pursued) {
    const Player& player = battle.player();
    const Actor* kit = nearest(battle, player.health_ratio() < 0.5f ? 150.0f : 0.0f, [](const Actor& actor) {
        return actor.kind.role == Role::repair && actor.state.active && actor.state.timer == 0.0f;
    });
    if (kit != nullptr) {
        // Steering against sideways drift stops the craft from orbiting the kit.
        const Vec3 toward = level_toward(player.position(), kit->position());
        return normalized(toward - flatten(player.velocity(), toward) * 0.08f);
    }
    steps_slow_ = length(player.velocity()) < 4.0f ? steps_slow_ + 1 : 0;
    circling_ = steps_slow_ % 60 == 59 ? -circling_ : circling_;
    const Vec3 inward = level_toward(player.position(), pursued.position());
    const float approach =
        std::clamp((player.distance_from(pursued.position()) - 0.6f * circling_range) / circling_range, -1.0f, 1.5f);
    return normalized(inward * approach + cross(inward, unit_y) * (circling_ * (1.5f - approach)));
}

void Pilot::shoot(const BattleView& battle_view, const Actor& target, VirtualInput& virtual_input) {
    const Player& player = battle_view.battle().player();
    const Position lead = combat::lead_target(player.position(), player.settings().gun.projectile.speed,
                                              target.position(), target.state.velocity);
    const float error = aim_at(battle_view, lead, virtual_input);
    if (error < 0.1f) {
        virtual_input.hold(Control::mouse_left);
    }
    if (error < 0.06f && player.distance_from(target.position()) < 40.0f) {
        virtual_input.hold(Control::mouse_right);
    }
    steps_locking_ = (steps_locking_ + 1) % 100;
    if (steps_locking_ != 0) {
        virtual_input.hold(Control::key_left_shift);
    }
}

void Pilot::step(const BattleView& battle_view, VirtualInput& virtual_input) {
    const Battle& battle = battle_view.battle();
    const Actor* pursued = battle.player().alive() ? choose_pursued(battle) : nullptr;
    if (pursued == nullptr) {
        return;
    }
    const Actor* target = choose_target(battle, *pursued);
    if (target != nullptr) {
        shoot(battle_view, *target, virtual_input);
    } else {
        aim_at(battle_view, pursued->position(), virtual_input);
    }
    steer(battle_view,
          choose_course(battle, target != nullptr && target->kind.role == Role::robot ? *target : *pursued),
          virtual_input);
    if (steps_slow_ > 40) {
        virtual_input.tap(Control::key_space);
    }
}

}  // namespace

Autopilot HoverGame::autopilot() const {
    return [this, pilot = Pilot{}](VirtualInput& virtual_input) mutable {
        if (page_ == Page::play) {
            pilot.step(*battle_view_, virtual_input);
        } else {
            menu_.choose(page_ == Page::main ? missions_.front().title : "Launch", virtual_input);
        }
    };
}

}  // namespace gambol::app::shooter
