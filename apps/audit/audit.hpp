#pragma once

#include <memory>
#include <span>
#include <vector>

#include <gambol/core/geometry.hpp>
#include <gambol/world/shape.hpp>

namespace gambol::app {

/// m. Every test and benchmark counts penetration deeper than this as an overlap.
inline constexpr double overlap_tolerance = 0.005;

/// An independent check for penetration of the level. It keeps its own copy of the geometry and measures it in doubles,
/// and shares no code with the mover or any back end. Each `parts` argument is in the frame of the pose that is passed
/// with it.
class Audit {
public:
    /// Takes a valid description, and returns its index. Zones and one-way platforms are ignored, a height field counts
    /// as a surface with no inside, and a cylinder is up to 0.03% too thin.
    std::size_t add(const ColliderDescription& description);
    void set_pose(std::size_t index, const Pose& pose);

    /// Returns the distance (m) from the body to the level, or `reach` if that is less. It is negative in an overlap.
    /// If a part's axis crosses a surface or is inside a solid, the result is at most minus that part's radius.
    [[nodiscard]] double gap(std::span<const Capsule> parts, const Pose& pose, double reach) const;

    /// The depth of the deepest overlap, in metres, or 0.
    [[nodiscard]] double depth(std::span<const Capsule> parts, const Pose& pose) const {
        return 0.0 - gap(parts, pose, 0.0);
    }

    /// Returns whether a body that moves and turns at a constant rate between the poses always keeps a gap of `margin`
    /// (m). It may return false when the gap is up to 1 mm wider than that.
    [[nodiscard]] bool path_is_free(std::span<const Capsule> parts, const Pose& from, const Pose& to,
                                    double margin) const;

    /// Detects tunnelling: returns whether the axis of some part must have passed through a surface between the poses.
    /// A sliding body takes a bent path, so if the straight path is blocked, this looks for one that strays by at most
    /// `detour` (m).
    [[nodiscard]] bool crosses(std::span<const Capsule> parts, const Pose& from, const Pose& to, double detour) const;

private:
    class Solid;

    struct Entry {
        std::shared_ptr<const Solid> solid;
        Pose pose;
        Bounds bounds;
    };

    std::vector<Entry> entries_;
};

/// Returns the distance (m) between two bodies, which is negative in an overlap.
[[nodiscard]] double gap_between(std::span<const Capsule> first, const Pose& first_pose,
                                 std::span<const Capsule> second, const Pose& second_pose);

/// Returns the depth (m) of the deepest overlap between any two of many bodies with the same parts, or 0.
[[nodiscard]] double deepest_between(std::span<const Capsule> parts, std::vector<Pose> poses);

/// What an audit has found over many steps.
struct Findings {
    long poses = 0;
    long overlaps = 0;     ///< The number of poses deeper than `overlap_tolerance`.
    double deepest = 0.0;  ///< m

    void note(double depth) {
        ++poses;
        overlaps += depth > overlap_tolerance ? 1 : 0;
        deepest = depth > deepest ? depth : deepest;
    }
};

}  // namespace gambol::app
