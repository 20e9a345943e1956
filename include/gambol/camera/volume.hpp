#pragma once

// A box that decides how the camera frames a target inside it. Its frame has X right, Y up, and +Z toward the front
// and the camera.

#include <string>
#include <vector>

#include <gambol/camera/view.hpp>
#include <gambol/core/easing.hpp>

namespace gambol::camera {

enum class Side : std::uint8_t { right, left, top, bottom, front, back };

inline constexpr std::array all_sides{Side::right, Side::left, Side::top, Side::bottom, Side::front, Side::back};

/// 0, 1 or 2.
[[nodiscard]] constexpr int axis_of(Side side) { return static_cast<int>(side) / 2; }
/// 1 for right, top and front; -1 for the others.
[[nodiscard]] constexpr float sign_of(Side side) { return static_cast<int>(side) % 2 == 0 ? 1.0f : -1.0f; }

/// A set of sides, as bits.
using Sides = std::uint64_t;

template <class... Each> [[nodiscard]] constexpr Sides sides(Each... side) {
    return (Sides{0} | ... | (Sides{1} << static_cast<unsigned>(side)));
}
inline constexpr Sides four_sides = sides(Side::right, Side::left, Side::top, Side::bottom);
inline constexpr Sides six_sides = four_sides | sides(Side::front, Side::back);

enum class Dimensions : std::uint8_t {
    two,             ///< Four sides, which stop the view on the plane z = 0.
    two_and_a_half,  ///< Four sides, which stop the view on the front plane.
    three,           ///< Six sides. Nothing stops the view unless the front is closed.
};

enum class Transition : std::uint8_t {
    normal,  ///< The camera's lag, if it has any, takes up the change.
    smooth,  ///< Eases from the view at the crossing.
    cut,
};

enum class Mobility : std::uint8_t { movable, fixed };

/// What to do when the view is too large for the space between two closed sides.
enum class Oversize : std::uint8_t {
    fit,     ///< Move closer, or narrow an orthographic view.
    center,  ///< Show as much beyond one side as beyond the other.
};

/// A trigger in its volume's frame: a box grown by a radius. No size makes a sphere, and a height alone a capsule.
struct ActivationShape {
    Vec3 center{};
    Quat rotation{};
    Vec3 size{};
    float radius = 0.0f;
};

/// The transition into a volume from one particular other. It overrides the transitions of the sides of both.
struct PairBlend {
    std::string from{};
    Transition transition = Transition::smooth;
    std::optional<float> smooth_speed{};
    std::optional<Easing> easing{};
};

/// An absent value is taken from the camera's `Settings`. docs/settings.md describes the fields.
struct Volume {
    std::string name{};
    Position center{};
    Vec3 size{10.0f, 10.0f, 10.0f};
    Quat rotation{};
    BodyId parent{};  ///< The body that `parent_name` names. `io::attach_to_parents` sets it.
    std::string parent_name{};
    std::int32_t priority = 0;
    std::optional<Dimensions> dimensions{};
    bool use_main_box = true;
    std::vector<ActivationShape> activation_shapes{};

    // Sides
    Sides closed = 0;
    bool blocking = true;
    std::array<Oversize, 2> oversize{};
    Transition transition = Transition::normal;
    std::array<std::optional<Transition>, 6> side_transitions{};
    std::vector<PairBlend> blends{};
    std::optional<float> smooth_speed{};
    std::optional<Easing> easing{};
    std::optional<float> exponent{};
    std::optional<std::int32_t> steps{};

    // The camera
    Mobility mobility = Mobility::movable;
    bool relative_to_volume = true;
    bool use_rotation_axis = false;
    bool look_at_player = false;
    bool position_lag = true;
    bool rotation_lag = true;
    std::optional<Vec3> offset{};
    std::optional<Vec3> focal_point{};
    std::optional<float> roll{};
    std::optional<Projection> projection{};
    std::optional<float> fov{};
    std::optional<float> ortho_width{};
    std::optional<Vec2> dead_zone{};
    std::optional<Vec2> soft_zone{};
    std::optional<Vec3> look_ahead{};
    std::optional<float> noise_move{};
    std::optional<float> noise_turn{};
    std::optional<float> noise_frequency{};
    std::optional<bool> collision_test{};
};

[[nodiscard]] Names choice_names(Side side);
[[nodiscard]] Names choice_names(Dimensions dimensions);
[[nodiscard]] Names choice_names(Transition transition);
[[nodiscard]] Names choice_names(Mobility mobility);
[[nodiscard]] Names choice_names(Oversize oversize);
void visit_fields(ActivationShape& shape, FieldVisitor& field);
void visit_fields(PairBlend& blend, FieldVisitor& field);
void visit_fields(Volume& volume, FieldVisitor& field);

/// Names the volume and its first field at fault.
[[nodiscard]] Result<void> validate(const Volume& volume);

[[nodiscard]] inline bool is_closed(const Volume& volume, Side side) { return (volume.closed & sides(side)) != 0; }

[[nodiscard]] inline Transition transition_at(const Volume& volume, Side side) {
    return volume.side_transitions[static_cast<std::size_t>(side)].value_or(volume.transition);
}

}  // namespace gambol::camera
