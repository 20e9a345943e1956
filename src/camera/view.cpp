#include <gambol/camera/view.hpp>

#include <gambol/core/portable_math.hpp>

#include "camera/limits.hpp"

namespace gambol::camera {

Names choice_names(Projection /*projection*/) {
    static constexpr std::string_view names[] = {"perspective", "orthographic"};
    return names;
}

Names choice_names(FovAxis /*axis*/) {
    static constexpr std::string_view names[] = {"horizontal", "vertical", "longer"};
    return names;
}

void visit_fields(Lens& lens, FieldVisitor& field) {
    field({"projection", "", {}, "This chooses a perspective or an orthographic projection."}, lens.projection);
    field({"fov", "degrees", strictly_between(0, 180), "This is the field of view, measured along fov_axis."},
          lens.fov);
    field({"fov_axis", "", {}, "This chooses the axis of the viewport along which fov is measured."}, lens.fov_axis);
    field({"ortho_width", "m", {0, 1e6, true}, "An orthographic view is this wide."}, lens.ortho_width);
    field({"near_plane", "m", above(0), "Nothing nearer to the camera than this distance is drawn."}, lens.near_plane);
    field({"far_plane", "m", above(0), "Nothing farther from the camera than this distance is drawn."}, lens.far_plane);
}

void visit_fields(View& view, FieldVisitor& field) {
    field({"pose"}, view.pose);
    field({"lens"}, view.lens);
    field({"aspect"}, view.aspect);
}

Result<void> validate(const Lens& lens) {
    if (Result<void> ranges = check_ranges(lens); !ranges) {
        return ranges;
    }
    if (lens.far_plane <= lens.near_plane) {
        return field_error("far_plane", "must be beyond near_plane");
    }
    return {};
}

Vec2 half_size_at(const View& view, float depth) {
    const Lens& lens = view.lens;
    const float aspect = usable_aspect(view.aspect);
    if (lens.projection == Projection::orthographic) {
        return Vec2{1.0f, 1.0f / aspect} * (0.5f * lens.ortho_width);
    }
    const float half = depth * portable::tan(0.5f * radians(lens.fov));
    const bool across = lens.fov_axis == FovAxis::horizontal || (lens.fov_axis == FovAxis::longer && aspect >= 1.0f);
    return across ? Vec2{half, half / aspect} : Vec2{half * aspect, half};
}

Position point_at(const View& view, Vec2 screen, float depth) {
    const Vec2 half = half_size_at(view, depth);
    return to_world(view.pose, Vec3{screen.x * half.x, screen.y * half.y, -depth});
}

std::optional<Vec2> to_screen(const View& view, const Position& point) {
    const Vec3 local = to_local(view.pose, point);
    if (!(local.z < -1e-6f)) {
        return std::nullopt;
    }
    const Vec2 half = half_size_at(view, -local.z);
    return Vec2{local.x / half.x, local.y / half.y};
}

std::array<Position, 4> corners_at(const View& view, float depth) {
    return {point_at(view, {-1.0f, -1.0f}, depth), point_at(view, {1.0f, -1.0f}, depth),
            point_at(view, {1.0f, 1.0f}, depth), point_at(view, {-1.0f, 1.0f}, depth)};
}

Matrix view_matrix(const View& view, const Position& origin) {
    const Vec3 x = unrotate(view.pose.rotation, unit_x);
    const Vec3 y = unrotate(view.pose.rotation, unit_y);
    const Vec3 z = unrotate(view.pose.rotation, unit_z);
    const Vec3 at = to_local(view.pose, origin);
    return {x.x, x.y, x.z, 0.0f, y.x, y.y, y.z, 0.0f, z.x, z.y, z.z, 0.0f, at.x, at.y, at.z, 1.0f};
}

Matrix projection_matrix(const View& view, DepthRange range) {
    const float clip_far = range == DepthRange::one_to_zero ? 0.0f : 1.0f;
    const float clip_near = range == DepthRange::minus_one_to_one ? -1.0f : 1.0f - clip_far;
    const float near_plane = view.lens.near_plane;
    const float far_plane = view.lens.far_plane;
    const float span = far_plane - near_plane;
    const Vec2 half = half_size_at(view, 1.0f);

    Matrix matrix{};
    matrix[0] = 1.0f / half.x;
    matrix[5] = 1.0f / half.y;
    if (view.lens.projection == Projection::orthographic) {
        matrix[10] = (clip_near - clip_far) / span;
        matrix[14] = (clip_near * far_plane - clip_far * near_plane) / span;
        matrix[15] = 1.0f;
    } else {
        matrix[10] = (clip_near * near_plane - clip_far * far_plane) / span;
        matrix[11] = -1.0f;
        matrix[14] = (clip_near - clip_far) * near_plane * far_plane / span;
    }
    return matrix;
}

Vec3 view_relative(Quat rotation, Vec3 up, Vec2 stick) {
    const Vec3 right = normalized(flatten(right_of(rotation), up), any_perpendicular(up));
    return right * stick.x + cross(up, right) * stick.y;
}

}  // namespace gambol::camera
