// Simulates a person in a headset who completes every station, using only tracked poses and the controllers' buttons.

#include "games/vr/game.hpp"
#include "shell/kit/script.hpp"

namespace gambol::app::playground {
namespace {

using vr::Side;

constexpr float dt = 1.0f / 90.0f;
constexpr vr::PerHand<Vec3> at_rest{{-0.2f, -0.3f, -0.38f}, {0.2f, -0.3f, -0.38f}};
constexpr vr::PerHand<Control> grip_controls{Control::left_hand_grip, Control::right_hand_grip};

class Pilot {
public:
    explicit Pilot(const VrGame& game) : game_(game), playground_(game.playground()) {
        use_menu();
        lift_and_throw();
        use_tools();
        use_jointed_objects();
        climb_ladder();
        climb_wall();
        take_walks();
        teleport();
        swim();
    }

    void step(VirtualInput& virtual_input) {
        virtual_input_ = &virtual_input;
        script_.step(dt);
        const Quat heading = from_axis_angle(unit_y, yaw_);
        const auto pose = [&](Side side) {
            return Pose{to_position(eyes + rotate(heading, reach_[side])), heading * wrists_[side]};
        };
        virtual_input.track(
            {Pose{to_position(eyes), from_euler({pitch_, yaw_, 0.0f})}, pose(Side::left), pose(Side::right)});
        for (const Side side : vr::both_sides) {
            virtual_input.hold(grip_controls[side], gripping_[side] ? 1.0f : 0.0f);
        }
    }

private:
    using Place = std::function<Position()>;

    [[nodiscard]] const vr::State& body() const { return game_.state(); }
    /// The frame that `reach_` is in.
    [[nodiscard]] Pose shoulders() const {
        return {body().head.position, body().play_space.rotation * from_axis_angle(unit_y, yaw_)};
    }
    [[nodiscard]] Place at(Vec3 place) const {
        return [point = to_world(bay_, place)] { return point; };
    }
    [[nodiscard]] Place on(BodyId thing, Vec3 offset) const {
        return [this, thing, turned = rotate(bay_.rotation, offset)] { return game_.pose_of(thing).position + turned; };
    }

    /// Turns the head a little toward `way`, and returns whether it now faces that way.
    bool turn_toward(Vec3 way, float pitch) {
        const float angle = signed_angle(forward_of(shoulders().rotation), way, unit_y);
        yaw_ += move_toward(0.0f, angle, 4.0f * dt);
        pitch_ = move_toward(pitch_, pitch, 2.0f * dt);
        return std::abs(angle) < 0.01f && pitch_ == pitch;
    }

    /// Pushes the stick toward `point`, and returns how far away that is.
    float steer(const Position& point) {
        const Vec3 way = flatten(to_local(shoulders(), point), unit_y);
        const Vec3 stick = normalized(way) * std::clamp(length(way) * 1.6f, 0.1f, 1.0f);
        virtual_input_->hold(Control::left_hand_stick, Vec2{stick.x, -stick.z});
        return length(way);
    }

    bool move_hand(Side side, Vec3 goal, float speed) {
        return (reach_[side] = move_toward(reach_[side], goal, speed * dt)) == goal;
    }

    void wait(float seconds) {
        script_.then([=, this] { return script_.time() >= seconds; });
    }
    void press(Control control, float seconds = 0.05f) {
        script_.then([=, this] { return (virtual_input_->hold(control), script_.time() >= seconds); });
    }
    void grip(Side side, bool closed) {
        script_.then([=, this] { return (gripping_[side] = closed, script_.time() >= 0.1f); });
    }
    void face(float pitch) {
        script_.then([=, this, way = forward_of(bay_.rotation)] { return turn_toward(way, pitch); });
    }
    /// Walks to `place`, and looks toward it until it is close.
    void walk(Vec3 place, float within = 0.04f) {
        script_.then([=, this, point = to_world(bay_, place)] {
            const float left = steer(point);
            if (left > 1.2f) {
                turn_toward(point - body().feet, -0.15f);
            }
            return left < within;
        });
    }
    /// Walks along the path from the previous bay to the front of this one.
    void enter(Station station) {
        walk({0.0f, 0.0f, 1.2f}, 0.6f);
        bay_ = frame_of(station);
        walk({0.0f, 0.0f, 1.2f}, 0.6f);
    }
    void stand(Vec3 place, float pitch) {
        walk(place + unit_z * 0.6f, 0.1f);
        face(pitch);
        walk(place);
        wait(0.2f);
    }
    void reach(Side side, const Place& place) {
        script_.then(
            [=, this] { return move_hand(side, to_local(shoulders(), place()), 2.0f) || script_.time() > 1.0f; });
    }
    void take(Side side, const Place& place) {
        reach(side, place);
        wait(0.1f);
        grip(side, true);
    }
    /// Moves the hands that grip by `offset`, in their own frame.
    void haul(Vec3 offset, float seconds) {
        script_.then([=, this] {
            for (const Side side : vr::both_sides) {
                reach_[side] += gripping_[side] ? offset * (dt / seconds) : Vec3{};
            }
            return script_.time() >= seconds - 0.5f * dt;
        });
    }
    void let_go() {
        script_.then([this] {
            gripping_ = {};
            wrists_ = {};
            const bool left = script_.time() > 0.1f && move_hand(Side::left, close_in(Side::left), 2.0f);
            return script_.time() > 0.1f && move_hand(Side::right, close_in(Side::right), 2.0f) && left;
        });
    }
    /// Where a hand is out of the way of furniture and walls.
    static Vec3 close_in(Side side) { return multiply_each(at_rest[side], {1.1f, 1.0f, 0.7f}); }

    void use_menu() {
        wait(0.3f);
        press(Control::left_hand_b);
        for (const float depth : {0.15f, 0.07f, 0.2f}) {
            reach(Side::right, [=, this] {
                return to_world(body().comfort.menu, menu_row(vr::MenuItem::ghost_hands) + Vec3{0.1f, 0.0f, depth});
            });
            wait(0.15f);
        }
        press(Control::left_hand_b);
        let_go();
    }

    void lift_and_throw() {
        const BodyId heaviest = playground_.weights.back();
        stand({1.2f, 0.0f, -0.05f}, -0.6f);
        take(Side::left, on(heaviest, {-0.2f, 0.05f, 0.05f}));
        take(Side::right, on(heaviest, {0.2f, 0.05f, 0.05f}));
        haul(unit_y * 0.3f, 0.7f);
        haul(unit_y * -0.28f, 0.7f);
        let_go();

        stand({-1.4f, 0.0f, -0.05f}, -0.4f);
        take(Side::right, on(playground_.weights.front(), unit_y * 0.12f));
        haul({0.0f, 0.1f, 0.6f}, 0.5f);
        wait(0.2f);
        // Throw at the velocity that lands the block in the basket from where the swing ends.
        constexpr float swing = 0.1f;
        constexpr float flight = 0.9f;
        script_.then([this, basket = to_world(bay_, basket_place + unit_y * 0.3f)] {
            if (script_.time() <= dt) {
                const Vec3 way = basket - game_.pose_of(playground_.weights.front()).position +
                                 unit_y * (0.5f * 9.81f * square(flight));
                throw_ = unrotate(shoulders().rotation, way / (flight + swing));
            }
            reach_.right += throw_ * dt;
            return script_.time() >= swing;
        });
        let_go();
        face(-0.1f);
        wait(0.7f);
    }

    void use_tools() {
        enter(Station::blaster);
        stand({0.0f, 0.0f, -0.05f}, -0.5f);
        take(Side::right, on(playground_.blaster, {0.0f, 0.14f, 0.08f}));
        reach(Side::right, at({0.15f, 1.5f, -0.5f}));
        face(-0.1f);
        script_.then([this] {
            const Vec3 way =
                to_local(shoulders(), game_.pose_of(playground_.cans[1]).position) - reach_.right - unit_y * 0.05f;
            wrists_.right = look_rotation(way, unit_y);
            return script_.time() > 0.4f;
        });
        press(Control::right_hand_trigger);
        wait(0.4f);
        haul(unit_y * -0.45f, 0.4f);
        let_go();

        stand({1.3f, 0.0f, -0.05f}, -0.3f);
        take(Side::right, on(playground_.pole, {0.0f, 0.2f, 0.1f}));
        haul(unit_y * 0.45f, 0.5f);
        script_.then([this] {
            virtual_input_->hold(Control::right_hand_trigger);
            gripping_.right = script_.time() < 0.05f;
            return script_.time() > 0.7f;
        });
        let_go();
    }

    void use_jointed_objects() {
        enter(Station::door);
        stand({-0.4f, 0.0f, -0.1f}, -0.35f);
        take(Side::right, on(playground_.door, door_handle + unit_z * 0.06f));
        walk({-0.6f, 0.0f, -0.75f}, 0.1f);
        let_go();
        walk({-0.6f, 0.0f, 0.2f}, 0.2f);

        stand({1.55f, 0.0f, -0.1f}, -0.7f);
        take(Side::left, on(playground_.drawer, unit_z * 0.36f));
        haul(unit_z * 0.3f, 0.5f);
        let_go();
        take(Side::right, on(playground_.lever, {0.0f, 0.18f, 0.1f}));
        haul({0.0f, -0.12f, 0.3f}, 0.5f);
        let_go();
    }

    /// Takes the hold with one hand, lets go with the other, and pulls it down to the chest.
    void climb_to(Side side, Vec3 hold) {
        reach(side, at(hold + unit_z * 0.25f));
        take(side, at(hold + unit_z * 0.1f));
        grip(other(side), false);
        script_.then([=, this] {
            move_hand(other(side), close_in(other(side)), 2.0f);
            return move_hand(side, {reach_[side].x, -0.08f, reach_[side].z}, 1.0f);
        });
    }

    void climb_ladder() {
        enter(Station::ladder);
        stand({}, 0.3f);
        climb_to(Side::left, ladder_rung(6) - unit_x * 0.15f);
        climb_to(Side::right, ladder_rung(7) + unit_x * 0.15f);
        climb_to(Side::left, ladder_rung(8) - unit_x * 0.15f);
        let_go();
        wait(0.7f);
    }

    void climb_wall() {
        enter(Station::wall);
        stand({}, 0.3f);
        for (int hold = 2; hold < 5; ++hold) {
            climb_to(hold % 2 == 0 ? Side::left : Side::right, wall_hold(hold));
        }
        for (const Side side : {Side::right, Side::left}) {
            const Vec3 ledge{at_rest[side].x, wall_height + 0.09f, wall_face - 0.08f};
            grip(side, false);
            reach(side, at({ledge.x, wall_height - 0.3f, wall_face + 0.22f}));
            reach(side, at({ledge.x, ledge.y + 0.03f, wall_face + 0.22f}));
            take(side, at(ledge));
        }
        face(-0.5f);
        haul(unit_y * -1.1f, 1.3f);
        haul(unit_z * 0.8f, 0.9f);
        let_go();
        wait(1.0f);
    }

    /// Goes to the far end of a bay and back.
    void there_and_back(Station station, float x, float z, float back_x) {
        enter(station);
        walk({x, 0.0f, 0.0f}, 0.2f);
        walk({x, 0.0f, z}, 0.2f);
        walk({back_x, 0.0f, z}, 0.2f);
        walk({back_x, 0.0f, 0.0f}, 0.4f);
    }

    void take_walks() {
        there_and_back(Station::beams, 0.0f, beams_end, 1.7f);
        there_and_back(Station::stairs, 0.0f, -3.8f, 0.0f);
        there_and_back(Station::slopes, -0.5f, -6.6f, -1.5f);

        enter(Station::ice);
        walk({0.0f, 0.0f, -1.5f}, 0.4f);
        script_.then([this] { return length(body().velocity) < 0.1f; });
        walk({0.0f, 0.0f, 0.0f}, 1.0f);

        enter(Station::turntable);
        walk({0.0f, 0.0f, -1.6f}, 0.2f);
        wait(2.0f);
    }

    void teleport() {
        enter(Station::teleport);
        stand({-1.2f, 0.0f, 0.0f}, -0.3f);
        script_.then([this] {
            virtual_input_->hold(Control::right_hand_stick_press);
            const vr::Arc& arc = body().teleport.arc;
            if (arc.valid && arc.body == playground_.pads.front() &&
                to_local(game_.pose_of(arc.body), arc.target).z < 0.1f) {
                return true;
            }
            wrists_.right = from_axis_angle(unit_x, -0.7f + 0.6f * script_.time());
            return false;
        });
        wait(0.5f);
        let_go();
        walk({0.0f, 0.0f, 1.2f}, 0.6f);
    }

    /// Makes one swimming stroke, a slow reach and a quick pull, to move along `way` in the hands' frame.
    void stroke(Vec3 way) {
        for (const auto& [end, speed] : {std::pair{0.3f, 0.7f}, {-0.25f, 2.2f}}) {
            script_.then([=, this, end = end, speed = speed] {
                move_hand(Side::left, Vec3{-0.35f, -0.4f, -0.2f} + way * end, speed);
                return move_hand(Side::right, Vec3{0.35f, -0.4f, -0.2f} + way * end, speed);
            });
        }
    }

    void swim() {
        bay_ = {};
        walk({-4.0f, 0.0f, -4.0f}, 0.4f);
        walk({-1.0f, 0.0f, -3.6f}, 0.2f);
        script_.then([this] { return (steer({-1.0, 0.0, 0.0}), body().flags.swimming); });
        script_.then([this] { return turn_toward(Position{2.2, 0.0, 2.0} - body().feet, -0.1f); });
        stroke(-unit_z);
        stroke(-unit_z);
        walk({2.2f, 0.0f, 2.2f}, 0.3f);
        walk({2.2f, 0.0f, -4.0f}, 0.3f);
    }

    const VrGame& game_;
    const Playground& playground_;
    Script script_;
    Pose bay_ = bay_frame(0);  ///< The bay of the tasks that are being queued.
    VirtualInput* virtual_input_ = nullptr;

    float yaw_ = 0.0f;
    float pitch_ = 0.0f;
    vr::PerHand<Vec3> reach_ = at_rest;  ///< m, from the eyes.
    vr::PerHand<Quat> wrists_;
    vr::PerHand<bool> gripping_;
    Vec3 throw_;  ///< m/s
};

}  // namespace

Autopilot VrGame::autopilot() const {
    if (level_) {
        return {};
    }
    return [pilot = std::make_shared<Pilot>(*this)](VirtualInput& virtual_input) { pilot->step(virtual_input); };
}

}  // namespace gambol::app::playground
