// Builds the drawn avatar's input from the simulated body.

#include "games/vr/game.hpp"

namespace gambol::app::playground {
namespace {

/// m. The simulated trunk is under the eyes, and a real one is behind them.
constexpr float trunk_setback = 0.1f;
/// m. Real eyes move forward as the head looks down. At a desk they turn in place, so the body moves back instead.
constexpr float desk_setback = 0.22f;
/// m from the middle of the blaster's handle, which is its grab point, to the middle of a palm that lies on it.
constexpr float handle_to_palm = 0.034f;

/// Authored for the blaster's handle, which its collider does not have. The index finger lies on the trigger.
animation::FingerPose blaster_grip(float trigger) {
    constexpr animation::Curls round_handle{0.75f, 0.75f, 0.6f};
    return {animation::Curls{0.9f, 0.5f, 0.3f}, animation::Curls{0.3f, mix(0.3f, 0.9f, trigger), 0.6f}, round_handle,
            round_handle, round_handle};
}

}  // namespace

bool VrGame::set_model(const std::shared_ptr<const SkinnedModel>& skin) {
    body_ = Body(*skin);
    return true;
}

animation::AvatarInput VrGame::avatar_input(float blend) const {
    const vr::State& body = state();
    const auto drawn = [&](const Position& point) {
        return to_world(link_->play_space, to_local(body.play_space, point));
    };
    const Pose head = view_from_head(1.0f).pose;
    const Vec3 up = up_of(link_->play_space.rotation);
    const Vec3 back = normalized(cross(right_of(head.rotation), up));
    const float setback = in_headset_ ? 0.0f : desk_setback * square(saturate(-dot(forward_of(head.rotation), up)));
    animation::AvatarInput input{.head = {head.position + back * setback, head.rotation},
                                 .pelvis = drawn(body.pelvis) + back * (trunk_setback + setback),
                                 .ground = drawn(body.feet),
                                 .up = up,
                                 .velocity = own_velocity(body),
                                 .grounded = body.floor.grounded,
                                 .eye_height = settings_.height,
                                 .time_scale = body.time_scale,
                                 .world_lead = (1.0f - blend) * body.time_scale / clock().rate};
    for (std::size_t part = 0; part < vr::part_count; ++part) {
        input.filter.ignored.push_back(player_->body_of(static_cast<vr::Part>(part)));
    }
    for (const vr::Side side : vr::both_sides) {
        const vr::HandState& hand = body.hands[side];
        animation::Grasp& grasp = input.hands[side == vr::Side::left ? 0 : 1];
        grasp = {mix(before_.hands[side], hand.pose, blend),
                 animation::curled(hand.fingers.thumb, hand.fingers.index, hand.fingers.others), hand.hold.body};
        if (!grasp.held) {
            continue;
        }
        grasp.curls = animation::curled(1.0f, 1.0f, 1.0f);
        grasp.held_pose = level_ ? std::nullopt : std::optional(props_.drawn_pose(grasp.held, blend));
        if (grasp.held == playground_.blaster && hand.hold.grab_point >= 0) {
            grasp.pose.position +=
                right_of(grasp.pose.rotation) * (side == vr::Side::left ? -handle_to_palm : handle_to_palm);
            grasp.authored = blaster_grip(hand.fingers.index);
        }
        input.filter.ignored.push_back(hand.hold.anchored ? BodyId{} : grasp.held);
    }
    return input;
}

}  // namespace gambol::app::playground
