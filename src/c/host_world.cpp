// The host's own world, through its callbacks.

#include <gambol/world/ray_caster.hpp>

#include "c/world.hpp"
#include "world/triangle_batch.hpp"

namespace gambol::c {
namespace {

Collider read_collider(const gambol_collider& collider) {
    const bool is_dynamic = collider.motion == GAMBOL_DYNAMIC;
    require(collider.body != 0, "collider.body", "must not be 0");
    require(collider.motion >= GAMBOL_FIXED && collider.motion <= GAMBOL_DYNAMIC, "collider.motion", "is unknown");
    require(!is_dynamic || (collider.mass > 0.0f && std::isfinite(collider.mass)), "collider.mass", "must be above 0");
    return {.id = {collider.body},
            .pose = read(collider.pose, "collider.pose"),
            .linear_velocity = read(collider.linear_velocity, "collider.linear_velocity"),
            .angular_velocity = read(collider.angular_velocity, "collider.angular_velocity"),
            .motion = static_cast<Motion>(collider.motion),
            .layer = static_cast<std::uint8_t>(collider.surface.layer),
            .height_field = collider.height_field,
            .mass = is_dynamic ? collider.mass : 0.0f,
            .center_of_mass = read(collider.center_of_mass, "collider.center_of_mass"),
            .surface = read_surface(collider.surface),
            .shape_key = collider.shape_key};
}

/// Where this thread's `gambol_report` calls go, for as long as a callback runs. Callbacks nest.
class Listener {
public:
    using Report = FunctionRef<void(const Collider&)>;

    Listener(const Report* report, GeometrySink* sink) : report_(report), sink_(sink), outer_(current) {
        current = this;
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { current = outer_; }

    static const Report& report() {
        require(current != nullptr && current->report_ != nullptr, "this", "is only for the callback \"colliders\"");
        return *current->report_;
    }

    static GeometrySink& sink() {
        require(current != nullptr && current->sink_ != nullptr, "this", "is only for the callback \"geometry\"");
        return *current->sink_;
    }

private:
    static inline thread_local const Listener* current = nullptr;

    const Report* report_;
    GeometrySink* sink_;
    const Listener* outer_;
};

class HostWorld final : public WorldObject, World {
public:
    static constexpr const char* kind = "a world made by gambol_world_create_custom";

    [[nodiscard]] const World& world() const override { return *this; }
    [[nodiscard]] BodyNotes& notes() override { return notes_; }

    gambol_world_callbacks host{};
    gambol_material_callback materials = nullptr;

private:
    [[nodiscard]] Collider amended(Collider collider) const {
        notes_.amend(collider);
        collider.surface_varies = materials != nullptr;
        return collider;
    }

    void colliders(const Bounds& bounds, const QueryFilter& filter, Listener::Report report) const override {
        const auto sift = [&](const Collider& reported) {
            if (const Collider collider = amended(reported); admits(filter, collider)) {
                report(collider);
            }
        };
        const Listener::Report sifted(sift);
        const Listener listener(&sifted, nullptr);
        const gambol_position min = to_c(bounds.min);
        const gambol_position max = to_c(bounds.max);
        host.colliders(host.user, &min, &max);
    }

    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override {
        const Listener listener(nullptr, &sink);
        const gambol_vec3 min = to_c(local_box.min);
        const gambol_vec3 max = to_c(local_box.max);
        host.geometry(host.user, collider.id.value, &min, &max);
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override {
        RayCaster caster(ray);
        const Aabb reach = grown(merged(Aabb{}, ray.travel), 1e-5f + 1e-6f * length(ray.travel));
        colliders(to_world({ray.origin}, reach), filter, [&](const Collider& collider) {
            caster.begin(collider);
            geometry(collider, caster.local_box(), caster);
        });
        std::optional<Hit> hit = caster.hit();
        if (const std::optional<Collider> collider = hit && materials != nullptr ? find(hit->body) : std::nullopt) {
            hit->surface = surface_at(*collider, hit->point);
        }
        return hit;
    }

    [[nodiscard]] std::optional<Collider> find(BodyId body) const override {
        const Listener listener(nullptr, nullptr);
        gambol_collider found{.body = body.value};
        std::optional<Collider> collider;
        if (body && host.find(host.user, body.value, &found)) {
            static_cast<void>(
                guarded([&] { collider = amended(read_collider(found)); }));  // An invalid one counts as gone.
        }
        return collider;
    }

    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override {
        gambol_material material{};
        if (materials != nullptr) {
            const Listener listener(nullptr, nullptr);
            const gambol_position place = to_c(point);
            materials(host.user, collider.id.value, &place, &material);
        }
        return with_material(collider.surface, usable_material(material));
    }

    BodyNotes notes_;
};

/// Calls `visit` with each triangle, but only if all are finite.
void for_each_triangle(const gambol_vec3* corners, std::size_t count, FunctionRef<void(const Triangle&)> visit) {
    require(count <= max_items, "triangle_count", "is too large");
    for (const gambol_vec3 corner : given(corners, 3 * count, "corners")) {
        static_cast<void>(read(corner, "corners"));
    }
    for (const gambol_vec3* first = corners; first != corners + 3 * count; first += 3) {
        visit({read(first[0], ""), read(first[1], ""), read(first[2], "")});
    }
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_world_create_custom(const gambol_world_callbacks* callbacks, gambol_handle* world) {
    return create<HostWorld>(world, "world", [&](HostWorld& made) {
        made.host = given(callbacks, "callbacks");
        require(made.host.colliders != nullptr && made.host.geometry != nullptr && made.host.find != nullptr,
                "callbacks", "must all be given");
    });
}

gambol_status gambol_world_read_materials(gambol_handle world, gambol_material_callback callback) {
    return with<HostWorld>(world, [&](HostWorld& scene) { scene.materials = callback; });
}

gambol_status gambol_report_collider(const gambol_collider* collider) {
    return guarded([&] { Listener::report()(read_collider(given(collider, "collider"))); });
}

gambol_status gambol_report_triangles(const gambol_vec3* corners, size_t triangle_count) {
    return guarded([&] {
        TriangleBatch batch(Listener::sink());
        for_each_triangle(corners, triangle_count, [&](const Triangle& triangle) { batch.add(triangle); });
    });
}

gambol_status gambol_report_convex(const gambol_vec3* corners, size_t triangle_count) {
    return guarded([&] {
        require(triangle_count >= 4 && triangle_count <= GeometrySink::max_listed_faces, "triangle_count",
                "must be from 4 to 512");
        FixedVector<Triangle, GeometrySink::max_listed_faces> faces;
        for_each_triangle(corners, triangle_count, [&](const Triangle& face) { faces.push_back(face); });
        Listener::sink().convex(faces);
    });
}

gambol_status gambol_report_box(gambol_vec3 center, gambol_quat rotation, gambol_vec3 size) {
    return guarded([&] {
        require(size.x > 0.0f && size.y > 0.0f && size.z > 0.0f, "size", "must be above 0");
        Listener::sink().box(read(center, "center"), read(rotation, "rotation"), read(size, "size") * 0.5f);
    });
}

gambol_status gambol_report_capsule(gambol_vec3 a, gambol_vec3 b, float radius) {
    return guarded(
        [&] { Listener::sink().round({read(a, "a"), read(b, "b"), read_above_zero(radius, "radius"), radius}); });
}

gambol_status gambol_report_cylinder(gambol_vec3 a, gambol_vec3 b, float radius) {
    return guarded([&] {
        require(read(a, "a") != read(b, "b"), "b", "must differ from a");
        Listener::sink().cylinder({read(a, "a"), read(b, "b"), read_above_zero(radius, "radius"), radius});
    });
}
