#pragma once

// The loops of kernel.hpp, written once over a type `Lanes` of eight floats. Each instruction set supplies that type,
// with operations that round as IEEE 754 says and so give bit-identical results:
//
//     + - * /, sqrt, abs           lesser(a, b) is a < b ? a : b, and greater(a, b) is a > b ? a : b
//     <, <=, &                     give and combine masks, which are `Lanes` too
//     select(mask, a, b)           bits(mask), Lanes::load, Lanes::all, store
//     least_of(a)                  the least lane, as a float
//     Lanes::of_bits(bits)         the inverse of bits(mask)
//
// It also supplies a `Picker`, which stores only the lanes that have a bit in some mask, side by side.

#if defined(_MSC_VER)
#include <intrin.h>
#endif

#include "core/compiler.hpp"
#include "mover/kernel.hpp"

namespace gambol::mover::detail {

/// A `Picker` for instruction sets that cannot shuffle lanes by a variable.
template <class Lanes> class LanePicker {
public:
    explicit LanePicker(std::uint32_t mask) {
        for (int lane = 0; lane < lane_count; ++lane) {
            picked_[count] = lane;
            count += static_cast<int>((mask >> lane) & 1U);
        }
    }

    /// May write all eight floats at `to`.
    void write(const Lanes& lanes, float* to) const {
        alignas(32) float all[lane_count];
        store(lanes, all);
        for (int index = 0; index < count; ++index) {
            to[index] = all[picked_[index]];
        }
    }

    int count = 0;

private:
    int picked_[lane_count];
};

template <class Lanes, class Picker = LanePicker<Lanes>> class KernelLoops {
public:
    static constexpr Kernel kernel() {
        return {transform_and_cull, update_bounds, cull_packs,     collect,
                measure_faces,      select_ranks,  select_nearest, remove};
    }

private:
    static constexpr int owner_row = NearTriangles::owner_row;

    static int transform_and_cull(const PlainFrame& frame, const CullVolume& volume, float* rows, int length, int first,
                                  int end) {
        fill_up(rows + end, length);
        int kept = first;
        for (; first < end; first += lane_count) {
            const auto [a, b, c] = load_corners(rows + first, length);
            const Corners corners{to_scene(frame, a), to_scene(frame, b), to_scene(frame, c)};
            if (const std::uint32_t passed = passes(volume, corners) & bits(in_use(first, end)); passed != 0) {
                kept += append(Picker(passed), corners, Lanes::load(rows + owner_row * length + first), rows + kept,
                               length);
            }
        }
        return kept;
    }

    static void update_bounds(CachedTriangles& cached, int first) {
        fill_up(cached.rows[0] + cached.count, CachedTriangles::length);
        const Lanes zero = Lanes::all(0.0f);
        for (int pack = first / lane_count; pack * lane_count < cached.count; ++pack) {
            const Corners corners = load_corners(cached.rows[0] + pack * lane_count, CachedTriangles::length);
            const Vector low = corners.low();
            const Vector sunk =
                choose(in_use(pack * lane_count, cached.count), Vector{zero, zero, zero} - corners.high(), low);
            cached.box_min[0][pack] = least_of(low.x);
            cached.box_min[1][pack] = least_of(low.y);
            cached.box_min[2][pack] = least_of(low.z);
            cached.box_max[0][pack] = -least_of(sunk.x);
            cached.box_max[1][pack] = -least_of(sunk.y);
            cached.box_max[2][pack] = -least_of(sunk.z);
        }
    }

    static std::uint64_t cull_packs(const CullVolume& volume, const CachedTriangles& cached) {
        const int packs = (cached.count + lane_count - 1) / lane_count;
        std::uint64_t near = 0;
        for (int first = 0; first < packs; first += lane_count) {
            near |= std::uint64_t{box_passes(volume, load(cached.box_min, first), load(cached.box_max, first))}
                    << first;
        }
        return near & ((std::uint64_t{1} << packs) - 1);
    }

    static std::uint64_t collect(const CullVolume& volume, const CachedTriangles& cached, std::uint64_t packs,
                                 NearTriangles& near_set) {
        int count = near_set.count;
        for (; packs != 0 && count <= NearTriangles::capacity; packs &= packs - 1) {
            const int first = lowest_bit(packs) * lane_count;
            const Corners corners = load_corners(cached.rows[0] + first, CachedTriangles::length);
            if (const std::uint32_t passed = passes(volume, corners); passed != 0) {
                count += append(Picker(passed), corners, Lanes::load(cached.rows[owner_row] + first),
                                near_set.rows[0] + count, NearTriangles::length);
            }
        }
        near_set.count = count;
        return packs;
    }

    static void measure_faces(const SegmentQuery& query, NearTriangles& near_set) {
        const Vector start = all(query.a);
        const Vector axis = all(query.b) - start;
        fill_up(near_set.rows[0] + near_set.count, NearTriangles::length);
        for (int first = 0; first < near_set.count; first += lane_count) {
            const Face face =
                nearest_on_face(start, axis, load_corners(near_set.rows[0] + first, NearTriangles::length));
            Lanes rank = abs(face.height) - select(face.inside, Lanes::all(distance_rounding), face.thickness);
            rank = select(faces_away(near_set, first, face.height), Lanes::all(facing_away), rank);
            store(select(in_use(first, near_set.count), rank, Lanes::all(removed)), near_set.rank + first);
            store_vector(face.normal * face.height, near_set.offset, first);
            store(face.along, near_set.along + first);
            store_vector(face.normal, near_set.normal, first);
            near_set.on_face[first / lane_count] = static_cast<std::uint8_t>(bits(face.inside));
            near_set.pending[first / lane_count] = static_cast<std::uint8_t>(~bits(face.inside));
        }
    }

    /// Measures what is pending in one pack.
    [[GAMBOL_NOINLINE]] static void refine(const SegmentQuery& query, int pack, NearTriangles& near_set) {
        const Lanes pending = Lanes::of_bits(near_set.pending[pack]);
        near_set.pending[pack] = 0;
        const int first = pack * lane_count;
        const Vector start = all(query.a);
        const Segment segment = segment_of(query);
        const auto [a, b, c] = load_corners(near_set.rows[0] + first, NearTriangles::length);
        Nearest nearest = nearest_on_edge(segment, start - a, b - a);
        keep_nearer(nearest_on_edge(segment, start - b, c - b), nearest);
        keep_nearer(nearest_on_edge(segment, start - c, a - c), nearest);

        // A rank never falls, not even by rounding, so it makes no difference when a triangle is refined.
        const Lanes away = faces_away(near_set, first, dot(nearest.offset, load(near_set.normal, first)));
        const Lanes bound = Lanes::load(near_set.rank + first);
        const Lanes rank = greater(bound, select(away, Lanes::all(facing_away), sqrt(nearest.squared)));
        store(select(pending, rank, bound), near_set.rank + first);
        store_vector(choose(pending, nearest.offset, load(near_set.offset, first)), near_set.offset, first);
        store(select(pending, nearest.along, Lanes::load(near_set.along + first)), near_set.along + first);
    }

    static void select_ranks(const SegmentQuery& query, float rank, NearTriangles& near_set, std::uint8_t* selected) {
        for (int pack = 0; pack * lane_count < near_set.count; ++pack) {
            std::uint32_t within = bits(Lanes::load(near_set.rank + pack * lane_count) <= Lanes::all(rank));
            if ((within & near_set.pending[pack]) != 0) {
                refine(query, pack, near_set);
                within = bits(Lanes::load(near_set.rank + pack * lane_count) <= Lanes::all(rank));
            }
            selected[pack] = static_cast<std::uint8_t>(within);
        }
    }

    static bool select_nearest(const SegmentQuery& query, float farthest, NearTriangles& near_set,
                               std::uint8_t* selected) {
        // The least rank may be only a bound, which rises as it is measured.
        for (bool measured = false; !measured;) {
            Lanes least_of_lane = Lanes::all(removed);
            for (int first = 0; first < near_set.count; first += lane_count) {
                least_of_lane = lesser(least_of_lane, Lanes::load(near_set.rank + first));
            }
            const float least = least_of(least_of_lane);
            if (least > farthest) {
                return false;
            }
            measured = true;
            for (int pack = 0; pack * lane_count < near_set.count; ++pack) {
                selected[pack] = static_cast<std::uint8_t>(
                    bits(Lanes::load(near_set.rank + pack * lane_count) <= Lanes::all(least)));
                if ((selected[pack] & near_set.pending[pack]) != 0) {
                    refine(query, pack, near_set);
                    measured = false;
                }
            }
        }
        return true;
    }

    static bool remove(const SegmentQuery& query, const HalfSpace& space, NearTriangles& near_set, Stretch* stretch) {
        const Lanes range = Lanes::all(query.range);
        std::uint32_t left = 0;
        for (int first = 0; first < near_set.count; first += lane_count) {
            const Corners corners = load_corners(near_set.rows[0] + first, NearTriangles::length);
            const Lanes within = levels_of(corners, all(space.normal)).greatest <= Lanes::all(space.level);
            if (stretch != nullptr) {
                widen(query, first, within, near_set, *stretch);
            }
            const Lanes rank = select(within, Lanes::all(removed), Lanes::load(near_set.rank + first));
            store(rank, near_set.rank + first);
            left |= bits(rank <= range);
        }
        return left != 0;
    }

    /// Which triangles are in the near set though out of range depends on the cache, so those must not count.
    [[GAMBOL_NOINLINE]] static void widen(const SegmentQuery& query, int first, const Lanes& within,
                                          NearTriangles& near_set, Stretch& stretch) {
        const auto in_range = [&] { return within & (Lanes::load(near_set.rank + first) <= Lanes::all(query.range)); };
        if ((bits(in_range()) & near_set.pending[first / lane_count]) != 0) {
            refine(query, first / lane_count, near_set);
        }
        const Levels along =
            levels_of(load_corners(near_set.rows[0] + first, NearTriangles::length), all(query.b) - all(query.a));
        const Lanes least = Lanes::all(stretch.min);
        const Lanes negated = Lanes::all(-stretch.max);
        stretch = {least_of(select(in_range(), lesser(least, along.least), least)),
                   -least_of(select(in_range(), lesser(negated, Lanes::all(0.0f) - along.greatest), negated))};
    }

    [[GAMBOL_FORCE_INLINE]] static int lowest_bit(std::uint64_t mask) {
#if defined(__GNUC__) || defined(__clang__)
        return __builtin_ctzll(mask);
#else
        unsigned long index = 0;
        _BitScanForward64(&index, mask);
        return static_cast<int>(index);
#endif
    }

    struct Vector {
        Lanes x;
        Lanes y;
        Lanes z;

        [[GAMBOL_FORCE_INLINE]] Vector operator+(const Vector& v) const { return {x + v.x, y + v.y, z + v.z}; }
        [[GAMBOL_FORCE_INLINE]] Vector operator-(const Vector& v) const { return {x - v.x, y - v.y, z - v.z}; }
        [[GAMBOL_FORCE_INLINE]] Vector operator*(const Lanes& scale) const { return {x * scale, y * scale, z * scale}; }
    };

    struct Corners {
        Vector a;
        Vector b;
        Vector c;

        [[GAMBOL_FORCE_INLINE]] Vector low() const {
            return {lesser(lesser(a.x, b.x), c.x), lesser(lesser(a.y, b.y), c.y), lesser(lesser(a.z, b.z), c.z)};
        }
        [[GAMBOL_FORCE_INLINE]] Vector high() const {
            return {greater(greater(a.x, b.x), c.x), greater(greater(a.y, b.y), c.y), greater(greater(a.z, b.z), c.z)};
        }
    };

    struct Levels {
        Lanes least;
        Lanes greatest;
    };

    struct Segment {
        Vector axis;
        Lanes squared;
        Lanes inverse_squared;
    };

    struct Nearest {
        Vector offset;
        Lanes squared;
        Lanes along;
    };

    struct Face {
        Vector normal;
        Lanes height;  ///< Of the segment's nearest point over the plane; 0 where it crosses.
        Lanes along;
        Lanes inside;     ///< Whether that point is over the triangle.
        Lanes thickness;  ///< Of the triangle along `normal`, which for a sliver may be rounded far off.
    };

    [[GAMBOL_FORCE_INLINE]] static Vector all(const float (&v)[3]) {
        return {Lanes::all(v[0]), Lanes::all(v[1]), Lanes::all(v[2])};
    }
    template <int Length> [[GAMBOL_FORCE_INLINE]] static Vector load(const float (&rows)[3][Length], int first = 0) {
        return {Lanes::load(rows[0] + first), Lanes::load(rows[1] + first), Lanes::load(rows[2] + first)};
    }
    [[GAMBOL_FORCE_INLINE]] static Vector load(const float* rows, int length) {
        return {Lanes::load(rows), Lanes::load(rows + length), Lanes::load(rows + 2 * length)};
    }
    [[GAMBOL_FORCE_INLINE]] static Corners load_corners(const float* rows, int length) {
        return {load(rows, length), load(rows + 3 * length, length), load(rows + 6 * length, length)};
    }
    /// The lanes from `first` on that hold one of `count` items. The others are computed with, and never read.
    [[GAMBOL_FORCE_INLINE]] static Lanes in_use(int first, int count) {
        alignas(32) static constexpr float lane_numbers[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};
        return Lanes::load(lane_numbers) < Lanes::all(static_cast<float>(count - first));
    }
    [[GAMBOL_FORCE_INLINE]] static Vector to_scene(const PlainFrame& frame, const Vector& local) {
        const Vector offset = (local - all(frame.origin)) - all(frame.origin_rest);
        return frame.turned
                   ? all(frame.axes[0]) * offset.x + all(frame.axes[1]) * offset.y + all(frame.axes[2]) * offset.z
                   : offset;
    }
    [[GAMBOL_FORCE_INLINE]] static void store_vector(const Vector& v, float (&rows)[3][NearTriangles::length],
                                                     int first) {
        store(v.x, rows[0] + first);
        store(v.y, rows[1] + first);
        store(v.z, rows[2] + first);
    }
    [[GAMBOL_FORCE_INLINE]] static void write(const Picker& picker, const Vector& v, float* rows, int length) {
        picker.write(v.x, rows);
        picker.write(v.y, rows + length);
        picker.write(v.z, rows + 2 * length);
    }
    /// Returns how many it has written.
    [[GAMBOL_FORCE_INLINE]] static int append(const Picker& picker, const Corners& corners, const Lanes& owner,
                                              float* rows, int length) {
        write(picker, corners.a, rows, length);
        write(picker, corners.b, rows + 3 * length, length);
        write(picker, corners.c, rows + 6 * length, length);
        picker.write(owner, rows + owner_row * length);
        return picker.count;
    }
    /// Writes one pack of unused lanes.
    [[GAMBOL_FORCE_INLINE]] static void fill_up(float* rows, int length) {
        GAMBOL_UNROLL
        for (int row = 0; row <= owner_row; ++row) {
            store(Lanes::all(unused_lane), rows + row * length);
        }
    }
    [[GAMBOL_FORCE_INLINE]] static Lanes dot(const Vector& a, const Vector& b) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
    [[GAMBOL_FORCE_INLINE]] static Vector cross(const Vector& a, const Vector& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    [[GAMBOL_FORCE_INLINE]] static Vector choose(const Lanes& mask, const Vector& a, const Vector& b) {
        return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
    }
    [[GAMBOL_FORCE_INLINE]] static Lanes saturate(const Lanes& value) {
        return lesser(greater(value, Lanes::all(0.0f)), Lanes::all(1.0f));
    }
    [[GAMBOL_FORCE_INLINE]] static Levels levels_of(const Corners& corners, const Vector& direction) {
        const Lanes a = dot(corners.a, direction);
        const Lanes b = dot(corners.b, direction);
        const Lanes c = dot(corners.c, direction);
        return {lesser(lesser(a, b), c), greater(greater(a, b), c)};
    }

    [[GAMBOL_FORCE_INLINE]] static Segment segment_of(const SegmentQuery& query) {
        const Vector axis = all(query.b) - all(query.a);
        const Lanes squared = dot(axis, axis);
        return {axis, squared, Lanes::all(1.0f) / greater(squared, Lanes::all(tiny))};
    }
    [[GAMBOL_FORCE_INLINE]] static Lanes faces_away(const NearTriangles& near_set, int first, const Lanes& height) {
        return (Lanes::load(near_set.rows[owner_row] + first) < Lanes::all(0.0f)) &
               (height < Lanes::all(-piercing_distance));
    }

    [[GAMBOL_FORCE_INLINE]] static std::uint32_t box_passes(const CullVolume& volume, const Vector& low,
                                                            const Vector& high) {
        const Vector above = low - all(volume.max);
        const Vector below = all(volume.min) - high;
        const Lanes zero = Lanes::all(0.0f);
        const Vector gap{greater(greater(above.x, below.x), zero), greater(greater(above.y, below.y), zero),
                         greater(greater(above.z, below.z), zero)};
        return bits(dot(gap, gap) <= Lanes::all(volume.range * volume.range));
    }

    [[GAMBOL_FORCE_INLINE]] static std::uint32_t passes(const CullVolume& volume, const Corners& corners) {
        std::uint32_t passed = box_passes(volume, corners.low(), corners.high());
        for (int index = 0; index < volume.unwanted_count && passed != 0; ++index) {
            const HalfSpace& space = volume.unwanted[index];
            passed &= ~bits(levels_of(corners, all(space.normal)).greatest <= Lanes::all(space.level));
        }
        return passed;
    }

    /// Takes the nearest points of the two lines, and holds each to its segment in turn. The first comes from cross
    /// products, which stay accurate where an upright capsule meets a nearly upright edge.
    [[GAMBOL_FORCE_INLINE]] static Nearest nearest_on_edge(const Segment& segment, const Vector& from_corner,
                                                           const Vector& edge) {
        const Lanes edge_squared = dot(edge, edge);
        const Vector across = cross(segment.axis, edge);
        const Lanes across_squared = dot(across, across);
        const Lanes skew = segment.squared * edge_squared * Lanes::all(parallel_sine_squared) < across_squared;
        const Lanes on_line = dot(cross(edge, from_corner), across) / greater(across_squared, Lanes::all(tiny));
        const Lanes guess = select(skew, saturate(on_line), Lanes::all(1.0f));

        const Lanes on_edge =
            saturate(dot(from_corner + segment.axis * guess, edge) / greater(edge_squared, Lanes::all(tiny)));
        const Vector to_point = edge * on_edge - from_corner;
        const Lanes along = saturate(dot(to_point, segment.axis) * segment.inverse_squared);
        const Vector offset = segment.axis * along - to_point;
        return {offset, dot(offset, offset), along};
    }

    [[GAMBOL_FORCE_INLINE]] static void keep_nearer(const Nearest& other, Nearest& nearest) {
        const Lanes nearer = other.squared < nearest.squared;
        nearest = {choose(nearer, other.offset, nearest.offset), select(nearer, other.squared, nearest.squared),
                   select(nearer, other.along, nearest.along)};
    }

    /// Only the segment's point nearest to the plane matters: if that is not over the triangle, an edge is nearest.
    [[GAMBOL_FORCE_INLINE]] static Face nearest_on_face(const Vector& start, const Vector& axis,
                                                        const Corners& corners) {
        const Lanes zero = Lanes::all(0.0f);
        const Lanes one = Lanes::all(1.0f);
        const Vector edges[3] = {corners.b - corners.a, corners.c - corners.b, corners.a - corners.c};
        const Vector area = cross(edges[0], edges[1]);
        const Lanes area_squared = dot(area, area);
        const Lanes has_area = Lanes::all(tiny) < area_squared;
        const Vector normal = area * select(has_area, one / sqrt(greater(area_squared, Lanes::all(tiny))), zero);

        const Lanes start_height = dot(normal, start - corners.a);
        const Lanes end_height = start_height + dot(normal, axis);
        const Lanes crosses = start_height * end_height < zero;
        const Lanes end_is_nearer = abs(end_height) <= abs(start_height) + Lanes::all(piercing_distance);
        const Lanes crossing = start_height / select(crosses, start_height - end_height, one);
        const Lanes along = select(crosses, crossing, select(end_is_nearer, one, zero));

        const Vector point = start + axis * along;
        const Vector around_a = cross(point - corners.a, normal);
        const Lanes least_area = lesser(lesser(dot(edges[0], around_a), dot(edges[2], around_a)),
                                        dot(edges[1], cross(point - corners.b, normal)));
        return {normal, select(crosses, zero, select(end_is_nearer, end_height, start_height)), along,
                has_area & (zero <= least_area), abs(dot(normal, edges[0])) + abs(dot(normal, edges[2]))};
    }
};

}  // namespace gambol::mover::detail
