// The other side of src/three/animator.ts.

#include <gambol/animation/animator.hpp>
#include <gambol/core/easing.hpp>

#include "animation/rigging.hpp"
#include "host_character.hpp"
#include "shapes.hpp"

namespace gambol::web {

using animation::Transform;

struct HostAnimator {
    const HostCharacter* hero = nullptr;
    animation::Rig rig{};
    animation::Animator animator{rig};
    std::vector<int> parents{};   ///< In the order of the scene's joints.
    std::vector<int> moved_to{};  ///< The rig's index for each of the scene's joints.
    std::vector<Transform> previous{};
    std::vector<Transform> drawn{};
    Interpolated<Pose> frame{};
    Vec3 lean{};
    std::optional<std::uint32_t> teleports{};  ///< The character's count at the last step.
};

namespace {

Transform take_transform(In& in) { return {in.vec3(), in.real(), normalized(in.quat())}; }

std::vector<animation::Assignment> take_assignments(In& in) {
    return in.list([&] { return animation::Assignment{in.text(), in.text()}; });
}

}  // namespace

/// Null if the model is refused.
GAMBOL_EXPORT HostAnimator* animator_new(const HostCharacter* hero) {
    In in;
    const auto transform = [&] { return take_transform(in); };
    animation::Skeleton skeleton{in.list([&] { return in.text(); }),
                                 in.list([&] { return static_cast<int>(in.number()); }), in.list(transform)};
    std::vector<animation::Clip> clips =
        in.list([&] { return animation::Clip{in.text(), in.real(), skeleton.names.size(), in.list(transform)}; });
    const animation::RigMap map{take_assignments(in), take_assignments(in)};
    const std::vector<Vec3> outline = take_points(in);

    Result<void> valid = validate(skeleton);
    for (const animation::Clip& clip : clips) {
        valid = valid ? validate(clip, skeleton) : valid;
    }
    if (!succeeded(valid)) {
        return nullptr;
    }
    std::vector<int> parents = skeleton.parents;
    std::vector<int> moved_to = join_rigify_limbs(skeleton, clips);
    Result<animation::Rig> rig = make_rig(std::move(skeleton), clips, map, outline);
    if (!succeeded(rig)) {
        return nullptr;
    }
    return new HostAnimator{
        .hero = hero, .rig = *std::move(rig), .parents = std::move(parents), .moved_to = std::move(moved_to)};
}

GAMBOL_EXPORT void animator_delete(HostAnimator* host) { delete host; }

/// `state` counts the rig's states from 1, with 0 for the animator's own choice. Returns a bit for each footfall.
GAMBOL_EXPORT int animator_step(HostAnimator* host, std::size_t state) {
    constexpr float lean_lag = 12.0f;  // 1/s
    In in;
    const float dt = in.real();
    const HostCharacter& hero = *host->hero;
    const character::State& body = hero.state.body;
    const World& world = hero.world->seen();
    app::MoveAnimation move_animation = app::animation_of(hero.settings.all, hero.state, world);
    if (state > 0) {
        move_animation.state = host->rig.playables[state - 1].state;
        move_animation.progress.reset();
    } else if (move_animation.state.empty() &&
               (body.mode == character::Mode::swimming || body.mode == character::Mode::flying)) {
        move_animation.state = "swim";
    }
    move_animation.look_at = in.optional(&In::position);
    for (animation::Hold& hand : move_animation.holds.hands) {
        const animation::Hold given{in.position(), normalized(in.vec3(), unit_y), saturate(in.real())};
        hand = given.weight > 0.0f && is_finite(given.point) ? given : hand;
    }

    const bool starts = std::exchange(host->teleports, hero.teleports) != hero.teleports;
    host->lean = starts ? Vec3{} : mix(host->lean, move_animation.lean, lag_fraction(lean_lag, dt));
    const Quat tip = from_rotation_vector(host->lean);
    const Vec3 to_middle = body.up * (0.5f * body.height);
    const Pose& feet = hero.drawn.current;
    host->frame.push({feet.position + (to_middle - rotate(tip, to_middle)), tip * feet.rotation});

    animation::Input input{.pose = host->frame.current,
                           .velocity = own_velocity(body),
                           .grounded = is_grounded(body),
                           .crouched = body.crouched,
                           .state = move_animation.state,
                           .progress = move_animation.progress,
                           .holds = move_animation.holds,
                           .look_at = move_animation.look_at,
                           .scale = hero.settings.all.body.height / animation::standard_height,
                           .filter = hero.settings.collision.combined()};
    input.filter.ignored.push_back(hero.input.body.self);
    animation::Animator& animator = host->animator;
    if (starts) {
        animator.reset();
    }
    host->previous.assign(animator.pose().begin(), animator.pose().end());
    animator.step(input, world, dt);
    if (starts) {
        host->previous.assign(animator.pose().begin(), animator.pose().end());
        host->frame.reset(host->frame.current);
    }
    return (animator.footfalls()[0] ? 1 : 0) | (animator.footfalls()[1] ? 2 : 0);
}

/// Gives the model's frame, and each joint's transform within its parent.
GAMBOL_EXPORT void animator_pose(HostAnimator* host) {
    const float fraction = saturate(In().real());
    host->drawn.assign(host->animator.pose().begin(), host->animator.pose().end());
    if (!host->previous.empty()) {
        animation::blend(host->previous, 1.0f - fraction, host->drawn);
    }
    Out out;
    out << (host->teleports == host->hero->teleports ? host->frame : host->hero->drawn).at(fraction);
    const auto model = [&](int joint) { return joint < 0 ? Transform{} : host->drawn[host->moved_to[joint]]; };
    for (int joint = 0; joint < std::ssize(host->parents); ++joint) {
        const Transform local = combined(inverted(model(host->parents[joint])), model(joint));
        out << local.translation << local.rotation << local.scale;
    }
}

/// The names of the rig's states.
GAMBOL_EXPORT void animator_states(const HostAnimator* host) {
    Out out;
    out << static_cast<double>(host->rig.playables.size());
    for (const animation::Playable& playable : host->rig.playables) {
        out << playable.state;
    }
}

}  // namespace gambol::web
