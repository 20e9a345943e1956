#pragma once

// The mover's inner loops, eight triangles at a time. This header holds plain arrays alone: one of the files that
// include it is compiled for AVX2, and an inline function from there must not end up serving the rest of the library.

#include <cstdint>

namespace gambol::mover::detail {

inline constexpr int lane_count = 8;

/// m. The corners of a pack's unused lanes lie here, beyond any shape and yet small enough to multiply.
inline constexpr float nowhere = 1e9f;

struct alignas(32) TrianglePack {
    float corner[3][3][lane_count];  ///< By corner, axis and lane.
    float of_solid[lane_count];      ///< 1 for a face of a convex solid, and 0 otherwise.
};

struct alignas(32) BoxPack {
    float min[3][lane_count];
    float max[3][lane_count];
};

struct PlainBox {
    float min[3];
    float max[3];
};

/// A capsule's axis, and how far from it to look.
struct SegmentQuery {
    float a[3];
    float b[3];
    float range;  ///< m
};

/// Takes a point from a collider's frame to the scene's: less `origin`, less `origin_rest`, then along `axes`.
struct PlainFrame {
    float origin[3];
    float origin_rest[3];
    float axes[3][3];
    bool turned;
};

/// All points `p` with `dot(normal, p) <= level`.
struct HalfSpace {
    float normal[3];
    float level;
};

/// Triangles that lie in one plane, side by side in the scene's frame.
struct alignas(32) Patch {
    static constexpr int capacity = 56;
    static constexpr int length = capacity + lane_count;

    float corner[3][3][length];
    int count;  ///< Above the capacity, some are missing.
};

/// What is wanted of one collider's triangles.
struct Sieve {
    PlainBox box;                 ///< Around the segment, in the collider's frame.
    float box_range;              ///< m: the segment's range, and more than the rounding in `box`.
    const SegmentQuery* segment;  ///< In the scene's frame, as is the rest.
    const PlainFrame* frame;
    const HalfSpace* unwanted;  ///< A triangle wholly within one of these is left out.
    int unwanted_count;
    /// If given, it takes the triangles whose corners all have levels from `patch_bottom` to `patch_top`, along the
    /// normal of the first of `unwanted`.
    Patch* patch;
    float patch_bottom;
    float patch_top;
};

/// The rank of a solid's face that looks away from the segment. From inside, it would hold the body in.
inline constexpr float facing_away = 1e30f;
/// The rank of a triangle that has been dealt with.
inline constexpr float removed = 2e30f;
/// m. An axis nearer than this to a triangle passes through it.
inline constexpr float piercing_distance = 1e-5f;

/// Triangles from any colliders, side by side in the scene's frame, and how a segment lies to each.
struct alignas(32) Tray {
    static constexpr int capacity = 320;
    /// One more pack fits beyond the capacity, and whole packs are written.
    static constexpr int length = capacity + 2 * lane_count;
    static constexpr int max_packs = length / lane_count;

    float corner[3][3][length];
    float of_solid[length];
    /// m: the distance, with a slight preference for faces over edges. While pending, a bound that it is not below.
    float rank[length];
    float offset[3][length];  ///< From the nearest point of the triangle to that of the segment.
    float along[length];      ///< 0..1: where that point lies on the segment. Of equals, the one nearest to `b`.
    float normal[3][length];  ///< The triangle's own, at unit length; zero if it has no area.
    std::uint8_t on_face[max_packs];  ///< A bit for each triangle whose nearest point is not on an edge.
    std::uint8_t pending[max_packs];  ///< A bit for each whose edges have yet to be measured.
    int count;
};

/// The least and greatest of some points' dot products with a vector.
struct Stretch {
    float min;
    float max;
};

struct Kernel {
    /// A bit for each box within range, of `count` <= 4 packs of them.
    std::uint32_t (*cull)(const Sieve& sieve, const BoxPack* packs, int count);
    /// Adds to `tray` the triangles that may be within range, from those of `packs` that have a bit in `which`. It
    /// stops once the tray is over its capacity, and returns the bits that are left.
    std::uint32_t (*sift)(const Sieve& sieve, const TrianglePack* packs, std::uint32_t which, Tray& tray);
    /// Measures the faces of all the triangles, and leaves those whose nearest points are on edges pending.
    void (*survey)(const SegmentQuery& query, Tray& tray);
    /// Writes, for each pack, a bit for each triangle whose rank is at most `rank`, after measuring all that might be.
    void (*select)(const SegmentQuery& query, float rank, Tray& tray, std::uint8_t* selected);
    /// As `select`, for the least rank. False if that is above `farthest`.
    bool (*select_nearest)(const SegmentQuery& query, float farthest, Tray& tray, std::uint8_t* selected);
    /// Removes the triangles that lie wholly within `space`, and widens `stretch` by their corners along `axis`.
    void (*remove)(const HalfSpace& space, const float (&axis)[3], Tray& tray, Stretch& stretch);
    /// Whether one of the triangles lies over or under `point`, along `normal`.
    bool (*covers)(const Patch& patch, const float (&point)[3], const float (&normal)[3]);
};

extern const Kernel scalar_kernel;
/// SSE2 or NEON, whichever every processor of this architecture has.
extern const Kernel baseline_kernel;
extern const Kernel avx2_kernel;

}  // namespace gambol::mover::detail
