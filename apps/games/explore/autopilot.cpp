#include <algorithm>

#include "games/explore/game.hpp"
#include "shell/kit/script.hpp"

namespace gambol::app::explore {
namespace {

using namespace island;
using character::Mode;

/// Works through each station's tasks in turn. One that takes too long sends the player back to the start, to try that
/// station again.
class Pilot {
public:
    explicit Pilot(const ExploreGame& game) : game_(&game) { plan_range(); }

    void step(VirtualInput& virtual_input) {
        constexpr float patience = 20.0f;  // s
        const std::vector<Marker>& markers = game_->course().markers;
        if (const auto open = std::ranges::find(markers, false, &Marker::reached);
            script_.done() && open != markers.end()) {
            plan(static_cast<Station>(open - markers.begin()));
        }
        virtual_input_ = &virtual_input;
        script_.step(1.0f / game_->clock().rate);
        if (script_.time() > patience || feet().y < -8.0) {
            virtual_input.tap(Control::pad_back);
            script_ = {};
        }
    }

private:
    [[nodiscard]] const character::State& body() const { return game_->player().state; }
    [[nodiscard]] const Position& feet() const { return body().pose.position; }
    [[nodiscard]] const Marker& marker(Station station) const { return game_->course().markers[station]; }
    [[nodiscard]] Collider collider(BodyId id) const { return game_->world().find(id).value_or(Collider{}); }

    /// Steers toward `place`, ignoring its height, and returns whether the player is within `margin` metres of it.
    bool go(const Position& place, float margin = 0.5f, bool sprint = false) {
        const Vec3 way = flatten(place - feet(), body().up);
        const ThirdPerson& controls = game_->player().controls;
        controls.steer(clamp_length(way * (0.7f / margin), 1.0f), *virtual_input_);
        if (length(way) > margin) {
            controls.look_along(way, -0.25f, *virtual_input_);
        }
        if (sprint && length(way) > 3.0f) {
            virtual_input_->hold(Control::pad_right_trigger);
        }
        return length(way) < margin;
    }

    /// Presses the jump button on the ground, and holds it on the way up.
    void jump() {
        if (is_grounded(body())) {
            virtual_input_->tap(Control::pad_south);
        } else if (dot(body().velocity, body().up) > 0.0f) {
            virtual_input_->hold(Control::pad_south);
        }
    }

    void run_through(std::initializer_list<Vec2> places) {
        for (const Vec2 place : places) {
            script_.then([this, place] { return go({place.x, 0.0, place.y}, 0.5f, true); });
        }
    }
    void take(Station station) {
        script_.then([this, station] {
            go(marker(station).place);
            return marker(station).reached;
        });
    }

    /// Moves the mouse part of the way to `place`, and says whether the crosshair is on it.
    bool aim_at(const Position& place) {
        const ThirdPerson& controls = game_->player().controls;
        const Vec3 seen = to_local(controls.shot().pose, place);
        const Vec2 error{portable::atan2(seen.x, -seen.z), portable::atan2(seen.y, std::abs(seen.z))};
        virtual_input_->hold(Control::pad_left_trigger);
        virtual_input_->hold(Control::mouse_motion, error * (0.15f / radians(controls.look.mouse_speed)));
        return length(error) < 0.004f;
    }

    /// Tries a shot from behind the low wall. Then it shoots the two targets that stand still over the shoulder, and
    /// locks on to the third.
    void plan_range() {
        const Range& range = *game_->range();
        const std::vector<Range::Target>& targets = range.targets();
        run_through({{0.0f, 25.0f}});
        script_.then([this] { return go(Range::cover_point, 0.3f); });
        script_.then([this, &range, &target = targets[1]] { return aim_at(range.place_of(target)); });
        script_.then([this] {
            virtual_input_->hold(Control::pad_left_trigger);
            virtual_input_->tap(Control::pad_right_shoulder);
            return true;
        });
        script_.then([this] { return go(Range::firing_point); });
        for (const std::size_t index : {0, 1}) {
            script_.then([this, &range, &target = targets[index]] {
                if (aim_at(range.place_of(target)) && script_.time() > 0.8f) {
                    virtual_input_->tap(Control::pad_right_shoulder);
                }
                return target.down;
            });
        }
        script_.then([this, &range] {
            if (range.locked() == nullptr) {
                virtual_input_->tap(Control::pad_right_stick_press);
            }
            return range.locked() != nullptr;
        });
        script_.then([this, &range] {
            if (script_.time() > 1.5f) {
                virtual_input_->tap(Control::pad_right_shoulder);
            }
            return range.locked() == nullptr;
        });
        script_.then([&targets] { return !targets.front().down; });
        run_through({{0.0f, 12.0f}});
    }

    void plan_stairs() {
        run_through({{-7.0f, 0.5f}, {-14.0f, 0.8f}, {-15.4f, 0.0f}});
        script_.then([this] {
            const Vec3 out = normalized(flatten(feet() - tower, unit_y));
            go(tower + rotate(from_axis_angle(unit_y, 0.45f), out) * (tower_radius + 0.9f));
            return feet().y > 5.9;
        });
        take(stairs);
        run_through({{-17.0f, -8.0f}});
    }

    void plan_ramps() {
        run_through({{-10.0f, -8.0f}, {-16.0f, -12.0f}, {-16.0f, -22.0f}});
        take(ramps);
        run_through({{-4.0f, -22.0f}});
    }

    void plan_crates() {
        const BodyId crate = game_->course().crate;
        run_through({{1.0f, -13.0f}, {15.0f, -11.0f}, {17.0f, -9.5f}});
        script_.then([this, crate] { return go(collider(crate).pose.position + unit_z * 2.0f, 0.2f); });
        script_.then([this, crate] {
            const Position place = collider(crate).pose.position;
            go(place);
            return place.z < ledge_z + crate_size.z;
        });
        script_.then([this, crate] {
            go(collider(crate).pose.position, 0.3f);
            jump();
            return body().ground.body == crate;
        });
        script_.then([this] {
            go(marker(crates).place);
            jump();
            return feet().y > 2.1 && feet().z < ledge_z;
        });
        take(crates);
        run_through({{15.0f, -18.0f}});
    }

    void plan_water() {
        run_through({{14.0f, -4.0f}});
        script_.then([this] {
            go(marker(water).place);
            if (body().mode == Mode::swimming) {
                virtual_input_->hold(Control::pad_east);
            }
            return marker(water).reached;
        });
        script_.then([this] {
            virtual_input_->hold(Control::pad_south);
            return go({14.0, 0.0, 6.5});
        });
        run_through({{5.5f, 6.5f}});
    }

    void plan_planet() {
        run_through({{6.0f, -3.0f}});
        script_.then([this] {
            go(game_->course().pads.front().pose.position, 0.3f, true);
            return feet().y > 1.0;
        });
        script_.then([this] { return is_grounded(body()); });
        // From the planet's underside, all routes to the top are equally long. This one avoids the launch pad.
        script_.then([this] {
            go(planet_center + unit_z * (3.0f * planet_radius));
            return feet().y > planet_center.y - 1.5;
        });
        take(planet);
        script_.then([this] {
            go(game_->course().pads.back().pose.position, 0.3f);
            return distance(feet(), planet_center) > planet_radius + 2.0f;
        });
        script_.then([this] { return is_grounded(body()); });
    }

    /// Waits at `place`, or on the platform that carries it, until platform `index` rests at `end`.
    void wait_for(std::size_t index, const Position& end, std::optional<Position> place) {
        script_.then([=, this] {
            const Collider platform = collider(game_->course().platforms[index].body);
            const bool in_place = go(place.value_or(platform.pose.position), 0.8f);
            const float gap = distance(platform.pose.position, end);
            return in_place && gap < 0.3f && dot(platform.linear_velocity, end - platform.pose.position) > 0.0f;
        });
    }

    void plan_platforms() {
        const std::vector<MovingPlatform>& all = game_->course().platforms;
        run_through({{-3.0f, -24.0f}});
        wait_for(0, all[0].home.position, Position{-3.0, 0.0, -25.2});
        wait_for(0, all[0].home.position + all[0].travel, {});
        wait_for(2, all[2].home.position, all[1].home.position - unit_z * 2.5f);
        wait_for(2, all[2].home.position + all[2].travel, {});
        take(platforms);
    }

    void plan(Station station) {
        static constexpr std::array plans{&Pilot::plan_stairs, &Pilot::plan_ramps,  &Pilot::plan_crates,
                                          &Pilot::plan_water,  &Pilot::plan_planet, &Pilot::plan_platforms};
        (this->*plans[station])();
    }

    const ExploreGame* game_;
    VirtualInput* virtual_input_ = nullptr;
    Script script_;
};

}  // namespace

Autopilot ExploreGame::autopilot() const {
    if (course_.level) {
        return {};
    }
    return [pilot = std::make_shared<Pilot>(*this)](VirtualInput& virtual_input) { pilot->step(virtual_input); };
}

}  // namespace gambol::app::explore
