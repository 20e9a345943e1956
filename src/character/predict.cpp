#include <gambol/character/predict.hpp>

#include <algorithm>

namespace gambol::character {
namespace {

/// A world as it will be, if its kinematic bodies keep their velocity and spin.
class LaterWorld final : public World {
public:
    /// `time` is in seconds from now.
    LaterWorld(const World& now, float time) : now_(&now), time_(time) {}

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override {
        now_->colliders(bounds, filter, [&](const Collider& collider) {
            if (!is_driven(collider)) {
                report(collider);
            }
        });
        kinematic_colliders(bounds, filter, report);
    }

    void kinematic_colliders(const Bounds& bounds, const QueryFilter& filter,
                             FunctionRef<void(const Collider&)> report) const override {
        const Vec3 margin = splat(fastest_foreseen * time_);
        now_->kinematic_colliders({bounds.min - margin, bounds.max + margin}, filter, [&](const Collider& collider) {
            if (reaches(collider, bounds)) {
                report(later(collider));
            }
        });
    }

    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override {
        now_->geometry(as_now(collider), local_box, sink);
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override {
        QueryFilter still = filter;
        still.context = &filter;
        still.accept = [](const Collider& collider, const void* given) {
            return !is_driven(collider) && admits(*static_cast<const QueryFilter*>(given), collider);
        };
        std::optional<Hit> nearest = now_->cast_ray(ray, still);
        const Bounds bounds = to_world({ray.origin}, Aabb{min_each({}, ray.travel), max_each({}, ray.travel)});
        kinematic_colliders(bounds, filter, [&](const Collider& collider) {
            const std::optional<Hit> hit = cast_at(collider, ray);
            if (hit &&
                (!nearest || std::pair(hit->fraction, hit->body) < std::pair(nearest->fraction, nearest->body))) {
                nearest = hit;
            }
        });
        return nearest;
    }

    [[nodiscard]] std::optional<Collider> find(BodyId body) const override {
        const std::optional<Collider> found = now_->find(body);
        return found ? std::optional(later(*found)) : found;
    }

    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override {
        const Collider present = as_now(collider);
        return now_->surface_at(present,
                                is_driven(collider) ? to_world(present.pose, to_local(collider.pose, point)) : point);
    }

private:
    /// m/s. A faster body may be seen late.
    static constexpr float fastest_foreseen = 50.0f;

    [[nodiscard]] Collider later(Collider collider) const {
        if (is_driven(collider)) {
            collider.pose = {
                collider.pose.position + collider.linear_velocity * time_,
                normalized(from_rotation_vector(collider.angular_velocity * time_) * collider.pose.rotation)};
        }
        return collider;
    }

    [[nodiscard]] Collider as_now(const Collider& collider) const {
        return is_driven(collider) ? now_->find(collider.id).value_or(collider) : collider;
    }

    /// A filter for `body` alone, which must outlive it.
    [[nodiscard]] static QueryFilter only(const BodyId& body) {
        return {
            .include = Include::both,
            .accept = [](const Collider& other, const void* id) { return other.id == *static_cast<const BodyId*>(id); },
            .context = &body};
    }

    /// Whether `present` will touch `bounds`. The world is asked about the same box beside the body as it is now.
    [[nodiscard]] bool reaches(const Collider& present, const Bounds& bounds) const {
        bool found = false;
        now_->kinematic_colliders(to_world(present.pose, to_local(later(present).pose, bounds)), only(present.id),
                                  [&](const Collider& /*collider*/) { found = true; });
        return found;
    }

    [[nodiscard]] std::optional<Hit> cast_at(const Collider& collider, const Ray& ray) const {
        const Pose present = as_now(collider).pose;
        const Quat back = present.rotation * inverse(collider.pose.rotation);
        std::optional<Hit> hit = now_->cast_ray(
            {to_world(present, to_local(collider.pose, ray.origin)), rotate(back, ray.travel)}, only(collider.id));
        if (hit) {
            hit->point = to_world(collider.pose, to_local(present, hit->point));
            hit->normal = unrotate(back, hit->normal);
        }
        return hit;
    }

    const World* now_;
    float time_;
};

}  // namespace

void detail::foresee(Input input, const World& world, float dt, const State& state, std::span<PredictedStep> path,
                     FunctionRef<void(const Input&, const World&)> step) {
    const float tick = dt > 0.0f ? std::min(dt, 1.0f) : 0.0f;
    float steps = 0.0f;
    for (PredictedStep& foreseen : path) {
        step(input, LaterWorld(world, ++steps * tick));
        foreseen = {state.pose, state.velocity, state.mode};
        input.jump = input.traverse = false;
        input.knock_back = {};
    }
}

void predict(const Settings& settings, const Input& input, const World& world, float dt, const State& state,
             Cache& cache, std::span<PredictedStep> path) {
    State future = state;
    EventBuffer<Event, 1> unheard;
    detail::foresee(input, world, dt, future, path, [&](const Input& held, const World& later) {
        step(settings, held, later, dt, future, cache, unheard);
    });
}

}  // namespace gambol::character
