#include "games/hover/effects.hpp"

#include <algorithm>

#include "games/hover/models.hpp"

namespace gambol::app::shooter {
namespace {

constexpr Color fire = rgb(0xffb347);
constexpr Color ember = rgb(0xff3c14, 0.0f);
constexpr Color tracer = rgb(0x8fe0ff);
constexpr Color danger = rgb(0xff3b30);
constexpr Color dust_color = rgb(0x9a9896, 0.3f);

// The values are the wave, start pitch, end pitch, duration, volume, noise, cutoff, attack, delay and range.
constexpr Sound gun_sound{Wave::square, 760, 170, 0.09f, 0.14f, 0.35f, 3600};
constexpr Sound shotgun_sound{Wave::saw, 210, 50, 0.34f, 0.5f, 0.75f, 2200};
constexpr Sound missile_sound{Wave::saw, 180, 620, 0.7f, 0.22f, 0.85f, 2400, 0.03f};
constexpr Sound enemy_gun_sound{Wave::saw, 420, 130, 0.2f, 0.25f, 0.1f, 1800, 0.005f, 0.0f, 25.0f};
constexpr Sound ricochet_sound{Wave::sine, 1900, 1200, 0.12f, 0.15f, 0.05f, 8000, 0.002f, 0.0f, 40.0f};
constexpr Sound charge_sound{Wave::triangle, 220, 0, 1.0f, 0.22f, 0.05f, 4000, 0.005f, 0.0f, 50.0f};
constexpr Sound laser_sound{Wave::saw, 1500, 110, 0.5f, 0.5f, 0.25f, 5000, 0.005f, 0.0f, 60.0f};
constexpr Sound whistle_sound{Wave::sine, 1700, 0, 1.0f, 0.2f, 0.05f, 6000, 0.005f, 0.0f, 50.0f};
constexpr Sound lock_sound{Wave::square, 880, 0, 0.09f, 0.13f, 0.0f, 3000};
constexpr Sound alarm_sound{Wave::square, 520, 0, 0.14f, 0.1f, 0.0f, 1800};
constexpr Sound warp_sound{Wave::triangle, 500, 60, 1.4f, 0.4f, 0.2f, 2000, 0.05f, 0.0f, 80.0f};

/// Returns one soft, brief flash of light.
constexpr Burst glare(float radius, float seconds, Color color, Vec3 velocity = {}) {
    return {1, velocity, 0.0f, {}, 0.0f, seconds, radius, radius, color, faded(color, 0.0f), Blend::add};
}

constexpr Burst sparks(int count, Vec3 velocity, float spread, Color color) {
    return {count, velocity, spread, {0, -6, 0},         1.0f,       0.25f + 0.03f * spread,
            0.14f, 0.05f,    color,  faded(color, 0.0f), Blend::add, 0.04f};
}

constexpr Burst puff(int count, Vec3 velocity, float spread, float radius, Color color = dust_color) {
    return {count, velocity, spread, {}, 2.0f, 0.9f, 0.3f * radius, radius, color, faded(color, 0.0f)};
}

void draw_shots(const combat::ProjectilePool& pool, float seconds_ago, Scene& scene) {
    for (std::size_t index = 0; index < pool.size(); ++index) {
        const combat::Projectile& shot = pool[index];
        const auto at = [&](float ago) {
            return shot.position - shot.velocity * std::min(seconds_ago + ago, shot.age);
        };
        const auto streak = [&](float seconds, float radius, Color color) {
            scene.streaks.push_back({at(seconds), at(0.0f), 0.4f * radius, radius, faded(color, 0.0f), color});
        };
        switch (static_cast<Shot>(shot.shooter.style)) {
            case Shot::bullet: streak(0.07f, 0.24f, tracer); break;
            case Shot::pellet: streak(0.04f, 0.2f, palette::yellow); break;
            case Shot::missile: streak(0.06f, 0.7f, fire); break;
            case Shot::enemy:
                streak(0.08f, 0.55f, danger);
                scene.sprite(at(0.0f), 0.3f, palette::white);
                break;
        }
    }
}

/// Draws a thin line that thickens with the charge. It turns white when the aim is frozen, which tells the player to
/// dodge.
void draw_laser_warning(const Actor& laser, Scene& scene) {
    const ActorState& state = laser.state;
    const LaserSettings& settings = laser.kind.laser;
    const Position head = laser.position() + unit_y * (2.6f * laser.kind.size);
    const Position muzzle = head + normalized(state.goal - head) * (2.8f * laser.kind.size);
    const bool frozen = state.timer >= settings.charge_time - settings.aim_freeze;
    const Color color = frozen ? rgb(0xffe0e0) : color_of(laser.kind);
    scene.beam(muzzle, state.goal, frozen ? 0.22f : 0.07f + 0.08f * state.charge,
               faded(color, 0.35f + 0.6f * state.charge));
    scene.sprite(muzzle, 0.6f + 3.0f * state.charge, color);
}

/// A ring as wide as the blast, another that grows to meet it, and the bomb coming down.
void draw_bomb_warning(const Actor& cannon, const Moon& moon, Scene& scene) {
    const ActorState& state = cannon.state;
    const float radius = cannon.kind.cannon.blast_radius;
    for (const float fraction : {1.0f, state.charge}) {
        const auto point = [&](int at) {
            return moon.ground_at(state.goal + bearing(12.0f * static_cast<float>(at)) * (radius * fraction)) +
                   unit_y * 0.4f;
        };
        for (int at = 0; at < 30; ++at) {
            scene.beam(point(at), point(at + 1), 0.35f, danger, Blend::cover);
        }
    }
    scene.sphere(state.goal, radius, {.color = faded(danger, 0.4f + 0.5f * state.charge), .finish = Finish::shield});
    const Position bomb = state.goal + unit_y * (130.0f * (1.0f - state.charge));
    scene.beam(state.goal, bomb, 0.3f, faded(danger, 0.7f));
    scene.streaks.push_back({bomb + unit_y * 16.0f, bomb, 0.6f, 2.2f, ember, fire});
}

}  // namespace

void Effects::explode(const Position& center, float radius, const Player& player, Feedback& feedback) {
    particles_.emit(center, puff(6, unit_y * radius, 2.0f * radius, radius, rgb(0x2c2a2c, 0.6f)));
    particles_.emit(center,
                    {10, {}, 3.5f * radius, {}, 4.0f, 0.7f, 0.45f * radius, 0.8f * radius, fire, ember, Blend::add});
    particles_.emit(center, glare(1.8f * radius, 0.22f, rgb(0xfff2d0)));
    particles_.emit(center, sparks(static_cast<int>(6.0f * radius), unit_y * radius, 8.0f + 3.5f * radius, fire));
    flashes_.push_back({center, {}, 1.8f * radius, fire});

    Sound boom = varied(sounds::explosion, random_.between(0.9f, 1.1f) * (radius < 3.0f ? 1.7f : 1.0f),
                        radius < 3.0f ? 0.5f : 1.0f);
    boom.range = 10.0f * radius;
    feedback.play(boom, center);
    const float felt = saturate(2.5f * radius / (distance(center, player.position()) + 1.0f));
    trauma_ = saturate(trauma_ + felt);
    feedback.rumble(felt, 0.5f * felt, 0.35f);
}

void Effects::show_shot(const Cue& cue, Vec3 carried, Feedback& feedback) {
    const float pitch = random_.between(0.94f, 1.06f);
    switch (cue.shot) {
        case Shot::bullet:
            particles_.emit(cue.position, glare(0.5f, 0.07f, tracer, carried));
            feedback.play(varied(gun_sound, pitch), cue.position);
            feedback.rumble(0.0f, 0.15f, 0.05f);
            feedback.count("bullets");
            break;
        case Shot::pellet:
            particles_.emit(cue.position, glare(1.1f, 0.12f, fire, carried));
            feedback.play(varied(shotgun_sound, pitch), cue.position);
            feedback.rumble(0.5f, 0.4f, 0.12f);
            feedback.count("shotgun_blasts");
            trauma_ = std::max(trauma_, 0.35f);
            break;
        case Shot::missile:
            feedback.play(varied(missile_sound, pitch), cue.position);
            feedback.rumble(0.35f, 0.2f, 0.2f);
            feedback.count("missiles");
            break;
        case Shot::enemy:
            particles_.emit(cue.position, glare(1.2f, 0.12f, danger));
            feedback.play(varied(enemy_gun_sound, pitch), cue.position);
            break;
    }
}

void Effects::show(const Cue& cue, const Battle& battle, Feedback& feedback) {
    const Player& player = battle.player();
    switch (cue.type) {
        case Cue::Type::shot: show_shot(cue, player.velocity(), feedback); break;
        case Cue::Type::impact:
            if (cue.shot == Shot::missile) {
                explode(cue.position, 2.0f, player, feedback);
            } else {
                particles_.emit(cue.position, sparks(4, cue.offset * 5.0f, 7.0f, fire));
                particles_.emit(cue.position, puff(1, cue.offset * 2.5f, 1.0f, 1.2f));
            }
            break;
        case Cue::Type::deflected:
            particles_.emit(cue.position + cue.offset, glare(2.2f, 0.3f, tracer));
            feedback.play(ricochet_sound, cue.position);
            break;
        case Cue::Type::laser:
            flashes_.push_back({cue.position, cue.offset, 1.1f, rgb(0xff4060)});
            particles_.emit(cue.position + cue.offset, sparks(16, unit_y * 6.0f, 14.0f, danger));
            feedback.play(laser_sound, cue.position);
            break;
        case Cue::Type::bomb:
            flashes_.push_back({cue.position, unit_y * 400.0f, 4.0f, fire});
            feedback.play(varied(sounds::explosion, 0.6f, 0.5f));
            break;
        case Cue::Type::blast:
        case Cue::Type::wreck: explode(cue.position, cue.size, player, feedback); break;
        case Cue::Type::warp:
            flashes_.push_back({cue.position, {}, std::max(1.4f * cue.size, 6.0f), tracer});
            feedback.play(warp_sound, cue.position);
            break;
        case Cue::Type::wound:
            trauma_ = saturate(trauma_ + 0.25f + cue.size / 50.0f);
            feedback.play(varied(sounds::hurt, 1.0f, 0.6f + saturate(cue.size / 30.0f)));
            feedback.rumble(saturate(0.3f + cue.size / 40.0f), 0.5f, 0.2f);
            break;
        case Cue::Type::repair:
            particles_.emit(cue.position, sparks(30, player.velocity() + unit_y * 4.0f, 6.0f, palette::green));
            feedback.play(sounds::pickup);
            break;
        case Cue::Type::lock: feedback.play(varied(lock_sound, 0.85f + 0.15f * cue.size)); break;
        case Cue::Type::jump:
            particles_.emit(battle.moon().ground_at(cue.position), puff(10, unit_y, 8.0f, 1.6f));
            feedback.play(sounds::whoosh);
            break;
        case Cue::Type::landing:
            if (cue.size > 4.0f) {
                particles_.emit(battle.moon().ground_at(cue.position), puff(10, unit_y, cue.size, 1.6f));
                feedback.play(varied(sounds::land, 1.0f, saturate(cue.size / 12.0f)));
                feedback.rumble(saturate(cue.size / 20.0f), 0.0f, 0.15f);
            }
            break;
        case Cue::Type::objective: feedback.fanfare(); break;
    }
}

void Effects::follow_craft(const Player& player, Feedback& feedback) {
    const float pace = saturate(length(player.velocity()) / 25.0f);
    feedback.hold(player_id.value, varied(sounds::engine, 0.8f + 0.9f * pace, 0.5f + 0.4f * pace));
    const std::span<const hover::ThrusterContact> thrusters = player.thrusters();
    if (!thrusters.empty() && random_.chance(0.2f + 0.7f * pace)) {
        if (const hover::ThrusterContact& contact = thrusters[steps_ % thrusters.size()]; contact.touching) {
            particles_.emit(contact.point, puff(1, player.velocity() * 0.5f + unit_y, 3.0f, 0.9f));
        }
    }
    if (player.health_ratio() < 0.3f) {
        particles_.emit(player.position(),
                        puff(steps_ % 4 == 0 ? 1 : 0, unit_y * 3.0f, 1.0f, 0.9f, rgb(0x202020, 0.5f)));
        if (steps_ % 50 == 0) {
            feedback.play(alarm_sound);
        }
    }
}

void Effects::step(const Battle& battle, float dt, Feedback& feedback) {
    dt_ = dt;
    ++steps_;
    trauma_ = std::max(0.0f, trauma_ - 1.8f * dt);
    particles_.step(dt);
    for (Flash& flash : flashes_) {
        flash.age += 2.0f * dt;
    }
    std::erase_if(flashes_, [](const Flash& flash) { return flash.age >= 1.0f; });

    for (const Cue& cue : battle.cues()) {
        show(cue, battle, feedback);
    }
    if (battle.player().alive()) {
        follow_craft(battle.player(), feedback);
    }
    for (std::size_t index = 0; index < battle.projectiles().size(); ++index) {
        if (const combat::Projectile& shot = battle.projectiles()[index];
            static_cast<Shot>(shot.shooter.style) == Shot::missile && shot.age > 0.05f) {
            Burst smoke = puff(1, shot.velocity * 0.02f, 0.4f, 0.9f, rgb(0xe4e8f0, 0.45f));
            smoke.stretch = 0.8f;
            particles_.emit(shot.position - shot.velocity * dt, smoke);
        }
    }
    for (const std::unique_ptr<Actor>& actor : battle.actors()) {
        const ActorState& state = actor->state;
        if (state.charge > 0.0f && !state.gone && actor->kind.role == Role::laser) {
            feedback.hold(actor->id.value, varied(charge_sound, 1.0f + 3.0f * square(state.charge), state.charge),
                          actor->position());
        } else if (state.charge > 0.0f && !state.gone) {
            feedback.hold(actor->id.value, varied(whistle_sound, 1.0f - 0.65f * state.charge), state.goal);
        }
    }
}

void Effects::draw(const Battle& battle, const FrameInfo& frame, Scene& scene) const {
    particles_.draw(scene);
    draw_shots(battle.projectiles(), (1.0f - frame.blend) * dt_, scene);
    for (const Flash& flash : flashes_) {
        const float left = 1.0f - flash.age;
        if (flash.reach == Vec3{}) {
            scene.sphere(flash.position, flash.radius * (1.05f - left * left),
                         {.color = faded(flash.color, left), .finish = Finish::shield});
        } else {
            scene.beam(flash.position, flash.position + flash.reach, flash.radius * left, flash.color);
            scene.beam(flash.position, flash.position + flash.reach, 0.4f * flash.radius * left, palette::white);
        }
    }
    for (const std::unique_ptr<Actor>& actor : battle.actors()) {
        if (actor->state.gone || actor->state.charge <= 0.0f) {
            continue;
        }
        if (actor->kind.role == Role::laser) {
            draw_laser_warning(*actor, scene);
        } else {
            draw_bomb_warning(*actor, battle.moon(), scene);
        }
    }
}

Pose Effects::shaken(const Pose& view, double time, float strength) const {
    const auto wobble = [&](std::uint64_t seed) {
        return strength * square(trauma_) * noise({static_cast<float>(std::fmod(time * 24.0, 1e4)), 0.0f}, seed);
    };
    return {to_world(view, Vec3{0.4f * wobble(1), 0.4f * wobble(2), 0.0f}),
            view.rotation * from_axis_angle(unit_z, 0.04f * wobble(3))};
}

}  // namespace gambol::app::shooter
