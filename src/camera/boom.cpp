#include "camera/boom.hpp"

#include <algorithm>

#include <gambol/core/easing.hpp>

namespace gambol::camera {
namespace {

/// m/s. Walls that move a camera faster than this, and by more than `min_jump` metres, have made it jump.
constexpr float jump_speed = 24.0f;
constexpr float min_jump = 0.1f;
/// s in which a camera glides most of the way in, past an occluder.
constexpr float pull_in_time = 0.25f;
/// m past the occluder that the glide aims, so that it does not dawdle at the corner.
constexpr float pull_in_overshoot = 1.0f;
/// 1/s at which a glide stops once the way is clear, so that the camera does not coast on past its place.
constexpr float glide_braking = 30.0f;
/// A wall that shortens the boom by no more than this many times the camera's own travel needs no glide.
constexpr float steady_approach = 1.5f;
/// 1/s at which a slide straightens, and the slide past zero that it aims for so as to arrive.
constexpr float straighten_speed = 6.0f;
constexpr float straighten_overshoot = 0.02f;
/// The share of the way to the screen's edge that a slide may carry the focus, and a body beside it.
constexpr float max_screen_slide = 0.7f;
constexpr float max_body_slide = 0.9f;
/// m. A shorter boom may slide as far as one of this length, even if the body then leaves the screen.
constexpr float cramped = 1.5f;
/// Between these shares of the largest slide, the boom is drawn in with it, so as to be in before the slide runs out.
constexpr float hurry_from = 0.15f;
constexpr float hurry_until = 0.9f;
/// m from the target's surface at which it has faded out, and the further m over which it fades.
constexpr float faded_within = 0.25f;
constexpr float fade_depth = 0.45f;
/// m. A boom that is short by less than this is at full length.
constexpr float settled = 1e-4f;

Vec3 straightened(Vec3 slide, float dt) {
    return move_toward(slide, {}, (length(slide) + straighten_overshoot) * lag_fraction(straighten_speed, dt));
}

/// The ways that a boom may lie in one update.
class Slider {
public:
    Slider(const Probe& probe, const View& view, const Sights& sights, Vec3 axis, float max_slide)
        : probe_(probe), rotation_(view.pose.rotation), pivot_(sights.pivot), axis_(axis) {
        const float depth = std::max(-to_local(view.pose, pivot_).z, settled);
        const Vec2 half = half_size_at(view, depth) / depth;
        // A slide to the right carries the picture to the left.
        const Vec2 pivot = to_screen(view, pivot_).value_or(Vec2{});
        const Vec2 body = to_screen(view, pivot_ + sights.to_body).value_or(pivot);
        const auto limit = [&](float half_view, float pivot_out, float body_out) {
            const float room = std::min(max_screen_slide - std::max(pivot_out, 0.0f), max_body_slide - body_out);
            return std::max(std::min(portable::tan(radians(max_slide)), half_view * room), settled);
        };
        most_ = {limit(half.x, -pivot.x, -body.x), limit(half.y, -pivot.y, -body.y)};
        least_ = -Vec2{limit(half.x, pivot.x, body.x), limit(half.y, pivot.y, body.y)};
    }

    /// 1 for a slide that is as large as it may be.
    [[nodiscard]] float share_of(Vec3 slide) const {
        const Vec3 local = unrotate(rotation_, slide);
        return length(
            Vec2{local.x / (local.x > 0.0f ? most_ : least_).x, local.y / (local.y > 0.0f ? most_ : least_).y});
    }

    /// The slide nearest to the blocked one `from` at which the boom has all of `length`.
    [[nodiscard]] std::optional<Vec3> find(Vec3 from, BodyId occluder, float length) const {
        const Vec3 normal = probe_.way_out_of(occluder, pivot_, slid(axis_, from) * length);
        // An edge's normal points the way out. A boom that has met a face must look round.
        const Vec3 right = normalized(flatten(right_of(rotation_), axis_));
        const Vec3 up = cross(axis_, right);
        const std::array ways{normalized(flatten(normal, axis_)), right, -right, up, -up};
        constexpr float first_step = 1.0f / 128;
        constexpr int doublings = 8;
        float blocked = 0.0f;
        for (int round = 0; round < doublings; ++round) {
            const float step = std::max(2.0f * blocked, first_step);
            for (const Vec3 way : ways) {
                if (way != Vec3{} && share_of(from + way * blocked) <= 1.0f && is_free(from + way * step, length)) {
                    const Vec3 found = narrowed(from + way * blocked, from + way * step, length);
                    return share_of(found) <= 1.0f ? std::optional(found) : std::nullopt;
                }
            }
            blocked = step;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_free(Vec3 slide, float length) const {
        return probe_.clearance(pivot_, slid(axis_, slide), length).length >= length;
    }

    [[nodiscard]] Vec3 narrowed(Vec3 blocked, Vec3 free, float length) const {
        constexpr int halvings = 7;
        for (int round = 0; round < halvings; ++round) {
            const Vec3 middle = mix(blocked, free, 0.5f);
            (is_free(middle, length) ? free : blocked) = middle;
        }
        return free;
    }

    const Probe& probe_;
    Quat rotation_;
    Position pivot_;
    Vec3 axis_;
    Vec2 most_;   ///< The largest slide to the right and up the screen.
    Vec2 least_;  ///< The same to the left and down.
};

/// Drops `probe` unless walls have a say in this update, and `boom` if the camera must cut back to its place.
void engage(Avoid avoid, const Position& pivot, const Position& wanted, std::optional<Probe>& probe, Boom& boom) {
    const bool is_displaced = boom.pulled_in > 0.0f || boom.slide != Vec3{};
    boom.caught = probe && avoid == Avoid::contact &&
                  ((boom.caught && is_displaced) || probe->runs_into_wall(boom.wanted.value_or(wanted), wanted));
    if (!probe) {
        return;
    }
    if (avoid == Avoid::occlusion || boom.caught) {
        probe->fit_at(pivot);
    } else if (is_displaced && probe->sees(wanted, pivot)) {
        probe->shrink();
    } else {
        probe.reset();
        boom = {.wanted = boom.wanted, .eye = boom.eye};
    }
}

}  // namespace

void visit_fields(BoomSettings& settings, FieldVisitor& field) { visit_boom_settings(settings, field); }

void visit_fields(Boom& boom, FieldVisitor& field) {
    field({"pulled_in", "m"}, boom.pulled_in);
    field({"pull_speed", "m/s"}, boom.pull_speed);
    field({"slide"}, boom.slide);
    field({"full_length", "m"}, boom.full_length);
    field({"wanted", "m"}, boom.wanted);
    field({"eye", "m"}, boom.eye);
    field({"caught"}, boom.caught);
}

bool is_jump(float moved, float expected, float dt) { return moved > expected + std::max(min_jump, jump_speed * dt); }

float opacity_from(Vec3 eye, const Capsule& body) {
    const Vec3 axis = body.b - body.a;
    const Vec3 nearest = body.a + axis * saturate(dot(eye - body.a, axis) / length_squared(axis));
    return saturate((length(eye - nearest) - body.radius - faded_within) / fade_depth);
}

bool fit_boom(const BoomSettings& settings, std::optional<Probe> probe, Avoid avoid, const Sights& sights, float dt,
              Boom& boom, View& view) {
    const Position& pivot = sights.pivot;
    const Position wanted = view.pose.position;
    const float full = distance(wanted, pivot);
    const Vec3 axis = normalized(wanted - pivot, rotate(view.pose.rotation, unit_z));
    const float travel = distance(wanted, boom.wanted.value_or(wanted));
    engage(avoid, pivot, wanted, probe, boom);
    if (!probe && boom.pulled_in == 0.0f && boom.slide == Vec3{}) {
        const bool cut_back = boom.wanted && is_jump(distance(wanted, boom.eye), travel, dt);
        boom = {.full_length = full, .wanted = wanted, .eye = wanted};
        return cut_back;
    }

    // With nothing in the way, the boom springs back out and straightens.
    float pulled_in = std::max(boom.pulled_in - std::max(boom.full_length - full, 0.0f), 0.0f);
    float speed = boom.pull_speed * (boom.pull_speed > 0.0f ? 1.0f - lag_fraction(glide_braking, dt) : 1.0f);
    damp(0.0f, settings.return_time, dt, pulled_in, speed);
    float length = pulled_in < settled ? full : std::max(full - pulled_in, 0.0f);
    Vec3 slide = straightened(flatten(boom.slide, axis), dt);

    const Clearance room = probe ? probe->clearance(pivot, slid(axis, slide), length) : Clearance{length};
    if (room.length < length) {
        const float last_length = boom.wanted ? boom.full_length - boom.pulled_in : 0.0f;
        pulled_in = std::max(full - last_length, 0.0f);
        speed = boom.pull_speed;
        damp(full - room.length + pull_in_overshoot, pull_in_time, dt, pulled_in, speed);
        View straight = view;
        straight.pose.position = pivot + axis * std::max({full - pulled_in, room.length, std::min(full, cramped)});
        const Slider slider(*probe, straight, sights, axis, settings.max_slide);
        const float hurried = mix(full, room.length, smooth_step(slider.share_of(boom.slide), hurry_from, hurry_until));
        length = std::min({full - pulled_in, hurried, length});
        const bool is_sudden = last_length - room.length > steady_approach * travel && length > room.length;
        if (const auto aside = is_sudden ? slider.find(slide, room.body, length) : std::nullopt) {
            slide = *aside;
        } else {
            length = room.length;
            speed = boom.wanted && dt > 1e-6f ? std::min(last_length - length, 0.0f) / dt : 0.0f;
        }
    }
    if (length < full || slide != Vec3{}) {
        view.pose.position = pivot + slid(axis, slide) * length;
    }
    const bool jumped = boom.wanted && is_jump(distance(view.pose.position, boom.eye), travel, dt);
    boom = {full - length, length < full ? speed : 0.0f, slide, full, wanted, view.pose.position, boom.caught};
    return jumped;
}

}  // namespace gambol::camera
