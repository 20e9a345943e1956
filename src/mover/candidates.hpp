#pragma once

#include <optional>

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

/// A piece of geometry within reach of a part, in the scene's frame.
struct Candidate {
    enum class Kind : std::uint8_t { sheet, solid_face, curved, flat_cap };

    float rank = 0.0f;   ///< As in `Tray`.
    Triangle corners{};  ///< For a lump, two points that span it along the part's axis.
    Vec3 offset{};       ///< From the nearest point to the axis. For a lump, the unit normal.
    Vec3 point{};
    Vec3 face_normal{};
    BodyId body{};
    Motion motion = Motion::fixed;
    Kind kind = Kind::sheet;
    bool on_face = false;

    [[nodiscard]] bool is_triangle() const { return kind == Kind::sheet || kind == Kind::solid_face; }
};

/// Nearest first. Ties are broken by the pieces' own bits, so the order in which they were found makes no difference.
[[nodiscard]] bool comes_before(const Candidate& a, const Candidate& b);

[[nodiscard]] constexpr SegmentQuery query_of(const Capsule& part, float reach) {
    return {{part.a.x, part.a.y, part.a.z}, {part.b.x, part.b.y, part.b.z}, part.radius + reach};
}

/// The pieces around one part, to be taken out nearest first. A triangle's edges are measured only if it may be the
/// nearest, so most are removed for a fraction of that cost.
class Candidates {
public:
    /// `reach` is in metres beyond the part's surface.
    Candidates(const Capsule& part, float reach, const Kernel& kernel)
        : query_(query_of(part, reach)), kernel_(kernel) {
        tray_.count = 0;
    }

    [[nodiscard]] const SegmentQuery& query() const { return query_; }

    /// Adds triangles of `collider`, and returns the packs that are left, as `Kernel::sift` does.
    std::uint32_t add(const Sieve& sieve, const TrianglePack* packs, std::uint32_t which, const Collider& collider,
                      const Surroundings& scene) {
        const int first = tray_.count;
        const std::uint32_t left = kernel_.sift(sieve, packs, which, tray_);
        if (tray_.count != first) {
            note_run(first, collider, scene);
        }
        return left;
    }
    void add(const Candidate& lump) { lumps_.push_back(lump); }
    /// Nothing more may be added until it has been cleared. Whether that happens does not depend on the order of
    /// adding.
    [[nodiscard]] bool is_overfull() const { return tray_.count > Tray::capacity || runs_.full() || lumps_.full(); }
    [[nodiscard]] bool empty() const { return tray_.count == 0 && lumps_.empty(); }
    void clear();

    /// Ends the adding.
    void survey() { kernel_.survey(query_, tray_); }
    /// False if none is left within reach.
    bool take_nearest(Candidate& nearest);
    /// Removes the triangles within `space`, and widens `stretch` by them, along the part's axis.
    void remove(const HalfSpace& space, Stretch& stretch);
    /// Of the faces that meet at the edge of `plane`, which is `distance` (m) from the axis, the one nearest to level
    /// tells whether it can be stood on. This gives the plane that face's normal.
    void find_top_face(float distance, Vec3 up, Plane& plane);

private:
    /// The triangles of one collider, which end before `end`.
    struct Run {
        BodyId body;
        Motion motion;
        int end;
    };

    void note_run(int first, const Collider& collider, const Surroundings& scene);
    void keep_holding(int first, const Collider& platform, const Surroundings& scene);
    /// Calls `visit` with the index of each triangle that has a bit in `selected`.
    template <class Visit> void for_each_of(const std::uint8_t* selected, const Visit& visit) const;
    [[nodiscard]] Triangle corners_at(int index) const;
    [[nodiscard]] const Run& run_of(int index) const;
    [[nodiscard]] bool wins_tie(int index, int other) const;
    void read(int index, Candidate& triangle) const;

    SegmentQuery query_;
    const Kernel& kernel_;
    FixedVector<Run, 64> runs_;
    FixedVector<Candidate, 32> lumps_;
    Tray tray_;
};

/// What one part of a probe looks for.
struct Quest {
    std::size_t part = 0;                   ///< An index into the probe's parts.
    SegmentQuery range{};                   ///< The space to look in.
    std::span<const HalfSpace> unwanted{};  ///< Triangles wholly within one of these are left out.
    bool fills_patch = false;               ///< The first of `unwanted` is behind the scene's known floor.
};

/// Adds the pieces that `quest` asks for to `found`. It calls `make_room` whenever `found` is overfull, and notes in
/// `probe` whether the part may be inside a solid.
void find_candidates(const Quest& quest, Probe& probe, Surroundings& scene, Candidates& found,
                     FunctionRef<void()> make_room);

}  // namespace gambol::mover::detail
