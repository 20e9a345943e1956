#include <gambol/combat/weapon.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>

namespace gambol::combat {
namespace {

/// s. After a longer hitch the weapon does not empty all the shots that it missed.
constexpr float longest_step = 0.25f;
/// s. Six ticks of 1/60 s must make a tenth of a second, however they round.
constexpr float time_tolerance = 1e-5f;

/// A direction within `spread` radians of `aim`, evenly over the disc that those make on a wall.
Vec3 scatter(Vec3 aim, float spread, Random& random) {
    const float stray = spread * std::sqrt(random.unit());
    const Vec3 sideways = rotate(from_axis_angle(aim, random.between(-pi, pi)), any_perpendicular(aim));
    return aim * portable::cos(stray) + sideways * portable::sin(stray);
}

}  // namespace

void visit_fields(WeaponSettings& settings, FieldVisitor& field) {
    field({"rate", "1/s", between(0.001, 1000), "The weapon fires this many shots a second while the trigger is held."},
          settings.rate);
    field(
        {"cooldown", "s", at_least(0), "Shots are at least this far apart, even if the rate of fire would allow more."},
        settings.cooldown);
    field({"pellets", "", between(1, 256), "Each shot fires this many projectiles."}, settings.pellets);
    field({"spread", "degrees", between(0, 180), "A projectile strays from the aim by up to this angle."},
          settings.spread);
    field({"projectile", "", {}, "These are the settings of the projectiles that the weapon fires."},
          settings.projectile);
}

void visit_fields(WeaponState& state, FieldVisitor& field) {
    field({"wait", "s", at_least(0)}, state.wait);
    field({"shots"}, state.shots);
    field({"random"}, state.random.state);
}

Result<void> validate(const WeaponSettings& settings) { return check_ranges(settings); }

void step(const WeaponSettings& settings, const WeaponInput& input, float dt, WeaponState& state, ProjectilePool& pool,
          Events<ShotFired>& events) {
    if (!(dt > 0.0f)) {
        return;
    }
    dt = std::min(dt, longest_step);
    // Every shot that falls due within this tick is fired, and the remainder carries over.
    while (input.trigger && !input.muzzles.empty() && state.wait + time_tolerance < dt) {
        const auto index = static_cast<std::uint32_t>(state.shots % input.muzzles.size());
        const Position& muzzle = input.muzzles[index];
        const Vec3 aim = normalized(input.aim - muzzle);
        if (!is_finite(aim) || aim == Vec3{}) {
            break;
        }
        for (std::int32_t pellet = 0; pellet < settings.pellets; ++pellet) {
            pool.launch(settings.projectile, input.shooter, muzzle,
                        scatter(aim, radians(settings.spread), state.random), input.target);
        }
        events.push({index, muzzle, aim});
        ++state.shots;
        state.wait += std::max(1.0f / settings.rate, settings.cooldown);
    }
    state.wait = std::max(0.0f, state.wait - dt);
}

}  // namespace gambol::combat
