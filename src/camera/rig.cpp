#include "camera/rig.hpp"

#include <algorithm>

#include "camera/sides.hpp"

namespace gambol::camera {
namespace {

Quat facing_along(Vec3 direction, float roll) {
    // Straight down or up, the top of the screen is where it would be just short of that.
    const bool is_vertical = square(direction.x) + square(direction.z) < 1e-10f * square(direction.y);
    const Vec3 up = is_vertical ? unit_z * direction.y : unit_y;
    const Quat level = look_rotation(direction, up);
    return roll == 0.0f ? level : level * from_axis_angle(unit_z, roll);
}

Quat orbit_facing(const Settings& settings, Quat resting, Vec3 control) {
    const Vec3 own = to_euler(resting);
    return from_euler({settings.inherit_pitch ? control.x : own.x, settings.inherit_yaw ? control.y : own.y,
                       settings.inherit_roll ? control.z : own.z});
}

/// The volume's frame, turned about its Y axis until its front faces `point`.
Pose turned_toward(const Pose& frame, const Position& point) {
    const Vec3 local = to_local(frame, point);
    return {frame.position, frame.rotation * from_axis_angle(unit_y, portable::atan2(local.x, local.z))};
}

/// What a view covers of the front plane: the box `center + scale * spread`. The scale is the distance to the plane,
/// or an orthographic view's width.
struct Footprint {
    Vec3 center{};
    Aabb spread{};
    float scale = 0.0f;
};

/// A ray flatter than this never meets the front plane.
constexpr float min_descent = 1e-4f;
/// Radians by which a corner ray may be off.
constexpr float rounding = 4e-7f;

Footprint footprint_of(const View& view, Quat rotation, Vec3 position, float height) {
    const Vec3 forward = forward_of(rotation);
    const Vec3 slope = forward / -forward.z;
    const bool perspective = view.lens.projection == Projection::perspective;
    const Vec2 half = half_size_at(view, 1.0f);
    Footprint footprint{position + slope * height, {}, perspective ? std::max(height, 0.0f) : view.lens.ortho_width};
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const Vec3 across = rotate(rotation, {corner.x * half.x, corner.y * half.y, 0.0f});
        const Vec3 ray = forward + across;
        if (!perspective) {
            footprint.spread = merged(footprint.spread, (across + slope * across.z) / view.lens.ortho_width);
        } else if (ray.z < -min_descent) {
            // A ray that grazes the plane magnifies rounding, so its landing is a small box and not a point.
            const Vec3 landing = ray / -ray.z;
            const float error_bound = rounding * length_squared(landing);
            footprint.spread = merged(footprint.spread, grown({landing - slope, landing - slope}, error_bound));
        }
    }
    return footprint;
}

/// Calls `visit` with the way from `target` to each member of the group, itself included, and that one's radius.
template <class Visit>
void for_each_member(const Position& target, std::span<const GroupMember> group, const Visit& visit) {
    visit(Vec3{}, 0.0f);
    for (const GroupMember& member : group) {
        const float weight = saturate(member.weight);
        const Vec3 way = (member.position - target) * weight;
        if (std::isfinite(length(way) + member.radius)) {
            visit(way, std::max(member.radius, 0.0f) * weight);
        }
    }
}

}  // namespace

float front_plane(const Settings& settings, const Volume& volume) {
    return volume.dimensions.value_or(settings.dimensions) == Dimensions::two ? 0.0f : 0.5f * volume.size.z;
}

Rig make_rig(const Settings& settings, const std::optional<PlacedVolume>& active, const State& state, float aspect) {
    const Volume* volume = active ? active->volume : nullptr;
    Rig rig{.volume = volume,
            .frame = active ? active->pose : Pose{{}, state.heading},
            .offset = overridden(volume, &Volume::offset, settings.offset),
            .focal_point = overridden(volume, &Volume::focal_point, settings.focal_point),
            .roll = radians(overridden(volume, &Volume::roll, settings.roll)),
            .lens = {overridden(volume, &Volume::projection, settings.projection),
                     overridden(volume, &Volume::fov, settings.fov), settings.fov_axis,
                     overridden(volume, &Volume::ortho_width, settings.ortho_width), settings.near_plane,
                     settings.far_plane},
            .aspect = aspect};
    rig.facing = facing_along(rig.focal_point - rig.offset, rig.roll);
    if (volume == nullptr) {
        if (settings.use_control_rotation) {
            rig.kind = Rig::Kind::orbit;
            rig.facing = orbit_facing(settings, rig.facing, state.control_rotation);
        }
        return rig;
    }
    if (volume->mobility == Mobility::fixed) {
        rig.kind = Rig::Kind::fixed;
    } else if (volume->use_rotation_axis) {
        rig.kind = Rig::Kind::axis;
    }
    rig.aims = volume->look_at_player && rig.kind != Rig::Kind::follow;
    rig.front = front_plane(settings, *volume);
    const bool lacks_front =
        volume->dimensions.value_or(settings.dimensions) == Dimensions::three && !is_closed(*volume, Side::front);
    if (settings.blocking_enabled && volume->blocking && !lacks_front && rig.kind != Rig::Kind::fixed) {
        rig.closed = volume->closed & (rig.kind == Rig::Kind::axis ? sides(Side::top, Side::bottom) : four_sides);
    }
    return rig;
}

View unconfined_view(const Rig& rig, const Position& subject) {
    const Pose frame = rig.kind == Rig::Kind::axis ? turned_toward(rig.frame, subject) : rig.frame;
    Vec3 offset = rig.offset;
    if (rig.kind == Rig::Kind::orbit) {
        offset = rig.focal_point - forward_of(rig.facing) * length(rig.offset - rig.focal_point);
    } else if (rig.volume != nullptr && rig.volume->relative_to_volume && rig.kind != Rig::Kind::fixed) {
        offset.z -= to_local(frame, subject).z;
    }
    const Position origin = rig.kind == Rig::Kind::fixed ? frame.position : subject;
    return {{origin + rotate(frame.rotation, offset), frame.rotation * rig.facing}, rig.lens, rig.aspect};
}

void confine(const Rig& rig, View& view) {
    if (rig.closed == 0) {
        return;
    }
    const Pose frame = rig.kind == Rig::Kind::axis ? turned_toward(rig.frame, view.pose.position) : rig.frame;
    const Quat rotation = inverse(frame.rotation) * view.pose.rotation;
    const Vec3 forward = forward_of(rotation);
    if (forward.z > -min_descent) {
        return;
    }
    const bool perspective = view.lens.projection == Projection::perspective;
    const Vec3 position = to_local(frame, view.pose.position);
    const float height = position.z - rig.front;
    const Footprint seen = footprint_of(view, rotation, position, perspective ? std::max(height, 0.0f) : height);
    const Vec3 span = seen.spread.max - seen.spread.min;
    const Vec3 size = rig.volume->size;
    const auto closes = [&](int axis, float sign) { return (rig.closed & sides(side_at(axis, sign))) != 0; };

    float scale = seen.scale;
    for (int axis = 0; axis < 2; ++axis) {
        const bool must_fit = closes(axis, 1) && closes(axis, -1) && rig.volume->oversize[axis] == Oversize::fit;
        scale = must_fit && span[axis] * scale > size[axis] ? size[axis] / span[axis] : scale;
    }
    // Moving closer along the line of sight keeps the middle of the picture where it is.
    Vec3 move = perspective ? forward * ((seen.scale - scale) / -forward.z) : Vec3{};
    view.lens.ortho_width = perspective ? view.lens.ortho_width : scale;

    for (int axis = 0; axis < 2; ++axis) {
        const float least = -0.5f * size[axis] - (seen.center[axis] + scale * seen.spread.min[axis]);
        const float most = 0.5f * size[axis] - (seen.center[axis] + scale * seen.spread.max[axis]);
        if (closes(axis, 1) && closes(axis, -1) && least > most) {
            move[axis] += 0.5f * (least + most);
        } else if (closes(axis, -1) && least > 0.0f) {
            move[axis] += least;
        } else if (closes(axis, 1) && most < 0.0f) {
            move[axis] += most;
        }
    }
    view.pose.position += rotate(frame.rotation, move);
}

void aim(const Rig& rig, const Position& subject, View& view) {
    if (rig.aims) {
        const Pose frame = rig.kind == Rig::Kind::axis ? turned_toward(rig.frame, subject) : rig.frame;
        const Vec3 sight = unrotate(frame.rotation, subject - view.pose.position) + rig.focal_point;
        view.pose.rotation = frame.rotation * facing_along(sight, rig.roll);
    }
}

Vec3 group_shift(const View& view, const Position& target, std::span<const GroupMember> group) {
    Aabb box = empty_aabb;
    for_each_member(target, group, [&](Vec3 way, float radius) {
        const Vec3 seen = unrotate(view.pose.rotation, way);
        box = merged(box, grown({seen, seen}, radius));
    });
    return rotate(view.pose.rotation, center_of(box));
}

void frame_group(const Settings& settings, const Position& focus, const Position& target,
                 std::span<const GroupMember> group, View& view) {
    const bool perspective = view.lens.projection == Projection::perspective;
    const Vec2 half = half_size_at(view, 1.0f) * (1.0f - settings.group_margin);
    const Vec3 seen_target = to_local(view.pose, target);
    float back_off = 0.0f;
    float widen = 1.0f;
    for_each_member(target, group, [&](Vec3 way, float radius) {
        const Vec3 seen = seen_target + unrotate(view.pose.rotation, way);
        const auto need = [&](float aside, float half_view) {
            // A sphere touches a slanted side of the frustum farther out than its radius.
            const float slant = perspective ? length(Vec2{1.0f, half_view}) : 1.0f;
            return (std::abs(aside) + radius * slant) / half_view;
        };
        const float needed = std::max(need(seen.x, half.x), need(seen.y, half.y));
        back_off = std::max(back_off, needed + seen.z);
        widen = std::max(widen, needed);
    });
    if (perspective) {
        const float limit = (settings.max_group_zoom - 1.0f) * std::max(-to_local(view.pose, focus).z, 0.0f);
        view.pose.position -= forward_of(view.pose.rotation) * std::min(back_off, limit);
    } else {
        view.lens.ortho_width *= std::min(widen, settings.max_group_zoom);
    }
}

}  // namespace gambol::camera
