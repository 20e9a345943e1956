#pragma once

#include <memory>
#include <span>
#include <vector>

#include <gambol/core/geometry.hpp>
#include <gambol/world/shape.hpp>

namespace gambol::app {

/// m. Deeper than this counts as an overlap in every test and benchmark.
inline constexpr double overlap_tolerance = 0.005;

/// An independent check for penetration of the level. It keeps its own copy of the geometry and measures it in
/// doubles, with no code of the mover or of any back end. `parts` are always in the frame of the pose beside them.
class Audit {
public:
    /// Takes a valid description, and returns its index. Zones and one-way platforms are ignored, a height field counts
    /// as a surface with no inside, and a cylinder is up to 0.03% too thin.
    std::size_t add(const ColliderDescription& description);
    void set_pose(std::size_t index, const Pose& pose);

    /// m from the body to the level, or `reach` if that is less. Negative in an overlap; where a part's axis itself is
    /// through a surface or inside a solid, at most minus its radius.
    [[nodiscard]] double gap(std::span<const Capsule> parts, const Pose& pose, double reach) const;

    /// The depth of the deepest overlap, in metres, or 0.
    [[nodiscard]] double depth(std::span<const Capsule> parts, const Pose& pose) const {
        return 0.0 - gap(parts, pose, 0.0);
    }

    /// Whether a body that goes straight and turns steadily between the poses keeps a gap of `margin` (m) throughout.
    /// It may say no up to 1 mm early.
    [[nodiscard]] bool path_is_free(std::span<const Capsule> parts, const Pose& from, const Pose& to,
                                    double margin) const;

    /// Whether the axis of some part must have gone through a surface between the poses. A body that slides takes a
    /// bent path, so where the straight one is blocked this looks for another that strays by at most `detour` (m).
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

/// m between two bodies; negative in an overlap.
[[nodiscard]] double gap_between(std::span<const Capsule> first, const Pose& first_pose,
                                 std::span<const Capsule> second, const Pose& second_pose);

/// m, >= 0, of the deepest overlap between any two of many bodies that have the same parts.
[[nodiscard]] double deepest_between(std::span<const Capsule> parts, std::vector<Pose> poses);

/// What an audit has found over many steps.
struct Findings {
    long poses = 0;
    long overlaps = 0;     ///< Poses deeper than `overlap_tolerance`.
    double deepest = 0.0;  ///< m

    void note(double depth) {
        ++poses;
        overlaps += depth > overlap_tolerance ? 1 : 0;
        deepest = depth > deepest ? depth : deepest;
    }
};

}  // namespace gambol::app
