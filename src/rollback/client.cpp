#include <utility>

#include "rollback/jitter_buffer.hpp"
#include "rollback/lead_clock.hpp"
#include "rollback/update_reader.hpp"

namespace gambol::rollback {
namespace {

constexpr double hello_interval = 0.1;  ///< s
constexpr double stats_period = 1.0;    ///< s
constexpr double loss_smoothing = 1.0 / 16;

struct TrackedPlayer {
    detail::JitterBuffer views;
    detail::DrawnPlayer drawn;
    std::optional<std::uint32_t> newest_update;  ///< The newest that has said whether the player is in the game.
};

std::string explain(const detail::Refusal& refusal, const ProtocolSettings& own) {
    const auto versions = [](std::string_view game, std::string_view library) {
        return (game.empty() ? "" : std::string(game).append(" with ")).append("Gambol ").append(library);
    };
    switch (refusal.reason) {
        case Reason::left: return "the player has left";
        case Reason::timed_out: return "the server heard nothing from this client for too long";
        case Reason::server_full: return "the server is full";
        case Reason::server_closed: return "the server has closed";
        case Reason::other_game: return "the server is playing " + refusal.game + ", not " + own.game;
        case Reason::other_version:
            return "the server has another version: it has " + versions(refusal.version, refusal.library_version) +
                   ", and this is " + versions(own.version, detail::library_version());
        case Reason::other_settings: return "the server has other settings, or another level";
        default: return "the server dropped this client, for packets that were " + std::string(name_of(refusal.reason));
    }
}

}  // namespace

class Client::Contents {
public:
    Contents(const ClientSettings& client_settings, const Protocol& agreed_protocol)
        : settings(client_settings),
          protocol(agreed_protocol),
          clock(client_settings, agreed_protocol.settings),
          others(agreed_protocol.settings.max_players),
          events(protocol.event.schema()),
          updates_(protocol) {
        constexpr std::size_t most_bytes_a_number = 16;
        packet_.reserve(detail::hello_bytes +
                        detail::max_commands_in_packet * detail::CommandRow::capacity() * most_bytes_a_number);
    }

    void pass_time(double seconds);
    [[nodiscard]] bool receive(std::span<const std::byte> packet);
    [[nodiscard]] std::span<const std::byte> packet();
    void submit(Tick tick, const StructRef& command);

    [[nodiscard]] detail::ConstRow newest_state() { return updates_.update(numbers_.newest()).state; }
    [[nodiscard]] Tick newest_tick() const { return newest_tick_; }
    /// On the clock's scale. It holds for as long as the game lasts, though ticks wrap.
    [[nodiscard]] double time_of(Tick tick) const { return newest_time_ + ticks_between(newest_tick_, tick); }
    /// Quantised as the server will be told it.
    [[nodiscard]] float view_delay() const {
        constexpr float most_steps = (1 << detail::delay_bits) - 1;
        return std::min(std::round(static_cast<float>(clock.view_delay()) * detail::delay_steps), most_steps) /
               detail::delay_steps;
    }

    ClientSettings settings;
    Protocol protocol;
    detail::LeadClock clock;
    std::vector<TrackedPlayer> others;
    detail::ReceivedEvents events;   ///< Those of the newest update.
    std::optional<Tick> last_taken;  ///< The tick of the last state that the game took.
    bool has_all_events = false;     ///< From the state before that one, up to that one.
    std::optional<PlayerId> player;
    std::optional<Disconnection> disconnection;
    bool owes_goodbye = false;
    bool has_new_state = false;
    ClientStats stats;

private:
    [[nodiscard]] bool is_in_window(const detail::UpdatePart& part, bool has_state) const;
    [[nodiscard]] bool read_update(detail::PacketType type, detail::BitReader& in);
    void take_first_packet(const detail::UpdatePart& part, const detail::UpdateHeader& header);
    void take_views(const detail::UpdatePart& part, detail::ReceivedUpdate& update);
    void queue_command(detail::ConstRow fields, std::int32_t input_delay);
    void write_commands(detail::BitWriter& out);

    detail::UpdateReader updates_;
    std::optional<std::uint32_t> acknowledged_;  ///< The newest update whose packets have all arrived.
    detail::SequenceWindow numbers_;
    Tick newest_tick_ = 0;
    double newest_time_ = 0.0;
    double last_received_at_ = 0.0;

    std::uint32_t token_ = 0;
    Tick challenged_at_ = 0;
    std::uint32_t sequence_ = 0;  ///< Of the last packet.
    std::uint32_t echoed_ = 0;
    std::array<double, 1024> sent_at_{};  ///< By sequence.
    double next_packet_at_ = 0.0;         ///< Unless there are commands to send before then.

    std::array<detail::CommandRow, detail::max_input_delay + detail::max_commands_in_packet> commands_{};  ///< By tick.
    Tick last_submitted_ = 0;
    Tick last_command_ = 0;  ///< Later than that by the input delay.
    std::uint32_t commands_held_ = 0;
    std::uint32_t commands_unsent_ = 0;
    double first_playable_ = 0.0;

    std::vector<std::byte> packet_;
    std::size_t bytes_up_ = 0;
    std::size_t bytes_down_ = 0;
    double counted_for_ = 0.0;  ///< s
};

void Client::Contents::pass_time(double seconds) {
    const double tick_rate = protocol.settings.tick_rate;
    // The time is added only afterwards, since after a stall of the client the server's packets have yet to be read.
    if (!disconnection && clock.now() - last_received_at_ > settings.timeout * tick_rate) {
        disconnection = {Reason::timed_out, player ? "the server has gone silent" : "the server does not answer"};
    }
    clock.pass_time(seconds * tick_rate);
    if (counted_for_ += seconds; counted_for_ >= stats_period) {
        stats.bytes_up = static_cast<float>(static_cast<double>(bytes_up_) / counted_for_);
        stats.bytes_down = static_cast<float>(static_cast<double>(bytes_down_) / counted_for_);
        bytes_up_ = bytes_down_ = 0;
        counted_for_ = 0.0;
    }
}

/// Whether the packet's update can be kept without overwriting one that may still be a baseline.
bool Client::Contents::is_in_window(const detail::UpdatePart& part, bool has_state) const {
    if (!player) {
        return has_state;
    }
    constexpr std::int64_t slack = detail::update_history - detail::max_baseline_age;
    const std::int64_t ahead = ticks_between(numbers_.newest(), part.number);
    return -ahead < slack && (has_state ? numbers_.is_new(part.number) : ahead < slack) &&
           ticks_between(newest_tick_, part.tick) == ahead * protocol.settings.update_interval;
}

bool Client::Contents::read_update(detail::PacketType type, detail::BitReader& in) {
    const bool has_state = type == detail::PacketType::update;
    const detail::UpdatePart part = detail::read_update_part(type, in);
    const detail::UpdateHeader header =
        has_state ? detail::read_update_header(in) : detail::UpdateHeader{player.value_or(0)};
    if (in.broken() || header.player >= others.size() || header.player != player.value_or(header.player) ||
        !is_in_window(part, has_state)) {
        return false;
    }
    detail::ReceivedUpdate* update = updates_.read(part, header.player, has_state, in);
    if (update == nullptr) {
        return false;
    }
    if (has_state) {
        take_first_packet(part, header);
    }
    take_views(part, *update);
    if (update->is_complete() && (!acknowledged_ || ticks_between(*acknowledged_, part.number) > 0)) {
        acknowledged_ = part.number;
    }
    return true;
}

void Client::Contents::take_views(const detail::UpdatePart& part, detail::ReceivedUpdate& update) {
    for (PlayerId id = part.first_view; id < part.end_view; ++id) {
        TrackedPlayer& other = others[id];
        const bool is_newest = !other.newest_update || ticks_between(*other.newest_update, part.number) > 0;
        other.newest_update = is_newest ? part.number : other.newest_update;
        // An overtaken update must not bring back a player who has left.
        if (update.players[id] == detail::ReceivedUpdate::Presence::present && (is_newest || !other.views.empty())) {
            detail::Sample sample{part.tick};
            detail::view_schema().unpack(update.view(id), struct_ref(sample.view));
            other.views.push(sample);
        } else if (is_newest) {
            other.views.clear();
        }
    }
}

void Client::Contents::take_first_packet(const detail::UpdatePart& part, const detail::UpdateHeader& header) {
    const bool is_first = !player;
    if (is_first) {
        player = header.player;
        numbers_ = detail::SequenceWindow(part.number - 1);
        newest_tick_ = part.tick;
    }
    numbers_.add(part.number);
    const double time = time_of(part.tick);
    if (numbers_.newest() == part.number) {
        newest_time_ = time;
        newest_tick_ = part.tick;
        has_new_state = true;
        std::swap(events, updates_.events());
    }

    const std::uint32_t echo_age = static_cast<std::uint16_t>(sequence_ - header.echo);
    const std::uint32_t echoed = sequence_ - echo_age;
    if (echo_age < sent_at_.size() && header.held < detail::UpdateHeader::max_held && echoed != echoed_) {
        echoed_ = echoed;
        clock.note_echo(sent_at_[echoed % sent_at_.size()], time - header.held, header.held);
    }
    const double loss_up = static_cast<double>(header.lost) / detail::SequenceWindow::span;
    const double loss_down = static_cast<double>(numbers_.lost()) / detail::SequenceWindow::span;
    clock.note_update(time, loss_up, loss_down);
    stats.loss_up += static_cast<float>((loss_up - stats.loss_up) * loss_smoothing);
    stats.loss_down += static_cast<float>((loss_down - stats.loss_down) * loss_smoothing);
    first_playable_ = is_first ? clock.prediction() : first_playable_;
    last_received_at_ = clock.now();
}

bool Client::Contents::receive(std::span<const std::byte> packet) {
    bytes_down_ += packet.size();
    detail::BitReader in(packet);
    const detail::Header header = detail::read_header(in);
    if (header.type == detail::PacketType::challenge) {
        const Tick challenged_at = in.take_small(32);
        if (!in.finish() || header.token == 0) {
            return false;
        }
        // Each of the first hellos gets a challenge of its own, and one is enough.
        if (token_ == 0) {
            token_ = header.token;
            challenged_at_ = challenged_at;
            next_packet_at_ = last_received_at_ = clock.now();
        }
        return true;
    }
    if (header.token != token_) {
        return false;
    }
    if (header.type == detail::PacketType::refusal) {
        const detail::Refusal refusal = detail::read_refusal(in);
        if (in.finish()) {
            disconnection = {refusal.reason, explain(refusal, protocol.settings), refusal.game};
        }
        return disconnection.has_value();
    }
    const bool is_update = header.type == detail::PacketType::update || header.type == detail::PacketType::more_views;
    return is_update && token_ != 0 && read_update(header.type, in);
}

/// Adds the command of the tick after `last_command_`.
void Client::Contents::queue_command(detail::ConstRow fields, std::int32_t input_delay) {
    detail::CommandRow& row = commands_[++last_command_ % commands_.size()];
    row.resize(fields.size() + 1);
    std::ranges::copy(fields, row.begin());
    // The player is looking at the tick before the one that is submitted.
    constexpr detail::Word most_steps = (1 << detail::delay_bits) - 1;
    const float seen_ticks_ago = view_delay() + static_cast<float>(input_delay + 1);
    row.back() = std::min(static_cast<detail::Word>(seen_ticks_ago * detail::delay_steps), most_steps);
    commands_held_ = std::min(commands_held_ + 1, detail::max_commands_in_packet);
    commands_unsent_ = std::min(commands_unsent_ + 1, commands_held_);
}

void Client::Contents::submit(Tick tick, const StructRef& command) {
    const detail::Schema& schema = protocol.command.schema();
    const auto fields_at = [&](Tick at) { return detail::fields_of(commands_[at % commands_.size()], schema); };
    std::array<detail::Word, detail::CommandRow::capacity()> words{};
    const detail::Row fields(words.data(), schema.size());
    if (time_of(tick) < first_playable_) {
        std::ranges::copy(schema.defaults(), fields.begin());
    } else {
        schema.pack(command, fields);
    }
    if (tick != std::exchange(last_submitted_, tick) + 1) {
        last_command_ = tick - 1;
        commands_held_ = 0;
    }

    // The input delay grows by idle commands and shrinks by skipping a repeat, so no press is doubled or lost.
    std::int32_t delay = ticks_between(tick, last_command_ + 1);
    const std::int32_t wanted_delay = clock.next_input_delay(delay);
    for (; delay < wanted_delay; ++delay) {
        queue_command(schema.defaults(), delay);
    }
    if (delay == wanted_delay || !std::ranges::equal(fields, fields_at(last_command_))) {
        queue_command(fields, delay);
    }
    stats.input_delay = static_cast<float>(ticks_between(tick, last_command_)) / protocol.settings.tick_rate;
    schema.unpack(fields_at(tick), command);
}

void Client::Contents::write_commands(detail::BitWriter& out) {
    const std::uint32_t count = std::min(commands_unsent_ + detail::repeated_commands, commands_held_);
    const Tick first = last_command_ - count + 1;
    write(detail::Header{detail::PacketType::commands, token_}, out);
    write(detail::CommandsHeader{sequence_, *acknowledged_, first, count}, out);
    const detail::CommandRow none;
    for (Tick tick = first; tick != first + count; ++tick) {
        write_command(protocol.command.schema(), tick == first ? none : commands_[(tick - 1) % commands_.size()],
                      commands_[tick % commands_.size()], out);
    }
    commands_unsent_ = 0;
}

std::span<const std::byte> Client::Contents::packet() {
    detail::BitWriter out(packet_);
    if (owes_goodbye) {
        owes_goodbye = false;
        write(detail::Header{detail::PacketType::goodbye, token_}, out);
    } else if (!disconnection && (commands_unsent_ > 0 || clock.now() >= next_packet_at_)) {
        sent_at_[++sequence_ % sent_at_.size()] = clock.now();
        next_packet_at_ = clock.now() + hello_interval * protocol.settings.tick_rate;
        if (acknowledged_) {
            write_commands(out);
        } else {
            write(detail::Header{detail::PacketType::hello, token_}, out);
            write(detail::Hello{detail::fingerprints_of(protocol), sequence_, challenged_at_}, out);
        }
    }
    const std::span<const std::byte> bytes = out.finish();
    bytes_up_ += bytes.size();
    return bytes;
}

Result<Client> Client::create(const ClientSettings& settings, const Protocol& protocol) {
    for (const Result<void>& valid : {check_ranges(settings), validate(protocol)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Client(std::make_unique<Contents>(settings, protocol));
}

Client::Client(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

void Client::pass_time(double seconds) {
    contents_->pass_time(seconds > 0.0 && std::isfinite(seconds) ? seconds : 0.0);
}
std::span<const std::byte> Client::packet() { return contents_->packet(); }
std::optional<PlayerId> Client::player() const { return contents_->player; }
const std::optional<Disconnection>& Client::disconnection() const { return contents_->disconnection; }
void Client::submit(Tick tick, const StructRef& command) { contents_->submit(tick, command); }

void Client::receive(std::span<const std::byte> packet) {
    if (!contents_->disconnection && !contents_->receive(packet)) {
        ++contents_->stats.ignored_packets;
    }
}

void Client::leave() {
    if (!contents_->disconnection) {
        contents_->disconnection = {Reason::left, explain({Reason::left}, contents_->protocol.settings)};
        contents_->owes_goodbye = true;
    }
}

std::optional<Tick> Client::take_state(const StructRef& state) {
    if (!contents_->has_new_state) {
        return std::nullopt;
    }
    contents_->has_new_state = false;
    contents_->protocol.state.schema().unpack(contents_->newest_state(), state);
    const Tick tick = contents_->newest_tick();
    const std::optional<Tick> before = std::exchange(contents_->last_taken, tick);
    contents_->has_all_events = before && ticks_between(contents_->events.complete_after, *before) >= 0;
    return tick;
}

std::optional<std::size_t> Client::event_count() const {
    return contents_->has_all_events && !contents_->has_new_state ? std::optional{contents_->events.ticks.size()}
                                                                  : std::nullopt;
}

Tick Client::read_event(std::size_t index, const StructRef& event) const {
    const std::size_t age = contents_->events.ticks.size() - 1 - index;
    contents_->protocol.event.schema().unpack(contents_->events.row(age), event);
    return contents_->events.ticks[age];
}

bool Client::is_due(Tick tick) const {
    // The lower bound keeps a loop over the due ticks short, whatever ticks a server claims.
    const double ahead = contents_->clock.prediction() - contents_->time_of(tick);
    return contents_->player && !contents_->disconnection && 0.0 <= ahead && ahead <= contents_->settings.max_lead;
}

float Client::blend(Tick tick) const {
    return saturate(static_cast<float>(contents_->clock.prediction() - contents_->time_of(tick)));
}

void Client::place_players(Tick tick, const character::Settings& settings, character::Crowd& crowd) const {
    const float tick_rate = contents_->protocol.settings.tick_rate;
    const detail::Instant time{tick - 1};
    for (PlayerId player = 0; player < contents_->others.size(); ++player) {
        std::optional<View> view;
        if (const detail::JitterBuffer& views = contents_->others[player].views; !views.empty()) {
            view = views.segment_at(time, tick_rate).at(time, tick_rate, contents_->settings.max_extrapolation, crowd);
        }
        detail::place_or_remove(player, view, settings, crowd);
    }
    crowd.index();
}

void Client::follow_others(Tick tick, const character::Settings& settings, const World& world,
                           const QueryFilter& filter) {
    Contents& contents = *contents_;
    contents.clock.ease_view_delay();
    for (TrackedPlayer& other : contents.others) {
        other.drawn.follow(other.views, {tick, contents.view_delay()}, contents.settings,
                           contents.protocol.settings.tick_rate, world);
        other.drawn.keep_out_of_walls(settings, world, filter);
    }
}

const RemotePlayer* Client::other(PlayerId player) const {
    const bool is_drawn = player < contents_->others.size() && contents_->others[player].drawn.drawn();
    return is_drawn ? &*contents_->others[player].drawn.drawn() : nullptr;
}

ClientStats Client::stats() const {
    ClientStats stats = contents_->stats;
    contents_->clock.report(stats);
    return stats;
}

}  // namespace gambol::rollback
