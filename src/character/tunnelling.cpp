#include "character/tunnelling.hpp"

#include <algorithm>

#include <gambol/world/queries.hpp>

#include "core/compiler.hpp"
#include "core/sort_few.hpp"

namespace gambol::character::detail {
namespace {

/// Skins. A path that cuts no deeper into the character only grazes it, as one does that has glanced off its proxy.
constexpr float grazing_depth = 2.0f;
/// In ticks of travel. It is over 1 because the ray starts at a body's centre, and its surface arrives sooner.
constexpr float obstacle_reach = 1.5f;
/// m from the character's surface. A body this near that is leaving may have just been fired by the character, and
/// looks the same as one that has come through. So it is never traced back: a path that will end so near hits a tick
/// early.
constexpr float muzzle_reach = 1.0f;

/// Traces one fast dynamic body past the character.
class Trace {
public:
    Trace(const Collider& other, const Step& step)
        : other_(other),
          step_(step),
          center_(to_world(other.pose, other.center_of_mass)),
          velocity_(velocity_at(other, center_)),
          only_other_{.accept = [](const Collider& collider,
                                   const void* id) { return collider.id == *static_cast<const BodyId*>(id); },
                      .context = &other.id} {}

    [[nodiscard]] std::optional<Crossing> in_last_tick() const {
        const State& state = step_.state;
        const Vec3 own_travel = velocity_ * step_.dt;
        const Vec3 travel = own_travel - (state.pose.position - step_.start.position);
        const std::optional<Entry> entry = entry_of(-travel, travel);
        if (!entry || overlap_at({}, muzzle_reach)) {
            return std::nullopt;
        }
        // Whatever the body met before the character is a shield. A wall after it shows that the body never came this
        // way, but has bounced off the wall's far side.
        const Vec3 back = own_travel * (entry->fraction - 1.0f);
        const std::optional<Hit> wall = obstacle({center_, back}, false);
        if ((wall && wall->fraction > 0.0f) || obstacle({center_ + back, own_travel * -entry->fraction}, true)) {
            return std::nullopt;
        }
        return Crossing{entry->contact, velocity_, true};
    }

    [[nodiscard]] std::optional<Crossing> in_next_tick() const {
        const std::optional<Hit> ahead = obstacle({center_, velocity_ * (obstacle_reach * step_.dt)}, true);
        const float time = (ahead ? std::min(ahead->fraction * obstacle_reach, 1.0f) : 1.0f) * step_.dt;
        const Vec3 travel = (velocity_ - (ahead ? step_.state.base_velocity : step_.state.velocity)) * time;
        const std::optional<Entry> entry = entry_of({}, travel);
        if (!entry || !will_be_untraceable(travel, ahead.has_value())) {
            return std::nullopt;
        }
        return Crossing{entry->contact, velocity_, false};
    }

private:
    struct Entry {
        mover::Contact contact;
        float fraction;  ///< Of the travel.
    };

    /// Whether the next step could not tell that the body has hit, once it has moved by `travel` (m) past the
    /// character.
    [[nodiscard]] bool will_be_untraceable(Vec3 travel, bool meets_obstacle) const {
        // The margin allows for a change of speed. It would count a body twice that the first hit does not turn back.
        const bool turns_back = step_.settings.push_bodies;
        const float margin = turns_back ? surface_margin(step_) : 0.0f;
        const std::optional<Overlap> overlap = overlap_at(travel, 0.0f);
        if (!overlap) {
            return meets_obstacle || overlap_at(travel, muzzle_reach + margin);
        }
        // On its way out, it looks as if it had been kicked. Deeper inside a proxy, the engine would hit it again.
        const bool is_leaving = dot(travel, overlap->normal) < 0.0f;
        return is_leaving && (overlap->depth <= step_.settings.skin + margin || (turns_back && step_.state.proxy));
    }

    /// Where the body enters the character if it starts `offset` (m) from where it is and moves by `travel`. Nothing
    /// unless it starts clear of the character.
    [[nodiscard]] std::optional<Entry> entry_of(Vec3 offset, Vec3 travel) const {
        // Seen from the body, it is the character that moves, the other way.
        const Pose& pose = step_.state.pose;
        const Position start = pose.position - offset;
        std::optional<Entry> first;
        for (std::size_t index = 0; index < step_.parts.size(); ++index) {
            Capsule core = rotated(step_.parts[index], pose.rotation);
            core.radius = std::max(core.radius - grazing_depth * step_.settings.skin, 0.5f * core.radius);
            const std::optional<Hit> hit = cast_capsule(step_.world, start, core, -travel, only_other_);
            if (hit && (!first || hit->fraction < first->fraction)) {
                first = Entry{{other_.id, hit->point + (offset + travel * hit->fraction), hit->normal, hit->normal,
                               0.0f, static_cast<std::int32_t>(index), Motion::dynamic},
                              hit->fraction};
            }
        }
        return first && !overlap_at(offset, 0.0f) ? first : std::nullopt;
    }

    /// The deepest overlap of the body, moved by `offset` (m), with the character, widened by `margin` (m).
    [[nodiscard]] std::optional<Overlap> overlap_at(Vec3 offset, float margin) const {
        const Pose& pose = step_.state.pose;
        std::optional<Overlap> deepest;
        for (const Capsule& part : step_.parts) {
            const Capsule wider = rotated(Capsule{part.a, part.b, part.radius + margin}, pose.rotation);
            const auto overlap = deepest_overlap(step_.world, pose.position - offset, wider, only_other_);
            if (overlap && (!deepest || overlap->depth > deepest->depth)) {
                deepest = overlap;
            }
        }
        return deepest;
    }

    /// The first thing along `ray` that could stop the body. Other fast bodies, such as a volley's, do not count.
    [[nodiscard]] std::optional<Hit> obstacle(const Ray& ray, bool with_characters) const {
        struct Rule {
            const Input& input;
            bool with_characters;
        };
        const Rule rule{step_.input, with_characters};
        const auto accept = [](const Collider& collider, const void* context) {
            const Rule& given = *static_cast<const Rule*>(context);
            return collider.id != given.input.self && admits(given.input.filter, collider) &&
                   (collider.motion != Motion::dynamic || !may_tunnel(collider)) &&
                   (collider.motion != Motion::character || given.with_characters);
        };
        return step_.world.cast_ray(ray, {.accept = accept, .context = &rule});
    }

    const Collider& other_;
    const Step& step_;
    Position center_;
    Vec3 velocity_;
    QueryFilter only_other_;
};

}  // namespace

float surface_margin(const Step& step) {
    constexpr float contact_range = 4.0f;  // Skins. An engine leaves a body about this near to what it has hit.
    return length(own_velocity(step.state)) * step.dt + contact_range * step.settings.skin;
}

[[GAMBOL_NOINLINE]] Crossings find_crossings(const Bounds& bounds, const Step& step) {
    Crossings crossings;
    step.world.moving_colliders(bounds, step.input.filter, [&](const Collider& other) {
        const bool is_solid = !is_zone(other.surface) && (other.surface.tags & tag::one_way) == 0;
        if (other.motion != Motion::dynamic || !is_solid || other.id == step.input.self ||
            other.id == step.state.ground.body) {
            return;
        }
        const Trace trace(other, step);
        std::optional<Crossing> crossing = trace.in_last_tick();
        const bool engine_will_hit = step.state.proxy && other.continuous;
        if (!crossing && !engine_will_hit) {
            crossing = trace.in_next_tick();
        }
        if (crossing) {
            crossings.push_back(*crossing);
            sort_few(crossings, [](const Crossing& each) { return each.contact.body; });
            crossings.resize(std::min(crossings.size(), max_crossings));
        }
    });
    return crossings;
}

}  // namespace gambol::character::detail
