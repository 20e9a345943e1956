// The other side of src/world.ts and src/rapier/.

#include <gambol/world/queries.hpp>

#include "host_world.hpp"
#include "io/level/solids.hpp"
#include "shapes.hpp"
#include "values.hpp"

namespace gambol::web {
namespace {

bool refuse_pose() { return refuse({"the body is gone, or its position or quaternion is not valid"}); }

}  // namespace

GAMBOL_EXPORT HostWorld* world_new() { return new HostWorld; }
GAMBOL_EXPORT void world_delete(HostWorld* world) { delete world; }

GAMBOL_EXPORT bool world_add(HostWorld* world) {
    In in;
    ColliderDescription collider{.shape = take_shape(in), .pose = in.pose()};
    LayeredSurface settings;
    const io::Document document = take_document(in);
    if (!succeeded(document.read(settings))) {
        return false;
    }
    collider.surface = settings.surface;
    collider.layer = static_cast<std::uint8_t>(settings.layer);
    if (auto* convex = std::get_if<ConvexShape>(&collider.shape); convex && convex->points.size() > max_hull_points) {
        const bool is_usable = std::ranges::all_of(convex->points, [](Vec3 point) { return is_finite(point); });
        *convex = is_usable ? io::solid_hull(convex->points).value_or(*convex) : *convex;
    }
    const Result<BodyId> added = world->mirror.level.add(collider);
    if (added) {
        Out() << *added;
    }
    return added || refuse(document.locate(added.error()));
}

GAMBOL_EXPORT bool world_remove(HostWorld* world) { return world->remove(In().body()); }

GAMBOL_EXPORT bool world_move(HostWorld* world, bool teleports) {
    In in;
    const BodyId body = in.body();
    const Pose pose = in.pose();
    return (teleports ? world->teleport(body, pose) : world->move(body, pose)) || refuse_pose();
}

GAMBOL_EXPORT bool world_set_surface(HostWorld* world) {
    In in;
    const std::optional<Collider> collider = world->mirror.level.find(in.body());
    if (!collider) {
        return refuse({"the body is gone"});
    }
    Surface surface = collider->surface;
    return succeeded(take_document(in).read(surface)) && world->mirror.level.set_surface(collider->id, surface);
}

/// Makes a collider follow a body of a physics engine. Its shape lies at an offset from the engine's collider, and the
/// velocity is that of the centre of mass.
GAMBOL_EXPORT void world_mirror(HostWorld* world, bool is_fixed) {
    In in;
    const BodyId body = in.body();
    const Pose offset = in.pose();
    const Pose frame = in.pose();
    const Pose pose{to_world(frame, to_vec3(offset.position)), frame.rotation * offset.rotation};
    Simulated& simulated = world->mirror.simulated[body.value];
    simulated.groups = in.integer();
    world->mirror.level.set_pose(body, pose);
    if (!is_fixed) {
        simulated.mass = in.real();
        const Position center = in.position();
        const Vec3 linear = in.vec3();
        const Vec3 angular = in.vec3();
        simulated.center_of_mass = to_local(pose, center);
        world->mirror.level.set_velocity(body, linear + cross(angular, pose.position - center), angular);
    }
}

/// Gives a collider of a physics engine the shape that its box stands for.
GAMBOL_EXPORT void world_set_exact_shape(HostWorld* world) {
    In in;
    Simulated& simulated = world->mirror.simulated[in.body().value];
    simulated.shape = take_exact_shape(in);
    ++simulated.revision;
}

GAMBOL_EXPORT void world_step(HostWorld* world) {
    if (const float dt = In().real(); dt > 0.0f) {
        world->step(dt);
    }
    world->crowd.index();
}

/// A ray, or with a radius a sphere.
GAMBOL_EXPORT bool world_cast(const HostWorld* world) {
    In in;
    const Ray ray{in.position(), in.vec3()};
    const float radius = in.real();
    const CollisionFilter collision{{.layers = in.integer(), .ignored = {in.body()}}, {&world->mirror, in.integer()}};
    const std::optional<Hit> hit = radius > 0.0f ? cast_sphere(world->seen(), ray, radius, collision.combined())
                                                 : world->seen().cast_ray(ray, collision.combined());
    if (hit) {
        Out() << hit->body << hit->fraction << hit->point << hit->normal;
    }
    return hit.has_value();
}

GAMBOL_EXPORT bool world_add_volume(HostWorld* world) {
    In in;
    camera::Volume volume{.parent = in.body()};
    if (!succeeded(take_document(in).read(volume))) {
        return false;
    }
    if (!volume.parent_name.empty() && !volume.parent) {
        return refuse(field_error("parent", "is a name, which only a level has; give addVolume the body instead"));
    }
    const Result<camera::VolumeId> added = world->volumes.add(std::move(volume));
    if (added) {
        Out() << static_cast<double>(added->value);
    }
    return succeeded(added);
}

GAMBOL_EXPORT bool world_remove_volume(HostWorld* world) {
    return world->volumes.remove({static_cast<std::uint64_t>(In().number())});
}

}  // namespace gambol::web
