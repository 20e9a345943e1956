#include "net/joined_game.hpp"

#include <algorithm>
#include <iterator>

namespace gambol::app::net {
namespace {

constexpr rollback::SmoothingSettings smoothing;

bool is_same_event(const character::Event& a, const character::Event& b) {
    return a.type == b.type && (a.type != character::EventType::entered_trigger || a.body == b.body);
}

template <class T> void move_to_end(std::vector<T>& from, std::vector<T>& to) {
    std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

}  // namespace

/// One tick as the server makes it, for this player alone.
struct JoinedGame::Step {
    JoinedGame& game;

    void operator()(Tick tick, const Command& command, PlayerState& state, Events<character::Event>& events) const {
        Match& match = *game.match_;
        match.write_dynamic_bodies(state);
        game.client_.place_players(tick, match.body(), match.crowd());
        match.move_world(tick);
        match.step(tick, *game.client_.player(), command, state, events);
        match.read_dynamic_bodies(state);
    }
};

JoinedGame::JoinedGame(std::unique_ptr<Match> match, std::unique_ptr<Connection> connection)
    : match_(std::move(match)),
      connection_(std::move(connection)),
      client_(*rollback::Client::create({}, match_->protocol())),
      last_update_(connection_->now()),
      body_errors_(match_->dynamic_bodies().size()) {}

JoinedGame::~JoinedGame() {
    client_.leave();
    const Bytes goodbye = client_.packet();
    for (int copy = 0; copy < farewell_copies; ++copy) {
        connection_->send(goodbye);
    }
}

void JoinedGame::take_state() {
    PlayerState state;
    const std::optional<Tick> tick = client_.take_state(struct_ref(state));
    if (!tick) {
        return;
    }
    if (!predictor_) {
        predictor_.emplace(rollback::PredictorSettings{}, *tick, state, is_same_event, &match_->physics());
        if (!match_->has_costume()) {
            *match_->game().figures().front() = Figure(color_of(*client_.player()));
        }
        return;
    }
    const PlayerState before = predictor_->state();
    rollback::ServerEvents<character::Event> events;
    predictor_->correct(*tick, state, client_.events(events), Step{*this}, notices_);
    const PlayerState& after = predictor_->state();
    if (!hide_correction(smoothing, visual_pose(before.character.body), visual_pose(after.character.body), error_)) {
        shown_spawns_.reset();
    }
    const std::size_t count =
        std::min({before.dynamic_bodies.size(), after.dynamic_bodies.size(), body_errors_.size()});
    for (std::size_t index = 0; index < count; ++index) {
        hide_correction(smoothing, before.dynamic_bodies[index].pose, after.dynamic_bodies[index].pose,
                        body_errors_[index]);
    }
}

void JoinedGame::show_own_player() {
    PlayerState shown = predictor_->state();
    const bool teleported = std::exchange(shown_spawns_, shown.spawns) != shown.spawns;
    error_ = teleported ? rollback::VisibleError{} : error_;
    fade(smoothing, tick_time, error_);
    character::State& body = shown.character.body;
    body.pose = rollback::drawn_pose(body.pose, clear_of_walls(error_, match_->body(), body, match_->level()));

    EventBuffer<character::Event> events;
    for (const rollback::Notice<character::Event>& notice : notices_) {
        if (notice.type != rollback::NoticeType::cancelled) {
            events.push(notice.event);
        }
    }
    notices_.clear();
    if (teleported) {
        feedback_.respawn();
    }
    match_->show(predictor_->tick(), shown, teleported, events.all(), feedback_);
}

/// Props are drawn where the engine has them, so for a moment it has them where they should be drawn.
void JoinedGame::show_dynamic_bodies() {
    jolt::RollbackPhysics& physics = match_->physics();
    physics.save(physics_snapshot_);
    for (std::size_t index = 0; index < body_errors_.size(); ++index) {
        const BodyId body = match_->dynamic_bodies()[index];
        rollback::BodyState state = physics.state_of(body);
        fade(smoothing, tick_time, body_errors_[index]);
        state.pose = rollback::drawn_pose(state.pose, body_errors_[index]);
        physics.set_state(body, state);
    }
    match_->follow_props();
    physics.restore(physics_snapshot_);
    physics.end_replay();
}

void JoinedGame::show_others() {
    client_.follow_others(predictor_->tick(), match_->body(), match_->level());
    for (PlayerId player = 0; player < max_players; ++player) {
        const rollback::RemotePlayer* other = client_.other(player);
        std::optional<Figure>& figure = others_[player];
        if (other == nullptr) {
            figure.reset();
            continue;
        }
        const character::State body = body_of(other->view);
        if (!figure) {
            figure.emplace(color_of(player));
        }
        if (other->teleported) {
            figure->reset(body);
        }
        figure->step(match_->body(), body, {}, match_->level(), tick_time, feedback_,
                     match_->animation_of(other->view));
    }
}

void JoinedGame::predict_tick() {
    Command command = match_->read_controls(feedback_);
    client_.submit(predictor_->tick() + 1, struct_ref(command));
    predictor_->advance(command, Step{*this}, notices_);
    show_dynamic_bodies();
    show_own_player();
    show_others();
}

void JoinedGame::update(const Devices& devices, float dt) {
    match_->game().update(devices, dt);
    if (error_message_) {
        return;
    }
    const double now = connection_->now();
    client_.pass_time(now - std::exchange(last_update_, now));
    connection_->receive([this](Bytes packet) { client_.receive(packet); });
    if (client_.disconnection()) {
        error_message_ = client_.disconnection()->message;
        return;
    }
    take_state();
    while (predictor_ && client_.is_due(predictor_->tick() + 1)) {
        predict_tick();
    }
    connection_->send(client_.packet());
}

void JoinedGame::step(const Devices& /*devices*/, float /*dt*/, Feedback& feedback) {
    move_to_end(feedback_.voices, feedback.voices);
    move_to_end(feedback_.rumbles, feedback.rumbles);
    move_to_end(feedback_.events, feedback.events);
    move_to_end(feedback_.moments, feedback.moments);
}

std::vector<Tunable> JoinedGame::tunables() {
    std::vector<Tunable> own = match_->game().tunables();
    std::erase_if(own,
                  [](const Tunable& tunable) { return !tunable.name.ends_with("camera") && tunable.name != "look"; });
    return own;
}

std::optional<CameraSubject> JoinedGame::camera_subject(float /*blend*/) {
    return match_->game().camera_subject(between_ticks({}).blend);
}

FrameInfo JoinedGame::between_ticks(FrameInfo frame) const {
    frame.blend = predictor_ ? client_.blend(predictor_->tick()) : 1.0f;
    return frame;
}

std::optional<Pose> JoinedGame::drawn_pose(PlayerId player) const {
    const float blend = between_ticks({}).blend;
    if (player == client_.player()) {
        return match_->game().figures().front()->pose(blend);
    }
    return others_.at(player) ? std::optional{others_[player]->pose(blend)} : std::nullopt;
}

std::vector<Reading> JoinedGame::readings() const {
    const rollback::ClientStats stats = client_.stats();
    std::vector<Reading> all = match_->game().readings();
    all.insert(all.end(), {{"players", standings().size()},
                           {"round_trip", stats.round_trip},
                           {"loss", stats.loss_down},
                           {"bytes_down", stats.bytes_down},
                           {"corrections", predictor_ ? predictor_->counts().corrected : 0}});
    for (PlayerId player = 0; player < max_players; ++player) {
        if (const rollback::RemotePlayer* other = client_.other(player)) {
            all.emplace_back(slug_of(name_of_player(player)) + "_z", other->view.pose.position.z);
        }
    }
    return all;
}

}  // namespace gambol::app::net
