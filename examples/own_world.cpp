// A World of the game's own: one round planetoid, far from any physics engine.

#include <cstdio>

#include <gambol/character.hpp>

using namespace gambol;

// [world]
class Planetoid final : public World {
public:
    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override {
        if (overlaps(bounds, to_world(rock_.pose, grown({}, radius))) && admits(filter, rock_)) {
            report(rock_);
        }
    }

    void geometry(const Collider& /*collider*/, const Aabb& /*local_box*/, GeometrySink& sink) const override {
        sink.round({.radius_a = radius, .radius_b = radius});
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override {
        RayCaster caster(ray);
        if (admits(filter, rock_)) {
            caster.begin(rock_);
            geometry(rock_, caster.local_box(), caster);
        }
        return caster.hit();
    }

    [[nodiscard]] std::optional<Collider> find(BodyId body) const override {
        return body == rock_.id ? std::optional(rock_) : std::nullopt;
    }

    static constexpr float radius = 5.0f;

private:
    Collider rock_{.id = {1}};
};
// [/world]

int main() {
    const Planetoid world;
    const character::Settings settings;
    character::State state{.pose = {{0, Planetoid::radius, 0}}};
    character::Cache cache;
    for (int tick = 0; tick < 240; ++tick) {
        const Vec3 up = normalized(to_vec3(state.pose.position));
        EventBuffer<character::Event> events;
        character::step(settings, {.move = cross(up, unit_x), .up = up}, world, 1.0f / 60, state, cache, events);
    }
    std::printf("walked round to a height of %.2f\n", state.pose.position.y);
    return is_grounded(state) && state.pose.position.y < -4.0 ? 0 : 1;
}
