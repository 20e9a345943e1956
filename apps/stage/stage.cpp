#include "stage/stage.hpp"

#include "stage/backends.hpp"

#ifdef GAMBOL_HAS_JOLT
#include "stage/jolt_stage.hpp"
#endif
#ifdef GAMBOL_HAS_BULLET
#include "stage/bullet_stage.hpp"
#endif

namespace gambol::app {

Names choice_names(Backend /*backend*/) {
    static constexpr std::string_view names[] = {"static", "jolt", "bullet"};
    return names;
}

std::vector<Backend> built_backends() {
    std::vector<Backend> backends{Backend::static_world};
#ifdef GAMBOL_HAS_JOLT
    backends.push_back(Backend::jolt);
#endif
#ifdef GAMBOL_HAS_BULLET
    backends.push_back(Backend::bullet);
#endif
    return backends;
}

Backend default_backend() {
#ifdef GAMBOL_HAS_JOLT
    return Backend::jolt;
#else
    return Backend::static_world;
#endif
}

Result<std::unique_ptr<Stage>> make_stage(Backend backend) {
    if (backend == Backend::static_world) {
        return make_static_stage();
    }
#ifdef GAMBOL_HAS_JOLT
    if (backend == Backend::jolt) {
        return std::unique_ptr<Stage>(make_jolt_stage());
    }
#endif
#ifdef GAMBOL_HAS_BULLET
    if (backend == Backend::bullet) {
        return std::unique_ptr<Stage>(make_bullet_stage());
    }
#endif
    const std::string name(choice_names(backend)[static_cast<std::size_t>(backend)]);
    return field_error("backend", "\"" + name + "\" is not in this build");
}

void Stage::move_kinematic(BodyId body, const Pose& target, float dt) {
    if (const auto collider = world().find(body); collider && collider->motion == Motion::kinematic && dt > 0.0f) {
        const Pose& now = collider->pose;
        const Vec3 turn = to_rotation_vector(target.rotation * inverse(now.rotation));
        set_velocity(body, (target.position - now.position) / dt, turn / dt);
    }
}

Result<void> validate(const BodyDescription& body) {
    if (body.motion == Motion::character) {
        return field_error("motion", "must be fixed, kinematic or dynamic");
    }
    if (!is_finite(body.linear_velocity)) {
        return field_error("linear_velocity", "must be finite");
    }
    if (!is_finite(body.angular_velocity)) {
        return field_error("angular_velocity", "must be finite");
    }
    if (body.motion == Motion::dynamic) {
        if (!(body.mass > 0.0f) || !std::isfinite(body.mass)) {
            return field_error("mass", "must be above 0 for a dynamic body, but is " + number_text(body.mass));
        }
        if (std::holds_alternative<MeshShape>(body.collider.shape) ||
            std::holds_alternative<HeightFieldShape>(body.collider.shape)) {
            return field_error("shape", "must be a solid for a dynamic body; use a convex shape instead");
        }
    }
    if (const std::optional<Hinge>& hinge = body.hinge) {
        if (body.motion != Motion::dynamic) {
            return field_error("hinge", "needs a dynamic body: give it a mass");
        }
        if (!is_finite(hinge->pivot) || !is_finite(hinge->axis) || normalized(hinge->axis) == Vec3{}) {
            return field_error("hinge", "must have a finite pivot, and an axis that is not zero");
        }
        if (!(hinge->min_angle >= -pi && hinge->min_angle <= 0.0f && hinge->max_angle >= 0.0f &&
              hinge->max_angle <= pi && hinge->min_angle < hinge->max_angle)) {
            return field_error("hinge", "must have a range of angles that holds 0, within half a turn each way");
        }
    }
    return validate(body.collider);
}

}  // namespace gambol::app
