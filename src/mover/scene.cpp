#include <gambol/mover/scene.hpp>

#include <algorithm>
#include <new>

#include "mover/penetration.hpp"

namespace gambol::mover {

using detail::Surroundings;

Scene::Scene(const World& world, const QueryFilter& filter, const SceneSetup& setup, Cache& cache) {
    static_assert(sizeof(Surroundings) <= sizeof(storage_) && std::is_trivially_destructible_v<Surroundings>);
    new (storage_) Surroundings(world, filter, setup, detail::Store::of(cache));
}

void Scene::contacts(const Body& body, const Pose& pose, float reach, FunctionRef<void(const Contact&)> report) {
    Surroundings& scene = Surroundings::of(*this);
    for (const detail::Plane& plane : scene.probe(body, pose, {.reach = reach}).planes) {
        report(scene.contact_of(plane));
    }
}

bool Scene::fits(const Body& body, const Pose& pose, BodyId only) {
    Surroundings& scene = Surroundings::of(*this);
    const detail::Probe& probe = scene.probe(body, pose, {.selection = {.only = only}});
    return std::ranges::all_of(
               probe.planes,
               [&](const detail::Plane& plane) { return plane.gap >= detail::overlap_gap * body.skin; }) &&
           detail::find_penetrations(probe, scene).empty();
}

void Scene::shift_characters(Vec3 offset) { Surroundings::of(*this).shift_characters(offset); }

void Scene::expect_floor(const Contact& floor) {
    Surroundings& scene = Surroundings::of(*this);
    scene.floor_normal = dot(floor.normal, scene.up()) > detail::landing_rim_rise ? floor.normal : scene.up();
}

std::optional<Collider> Scene::collider(BodyId body) const {
    const Surroundings& scene = Surroundings::of(*this);
    const Collider* nearby = scene.nearby(body);
    return nearby != nullptr ? *nearby : scene.world().find(body);
}

bool Scene::has_zones() const { return Surroundings::of(*this).has_zones(); }

const Stats& Scene::stats() const { return Surroundings::of(*this).stats; }

}  // namespace gambol::mover
