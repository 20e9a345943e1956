// `parkour` as a race: all start together, and whoever joins late starts with the clock running.

#include <algorithm>

#include <gambol/core/random.hpp>

#include "games/parkour/game.hpp"
#include "net/match.hpp"
#include "shell/run.hpp"

namespace gambol::app::net {
namespace {

using rooftops::AllMoves;

constexpr auto countdown_ticks = static_cast<Tick>(3 * tick_rate);
/// That the others have after the winner, before the next race.
constexpr auto finishing_ticks = static_cast<std::int32_t>(30 * tick_rate);
constexpr float ferry_period = 16.0f;  ///< s, there and back.

/// What `View::extras` holds.
enum Extra : std::uint8_t { parkour_move, is_sliding, checkpoints_passed, ticks_taken };

/// Alone, a runner sets the ferry off by boarding it. For several it keeps to a timetable.
std::vector<MovingPlatform> ferry_of(const rooftops::Course& course) {
    if (!course.ferry) {
        return {};
    }
    const rooftops::Ferry& ferry = *course.ferry;
    return {{.body = ferry.body, .home = {ferry.from}, .travel = ferry.to - ferry.from, .period = ferry_period}};
}

}  // namespace

class Race final : public Match {
public:
    Race(std::unique_ptr<Game> owned, rooftops::ParkourGame& game)
        : Match(std::move(owned), *game.stage_, ferry_of(game.course_)), game_(game), course_(game.course_) {}

    [[nodiscard]] const character::Settings& body() const override { return settings_.body; }

    void step(Tick tick, PlayerId player, const Command& given, PlayerState& state,
              Events<character::Event>& events) override {
        const std::int32_t elapsed = ticks_between(state.race_start, tick);
        const Command command = elapsed < 0 ? Command{} : given;
        AllMoves::Input input;
        input.body = input_of(command, player);
        input.of<moves::Dash>().pressed = command.dash;
        if (command.traverse) {
            const rooftops::RiggingInReach reach = find_rigging(course_.rigging, settings_, state.character.body);
            input.of<moves::ZipLine>().grab = reach.cable;
            input.of<moves::RopeSwing>().grab = reach.hook;
        }
        last_events_.clear();
        apply(AllMoves::step(settings_, input, crowd(), tick_time, state.character, cache_of(player), last_events_));
        for (const character::Event& event : last_events_.body) {
            events.push(event);
        }

        const std::size_t count = course_.checkpoints.size();
        const std::size_t before = std::min<std::size_t>(state.checkpoints, count);
        state.checkpoints =
            static_cast<std::uint32_t>(pass_checkpoints(course_, before, parkour::state_in(state.character)));
        if (state.checkpoints == count && before < count) {
            state.race_ticks = elapsed;
        }
        if (command.respawn && state.race_ticks) {
            state.wants_rematch = true;
        } else if (command.respawn || is_lost(course_, state.character.body)) {
            state.checkpoints = state.race_ticks ? state.checkpoints
                                                 : static_cast<std::uint32_t>(fall_back(course_, state.checkpoints));
            spawn(player, state);
        }
    }

    [[nodiscard]] PlayerState admit(Tick tick, PlayerId player, bool is_alone) override {
        start_ = is_alone ? tick + countdown_ticks : start_;
        PlayerState state{.race_start = start_};
        spawn(player, state);
        return state;
    }

    void referee(Tick tick, std::span<const PlayerId> players, std::span<PlayerState> states) override {
        const auto has_waited = [&](PlayerId player) {
            const std::optional<std::int32_t> taken = states[player].race_ticks;
            return taken && ticks_between(start_, tick) > *taken + finishing_ticks;
        };
        if (std::ranges::all_of(players, [&](PlayerId player) { return states[player].wants_rematch; }) ||
            std::ranges::any_of(players, has_waited)) {
            start_ = tick + countdown_ticks;
            for (const PlayerId player : players) {
                states[player] = {.spawns = states[player].spawns, .race_start = start_};
                spawn(player, states[player]);
            }
        }
    }

    void describe(const PlayerState& state, rollback::View& view) const override {
        const parkour::MoveState& moves = state.character.of<parkour::Parkour>();
        view.progress = progress(moves);
        view.extras[parkour_move] = static_cast<std::uint32_t>(moves.move);
        view.extras[is_sliding] = state.character.is_in<moves::CrouchSlide>() ? 1 : 0;
        view.extras[checkpoints_passed] = state.checkpoints;
        view.extras[ticks_taken] = state.race_ticks.value_or(0);
    }

    [[nodiscard]] Command read_controls(Feedback& /*feedback*/) override {
        const AllMoves::Input input = game_.runner_.read_input(tick_time);
        Command command = command_of(body(), input.body);
        command.dash = input.of<moves::Dash>().pressed;
        command.respawn = game_.runner_.controls.mapper["respawn"].pressed();
        return command;
    }

    void show(Tick tick, const PlayerState& state, bool teleported, std::span<const character::Event> events,
              Feedback& feedback) override {
        rooftops::Runner& runner = game_.runner_;
        if (teleported) {
            runner.spawn(state.character.body.pose);
            runner.controls.flash();
            game_.since_spawn_ = 0.0f;
        }
        last_events_.body.clear();
        for (const character::Event& event : events) {
            last_events_.body.push(event);
        }
        runner.all = state.character;
        runner.show(last_events_, level(), tick_time, feedback);

        const std::size_t reached = std::min<std::size_t>(state.checkpoints, course_.checkpoints.size());
        if (reached > game_.reached_) {
            game_.reach_checkpoint(reached - 1, feedback);
        }
        game_.reached_ = reached;
        game_.run_.seconds =
            state.race_ticks.value_or(std::max(ticks_between(state.race_start, tick), 0)) / double{tick_rate};
        game_.since_spawn_ += tick_time;
        game_.sparks_.step(tick_time);
    }

    void follow_props() override { game_.props_.follow(); }

    [[nodiscard]] MoveAnimation animation_of(const rollback::View& view) const override {
        if (view.extras[is_sliding] != 0) {
            return {.state = "slide"};
        }
        const bool is_known = view.extras[parkour_move] < choice_names(parkour::Move{}).size();
        const bool climbs = view.mode == character::Mode::climbing || view.mode == character::Mode::hanging;
        return parkour_animation(is_known ? static_cast<parkour::Move>(view.extras[parkour_move]) : parkour::Move::none,
                                 view.progress, climbs, view.mode);
    }

    void rank(std::vector<Standing>& standings) const override {
        const std::size_t count = course_.checkpoints.size();
        const auto gate_of = [&](const Standing& standing) {
            return next_gate(course_, std::min<std::size_t>(standing.view.extras[checkpoints_passed], count));
        };
        const auto way_left = [&](const Standing& standing) {
            const std::size_t gate = gate_of(standing);
            return gate < count ? distance(standing.view.pose.position, course_.checkpoints[gate].pose.position) : 0.0f;
        };
        std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
            return std::tuple(count - gate_of(standing), standing.view.extras[ticks_taken], way_left(standing));
        });
        for (Standing& standing : standings) {
            const std::uint32_t taken = standing.view.extras[ticks_taken];
            standing.score = taken > 0 ? clock_text(taken / double{tick_rate}) : "";
        }
    }

    void draw_hud(Tick tick, const PlayerState& state, Hud& hud) const override {
        if (const std::int32_t left = ticks_between(tick, state.race_start); left > 0) {
            hud.banner(fixed_text(std::ceil(left / double{tick_rate})), "Get ready");
        } else if (state.wants_rematch) {
            hud.hint("The next race starts when all have asked for it, or half a minute after the winner");
        }
    }

private:
    [[nodiscard]] std::uint64_t settings_hash() const override {
        std::uint64_t hash = hash_fields(settings_, hash_fields(course_.start));
        for (const rooftops::Checkpoint& checkpoint : course_.checkpoints) {
            hash = hash_fields(checkpoint.pose, hash);
        }
        return hash;
    }

    void spawn(PlayerId player, PlayerState& state) const {
        state.character = AllMoves::State();
        state.character.body.pose =
            state.checkpoints > 0 ? course_.checkpoints[state.checkpoints - 1].pose : lane_of(player, course_.start);
        ++state.spawns;
    }

    rooftops::ParkourGame& game_;
    const rooftops::Course& course_;
    AllMoves::Settings settings_ = game_.runner_.all_settings;
    AllMoves::Events last_events_;
    Tick start_ = 0;
};

Result<std::unique_ptr<Match>> make_race(const GameOptions& options) {
    Result<std::unique_ptr<Game>> game = start_game(parkour_entry(), options);
    if (!game) {
        return game.error();
    }
    auto& parkour = static_cast<rooftops::ParkourGame&>(**game);
    return std::unique_ptr<Match>(std::make_unique<Race>(std::move(*game), parkour));
}

}  // namespace gambol::app::net
