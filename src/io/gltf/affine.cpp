#include "io/gltf/affine.hpp"

namespace gambol::io::gltf {
namespace {

Column cross(const Column& a, const Column& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double dot(const Column& a, const Column& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

}  // namespace

Affine operator*(const Affine& outer, const Affine& inner) {
    Affine product;
    for (std::size_t column = 0; column < 4; ++column) {
        product.columns[column] = outer.apply(inner.columns[column], column == 3 ? 1 : 0);
    }
    return product;
}

bool is_within(double limit, const Column& v) {
    return std::abs(v[0]) <= limit && std::abs(v[1]) <= limit && std::abs(v[2]) <= limit;
}

Affine compose(const Column& translation, const std::array<double, 4>& rotation, const Column& scale) {
    const auto [x, y, z, w] = rotation;
    const double squared = x * x + y * y + z * z + w * w;
    const double s = squared > 0.0 ? 2.0 / squared : 0.0;
    const Affine turn{{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                        translation}}};
    return turn * Affine{{{{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}, {}}}};
}

bool mirrors(const Affine& transform) {
    return dot(cross(transform.columns[0], transform.columns[1]), transform.columns[2]) < 0.0;
}

Vec3 turn_normal(const Affine& transform, const Column& normal) {
    // The cofactors are the inverse's transpose times the determinant.
    const auto& [x, y, z, origin] = transform.columns;
    const Column turned = Affine{{cross(y, z), cross(z, x), cross(x, y), {}}}.apply(normal, 0);
    const double scale = (mirrors(transform) ? -1.0 : 1.0) / std::sqrt(dot(turned, turned));
    const Column unit{turned[0] * scale, turned[1] * scale, turned[2] * scale};
    return is_within(2.0, unit) ? narrow(unit) : Vec3{};
}

Pose pose_of(const Affine& transform) {
    const auto& [x, y, z, origin] = transform.columns;
    const Vec3 back =
        normalized(narrow(z), normalized(gambol::cross(normalized(narrow(x)), normalized(narrow(y))), unit_z));
    const Vec3 up = normalized(narrow(y), gambol::cross(back, normalized(narrow(x))));
    return {{origin[0], origin[1], origin[2]}, look_rotation(-back, up)};
}

Affine relative_to(const Pose& frame, const Affine& transform) {
    const Quat back = inverse(frame.rotation);
    const Column& origin = transform.columns[3];
    Affine moved = transform;
    moved.columns[3] = {origin[0] - frame.position.x, origin[1] - frame.position.y, origin[2] - frame.position.z};
    return compose({}, {back.x, back.y, back.z, back.w}, {1, 1, 1}) * moved;
}

}  // namespace gambol::io::gltf
