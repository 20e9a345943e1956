#pragma once

// A single-player game, made fit for several. The server and each client run the same `Match`. It borrows the game's
// course and, on a client, its controls, camera and drawing.

#include <gambol/character/crowd.hpp>
#include <gambol/jolt/rollback.hpp>
#include <gambol/rollback/protocol.hpp>
#include <gambol/rollback/view.hpp>

#include "games/parkour/runner.hpp"
#include "shell/kit/pieces.hpp"

namespace gambol::app::net {

using rollback::PlayerId;
using rollback::Tick;
using rollback::ticks_between;
using Bytes = std::span<const std::byte>;

inline constexpr float tick_rate = 60.0f;
inline constexpr float tick_time = 1.0f / tick_rate;
inline constexpr PlayerId max_players = 8;

/// All that a player controls. A `character::Input` would let a client set its own knock-back, root motion, mode
/// and collision filter, so that never crosses the network.
struct Command {
    Vec3 move{};
    std::optional<Vec3> turn{};              ///< While aiming.
    std::optional<Quat> control_rotation{};  ///< Only for a body that faces by it.
    bool jump_held = false;
    bool crouch = false;
    bool sprint = false;
    bool drop_through = false;
    // Each of these is true on the one tick in which its button went down.
    bool jump = false;
    bool traverse = false;
    bool dash = false;
    bool fly = false;
    bool respawn = false;
};

/// All that a client predicts. What a game does not use never changes, and so costs no bytes.
struct PlayerState {
    rooftops::AllMoves::State character{};
    std::uint32_t spawns = 0;  ///< It changes whenever the player is put somewhere.

    Tick race_start = 0;
    std::uint32_t checkpoints = 0;
    std::optional<std::int32_t> race_ticks{};  ///< The ticks that it took to finish.
    bool wants_rematch = false;

    std::uint64_t markers = 0;  ///< A bit for each that anyone has reached.
    BodyId entered_pad{};       ///< In the last tick.
    FixedVector<rollback::BodyState, 16> dynamic_bodies{};
};

void visit_fields(Command& command, FieldVisitor& field);
void visit_fields(PlayerState& state, FieldVisitor& field);

[[nodiscard]] Command command_of(const character::Settings& settings, const character::Input& input);
[[nodiscard]] character::Input input_of(const Command& command, PlayerId player);
/// A guess at the command after `last`.
[[nodiscard]] Command still_held(const Command& last);

[[nodiscard]] Color color_of(PlayerId player);
/// "Orange", which is also their colour.
[[nodiscard]] std::string name_of_player(PlayerId player);

/// One line of the list of players.
struct Standing {
    PlayerId player = 0;
    rollback::View view{};
    std::string score{};
};

class Match {
public:
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    virtual ~Match() = default;

    [[nodiscard]] const rollback::Protocol& protocol() const { return protocol_; }
    [[nodiscard]] const World& level() const { return stage_->world(); }
    /// The level with the players in it.
    [[nodiscard]] character::Crowd& crowd() { return crowd_; }
    [[nodiscard]] jolt::RollbackPhysics& physics() { return physics_; }
    [[nodiscard]] std::span<const BodyId> dynamic_bodies() const { return dynamic_bodies_; }

    /// Steps the physics, with the platforms where they are at `tick`, which may lie in the past.
    void move_world(Tick tick);
    void read_dynamic_bodies(PlayerState& state) const;
    void write_dynamic_bodies(const PlayerState& state);

    // The rules.
    [[nodiscard]] virtual const character::Settings& body() const = 0;
    virtual void step(Tick tick, PlayerId player, const Command& command, PlayerState& state,
                      Events<character::Event>& events) = 0;
    /// On the server alone. `is_alone` says that the game was empty.
    [[nodiscard]] virtual PlayerState admit(Tick tick, PlayerId player, bool is_alone) = 0;
    /// On the server alone, once all have stepped: what depends on several players. `states` is by their ids.
    virtual void referee(Tick tick, std::span<const PlayerId> players, std::span<PlayerState> states) = 0;
    /// Fills in the game's own part of a view.
    virtual void describe(const PlayerState& /*state*/, rollback::View& /*view*/) const {}

    // A client's looks and controls.
    [[nodiscard]] Game& game() const { return *game_; }
    /// Whether the own player is a rigged character, and not a robot in their colour.
    [[nodiscard]] bool has_costume() const { return has_costume_; }
    [[nodiscard]] virtual Command read_controls(Feedback& feedback) = 0;
    /// After each new tick. `state` is as it should be drawn.
    virtual void show(Tick tick, const PlayerState& state, bool teleported, std::span<const character::Event> events,
                      Feedback& feedback) = 0;
    /// Notes where the props are, for drawing.
    virtual void follow_props() = 0;
    [[nodiscard]] virtual MoveAnimation animation_of(const rollback::View& /*view*/) const { return {}; }
    /// Sorts the players and gives them their scores.
    virtual void rank(std::vector<Standing>& /*standings*/) const {}
    virtual void draw_hud(Tick /*tick*/, const PlayerState& /*state*/, Hud& /*hud*/) const {}

protected:
    /// `stage` is the game's.
    Match(std::unique_ptr<Game> game, Stage& stage, std::vector<MovingPlatform> platforms);

    /// Beside `start`, in a lane of the player's own if there is ground and room for one.
    [[nodiscard]] Pose lane_of(PlayerId player, const Pose& start) const;
    void apply(const character::Output& output);
    [[nodiscard]] character::Cache& cache_of(PlayerId player) { return caches_[player]; }

private:
    friend Result<std::unique_ptr<Match>> make_match(std::string_view name, const GameOptions& options);

    [[nodiscard]] virtual std::uint64_t settings_hash() const = 0;

    std::unique_ptr<Game> game_;
    Stage* stage_;
    character::Crowd crowd_;
    jolt::RollbackPhysics physics_;
    std::vector<MovingPlatform> platforms_;
    std::vector<BodyId> dynamic_bodies_;
    std::vector<Pose> homes_;  ///< The starting pose of each dynamic body.
    std::vector<character::Cache> caches_{max_players};
    rollback::Protocol protocol_;
    bool has_costume_ = false;
};

/// "parkour" and "explore".
[[nodiscard]] Names match_names();
/// `options.level` and the rules in `options.preset` must be the same for all, which the handshake checks.
[[nodiscard]] Result<std::unique_ptr<Match>> make_match(std::string_view name, const GameOptions& options = {});

[[nodiscard]] Result<std::unique_ptr<Match>> make_race(const GameOptions& options);
[[nodiscard]] Result<std::unique_ptr<Match>> make_explore_match(const GameOptions& options);

}  // namespace gambol::app::net
