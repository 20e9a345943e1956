#pragma once

#include "mover/surroundings.hpp"

namespace gambol::mover::detail {

/// A piece of geometry within reach of a part, in the scene's frame.
struct Candidate {
    enum class Kind : std::uint8_t { sheet, solid_face, curved, flat_cap };

    float rank;        ///< As in `NearTriangles`.
    Triangle corners;  ///< For a curved solid, two points that span it along the part's axis.
    Vec3 offset;       ///< From the nearest point to the axis. For a curved solid, the unit normal.
    Vec3 point;
    Vec3 face_normal;
    Kind kind;
    bool on_face;
    Source source;

    [[nodiscard]] bool is_triangle() const { return kind == Kind::sheet || kind == Kind::solid_face; }
};

/// Nearest first. Ties are broken by the pieces' own bits, so the order in which they were found makes no difference.
[[nodiscard]] bool comes_before(const Candidate& a, const Candidate& b);

/// The pieces around one part, to be taken out nearest first. A triangle's edges are measured only if it may be the
/// nearest, so most are removed for a fraction of that cost.
class Candidates {
public:
    /// `index` is that of one of the probe's parts, and `lead` (m) the length of `Probe::lead`.
    Candidates(std::size_t index, float lead, Probe& probe, Surroundings& scene);

    /// Collects the pieces in range, without the triangles that lie wholly within one of `unwanted`. Of too many
    /// triangles it keeps the nearest, and returns the rank up to which none is missing.
    float gather(std::span<const HalfSpace> unwanted);

    /// False if none is left up to the rank `farthest`.
    bool take_nearest(float farthest, Candidate& nearest);
    /// Removes the triangles within `space`. If `plane` has a stretch, it is widened by them.
    void remove(const HalfSpace& space, Plane& plane);
    /// The faces that meet at the edge of `plane` tell whether it can be stood on. This gives it their normals.
    void find_faces_at(Plane& plane);

private:
    class Stream;

    /// Only this many of the nearest triangles are kept. It is well below the capacity, so that is seldom repeated.
    static constexpr int most_triangles = 72;

    /// In place of an owner in the store, for a triangle that has come straight from the world.
    static constexpr int streamed = Store::max_owners;

    void add_stored(Owners owners);
    void add_curved(const CurvedSolid& curved, const Source& source);
    /// Keeps those of the triangles from `first` on whose index `keeps` accepts.
    template <class Keeps> void keep_from(int first, const Keeps& keeps);
    void keep_nearest();

    /// Calls `visit` with the index of each triangle that has a bit in `selected`.
    template <class Visit> void for_each_of(const std::uint8_t* selected, const Visit& visit) const;
    [[nodiscard]] Triangle corners_at(int index) const;
    [[nodiscard]] int owner_at(int index) const { return owner_of(near_set_.rows[NearTriangles::owner_row][index]); }
    [[nodiscard]] Source source_at(int index) const {
        const int owner = owner_at(index);
        return owner == streamed ? Source{{bodies_[index]}, motions_[index]} : scene_.store().source_of(owner);
    }
    [[nodiscard]] bool is_of_solid(int index) const { return near_set_.rows[NearTriangles::owner_row][index] < 0.0f; }
    /// As `comes_before`, for two triangles of one rank.
    [[nodiscard]] bool wins_tie(int index, int other) const;

    std::size_t index_;
    const Capsule& part_;
    Probe& probe_;
    Surroundings& scene_;
    const Kernel& kernel_;
    SegmentQuery query_;
    Region in_range_;  ///< Holds all that is in range.
    float lead_;
    CullVolume volume_;
    float complete_to_ = unlimited;
    bool has_triangles_ = false;  ///< Some in range may be left.
    /// The nearest. With one more than a part has planes, it shows when those run out.
    FixedVector<Candidate, max_planes_of_part + 1> curved_solids_;
    std::uint64_t bodies_[NearTriangles::length];  ///< For each streamed triangle, the value of its body's id.
    Motion motions_[NearTriangles::length];
    NearTriangles near_set_;
};

}  // namespace gambol::mover::detail
