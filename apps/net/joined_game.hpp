#pragma once

#include <gambol/rollback/client.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/smoothing.hpp>

#include "net/match.hpp"

namespace gambol::app::net {

/// The last packet of a connection is never repeated later, so it is sent this many times in case of loss.
inline constexpr int farewell_copies = 4;

/// A client's link to its server, and its clock.
class Connection {
public:
    virtual ~Connection() = default;

    /// s of real time.
    [[nodiscard]] virtual double now() const = 0;
    virtual void send(Bytes packet) = 0;
    /// Hands over the packets that have arrived.
    virtual void receive(FunctionRef<void(Bytes)> each) = 0;
};

/// A match as one player has it: predicted, corrected and drawn. Its ticks follow the server, and not the shell's
/// clock, so they run in `update`.
class JoinedGame final : public Game {
public:
    using Predictor = rollback::Predictor<PlayerState, Command, character::Event>;

    JoinedGame(std::unique_ptr<Match> match, std::unique_ptr<Connection> connection);
    ~JoinedGame() override;

    void update(const Devices& devices, float dt) override;
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override { match_->game().follow(between_ticks(frame), dt); }
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] Outcome outcome() const override { return error_message_ ? Outcome::lost : match_->game().outcome(); }
    [[nodiscard]] std::uint64_t state_hash() const override {
        return predictor_ ? hash_fields(predictor_->state()) : 0;
    }
    [[nodiscard]] Autopilot autopilot() const override { return match_->game().autopilot(); }
    [[nodiscard]] std::vector<Reading> readings() const override;
    /// The camera's alone, since the rules are the host's.
    [[nodiscard]] std::vector<Tunable> tunables() override;
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override;
    [[nodiscard]] input::Mapper* mapper() override { return match_->game().mapper(); }

    [[nodiscard]] const rollback::Client& client() const { return client_; }
    /// Absent until it has joined.
    [[nodiscard]] const std::optional<Predictor>& predictor() const { return predictor_; }
    /// Why the game is over, if it is.
    [[nodiscard]] const std::optional<std::string>& error_message() const { return error_message_; }
    /// Where a player is drawn now, if they are in the game.
    [[nodiscard]] std::optional<Pose> drawn_pose(PlayerId player) const;

private:
    struct Step;

    [[nodiscard]] FrameInfo between_ticks(FrameInfo frame) const;
    void take_state();
    void predict_tick();
    void show_own_player();
    void show_dynamic_bodies();
    void show_others();
    [[nodiscard]] std::vector<Standing> standings() const;
    void draw_standings(Hud& hud) const;
    void draw_network(Hud& hud) const;

    std::unique_ptr<Match> match_;
    std::unique_ptr<Connection> connection_;
    rollback::Client client_;
    std::optional<Predictor> predictor_;
    double last_update_;  ///< s, by the connection's clock.
    std::optional<std::string> error_message_;

    EventBuffer<rollback::Notice<character::Event>> notices_;  ///< Since the last new tick.
    rollback::VisibleError error_;
    std::vector<rollback::VisibleError> body_errors_;  ///< For each dynamic body.
    std::vector<std::byte> physics_snapshot_;
    std::optional<std::uint32_t> shown_spawns_;  ///< Absent if the next pose is a teleport.
    std::array<std::optional<Figure>, max_players> others_;
    Feedback feedback_;  ///< Since the shell's last step.
};

}  // namespace gambol::app::net
