#pragma once

#include "camera/boom.hpp"

namespace gambol::camera {

/// Searches for a sideways offset at which the boom clears an occluder and the target stays on screen.
class SlideSearch {
public:
    /// `view` is that of the straight boom, along the unit vector `axis`. `max_slide` is in degrees.
    SlideSearch(const Probe& probe, const View& view, const BoomTarget& target, Vec3 axis, float max_slide);

    /// 1 for a slide that is as large as it may be.
    [[nodiscard]] float fraction_of(Vec3 slide) const;
    /// The slide nearest to the blocked one `from` at which the boom has all of `length`.
    [[nodiscard]] std::optional<Vec3> find(Vec3 from, BodyId occluder, float length) const;

private:
    [[nodiscard]] bool is_free(Vec3 slide, float length) const;
    [[nodiscard]] Vec3 bisect_slide(Vec3 blocked, Vec3 free, float length) const;

    const Probe& probe_;
    Quat rotation_;
    Position pivot_;
    Vec3 axis_;
    Vec2 most_;   ///< The largest slide to the right and up the screen.
    Vec2 least_;  ///< The same to the left and down.
};

}  // namespace gambol::camera
