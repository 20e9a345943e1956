// The static world, and what works on any world.

#include "c/world.hpp"

#include <gambol/world/static_world.hpp>

namespace gambol::c {
namespace {

static_assert(GAMBOL_TAG_WATER == tag::water && GAMBOL_TAG_TRIGGER == tag::trigger &&
              GAMBOL_TAG_GRAVITY == tag::gravity && GAMBOL_TAG_ONE_WAY == tag::one_way &&
              GAMBOL_TAG_CLIMB == tag::climb && GAMBOL_TAG_NO_CLIMB == tag::no_climb &&
              GAMBOL_TAG_NO_CAMERA == tag::no_camera);

std::vector<Vec3> read_points(const gambol_shape& shape) {
    require(shape.point_count <= max_items, "shape.point_count", "is too large");
    std::vector<Vec3> points;
    for (const gambol_vec3 point : given(shape.points, shape.point_count, "shape.points")) {
        points.push_back(read(point, "shape.points"));
    }
    return points;
}

Shape read_shape(const gambol_shape& shape) {
    switch (shape.kind) {
        case GAMBOL_BOX: return BoxShape{read(shape.size, "shape.size")};
        case GAMBOL_SPHERE: return SphereShape{shape.radius};
        case GAMBOL_CAPSULE: return CapsuleShape{shape.radius, shape.height};
        case GAMBOL_CYLINDER: return CylinderShape{shape.radius, shape.height};
        case GAMBOL_CONVEX: return ConvexShape{read_points(shape)};
        case GAMBOL_MESH: {
            require(shape.triangle_count <= max_items, "shape.triangle_count", "is too large");
            const auto indices = given(shape.indices, 3 * shape.triangle_count, "shape.indices");
            MeshShape mesh{read_points(shape)};
            for (std::size_t first = 0; first < indices.size(); first += 3) {
                mesh.triangles.push_back({indices[first], indices[first + 1], indices[first + 2]});
            }
            return mesh;
        }
        case GAMBOL_HEIGHT_FIELD: {
            const std::size_t count = std::size_t{shape.side} * shape.side;
            require(count <= max_items, "shape.side", "is too large");
            const auto heights = given(shape.heights, count, "shape.heights");
            return HeightFieldShape{shape.side, shape.spacing, {heights.begin(), heights.end()}};
        }
        default: throw Refusal{GAMBOL_BAD_VALUE, "shape.kind is none of the kinds"};
    }
}

MeshShape read_mesh(const gambol_shape& shape, const gambol_mesh_materials& materials) {
    require(shape.kind == GAMBOL_MESH, "mesh.kind", "must be GAMBOL_MESH");
    require(materials.count <= max_items, "materials.count", "is too large");
    MeshShape mesh = std::get<MeshShape>(read_shape(shape));
    for (const gambol_material& material : given(materials.materials, materials.count, "materials.materials")) {
        static_cast<void>(read_at_least_zero(material.has_friction ? material.friction : 0.0f, "each friction"));
        mesh.materials.push_back(usable_material(material));
    }
    const auto indices = given(materials.by_triangle, shape.triangle_count, "materials.by_triangle");
    mesh.triangle_materials.assign(indices.begin(), indices.end());
    return mesh;
}

void require_body(bool exists) { require(exists, "body", "is not in this world"); }

struct OwnWorld final : WorldObject {
    static constexpr const char* kind = "a world made by gambol_world_create";

    [[nodiscard]] const World& world() const override { return bodies; }
    void change_surface(BodyId body, const SurfaceChange& change) override {
        require(bodies.set_surface(body, change), "surface", "is out of range");
    }

    void add(Shape shape, const gambol_pose* pose, const gambol_surface* surface, gambol_body* body) {
        const gambol_surface look = surface != nullptr ? *surface : gambol_surface{};
        const BodyId added = required(bodies.add({.shape = std::move(shape),
                                                  .pose = read(given(pose, "pose"), "pose"),
                                                  .surface = read_surface(look),
                                                  .layer = static_cast<std::uint8_t>(look.layer)}));
        give(body, added.value);
    }

    StaticWorld bodies;
};

}  // namespace

BodyNotes& WorldObject::notes() { throw Refusal{GAMBOL_BAD_HANDLE, "this kind of world keeps no notes on its bodies"}; }

Surface read_surface(const gambol_surface& surface) {
    const float friction = surface.has_friction ? surface.friction : Surface{}.friction;
    require(friction >= 0.0f && std::isfinite(friction), "surface.friction", "must be finite and at least 0");
    require(surface.layer <= 31, "surface.layer", "must be from 0 to 31");
    require(std::isfinite(surface.gravity_pull), "surface.gravity_pull", "must be finite");
    return {surface.tags,
            friction,
            surface.material,
            {read(surface.gravity, "surface.gravity"), surface.gravity_pull, surface.gravity_priority}};
}

TriangleMaterial usable_material(const gambol_material& material) {
    const bool has_friction = material.has_friction && material.friction >= 0.0f && std::isfinite(material.friction);
    return {has_friction ? std::optional(material.friction) : std::nullopt,
            material.has_material ? std::optional(material.material) : std::nullopt};
}

Collider collider_of(const World& world, gambol_body body) {
    const std::optional<Collider> collider = world.find({body});
    require_body(collider.has_value());
    return *collider;
}

}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_world_create(gambol_handle* world) { return create<OwnWorld>(world, "world"); }

gambol_status gambol_world_add(gambol_handle world, const gambol_shape* shape, const gambol_pose* pose,
                               const gambol_surface* surface, gambol_body* body) {
    return with<OwnWorld>(world,
                          [&](OwnWorld& own) { own.add(read_shape(given(shape, "shape")), pose, surface, body); });
}

gambol_status gambol_world_add_mesh(gambol_handle world, const gambol_shape* mesh,
                                    const gambol_mesh_materials* materials, const gambol_pose* pose,
                                    const gambol_surface* surface, gambol_body* body) {
    return with<OwnWorld>(world, [&](OwnWorld& own) {
        own.add(read_mesh(given(mesh, "mesh"), given(materials, "materials")), pose, surface, body);
    });
}

gambol_status gambol_world_remove(gambol_handle world, gambol_body body) {
    return with<OwnWorld>(world, [&](OwnWorld& own) { require_body(own.bodies.remove({body})); });
}

gambol_status gambol_world_move(gambol_handle world, gambol_body body, const gambol_pose* pose, float dt) {
    return with<OwnWorld>(world, [&](OwnWorld& own) {
        const Pose target = read(given(pose, "pose"), "pose");
        const bool is_platform = read_at_least_zero(dt, "dt") > 0.0f;
        const Collider collider = collider_of(own.bodies, body);
        if (is_platform) {
            require(own.bodies.move_to({body}, target, dt), "dt", "is too short for a finite velocity");
            return;
        }
        own.bodies.set_pose({body}, target);
        if (collider.motion == Motion::kinematic) {
            own.bodies.set_velocity({body}, {});
        }
    });
}

gambol_status gambol_world_set_surface(gambol_handle world, gambol_body body, const gambol_surface* surface) {
    return with<WorldObject>(world, [&](WorldObject& scene) {
        SurfaceChange change = read_surface(given(surface, "surface"));
        change.friction = surface->has_friction ? change.friction : std::nullopt;
        change.velocity.reset();
        scene.change_surface(collider_of(scene.world(), body).id, change);
    });
}

gambol_status gambol_world_set_belt(gambol_handle world, gambol_body body, gambol_vec3 velocity) {
    return with<WorldObject>(world, [&](WorldObject& scene) {
        scene.change_surface(collider_of(scene.world(), body).id, {.velocity = read(velocity, "velocity")});
    });
}

gambol_status gambol_world_forget(gambol_handle world, gambol_body body) {
    return with<WorldObject>(world, [&](WorldObject& scene) { scene.notes().forget({body}); });
}

gambol_status gambol_world_surface_at(gambol_handle world, gambol_body body, gambol_position point,
                                      gambol_surface* surface, gambol_vec3* belt) {
    return with<WorldObject>(world, [&](const WorldObject& scene) {
        const Collider collider = collider_of(scene.world(), body);
        const Surface found = scene.world().surface_at(collider, read(point, "point"));
        given(surface, "surface") = {.tags = found.tags,
                                     .has_friction = true,
                                     .friction = found.friction,
                                     .material = found.material,
                                     .layer = collider.layer,
                                     .gravity = to_c(found.gravity.acceleration),
                                     .gravity_pull = found.gravity.pull,
                                     .gravity_priority = found.gravity.priority};
        give(belt, to_c(found.velocity));
    });
}

gambol_status gambol_world_cast_ray(gambol_handle world, gambol_position origin, gambol_vec3 travel, gambol_hit* hit) {
    return guarded([&] {
        gambol_hit& result = given(hit, "hit");
        const Ray ray{read(origin, "origin"), read(travel, "travel")};
        const Hit found = object_of<WorldObject>(world)->world().cast_ray(ray, {}).value_or(Hit{});
        result = {found.body.value, found.fraction, to_c(found.point), to_c(found.normal)};
    });
}
