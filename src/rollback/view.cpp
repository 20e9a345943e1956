#include "rollback/view.hpp"

namespace gambol::rollback {

void visit_fields(View& view, FieldVisitor& field) {
    constexpr Range speeds = between(-character::speed_limit, character::speed_limit);
    field({"pose"}, view.pose);
    field({"velocity", "m/s", speeds}, view.velocity);
    field({"progress", "", between(0, 1)}, view.progress);
    field({"mode"}, view.mode);
    field({"ground"}, view.ground);
    field({"height", "m", between(0, 1000)}, view.height);
    field({"visual_offset", "m", between(-1000, 1000)}, view.visual_offset);
    field({"extras"}, view.extras);
    field({"crouched"}, view.crouched);
    field({"tucked"}, view.tucked);
    field({"frame"}, view.frame);
    field({"base_velocity", "m/s", speeds}, view.base_velocity);
}

View view_of(const character::State& body, const World& world, const View& previous) {
    View view{.pose = body.pose,
              .velocity = own_velocity(body),
              .base_velocity = body.base_velocity,
              .mode = body.mode,
              .ground = body.ground.body,
              .visual_offset = body.visual_offset,
              .height = body.height,
              .crouched = body.crouched,
              .tucked = body.tucked};
    const bool coasts = !body.ground.body && body.base_velocity != Vec3{};
    const std::optional<Collider> carrier = world.find(coasts ? previous.frame : body.ground.body);
    if (carrier && (carrier->motion == Motion::kinematic || carrier->motion == Motion::dynamic)) {
        const Quat axes = carrier->pose.rotation;
        view.frame = carrier->id;
        view.pose = {to_position(to_local(carrier->pose, body.pose.position)), inverse(axes) * body.pose.rotation};
        view.velocity = unrotate(axes, view.velocity);
        view.base_velocity = unrotate(axes, body.base_velocity - velocity_at(*carrier, body.pose.position));
    }
    return view;
}

std::optional<View> detail::in_world_space(const View& view, const World& world) {
    if (!view.frame) {
        return view;
    }
    const std::optional<Collider> carrier = world.find(view.frame);
    if (!carrier) {
        return std::nullopt;
    }
    const Quat axes = carrier->pose.rotation;
    View placed = view;
    placed.frame = {};
    placed.pose = {to_world(carrier->pose, to_vec3(view.pose.position)), normalized(axes * view.pose.rotation)};
    placed.velocity = rotate(axes, view.velocity);
    placed.base_velocity = rotate(axes, view.base_velocity) + velocity_at(*carrier, placed.pose.position);
    return placed;
}

character::State body_of(const View& view) {
    return {.pose = view.pose,
            .velocity = view.velocity + view.base_velocity,
            .base_velocity = view.base_velocity,
            .mode = view.mode,
            .height = view.height,
            .crouched = view.crouched,
            .ground = {.body = view.ground, .point = view.pose.position, .normal = up_of(view.pose.rotation)},
            .up = up_of(view.pose.rotation),
            .visual_offset = view.visual_offset,
            .last_position = view.pose.position,
            .started = view.height > 0.0f,
            .tucked = view.tucked};
}

}  // namespace gambol::rollback
