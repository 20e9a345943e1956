// The autopilot knows the route, as a returning player would, and steers along it from the body's position.

#include <algorithm>

#include "games/rooms/game.hpp"

namespace gambol::app::rooms {
namespace {

enum class Gait : std::uint8_t {
    run,
    jump,
    board,  ///< Waits until the ferry is at this point, and then runs there.
    ride,   ///< Stands still until the ferry has carried the player here.
};

struct Leg {
    Gait gait = Gait::run;
    Position end{};
};

std::vector<Leg> route() {
    using enum Gait;
    std::vector<Leg> legs{{run, {0, 0, 0}},     {run, {6, 0, 0}},  {jump, {8.5, 1.2, 0}},  {run, {13.4, 0, 0}},
                          {jump, {17.8, 0, 0}}, {run, {20, 0, 0}}, {jump, {22.5, 1.6, 0}}, {jump, {26, 3.2, 0}},
                          {run, {36, 0, 0}},    {run, {39, 0, 0}}, {jump, {43.2, 0, 0}},   {run, {53, 0, 0}},
                          {jump, {57.2, 0, 0}}, {run, {64, 0, 0}}};
    for (int ledge = 1; ledge < 10; ++ledge) {
        legs.push_back({jump, {std::array{68.0, 65.0, 68.0, 71.0}[ledge % 4], 1.6 * ledge, 0}});
    }
    legs.insert(legs.end(),
                {{jump, {68, 16, 0}},   {run, {76, 16, 0}},     {run, {82, 16, 0}},     {jump, {86.2, 16, 0}},
                 {run, {96, 16, 0}},    {run, {99.4, 16, 0}},   {jump, {103, 17, 0}},   {jump, {106.5, 18.5, 0}},
                 {jump, {110, 20, 0}},  {jump, {114, 18.5, 0}}, {jump, {117.5, 17, 0}}, {jump, {121, 16, 0}},
                 {run, {128, 16, 0}},   {run, {129, 16, -5.5}}, {run, {134, 16, -5.5}}, {run, {134, 16, 5.5}},
                 {run, {140, 16, 5.5}}, {run, {143, 16, 0}},    {run, {149, 16, 0}},    {run, {151, 16, 0}},
                 {board, {157, 16, 0}}, {ride, {181, 16, 0}},   {run, {190, 16, 0}},    {run, {204.3, 16, 0}}});
    for (int ledge = 1; ledge <= 10; ++ledge) {
        const Vec3 outward = rotate(from_axis_angle(unit_y, radians(36.0f * static_cast<float>(ledge))), unit_z);
        legs.push_back({jump, Position{204, 16 + 0.9 * ledge, -6} + outward * 6.0f});
    }
    legs.insert(legs.end(), {{run, {211, 25, 0}},
                             {run, {220, 25, 0}},
                             {run, {224, 25, -6}},
                             {run, {224, 25, -13}},
                             {jump, {226, 26.2, -16}},
                             {jump, {229.5, 27.4, -17}},
                             {jump, {232, 28.6, -20}}});
    return legs;
}

class Pilot {
public:
    explicit Pilot(int player) : player_(player) {}

    void step(const RoomsGame& game, VirtualInput& virtual_input) {
        const Runner& runner = game.runners()[player_];
        const character::State& body = runner.body();
        if (runner.is_down() || !leg_) {
            const auto gap = [&](const Leg& leg) { return distance(leg.end, runner.checkpoint); };
            leg_ = std::ranges::min_element(legs_, {}, gap) - legs_.begin();
            jumped_ = true;
            return;
        }
        const Leg& leg = legs_[*leg_];
        const Vec3 way = leg.end - body.pose.position;
        const Vec3 level_way = flatten(way, unit_y);
        if (is_grounded(body) && length(level_way) < 0.35f && std::abs(way.y) < 0.3f && *leg_ + 1 < legs_.size()) {
            ++*leg_;
            jumped_ = false;
        } else if (leg.gait != Gait::ride && (leg.gait != Gait::board || is_boardable(game, body, leg.end))) {
            runner.steer(clamp_length(level_way * 1.6f, 1.0f), virtual_input);
            // The button is pressed once, and held for as long as the body rises.
            if (leg.gait == Gait::jump && (!std::exchange(jumped_, true) || body.velocity.y > 0.1f)) {
                virtual_input.hold(Control::pad_south, 1.0f, player_);
            }
        }
    }

private:
    static bool is_boardable(const RoomsGame& game, const character::State& body, const Position& berth) {
        const BodyId ferry = game.layout().body_named("Ferry deck");
        const std::optional<Collider> deck = game.course().stage->world().find(ferry);
        return deck && (body.ground.body == ferry ||
                        (std::abs(deck->pose.position.x - berth.x) < 0.2 && deck->linear_velocity.x < 0.01f));
    }

    int player_;
    std::vector<Leg> legs_ = route();
    std::optional<std::size_t> leg_;
    bool jumped_ = false;
};

}  // namespace

/// The autopilot brings in the second player for the last stretch.
Autopilot RoomsGame::autopilot() const {
    if (!is_own_level_) {
        return {};
    }
    return [this, pilots = std::array{Pilot(0), Pilot(1)}](VirtualInput& virtual_input) mutable {
        for (std::size_t player = 0; player < runners_.size(); ++player) {
            pilots[player].step(*this, virtual_input);
        }
        if (const Position& feet = runners_.front().body().pose.position;
            runners_.size() == 1 && feet.z < -12.5 && feet.x > 216.0) {
            virtual_input.tap(Control::pad_south, 1);
        }
    };
}

}  // namespace gambol::app::rooms
