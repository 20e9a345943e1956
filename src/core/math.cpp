#include <gambol/core/math.hpp>
#include <gambol/core/portable_math.hpp>

namespace gambol {
namespace {

Vec3 vector_part(Quat q) { return {q.x, q.y, q.z}; }
Quat from_parts(Vec3 vector, float scalar) { return {vector.x, vector.y, vector.z, scalar}; }

}  // namespace

Quat normalized(Quat q) {
    const float squared = dot(q, q);
    if (!(squared > 1e-24f)) {
        return {};
    }
    const float size = std::sqrt(squared);
    return from_parts(vector_part(q) / size, q.w / size);
}

Quat from_axis_angle(Vec3 axis, float angle) {
    return from_parts(axis * portable::sin(0.5f * angle), portable::cos(0.5f * angle));
}

Quat from_rotation_vector(Vec3 rotation_vector) {
    const float squared = length_squared(rotation_vector);
    if (squared < 0.25f) {
        // One step's turn is usually this small, and the series then needs no root and no division.
        const float sine_over_angle =
            0.5f - squared * (1.0f / 48 - squared * (1.0f / 3840 - squared * (1.0f / 645120)));
        const float cosine = 1.0f - squared * (1.0f / 8 - squared * (1.0f / 384 - squared * (1.0f / 46080)));
        return from_parts(rotation_vector * sine_over_angle, cosine);
    }
    const float angle = std::sqrt(squared);
    return from_axis_angle(rotation_vector / angle, angle);
}

Vec3 to_rotation_vector(Quat q) {
    const Vec3 vector = q.w < 0.0f ? -vector_part(q) : vector_part(q);
    const float sine = length(vector);
    if (sine < 1e-6f) {
        return vector * 2.0f;
    }
    return vector * (2.0f * portable::atan2(sine, std::abs(q.w)) / sine);
}

Quat from_euler(Vec3 angles) {
    return from_axis_angle(unit_y, angles.y) * from_axis_angle(unit_x, angles.x) * from_axis_angle(unit_z, angles.z);
}

Vec3 to_euler(Quat q) {
    const Vec3 right = right_of(q);
    const Vec3 back = rotate(q, unit_z);
    const float level = length(Vec2{back.x, back.z});
    const float pitch = portable::atan2(-back.y, level);
    if (level < 1e-4f) {
        return {pitch, portable::atan2(-right.z, right.x), 0.0f};
    }
    return {pitch, portable::atan2(back.x, back.z), portable::atan2(right.y, up_of(q).y)};
}

Quat from_axes(Vec3 x_axis, Vec3 y_axis, Vec3 z_axis) {
    // Each candidate is the quaternion times one of its own components. The largest component loses least to rounding.
    const Vec3 skew{y_axis.z - z_axis.y, z_axis.x - x_axis.z, x_axis.y - y_axis.x};
    const float xy = x_axis.y + y_axis.x;
    const float xz = x_axis.z + z_axis.x;
    const float yz = y_axis.z + z_axis.y;
    const float trace = x_axis.x + y_axis.y + z_axis.z;
    if (trace > 0.0f) {
        return normalized(from_parts(skew, 1.0f + trace));
    }
    if (x_axis.x >= y_axis.y && x_axis.x >= z_axis.z) {
        return normalized(Quat{1.0f + 2.0f * x_axis.x - trace, xy, xz, skew.x});
    }
    if (y_axis.y >= z_axis.z) {
        return normalized(Quat{xy, 1.0f + 2.0f * y_axis.y - trace, yz, skew.y});
    }
    return normalized(Quat{xz, yz, 1.0f + 2.0f * z_axis.z - trace, skew.z});
}

Quat rotation_between(Vec3 from, Vec3 to) {
    const Vec3 halfway = from + to;
    if (length_squared(halfway) < 1e-8f) {
        return from_parts(any_perpendicular(from), 0.0f);
    }
    return normalized(from_parts(cross(from, halfway), 0.5f * length_squared(halfway)));
}

Quat look_rotation(Vec3 forward, Vec3 up) {
    const Vec3 back = normalized(-forward, unit_z);
    const Vec3 across = cross(normalized(up, unit_y), back);
    const Vec3 right = length_squared(across) > 1e-10f ? normalized(flatten(across, back)) : any_perpendicular(back);
    return from_axes(right, cross(back, right), back);
}

Quat twist_about(Quat q, Vec3 axis) { return normalized(from_parts(axis * dot(vector_part(q), axis), q.w)); }

Quat mix(Quat from, Quat to, float fraction) {
    if (from == to || fraction == 1.0f) {
        return to;
    }
    return normalized(from_rotation_vector(to_rotation_vector(to * inverse(from)) * fraction) * from);
}

float angle_between(Quat a, Quat b) { return length(to_rotation_vector(b * inverse(a))); }

float angle_between(Vec3 a, Vec3 b) { return portable::atan2(length(cross(a, b)), dot(a, b)); }

float signed_angle(Vec3 from, Vec3 to, Vec3 axis) {
    return portable::atan2(dot(cross(from, to), axis), dot(flatten(from, axis), flatten(to, axis)));
}

}  // namespace gambol
