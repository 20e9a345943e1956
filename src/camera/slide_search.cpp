#include "camera/slide_search.hpp"

#include <algorithm>

#include <gambol/core/portable_math.hpp>

namespace gambol::camera {
namespace {

/// The fraction of the way to the screen's edge that a slide may carry the focus.
constexpr float max_focus_on_screen = 0.7f;

}  // namespace

SlideSearch::SlideSearch(const Probe& probe, const View& view, const BoomTarget& target, Vec3 axis, float max_slide)
    : probe_(probe), rotation_(view.pose.rotation), pivot_(target.pivot), axis_(axis) {
    const float depth = std::max(-to_local(view.pose, pivot_).z, length_tolerance);
    const Vec2 half = half_size_at(view, depth) / depth;
    // A slide to the right carries the picture to the left.
    const Vec2 pivot = to_screen(view, pivot_).value_or(Vec2{});
    const Vec2 body = to_screen(view, pivot_ + target.to_body).value_or(pivot);
    const auto limit = [&](float half_view, float pivot_out, float body_out) {
        const float room = std::min(max_focus_on_screen - std::max(pivot_out, 0.0f), max_body_on_screen - body_out);
        return std::max(std::min(portable::tan(radians(max_slide)), half_view * room), length_tolerance);
    };
    most_ = {limit(half.x, -pivot.x, -body.x), limit(half.y, -pivot.y, -body.y)};
    least_ = -Vec2{limit(half.x, pivot.x, body.x), limit(half.y, pivot.y, body.y)};
}

float SlideSearch::fraction_of(Vec3 slide) const {
    const Vec3 local = unrotate(rotation_, slide);
    return length(Vec2{local.x / (local.x > 0.0f ? most_ : least_).x, local.y / (local.y > 0.0f ? most_ : least_).y});
}

std::optional<Vec3> SlideSearch::find(Vec3 from, BodyId occluder, float length) const {
    const Vec3 normal = probe_.way_out_of(occluder, pivot_, slid(axis_, from) * length);
    // An edge's normal points the way out. A boom that has met a face has to try each side.
    const Vec3 right = normalized(flatten(right_of(rotation_), axis_));
    const Vec3 up = cross(axis_, right);
    const std::array ways{normalized(flatten(normal, axis_)), right, -right, up, -up};
    constexpr float first_step = 1.0f / 128;
    constexpr int doublings = 8;
    float blocked = 0.0f;
    for (int round = 0; round < doublings; ++round) {
        const float step = std::max(2.0f * blocked, first_step);
        for (const Vec3 way : ways) {
            if (way != Vec3{} && fraction_of(from + way * blocked) <= 1.0f && is_free(from + way * step, length)) {
                const Vec3 found = bisect_slide(from + way * blocked, from + way * step, length);
                return fraction_of(found) <= 1.0f ? std::optional(found) : std::nullopt;
            }
        }
        blocked = step;
    }
    return std::nullopt;
}

bool SlideSearch::is_free(Vec3 slide, float length) const {
    return probe_.clearance(pivot_, slid(axis_, slide), length).length >= length;
}

Vec3 SlideSearch::bisect_slide(Vec3 blocked, Vec3 free, float length) const {
    constexpr int halvings = 7;
    for (int round = 0; round < halvings; ++round) {
        const Vec3 middle = mix(blocked, free, 0.5f);
        (is_free(middle, length) ? free : blocked) = middle;
    }
    return free;
}

}  // namespace gambol::camera
