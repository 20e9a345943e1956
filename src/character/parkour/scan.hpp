#pragma once

// Reading the shape of what lies ahead, which no marker describes.

#include "character/parkour/context.hpp"

namespace gambol::parkour {

/// The side of an obstacle.
struct Face {
    BodyId body{};
    Position point{};
    Vec3 normal{};  ///< Unit length, level.
};

/// The first thing too steep to walk up within `reach` (m) along `direction`, from `lowest` to `highest` (m) above the
/// feet.
[[nodiscard]] std::optional<Face> find_face(const Context& context, Vec3 direction, float reach, float lowest,
                                            float highest);

/// m. How far a body on the ground reaches for an obstacle at its present speed.
[[nodiscard]] float running_reach(const Context& context);

/// The side under the edge at `edge`, as met by coming against `outward`, which is level and of unit length.
[[nodiscard]] std::optional<Hit> side_under(const Context& context, const Position& edge, Vec3 outward);

/// Measures the height of things along a level line by lowering a small ball onto them. Unlike a ray, the ball cannot
/// miss a thin fence between two samples, and where it overhangs an edge it touches that edge exactly.
class Scan {
public:
    /// The line starts at `origin`, from which heights and distances are measured. It sees heights from `lowest` to
    /// `highest`, and ends after `reach` or at anything higher. All in metres.
    Scan(const Context& context, const Position& origin, Vec3 direction, float lowest, float highest, float reach);

    /// The top at `along` metres, unless it is below the lowest height.
    [[nodiscard]] std::optional<Hit> top_at(float along) const;
    /// The first top, from `from` to `to` metres along, that `wanted` accepts.
    [[nodiscard]] std::optional<Hit> first_top(float from, float to, FunctionRef<bool(const Hit&)> wanted) const;

    [[nodiscard]] float height_of(const Position& point) const { return dot(point - origin_, context_->up); }
    [[nodiscard]] float distance_to(const Position& point) const { return dot(point - origin_, direction_); }
    [[nodiscard]] Position point_at(float along, float height) const {
        return origin_ + direction_ * along + context_->up * height;
    }
    [[nodiscard]] Vec3 direction() const { return direction_; }
    /// m between samples.
    [[nodiscard]] float spacing() const { return scan_spacing_fraction * ball_; }
    /// m, to where the line ends.
    [[nodiscard]] float end() const { return end_; }
    /// Whether it ends at something higher.
    [[nodiscard]] bool is_cut_short() const { return cut_short_; }

private:
    const Context* context_;
    Position origin_;
    Vec3 direction_;
    float ball_;
    float lowest_;
    float level_;
    float end_;
    bool cut_short_ = false;
};

/// Where the body stands after a move, or why it cannot.
struct Landing {
    Reason refusal = Reason::none;
    Pose pose{};
};

/// Stands the body, facing `heading`, on the ground that a downward probe found.
[[nodiscard]] Landing land_on(const Context& context, const Position& ground, Vec3 normal, Vec3 heading);

}  // namespace gambol::parkour
