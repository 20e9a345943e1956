#include "shell/view.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

Rect area_on_hud(const View& view, Vec2 hud_size) {
    return {{view.area.corner.x * hud_size.x, view.area.corner.y * hud_size.y},
            {view.area.size.x * hud_size.x, view.area.size.y * hud_size.y}};
}

}  // namespace

Frustum perspective(float vertical_fov, float aspect) {
    const float top = std::tan(vertical_fov * 0.5f);
    return {-top * aspect, top * aspect, -top, top};
}

View view_of(const camera::View& camera) {
    const Vec2 half = camera::half_size_at(camera, 1.0f);
    const bool flat = camera.lens.projection == camera::Projection::orthographic;
    return {camera.pose, {-half.x, half.x, -half.y, half.y, flat, camera.lens.near_plane, camera.lens.far_plane}};
}

ScreenPoint project(const View& view, Vec2 hud_size, const Position& point, float margin) {
    const Frustum& frustum = view.frustum;
    const Rect area = area_on_hud(view, hud_size);
    const Vec3 local = to_local(view.pose, point);
    // Dividing by the absolute depth keeps a point behind the view on the side that the player should turn to.
    const float depth = frustum.orthographic ? 1.0f : std::max(std::abs(local.z), 1e-3f);
    const Vec2 offset{((local.x / depth - frustum.left) / (frustum.right - frustum.left) - 0.5f) * area.size.x,
                      (0.5f - (local.y / depth - frustum.bottom) / (frustum.top - frustum.bottom)) * area.size.y};
    const Vec2 room{std::max(area.size.x * 0.5f - margin, 0.0f), std::max(area.size.y * 0.5f - margin, 0.0f)};
    const Vec2 direction = length(offset) > 1e-3f ? offset / length(offset) : Vec2{0.0f, 1.0f};
    if (local.z < 0.0f && std::abs(offset.x) <= room.x && std::abs(offset.y) <= room.y) {
        return {center_of(area) + offset, true, direction};
    }
    const float reach =
        std::min(room.x / std::max(std::abs(direction.x), 1e-6f), room.y / std::max(std::abs(direction.y), 1e-6f));
    return {center_of(area) + direction * reach, false, direction};
}

PickRay pick_ray_through(const View& view, Vec2 hud_size, Vec2 point) {
    const Frustum& frustum = view.frustum;
    const Rect area = area_on_hud(view, hud_size);
    const Vec3 across{mix(frustum.left, frustum.right, (point.x - area.corner.x) / area.size.x),
                      mix(frustum.top, frustum.bottom, (point.y - area.corner.y) / area.size.y), 0.0f};
    if (frustum.orthographic) {
        return {to_world(view.pose, across), forward_of(view.pose.rotation)};
    }
    return {view.pose.position, rotate(view.pose.rotation, normalized(across - unit_z))};
}

void draw_marker(const View& view, const Position& point, const std::string& label, Color color, Hud& hud) {
    const ScreenPoint spot = project(view, hud.size, point, 64.0f);
    const Vec2 along = spot.visible ? Vec2{0.0f, 1.0f} : spot.direction;
    const Vec2 across{-along.y, along.x};
    const auto shape = [&](float size, Color fill) {
        const Vec2 side = across * size;
        hud.triangle(spot.point + side, spot.point - side, spot.point + along * (size * (spot.visible ? 1.2f : 1.9f)),
                     fill);
        if (spot.visible) {
            hud.triangle(spot.point - side, spot.point + side, spot.point - along * (size * 1.2f), fill);
        }
    };
    shape(10.0f, faded(palette::ink, 0.6f * color.a));
    shape(7.5f, color);
    const bool arrow_below = !spot.visible && along.y > 0.5f;
    // Move the label clear of any text that is already there, such as that of another marker in the same direction.
    constexpr float label_size = 15.0f;
    constexpr Vec2 label_room{64.0f, 27.0f};
    Vec2 top = spot.point + Vec2{0.0f, arrow_below ? -32.0f : 21.0f};
    const auto is_in_the_way = [&](const auto& item) {
        const auto* other = std::get_if<Hud::Text>(&item);
        return other != nullptr && std::abs(other->top.x - top.x) < label_room.x &&
               std::abs(other->top.y - top.y) < label_room.y - 1.0f;
    };
    while (std::ranges::any_of(hud.items, is_in_the_way)) {
        top.y += arrow_below ? -label_room.y : label_room.y;
    }
    hud.text(top, label,
             {label_size, faded(palette::white, color.a), Align::center, 0.0f, faded(palette::ink, 0.5f * color.a)});
}

}  // namespace gambol::app
