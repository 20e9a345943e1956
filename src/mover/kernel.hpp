#pragma once

// The mover's inner loops, eight triangles at a time. This header holds plain arrays alone: one of the files that
// include it is compiled for AVX2, and an inline function from there must not end up serving the rest of the library.

#include <cstdint>

#include "mover/tolerances.hpp"

namespace gambol::mover::detail {

inline constexpr int lane_count = 8;

/// m. The corners of unused lanes lie here, beyond any shape and yet small enough to multiply.
inline constexpr float unused_lane = 1e9f;

/// Triangles side by side, in the scene's frame.
template <int Capacity> struct alignas(32) TriangleRows {
    static constexpr int capacity = Capacity;
    /// One more pack of eight fits beyond the capacity, and whole packs are written.
    static constexpr int length = Capacity + 2 * lane_count;
    static constexpr int max_packs = length / lane_count;
    static constexpr int owner_row = 9;

    /// Three rows for each corner, and one for a number above zero that says whose the triangle is. That is negated for
    /// a face of a convex solid.
    float rows[owner_row + 1][length];
    int count;
};

/// The triangles that a cache keeps, with a box around each pack of them.
struct CachedTriangles : TriangleRows<360> {
    static constexpr int box_count = (max_packs + lane_count - 1) / lane_count * lane_count;

    alignas(32) float box_min[3][box_count];
    float box_max[3][box_count];
};

/// The triangles near one part, and how its axis lies to each.
struct NearTriangles : TriangleRows<104> {
    /// m: the distance, with a slight preference for faces over edges. While pending, a bound that it is not below.
    alignas(32) float rank[length];
    float offset[3][length];          ///< From the nearest point of the triangle to that of the segment.
    float along[length];              ///< 0..1: where that point lies on the segment. Of equals, the nearest to `b`.
    float normal[3][length];          ///< The triangle's own, at unit length; zero if it has no area.
    std::uint8_t on_face[max_packs];  ///< A bit for each triangle whose nearest point is not on an edge.
    std::uint8_t pending[max_packs];  ///< A bit for each whose edges have yet to be measured.
};

/// The rank of a solid's face that looks away from the segment. From inside, it would hold the body in.
inline constexpr float facing_away = 1e30f;
/// The rank of a triangle that has been dealt with.
inline constexpr float removed = 2e30f;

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

/// A triangle passes culling if its box is within `range` (m) of this one and it is not wholly in one of `unwanted`.
struct CullVolume {
    float min[3];
    float max[3];
    float range;
    int unwanted_count;
    const HalfSpace* unwanted;
};

/// The least and greatest of some points' dot products with a vector.
struct Stretch {
    float min;
    float max;
};

struct Kernel {
    /// Takes the triangles from `first` to `end` of the `TriangleRows::rows` at `rows`, each `length` long, through
    /// `frame`, and compacts those that pass `volume`. Returns the new end.
    int (*transform_and_cull)(const PlainFrame& frame, const CullVolume& volume, float* rows, int length, int first,
                              int end);
    /// Brings the boxes of the packs up to date, from the one that holds triangle `first` on.
    void (*update_bounds)(CachedTriangles& cached, int first);
    /// A bit for each pack whose box passes `volume`.
    std::uint64_t (*cull_packs)(const CullVolume& volume, const CachedTriangles& cached);
    /// Adds to `near_set` the triangles that pass `volume`, from the packs that have a bit in `packs`. It stops once
    /// the near set is over its capacity, and returns the bits that are left.
    std::uint64_t (*collect)(const CullVolume& volume, const CachedTriangles& cached, std::uint64_t packs,
                             NearTriangles& near_set);
    /// Measures the faces of all the triangles, and leaves those whose nearest points are on edges pending.
    void (*measure_faces)(const SegmentQuery& query, NearTriangles& near_set);
    /// Writes, for each pack, a bit for each triangle whose rank is at most `rank`, after measuring all that might be.
    void (*select)(const SegmentQuery& query, float rank, NearTriangles& near_set, std::uint8_t* selected);
    /// As `select`, for the least rank. False if that is above `farthest`.
    bool (*select_nearest)(const SegmentQuery& query, float farthest, NearTriangles& near_set, std::uint8_t* selected);
    /// Removes the triangles that lie wholly within `space`, and says whether any in range may be left. If `stretch` is
    /// given, it is widened along the query's axis by the corners of those that were in range.
    bool (*remove)(const SegmentQuery& query, const HalfSpace& space, NearTriangles& near_set, Stretch* stretch);
};

extern const Kernel scalar_kernel;
/// SSE2 or NEON, whichever every processor of this architecture has.
extern const Kernel baseline_kernel;
extern const Kernel avx2_kernel;

}  // namespace gambol::mover::detail
