#include <gambol/camera/debug.hpp>

#include <algorithm>

#include "camera/rig.hpp"
#include "camera/sides.hpp"
#include "world/boxes.hpp"

namespace gambol::camera {
namespace {

void draw_box(const Pose& frame, Vec3 half, Mark mark, DebugSink& sink) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
            const Vec3 middle =
                multiply_each(on_axis((axis + 1) % 3, corner.x) + on_axis((axis + 2) % 3, corner.y), half);
            const Vec3 reach = on_axis(axis, half[axis]);
            sink.line(to_world(frame, middle - reach), to_world(frame, middle + reach), mark);
        }
    }
}

void draw_loop(const std::array<Position, 4>& corners, Mark mark, DebugSink& sink) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        sink.line(corners[index], corners[(index + 1) % corners.size()], mark);
    }
}

void draw_side(const PlacedVolume& placed, Side side, DebugSink& sink) {
    const Volume& volume = *placed.volume;
    const Vec3 half = volume.size * 0.5f;
    const int axis = axis_of(side);
    const Vec3 middle = on_axis(axis, sign_of(side) * half[axis]);
    const bool closed = is_closed(volume, side);
    if (closed) {
        const int length_axis = axis == 0 ? 1 : 0;
        const Vec3 reach = axis == 2 ? on_axis(1, half.y) : on_axis(2, half.z);
        const int bars = static_cast<int>(std::clamp(volume.size[length_axis], 3.0f, 40.0f));
        for (int bar = 0; bar <= bars; ++bar) {
            const float fraction = static_cast<float>(bar) / static_cast<float>(bars) - 0.5f;
            const Vec3 foot = middle + on_axis(length_axis, fraction * volume.size[length_axis]);
            sink.line(to_world(placed.pose, foot - reach), to_world(placed.pose, foot + reach), Mark::closed_side);
        }
    }
    std::string text = std::string(name_of(side)) + (closed ? ": closed" : ": open");
    if (const Transition transition = transition_at(volume, side); transition != Transition::normal) {
        text += ", " + std::string(name_of(transition));
    }
    sink.label(to_world(placed.pose, middle), text, closed ? Mark::closed_side : Mark::open_side);
}

}  // namespace

void draw_volume(const Settings& settings, const PlacedVolume& placed, bool active, DebugSink& sink) {
    const Volume& volume = *placed.volume;
    const Mark mark = active ? Mark::active_box : Mark::box;
    draw_box(placed.pose, volume.size * 0.5f, mark, sink);
    sink.label(placed.pose.position, volume.name, mark);
    for (const Side side : sides_in(volume.dimensions.value_or(settings.dimensions))) {
        draw_side(placed, side, sink);
    }
    for (const ActivationShape& shape : volume.activation_shapes) {
        draw_box({to_world(placed.pose, shape.center), placed.pose.rotation * shape.rotation},
                 shape.size * 0.5f + splat(shape.radius), Mark::activation_shape, sink);
    }
}

void draw_camera(const Settings& settings, const VolumeSet& volumes, const State& state, DebugSink& sink) {
    const View& view = state.view;
    const Volume* volume = volumes.find(state.volume);
    const float depth = std::max(-to_local(view.pose, state.target).z, view.lens.near_plane);
    const std::array<Position, 4> starts = corners_at(view, 0.0f);
    std::array<Position, 4> ends = corners_at(view, depth);
    for (std::size_t index = 0; index < ends.size(); ++index) {
        if (volume != nullptr && volume->mobility == Mobility::movable && !volume->use_rotation_axis) {
            const float height = to_local(state.frame, starts[index]).z - front_plane(settings, *volume);
            const float descent = -unrotate(state.frame.rotation, ends[index] - starts[index]).z;
            if (height > 0.0f && descent > 0.1f * height) {
                ends[index] = mix(starts[index], ends[index], height / descent);
            }
        }
        sink.line(starts[index], ends[index], Mark::frustum);
    }
    draw_loop(starts, Mark::frustum, sink);
    draw_loop(ends, Mark::frustum, sink);

    for (const Vec2 zone : {overridden(volume, &Volume::dead_zone, settings.dead_zone),
                            soft_zone_in(volume, settings).value_or(Vec2{})}) {
        if (zone != Vec2{}) {
            draw_loop({point_at(view, -zone, depth), point_at(view, {zone.x, -zone.y}, depth),
                       point_at(view, zone, depth), point_at(view, {-zone.x, zone.y}, depth)},
                      Mark::zone, sink);
        }
    }
    sink.line(state.lagged.pose.position, state.goal.pose.position, Mark::lag);
    draw_box(state.goal.pose, splat(0.15f), Mark::lag, sink);
}

}  // namespace gambol::camera
