#pragma once

// Transforms in doubles, so that a level far from the origin keeps its precision.

#include <array>

#include <gambol/core/math.hpp>

namespace gambol::io::gltf {

using Column = std::array<double, 3>;

/// Any mix of translation, rotation, scale and shear.
struct Affine {
    std::array<Column, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

    /// `weight` is 1 for a point and 0 for a direction.
    [[nodiscard]] Column apply(const Column& v, double weight) const {
        Column result{};
        for (std::size_t row = 0; row < 3; ++row) {
            result[row] =
                columns[0][row] * v[0] + columns[1][row] * v[1] + columns[2][row] * v[2] + columns[3][row] * weight;
        }
        return result;
    }
};

[[nodiscard]] Affine operator*(const Affine& outer, const Affine& inner);

[[nodiscard]] inline Column first_three(const std::array<double, 4>& v) { return {v[0], v[1], v[2]}; }
[[nodiscard]] inline Vec3 narrow(const Column& v) { return to_vec3({v[0], v[1], v[2]}); }
[[nodiscard]] bool is_within(double limit, const Column& v);

/// `rotation` need not have unit length.
[[nodiscard]] Affine compose(const Column& translation, const std::array<double, 4>& rotation, const Column& scale);

[[nodiscard]] bool mirrors(const Affine& transform);

/// The unit normal of a surface that had `normal` before the transform; zero if it has none.
[[nodiscard]] Vec3 turn_normal(const Affine& transform, const Column& normal);

/// The rigid part, which keeps the direction that the node faces. A mirror is left to the X axis.
[[nodiscard]] Pose pose_of(const Affine& transform);

/// `transform` as seen from `frame`.
[[nodiscard]] Affine relative_to(const Pose& frame, const Affine& transform);

}  // namespace gambol::io::gltf
