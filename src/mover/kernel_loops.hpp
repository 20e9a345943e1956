#pragma once

// The loops of kernel.hpp, written once over a type `Lanes` of eight floats. Each instruction set supplies that type,
// with operations that round as IEEE 754 says and so give the same bits:
//
//     + - * /, sqrt, abs           lesser(a, b) is a < b ? a : b, and greater(a, b) is a > b ? a : b
//     <, <=, &                     give and combine masks, which are `Lanes` too
//     select(mask, a, b)           bits(mask), Lanes::load, Lanes::all, store
//     least_of(a)                  the least lane, as a float
//     Lanes::of_bits(bits)         the inverse of bits(mask)
//
// It also supplies a `Picker`, which stores only the lanes that have a bit in some mask, side by side.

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
    static constexpr Kernel kernel() { return {cull, sift, survey, select_ranks, select_nearest, remove, covers}; }

private:
    static std::uint32_t cull(const Sieve& sieve, const BoxPack* packs, int count) {
        std::uint32_t near = 0;
        for (int index = 0; index < count; ++index) {
            near |= box_in_range(sieve, load(packs[index].min), load(packs[index].max)) << (index * lane_count);
        }
        return near;
    }

    static std::uint32_t sift(const Sieve& sieve, const TrianglePack* packs, std::uint32_t which, Tray& tray) {
        for (; which != 0 && tray.count <= Tray::capacity; which &= which - 1) {
            const TrianglePack& pack = packs[lowest_bit(which)];
            const Corners local = load_corners(pack.corner, 0);
            std::uint32_t near = box_in_range(sieve, local.low(), local.high());
            if (near == 0) {
                continue;
            }
            const Corners corners{to_scene(*sieve.frame, local.a), to_scene(*sieve.frame, local.b),
                                  to_scene(*sieve.frame, local.c)};
            for (int index = 0; index < sieve.unwanted_count; ++index) {
                const Levels levels = levels_of(corners, sieve.unwanted[index].normal);
                if (index == 0 && sieve.patch != nullptr && sieve.patch->count <= Patch::capacity) {
                    const std::uint32_t flush = bits((Lanes::all(sieve.patch_bottom) <= levels.least) &
                                                     (levels.greatest <= Lanes::all(sieve.patch_top)));
                    sieve.patch->count +=
                        append(Picker(near & flush), corners, sieve.patch->corner, sieve.patch->count);
                }
                near &= ~bits(levels.greatest <= Lanes::all(sieve.unwanted[index].level));
            }
            near = near != 0 ? near & plane_in_range(*sieve.segment, corners) : 0;
            near = near != 0 ? near & center_in_range(*sieve.segment, corners) : 0;
            if (near != 0) {
                const Picker picker(near);
                picker.write(Lanes::load(pack.of_solid), tray.of_solid + tray.count);
                tray.count += append(picker, corners, tray.corner, tray.count);
            }
        }
        if (sieve.patch != nullptr && sieve.patch->count <= Patch::capacity) {
            fill_up(sieve.patch->corner, sieve.patch->count);
        }
        return which;
    }

    static bool covers(const Patch& patch, const float (&point)[3], const float (&normal)[3]) {
        const Lanes zero = Lanes::all(0.0f);
        for (int first = 0; first < patch.count; first += lane_count) {
            const auto [a, b, c] = load_corners(patch.corner, first);
            const Vector from_a = cross(a - all(point), all(normal));
            const Lanes areas[3] = {dot(b - a, from_a), dot(a - c, from_a),
                                    dot(c - b, cross(b - all(point), all(normal)))};
            const Lanes least = lesser(lesser(areas[0], areas[1]), areas[2]);
            const Lanes greatest = greater(greater(areas[0], areas[1]), areas[2]);
            // A mesh may be wound either way.
            if (bits(least < zero) != bits(zero < greatest)) {
                return true;
            }
        }
        return false;
    }

    static void survey(const SegmentQuery& query, Tray& tray) {
        const Vector start = all(query.a);
        const Segment segment = segment_of(query);
        fill_up(tray.corner, tray.count);
        Picker(0xffU).write(Lanes::all(0.0f), tray.of_solid + tray.count);
        for (int first = 0; first < tray.count; first += lane_count) {
            const Corners corners = load_corners(tray.corner, first);
            const Face face = nearest_on_face(segment, start, corners);
            const Gap gap = gap_from_center(segment, start, corners);
            const Lanes bound = greater(abs(face.height) - face.thickness,
                                        gap.scaled / sqrt(greater(gap.squared_scale, Lanes::all(1e-12f))));

            Lanes rank = select(face.inside, abs(face.height) - Lanes::all(2e-5f), bound);
            rank = select(faces_away(tray, first, face.height), Lanes::all(facing_away), rank);
            store(select(in_use(first, tray.count), rank, Lanes::all(removed)), tray.rank + first);
            store_vector(face.normal * face.height, tray.offset, first);
            store(face.along, tray.along + first);
            store_vector(face.normal, tray.normal, first);
            tray.on_face[first / lane_count] = static_cast<std::uint8_t>(bits(face.inside));
            tray.pending[first / lane_count] = static_cast<std::uint8_t>(~bits(face.inside));
        }
    }

    /// Measures what is pending in one pack.
    [[gnu::noinline]] static void refine(const SegmentQuery& query, int pack, Tray& tray) {
        const Lanes pending = Lanes::of_bits(tray.pending[pack]);
        tray.pending[pack] = 0;
        const int first = pack * lane_count;
        const Vector start = all(query.a);
        const Segment segment = segment_of(query);
        const auto [a, b, c] = load_corners(tray.corner, first);
        Nearest nearest = nearest_on_edge(segment, start - a, b - a);
        keep_nearer(nearest_on_edge(segment, start - b, c - b), nearest);
        keep_nearer(nearest_on_edge(segment, start - c, a - c), nearest);

        // A rank never falls, not even by rounding, so it makes no difference when a triangle is refined.
        const Lanes away = faces_away(tray, first, dot(nearest.offset, load(tray.normal, first)));
        const Lanes bound = Lanes::load(tray.rank + first);
        const Lanes rank = greater(bound, select(away, Lanes::all(facing_away), sqrt(nearest.squared)));
        store(select(pending, rank, bound), tray.rank + first);
        store_vector(choose(pending, nearest.offset, load(tray.offset, first)), tray.offset, first);
        store(select(pending, nearest.along, Lanes::load(tray.along + first)), tray.along + first);
    }

    static void select_ranks(const SegmentQuery& query, float rank, Tray& tray, std::uint8_t* selected) {
        for (int pack = 0; pack * lane_count < tray.count; ++pack) {
            std::uint32_t within = bits(Lanes::load(tray.rank + pack * lane_count) <= Lanes::all(rank));
            if ((within & tray.pending[pack]) != 0) {
                refine(query, pack, tray);
                within = bits(Lanes::load(tray.rank + pack * lane_count) <= Lanes::all(rank));
            }
            selected[pack] = static_cast<std::uint8_t>(within);
        }
    }

    static bool select_nearest(const SegmentQuery& query, float farthest, Tray& tray, std::uint8_t* selected) {
        // The least rank may be only a bound, which rises as it is measured.
        for (bool measured = false; !measured;) {
            Lanes least_of_lane = Lanes::all(removed);
            for (int first = 0; first < tray.count; first += lane_count) {
                least_of_lane = lesser(least_of_lane, Lanes::load(tray.rank + first));
            }
            const float least = least_of(least_of_lane);
            if (least > farthest) {
                return false;
            }
            measured = true;
            for (int pack = 0; pack * lane_count < tray.count; ++pack) {
                selected[pack] =
                    static_cast<std::uint8_t>(bits(Lanes::load(tray.rank + pack * lane_count) <= Lanes::all(least)));
                if ((selected[pack] & tray.pending[pack]) != 0) {
                    refine(query, pack, tray);
                    measured = false;
                }
            }
        }
        return true;
    }

    static void remove(const HalfSpace& space, const float (&axis)[3], Tray& tray, Stretch& stretch) {
        Lanes least = Lanes::all(stretch.min);
        Lanes least_negated = Lanes::all(-stretch.max);
        for (int first = 0; first < tray.count; first += lane_count) {
            const Lanes rank = Lanes::load(tray.rank + first);
            const Corners corners = load_corners(tray.corner, first);
            const Lanes taken =
                (rank < Lanes::all(removed)) & (levels_of(corners, space.normal).greatest <= Lanes::all(space.level));
            store(select(taken, Lanes::all(removed), rank), tray.rank + first);
            const Levels along = levels_of(corners, axis);
            least = select(taken, lesser(least, along.least), least);
            least_negated = select(taken, lesser(least_negated, Lanes::all(0.0f) - along.greatest), least_negated);
        }
        stretch = {least_of(least), -least_of(least_negated)};
    }

    [[gnu::always_inline]] static int lowest_bit(std::uint32_t mask) {
#if defined(__GNUC__)
        return __builtin_ctz(mask);
#else
        return (mask & 1U) != 0 ? 0 : 1 + lowest_bit(mask >> 1U);
#endif
    }

    struct Vector {
        Lanes x;
        Lanes y;
        Lanes z;

        [[gnu::always_inline]] Vector operator+(const Vector& v) const { return {x + v.x, y + v.y, z + v.z}; }
        [[gnu::always_inline]] Vector operator-(const Vector& v) const { return {x - v.x, y - v.y, z - v.z}; }
        [[gnu::always_inline]] Vector operator*(const Lanes& scale) const { return {x * scale, y * scale, z * scale}; }
    };

    struct Corners {
        Vector a;
        Vector b;
        Vector c;

        [[gnu::always_inline]] Vector low() const {
            return {lesser(lesser(a.x, b.x), c.x), lesser(lesser(a.y, b.y), c.y), lesser(lesser(a.z, b.z), c.z)};
        }
        [[gnu::always_inline]] Vector high() const {
            return {greater(greater(a.x, b.x), c.x), greater(greater(a.y, b.y), c.y), greater(greater(a.z, b.z), c.z)};
        }
    };

    struct Levels {
        Lanes least;
        Lanes greatest;
    };

    /// A distance of `scaled / sqrt(squared_scale)`, for where the root can be spared.
    struct Gap {
        Lanes scaled;
        Lanes squared_scale;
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

    [[gnu::always_inline]] static Vector all(const float (&v)[3]) {
        return {Lanes::all(v[0]), Lanes::all(v[1]), Lanes::all(v[2])};
    }
    template <int Length> [[gnu::always_inline]] static Vector load(const float (&rows)[3][Length], int first = 0) {
        return {Lanes::load(rows[0] + first), Lanes::load(rows[1] + first), Lanes::load(rows[2] + first)};
    }
    template <int Length>
    [[gnu::always_inline]] static Corners load_corners(const float (&rows)[3][3][Length], int first) {
        return {load(rows[0], first), load(rows[1], first), load(rows[2], first)};
    }
    /// The lanes from `first` on that hold one of `count` items. The others are computed with, and never read.
    [[gnu::always_inline]] static Lanes in_use(int first, int count) {
        alignas(32) static constexpr float lane_numbers[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};
        return Lanes::load(lane_numbers) < Lanes::all(static_cast<float>(count - first));
    }
    [[gnu::always_inline]] static Vector to_scene(const PlainFrame& frame, const Vector& local) {
        const Vector offset = (local - all(frame.origin)) - all(frame.origin_rest);
        return frame.turned
                   ? all(frame.axes[0]) * offset.x + all(frame.axes[1]) * offset.y + all(frame.axes[2]) * offset.z
                   : offset;
    }
    [[gnu::always_inline]] static void store_vector(const Vector& v, float (&rows)[3][Tray::length], int first) {
        store(v.x, rows[0] + first);
        store(v.y, rows[1] + first);
        store(v.z, rows[2] + first);
    }
    template <int Length>
    [[gnu::always_inline]] static void write(const Picker& picker, const Vector& v, float (&rows)[3][Length],
                                             int first) {
        picker.write(v.x, rows[0] + first);
        picker.write(v.y, rows[1] + first);
        picker.write(v.z, rows[2] + first);
    }
    /// Returns how many it has written.
    template <int Length>
    [[gnu::always_inline]] static int append(const Picker& picker, const Corners& corners, float (&rows)[3][3][Length],
                                             int first) {
        write(picker, corners.a, rows[0], first);
        write(picker, corners.b, rows[1], first);
        write(picker, corners.c, rows[2], first);
        return picker.count;
    }
    /// Gives values to the rest of the last pack.
    template <int Length> [[gnu::always_inline]] static void fill_up(float (&rows)[3][3][Length], int count) {
        const Vector zero{Lanes::all(0.0f), Lanes::all(0.0f), Lanes::all(0.0f)};
        append(Picker(0xffU), {zero, zero, zero}, rows, count);
    }
    [[gnu::always_inline]] static Lanes dot(const Vector& a, const Vector& b) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
    [[gnu::always_inline]] static Vector cross(const Vector& a, const Vector& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    [[gnu::always_inline]] static Vector choose(const Lanes& mask, const Vector& a, const Vector& b) {
        return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
    }
    [[gnu::always_inline]] static Lanes saturate(const Lanes& value) {
        return lesser(greater(value, Lanes::all(0.0f)), Lanes::all(1.0f));
    }
    [[gnu::always_inline]] static Levels levels_of(const Corners& corners, const float (&direction)[3]) {
        const Lanes a = dot(corners.a, all(direction));
        const Lanes b = dot(corners.b, all(direction));
        const Lanes c = dot(corners.c, all(direction));
        return {lesser(lesser(a, b), c), greater(greater(a, b), c)};
    }

    [[gnu::always_inline]] static Segment segment_of(const SegmentQuery& query) {
        const Vector axis = all(query.b) - all(query.a);
        const Lanes squared = dot(axis, axis);
        return {axis, squared, Lanes::all(1.0f) / greater(squared, Lanes::all(1e-20f))};
    }
    [[gnu::always_inline]] static Lanes faces_away(const Tray& tray, int first, const Lanes& height) {
        return height * Lanes::load(tray.of_solid + first) < Lanes::all(-piercing_distance);
    }

    /// The gap along the line from the triangle's centre to the segment. For a small triangle it is almost the
    /// distance.
    [[gnu::always_inline]] static Gap gap_from_center(const Segment& segment, const Vector& start,
                                                      const Corners& corners) {
        const Vector from_center = start - (corners.a + corners.b + corners.c) * Lanes::all(1.0f / 3.0f);
        const Lanes along = saturate(Lanes::all(0.0f) - dot(from_center, segment.axis) * segment.inverse_squared);
        const Vector line = from_center + segment.axis * along;
        const Lanes foremost = greater(greater(dot(line, corners.a), dot(line, corners.b)), dot(line, corners.c));
        return {dot(line, start) + lesser(dot(line, segment.axis), Lanes::all(0.0f)) - foremost, dot(line, line)};
    }

    [[gnu::always_inline]] static std::uint32_t in_range(const Gap& gap, float range) {
        const Lanes scaled = greater(gap.scaled, Lanes::all(0.0f));
        return bits(scaled * scaled <= gap.squared_scale * Lanes::all(range * range));
    }

    [[gnu::always_inline]] static std::uint32_t center_in_range(const SegmentQuery& query, const Corners& corners) {
        return in_range(gap_from_center(segment_of(query), all(query.a), corners), query.range);
    }

    [[gnu::always_inline]] static std::uint32_t box_in_range(const Sieve& sieve, const Vector& low,
                                                             const Vector& high) {
        const Vector above = low - all(sieve.box.max);
        const Vector below = all(sieve.box.min) - high;
        const Lanes zero = Lanes::all(0.0f);
        const Vector gap{greater(greater(above.x, below.x), zero), greater(greater(above.y, below.y), zero),
                         greater(greater(above.z, below.z), zero)};
        return bits(dot(gap, gap) <= Lanes::all(sieve.box_range * sieve.box_range));
    }

    /// A sliver's normal may be rounded far off, so the triangle's own thickness along it is allowed for.
    [[gnu::always_inline]] static std::uint32_t plane_in_range(const SegmentQuery& query, const Corners& corners) {
        const Vector first_edge = corners.b - corners.a;
        const Vector second_edge = corners.c - corners.a;
        const Vector normal = cross(first_edge, second_edge);
        const Lanes thickness = abs(dot(normal, first_edge)) + abs(dot(normal, second_edge));
        const Lanes a = dot(normal, all(query.a) - corners.a);
        const Lanes b = dot(normal, all(query.b) - corners.a);
        return in_range({greater(lesser(a, b), Lanes::all(0.0f) - greater(a, b)) - thickness, dot(normal, normal)},
                        query.range);
    }

    /// Takes the nearest points of the two lines, and holds each to its segment in turn. The first comes from cross
    /// products, which stay accurate where an upright capsule meets a nearly upright edge.
    [[gnu::always_inline]] static Nearest nearest_on_edge(const Segment& segment, const Vector& from_corner,
                                                          const Vector& edge) {
        const Lanes edge_squared = dot(edge, edge);
        const Vector across = cross(segment.axis, edge);
        const Lanes across_squared = dot(across, across);
        const Lanes skew = segment.squared * edge_squared * Lanes::all(1e-11f) < across_squared;
        const Lanes on_line = dot(cross(edge, from_corner), across) / greater(across_squared, Lanes::all(1e-30f));
        const Lanes guess = select(skew, saturate(on_line), Lanes::all(1.0f));

        const Lanes on_edge =
            saturate(dot(from_corner + segment.axis * guess, edge) / greater(edge_squared, Lanes::all(1e-20f)));
        const Vector to_point = edge * on_edge - from_corner;
        const Lanes along = saturate(dot(to_point, segment.axis) * segment.inverse_squared);
        const Vector offset = segment.axis * along - to_point;
        return {offset, dot(offset, offset), along};
    }

    [[gnu::always_inline]] static void keep_nearer(const Nearest& other, Nearest& nearest) {
        const Lanes nearer = other.squared < nearest.squared;
        nearest = {choose(nearer, other.offset, nearest.offset), select(nearer, other.squared, nearest.squared),
                   select(nearer, other.along, nearest.along)};
    }

    /// Only the segment's point nearest to the plane matters: if that is not over the triangle, an edge is nearest.
    [[gnu::always_inline]] static Face nearest_on_face(const Segment& segment, const Vector& start,
                                                       const Corners& corners) {
        const Lanes zero = Lanes::all(0.0f);
        const Lanes one = Lanes::all(1.0f);
        const Vector edges[3] = {corners.b - corners.a, corners.c - corners.b, corners.a - corners.c};
        const Vector area = cross(edges[0], edges[1]);
        const Lanes area_squared = dot(area, area);
        const Lanes has_area = Lanes::all(1e-24f) < area_squared;
        const Vector normal = area * select(has_area, one / sqrt(greater(area_squared, Lanes::all(1e-24f))), zero);

        const Lanes start_height = dot(normal, start - corners.a);
        const Lanes end_height = start_height + dot(normal, segment.axis);
        const Lanes crosses = start_height * end_height < zero;
        const Lanes end_is_nearer = abs(end_height) <= abs(start_height) + Lanes::all(1e-5f);
        const Lanes crossing = start_height / select(crosses, start_height - end_height, one);
        const Lanes along = select(crosses, crossing, select(end_is_nearer, one, zero));

        const Vector point = start + segment.axis * along;
        const Vector around_a = cross(point - corners.a, normal);
        const Lanes least_area = lesser(lesser(dot(edges[0], around_a), dot(edges[2], around_a)),
                                        dot(edges[1], cross(point - corners.b, normal)));
        return {normal, select(crosses, zero, select(end_is_nearer, end_height, start_height)), along,
                has_area & (zero <= least_area), abs(dot(normal, edges[0])) + abs(dot(normal, edges[2]))};
    }
};

}  // namespace gambol::mover::detail
