// A change of camera adds a layer that fades in over the picture so far. That picture goes on blending underneath, so
// an interruption changes neither the view's position nor, with an eased curve, its velocity.

#include <gambol/camera/director.hpp>

#include <algorithm>

#include "camera/boom.hpp"
#include "camera/limits.hpp"

namespace gambol::camera {
namespace {

using detail::BlendLayer;

bool is_usable(const Candidate& camera) {
    const Shot& shot = camera.shot;
    const auto is_near = [](const Position& point) { return is_finite(point) && usable_point(point, {}) == point; };
    return camera.id != any_camera && is_near(shot.pose.position) && is_near(shot.focus.value_or(Position{})) &&
           std::isfinite(dot(shot.pose.rotation, shot.pose.rotation) + shot.lens.fov + shot.lens.ortho_width);
}

const Candidate* find_camera(std::span<const Candidate> cameras, std::uint32_t id) {
    const auto found = std::ranges::find_if(cameras, [&](const Candidate& each) { return each.id == id; });
    return found != cameras.end() && is_usable(*found) ? &*found : nullptr;
}

const Candidate* best_camera(std::span<const Candidate> cameras, std::uint32_t live) {
    const Candidate* best = find_camera(cameras, live);
    for (const Candidate& camera : cameras) {
        best = is_usable(camera) && (best == nullptr || camera.priority > best->priority) ? &camera : best;
    }
    return best;
}

/// The rule that names the most of the two cameras; of equals, the first.
BlendRule rule_for(const DirectorSettings& settings, std::uint32_t from, std::uint32_t to) {
    BlendRule best{.time = settings.blend_time, .easing = settings.easing};
    int most_named = -1;
    for (const BlendRule& rule : settings.blends) {
        const int named = (rule.from == from ? 1 : 0) + (rule.to == to ? 1 : 0);
        if ((rule.from == from || rule.from == any_camera) && (rule.to == to || rule.to == any_camera) &&
            named > most_named) {
            best = rule;
            most_named = named;
        }
    }
    return best;
}

void take_shot(const Shot& shot, BlendLayer& layer) {
    layer.view = static_cast<const View&>(shot);
    layer.focus = shot.focus.value_or(shot.pose.position);
    layer.to_target = usable_or_zero(shot.to_target);
    layer.target_opacity = shot.target_opacity;
}

/// Degrees: the field of view that `view` has along the axis of `other`.
float fov_like(const View& view, const View& other) {
    if (view.lens.fov_axis == other.lens.fov_axis || view.lens.projection != Projection::perspective) {
        return view.lens.fov;
    }
    const float ratio = half_size_at(view, 1.0f).y / half_size_at(other, 1.0f).y;
    return degrees(2.0f * portable::atan(ratio * portable::tan(0.5f * radians(other.lens.fov))));
}

/// Moves `below` toward `layer` by that layer's eased progress. The camera keeps its place relative to the focus as it
/// turns, so it swings round a shared target and does not pass through it.
void blend_into(Vec3 up, BlendLayer& layer, BlendLayer& below) {
    const float fraction = ease(layer.easing, layer.progress);
    const Pose from = below.view.pose;
    const Pose& to = layer.view.pose;
    const Quat turn = to.rotation * inverse(from.rotation);
    const Quat yaw = twist_about(turn, up);
    // The short way round changes sides as a turn passes 180 degrees, so the yaw carries on from its last value.
    layer.yaw += portable::wrap_angle(dot(to_rotation_vector(yaw), up) - layer.yaw);
    const Quat rotation = normalized(from_axis_angle(up, layer.yaw * fraction) *
                                     mix(Quat{}, inverse(yaw) * turn, fraction) * from.rotation);
    const Vec3 to_focus = mix(to_local(from, below.focus), to_local(to, layer.focus), fraction);
    below.focus = mix(below.focus, layer.focus, fraction);
    below.to_target = mix(below.to_target, layer.to_target, fraction);
    below.target_opacity = mix(below.target_opacity, layer.target_opacity, fraction);

    const Lens old = below.view.lens;
    Lens lens = layer.view.lens;
    lens.fov = mix(fov_like(below.view, layer.view), lens.fov, fraction);
    lens.ortho_width = mix(old.ortho_width, lens.ortho_width, fraction);
    lens.near_plane = mix(old.near_plane, lens.near_plane, fraction);
    lens.far_plane = mix(old.far_plane, lens.far_plane, fraction);
    below.view = {{below.focus - rotate(rotation, to_focus), rotation}, lens, layer.view.aspect};
}

/// Brings each layer up to date, and returns true if one of their cameras cut.
bool refresh_layers(std::span<const Candidate> cameras, DirectorState& state) {
    const Candidate* live = find_camera(cameras, state.live);
    const bool leads = live != nullptr && live->shot.focus && !state.layers.empty();
    const Vec3 carried = leads ? *live->shot.focus - state.layers.back().focus : Vec3{};
    bool cut = false;
    for (BlendLayer& layer : state.layers) {
        if (const Candidate* camera = find_camera(cameras, layer.id)) {
            take_shot(camera->shot, layer);
            cut = cut || camera->shot.cut;
        } else {
            layer.view.pose.position += carried;
            layer.focus += carried;
        }
    }
    return cut;
}

/// Returns true for a cut.
bool go_live(const DirectorSettings& settings, const Candidate& camera, Vec3 up, DirectorState& state) {
    const BlendRule rule = rule_for(settings, state.live, camera.id);
    auto& layers = state.layers;
    const bool cuts =
        layers.empty() || rule.time == 0.0f || layers.back().view.lens.projection != camera.shot.lens.projection;
    if (cuts) {
        state = {};
    } else if (layers.full()) {
        blend_into(up, layers[1], layers[0]);
        layers[0].id = any_camera;
        layers.erase_at(1);
    }
    layers.push_back({.id = camera.id, .progress = cuts ? 1.0f : 0.0f, .time = rule.time, .easing = rule.easing});
    take_shot(camera.shot, layers.back());
    state.live = camera.id;
    return cuts;
}

/// Advances each blend, and drops the layers that a finished one covers.
void advance_layers(float dt, DirectorState& state) {
    std::size_t covered = 0;
    for (std::size_t index = 1; index < state.layers.size(); ++index) {
        BlendLayer& layer = state.layers[index];
        constexpr float rounding = 1e-5f;
        layer.progress = dt < (1.0f - rounding - layer.progress) * layer.time ? layer.progress + dt / layer.time : 1.0f;
        covered = layer.progress == 1.0f ? index : covered;
    }
    for (; covered > 0; --covered) {
        state.layers.erase_at(0);
    }
}

/// A blend keeps its focus in sight if each of its cameras does. One that is meant to look through a wall, or has no
/// focus, leaves it only to keep out of solids.
Avoid avoidance_for(const Probe& probe, const DirectorState& state) {
    if (!is_blending(state)) {
        return Avoid::nothing;
    }
    const bool all_see = std::ranges::all_of(state.layers, [&](const BlendLayer& layer) {
        return layer.focus != layer.view.pose.position && probe.sees(layer.view.pose.position, layer.focus);
    });
    return all_see ? Avoid::occlusion : Avoid::contact;
}

}  // namespace

void visit_fields(BlendRule& rule, FieldVisitor& field) {
    field(
        {"from", "", {}, "The rule applies when the director leaves the camera with this id. 0 stands for any camera."},
        rule.from);
    field({"to", "", {}, "The rule applies when the camera with this id goes live. 0 stands for any camera."}, rule.to);
    field({"time", "s", between(0, 1e4), "The blend takes this long. 0 is a cut."}, rule.time);
    field({"easing", "", {}, "The blend follows this easing curve."}, rule.easing);
}

void visit_fields(DirectorSettings& settings, FieldVisitor& field) {
    field({"blend_time", "s", between(0, 1e4),
           "A blend between two cameras takes this long, unless a rule in blends applies. 0 is a cut."},
          settings.blend_time);
    field({"easing", "", {}, "A blend between two cameras follows this easing curve, unless a rule in blends applies."},
          settings.easing);
    field({"blends",
           "",
           {},
           "These rules set the blends between particular cameras. If several rules match, the most specific one "
           "applies."},
          settings.blends);
    field({"boom", "", {}, "These settings keep a blended view out of walls."}, settings.boom);
}

void detail::visit_fields(BlendLayer& layer, FieldVisitor& field) {
    field({"id"}, layer.id);
    field({"view"}, layer.view);
    field({"focus", "m"}, layer.focus);
    field({"to_target", "m"}, layer.to_target);
    field({"target_opacity"}, layer.target_opacity);
    field({"progress", "", between(0, 1)}, layer.progress);
    field({"time", "s", at_least(0)}, layer.time);
    field({"easing"}, layer.easing);
    field({"yaw", "rad"}, layer.yaw);
}

void visit_fields(DirectorState& state, FieldVisitor& field) {
    field({"live"}, state.live);
    field({"layers"}, state.layers);
    field({"boom"}, state.boom);
}

Result<void> validate(const DirectorSettings& settings) { return check_ranges(settings); }

Shot update(const DirectorSettings& settings, const DirectorInput& input, const World& world, float dt,
            DirectorState& state) {
    dt = usable_time(dt, longest_update);
    const Vec3 up = normalized(usable_or_zero(input.up), unit_y);
    bool cut = refresh_layers(input.cameras, state);
    const Candidate* best = best_camera(input.cameras, state.live);
    if (best != nullptr && (best->id != state.live || state.layers.empty())) {
        cut = go_live(settings, *best, up, state) || cut;
    }
    if (state.layers.empty()) {
        return {};
    }
    advance_layers(dt, state);

    BlendLayer picture = state.layers[0];
    for (std::size_t index = 1; index < state.layers.size(); ++index) {
        blend_into(up, state.layers[index], picture);
    }
    Shot shot = best != nullptr ? best->shot : Shot{};
    static_cast<View&>(shot) = picture.view;
    shot.target_opacity = picture.target_opacity;
    shot.to_target = picture.to_target;

    const Probe probe(world, input.filter, shot, settings.boom);
    const bool is_own_view = is_blending(state) || state.boom.pulled_in > 0.0f || state.boom.slide != Vec3{};
    const Position pivot = is_own_view ? probe.reach(picture.focus, picture.focus) : picture.focus;
    const Boom before = state.boom;
    shot.cut =
        fit_boom(settings.boom, probe, avoidance_for(probe, state), {pivot, shot.to_target}, dt, state.boom, shot) ||
        cut;
    if (is_own_view) {
        // Its cameras may be gliding as fast as is allowed already, so walls may add only a little to a fast move.
        const float moved = distance(shot.pose.position, shown_eye(before));
        const float blended = distance(picture.view.pose.position, before.wanted.value_or(before.eye));
        shot.cut = shot.cut || (before.wanted && is_jump(moved, 0.0f, dt) && is_jump(moved, blended, 0.0f));
        if (state.boom.pulled_in > 0.0f) {
            // The director does not know the target's shape, so it takes the focus for a person's head.
            const Capsule person{shot.to_target, shot.to_target - up, 0.3f};
            shot.target_opacity = std::min(shot.target_opacity, opacity_from(shot.pose.position - pivot, person));
        }
        shot.focus = pivot;
        shot.occluders.clear();
        probe.add_occluders(shot.pose.position, pivot, shot.occluders);
    }
    return shot;
}

}  // namespace gambol::camera
