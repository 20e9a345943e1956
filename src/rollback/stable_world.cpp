#include <gambol/rollback/stable_world.hpp>

#include <algorithm>

#include <gambol/character/crowd.hpp>
#include <gambol/core/random.hpp>

namespace gambol::rollback {
namespace {

template <class Bindings> auto place_in(Bindings& bindings, BodyId key) {
    return std::ranges::lower_bound(bindings, key, {}, [](const auto& binding) { return binding.key; });
}

template <class Bindings> BodyId value_in(const Bindings& bindings, BodyId key) {
    const auto found = place_in(bindings, key);
    return found != bindings.end() && found->key == key ? found->value : BodyId{};
}

}  // namespace

/// A filter in stable ids, as one that the wrapped world can apply.
struct StableWorld::Query {
    const StableWorld& world;
    const QueryFilter& filter;
    std::optional<BodyId> below{};  ///< Admits only lower stable ids.

    [[nodiscard]] QueryFilter wrapped() const {
        const auto accept = [](const Collider& local, const void* context) {
            const Query& query = *static_cast<const Query*>(context);
            const Collider stable = query.world.as_stable(local);
            return stable.id && (!query.below || stable.id < *query.below) && admits(query.filter, stable);
        };
        return {filter.layers, filter.any_of, filter.none_of, filter.include, {}, accept, this};
    }
};

bool StableWorld::bind(BodyId local, BodyId stable) {
    if (!local || !stable || character::Crowd::member_of(stable) || stable_id(local) || local_id(stable)) {
        return false;
    }
    const auto in_locals = place_in(by_local_, local);
    const auto in_stables = place_in(by_stable_, stable);
    keeps_order_ = keeps_order_ && in_locals - by_local_.begin() == in_stables - by_stable_.begin();
    by_local_.insert(in_locals, {local, stable});
    by_stable_.insert(in_stables, {stable, local});
    return true;
}

bool StableWorld::unbind(BodyId stable) {
    const BodyId local = local_id(stable);
    if (local) {
        by_local_.erase(place_in(by_local_, local));
        by_stable_.erase(place_in(by_stable_, stable));
    }
    return static_cast<bool>(local);
}

BodyId StableWorld::local_id(BodyId stable) const { return value_in(by_stable_, stable); }
BodyId StableWorld::stable_id(BodyId local) const { return value_in(by_local_, local); }

Collider StableWorld::as_stable(Collider collider) const {
    // Caches tell geometry apart by id and key, and an id may be bound again to a body whose own key is the same.
    collider.shape_key ^= scramble(collider.id.value);
    collider.id = stable_id(collider.id);
    return collider;
}

Collider StableWorld::as_local(Collider collider) const {
    collider.id = local_id(collider.id);
    collider.shape_key ^= scramble(collider.id.value);
    return collider;
}

void StableWorld::colliders(const Bounds& bounds, const QueryFilter& filter,
                            FunctionRef<void(const Collider&)> report) const {
    const Query query{*this, filter};
    world_->colliders(bounds, query.wrapped(), [&](const Collider& local) { report(as_stable(local)); });
}

void StableWorld::moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                                   FunctionRef<void(const Collider&)> report) const {
    const Query query{*this, filter};
    world_->moving_colliders(bounds, query.wrapped(), [&](const Collider& local) { report(as_stable(local)); });
}

void StableWorld::geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const {
    if (const Collider local = as_local(collider); local.id) {
        world_->geometry(local, local_box, sink);
    }
}

std::optional<Hit> StableWorld::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    Query query{*this, filter};
    std::optional<Hit> nearest;
    // An engine settles a tie by its own ids. Where those are in another order, the lowest stable id is sought.
    for (std::optional<Hit> hit = world_->cast_ray(ray, query.wrapped());
         hit && (!nearest || hit->fraction <= nearest->fraction);
         hit = keeps_order_ ? std::nullopt : world_->cast_ray(ray, query.wrapped())) {
        hit->body = stable_id(hit->body);
        query.below = hit->body;
        nearest = hit;
    }
    return nearest;
}

std::optional<Collider> StableWorld::find(BodyId body) const {
    const std::optional<Collider> local = world_->find(local_id(body));
    return local ? std::optional{as_stable(*local)} : std::nullopt;
}

Surface StableWorld::surface_at(const Collider& collider, const Position& point) const {
    return world_->surface_at(as_local(collider), point);
}

}  // namespace gambol::rollback
