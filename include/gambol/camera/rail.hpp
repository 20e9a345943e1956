#pragma once

// A camera that rides a spline and faces a target.

#include <vector>

#include <gambol/camera/shot.hpp>

namespace gambol::camera {

/// A smooth curve through some points. Cameras only read it, so any number may share one.
class Rail {
public:
    static constexpr std::size_t max_points = 1000;

    /// Two points or more, or three for a `closed` loop. An error names the point at fault.
    [[nodiscard]] static Result<Rail> through(std::span<const Position> points, bool closed = false);

    /// m along the curve.
    [[nodiscard]] float length() const { return distances_.back(); }
    [[nodiscard]] bool is_closed() const { return closed_; }
    /// The point `distance` metres from the start. A loop goes round again, and an open rail stops at its ends.
    [[nodiscard]] Position at(float distance) const;
    /// m from the start to where the rail comes nearest to `point`.
    [[nodiscard]] float nearest(const Position& point) const;

private:
    /// A cubic from one point to the next.
    struct Span {
        Position start{};
        std::array<Vec3, 3> terms{};  ///< m, the factors of t, t² and t³.
    };

    Rail() = default;
    /// `sample` counts through `distances_`, and may lie between two of them.
    [[nodiscard]] Position point_at_sample(double sample) const;

    std::vector<Span> spans_;
    std::vector<float> distances_;  ///< m from the start, at even steps of each span's t.
    bool closed_ = false;
};

struct RailSettings {
    float lead = 0.0f;
    std::optional<float> lag_speed = 4.0f;
    float max_speed = 20.0f;
    float focus_height = 1.2f;
    float target_radius = 0.3f;
    Lens lens{};
    BoomSettings boom{};
};

/// All that the next update depends on. To start afresh with no lag, clear `started`.
struct RailState {
    float distance = 0.0f;  ///< m along the rail.
    float goal = 0.0f;      ///< m along the rail, with no lag.
    Position target{};      ///< As of the last update.
    Quat rotation{};
    Boom boom{};
    bool started = false;
};

struct RailInput {
    Position target{};  ///< m, world space: the feet, as drawn.
    /// m along the rail, for a game that moves the camera itself. Otherwise it keeps level with the target.
    std::optional<float> distance{};
    Vec3 up = unit_y;
    float aspect = 16.0f / 9.0f;  ///< The viewport's width over its height.
    QueryFilter filter{};         ///< Should exclude the target's own body.
};

void visit_fields(RailSettings& settings, FieldVisitor& field);
void visit_fields(RailState& state, FieldVisitor& field);
/// Names the first field out of range. Call it when settings change; `update` assumes that it passed.
[[nodiscard]] Result<void> validate(const RailSettings& settings);

/// Advances by `dt` seconds (>= 0). The camera leaves the rail only to keep out of a solid. Allocates nothing.
[[nodiscard]] Shot update(const RailSettings& settings, const RailInput& input, const Rail& rail, const World& world,
                          float dt, RailState& state);

}  // namespace gambol::camera
