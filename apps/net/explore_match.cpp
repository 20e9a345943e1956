// `explore` together: a marker that anyone reaches counts for all, and the crates are shared. On the range, each player
// has their own hits.

#include <algorithm>

#include "games/explore/game.hpp"
#include "net/match.hpp"
#include "shell/run.hpp"

namespace gambol::app::net {
namespace {

std::vector<MovingPlatform> shuttles_of(const explore::ExploreGame& game) {
    std::vector<MovingPlatform> platforms = game.course().platforms;
    if (game.range()) {
        for (const explore::Range::Target& target : game.range()->targets()) {
            platforms.push_back(target.platform);
        }
    }
    return platforms;
}

}  // namespace

class ExploreMatch final : public Match {
public:
    static constexpr std::size_t max_markers = 64;

    ExploreMatch(std::unique_ptr<Game> owned, explore::ExploreGame& game)
        : Match(std::move(owned), *game.stage_, shuttles_of(game)), game_(game), course_(game.course_) {}

    [[nodiscard]] const character::Settings& body() const override { return settings_; }

    void step(Tick /*tick*/, PlayerId player, const Command& command, PlayerState& state,
              Events<character::Event>& events) override {
        using character::Mode;
        character::State& character = state.character.body;
        character::Input input = input_of(command, player);
        input.turn = command.turn;
        if (command.fly && course_.level) {
            input.mode = character.mode == Mode::flying ? Mode::falling : Mode::flying;
        }
        if (const explore::Pad* pad = pad_of(std::exchange(state.entered_pad, {}))) {
            input.knock_back = up_of(pad->pose.rotation) * pad->speed - character.velocity;
        }
        EventBuffer<character::Event> raised;
        apply(character::step(settings_, input, crowd(), tick_time, character, cache_of(player), raised));
        for (const character::Event& event : raised) {
            events.push(event);
            state.entered_pad = enters_pad(event) ? event.body : state.entered_pad;
        }

        for (std::size_t index = 0; index < course_.markers.size(); ++index) {
            const bool is_near = distance(course_.markers[index].place, center_of(character)) <= explore::marker_reach;
            state.markers |= is_near ? std::uint64_t{1} << index : 0;
        }
        const bool fell = character.pose.position.y < course_.kill_height && character.mode != Mode::flying;
        if (command.respawn || fell || character.freedom == mover::OverlapStatus::crushed) {
            spawn(player, state);
        }
    }

    [[nodiscard]] PlayerState admit(Tick /*tick*/, PlayerId player, bool /*is_alone*/) override {
        PlayerState state;
        spawn(player, state);
        return state;
    }

    void referee(Tick /*tick*/, std::span<const PlayerId> players, std::span<PlayerState> states) override {
        std::uint64_t markers = 0;
        for (const PlayerId player : players) {
            markers |= states[player].markers;
        }
        for (const PlayerId player : players) {
            states[player].markers = markers;
        }
    }

    [[nodiscard]] Command read_controls(Feedback& feedback) override {
        Player& player = game_.player_;
        character::Input input = player.controls.read(player.state, tick_time);
        if (game_.range_) {
            game_.range_->step(tick_time, player, input, feedback);
        }
        Command command = command_of(settings_, input);
        command.fly = player.controls.mapper["fly"].pressed();
        command.respawn = player.controls.mapper["respawn"].pressed();
        return command;
    }

    void show(Tick /*tick*/, const PlayerState& state, bool teleported, std::span<const character::Event> events,
              Feedback& feedback) override {
        Player& player = game_.player_;
        if (teleported) {
            player.spawn(state.character.body.pose);
            player.controls.flash();
        }
        player.state = state.character.body;
        player.figure.step(settings_, player.state, events, level(), tick_time, feedback);
        if (std::ranges::any_of(events, [this](const character::Event& event) { return enters_pad(event); })) {
            feedback.play(sounds::whoosh);
        }
        game_.timer_.step(tick_time);
        game_.sparks_.step(tick_time);
        for (std::size_t index = 0; index < course_.markers.size(); ++index) {
            explore::Marker& marker = game_.course_.markers[index];
            const bool reached = ((state.markers >> index) & 1U) != 0;
            if (reached && !marker.reached) {
                game_.collect(marker, feedback);
            }
            marker.reached = reached;
        }
    }

    void follow_props() override { game_.props_.follow(); }

private:
    [[nodiscard]] std::uint64_t settings_hash() const override {
        std::uint64_t hash = hash_fields(settings_, hash_fields(course_.start));
        for (const explore::Marker& marker : course_.markers) {
            hash = hash_fields(Pose{marker.place}, hash);
        }
        return hash;
    }

    [[nodiscard]] const explore::Pad* pad_of(BodyId trigger) const {
        const auto pad = std::ranges::find(course_.pads, trigger, &explore::Pad::trigger);
        return pad == course_.pads.end() ? nullptr : &*pad;
    }

    [[nodiscard]] bool enters_pad(const character::Event& event) const {
        return event.type == character::EventType::entered_trigger && pad_of(event.body) != nullptr;
    }

    void spawn(PlayerId player, PlayerState& state) const {
        state.character.body = {.pose = lane_of(player, course_.start), .up = up_of(course_.start.rotation)};
        state.entered_pad = {};
        ++state.spawns;
    }

    explore::ExploreGame& game_;
    const explore::Course& course_;
    character::Settings settings_ = game_.player_.settings;
};

Result<std::unique_ptr<Match>> make_explore_match(const GameOptions& options) {
    Result<std::unique_ptr<Game>> game = start_game(explore_entry(), options);
    if (!game) {
        return game.error();
    }
    auto& island = static_cast<explore::ExploreGame&>(**game);
    if (island.course().markers.size() > ExploreMatch::max_markers) {
        return Error{options.level + ": a networked game can have at most " +
                     std::to_string(ExploreMatch::max_markers) + " markers"};
    }
    return std::unique_ptr<Match>(std::make_unique<ExploreMatch>(std::move(*game), island));
}

}  // namespace gambol::app::net
