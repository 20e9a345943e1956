#include "rollback/jitter_buffer.hpp"
#include "rollback/lead_clock.hpp"

namespace gambol::rollback {
namespace {

constexpr double hello_interval = 0.1;  ///< s
constexpr double stats_period = 1.0;    ///< s
constexpr double loss_smoothing = 1.0 / 16;

/// One update, decoded.
struct ReceivedUpdate {
    std::optional<std::uint32_t> number{};
    Tick tick = 0;
    std::vector<detail::Word> state{};
    std::vector<detail::Word> views{};  ///< A row for each player.
    std::vector<bool> has_view{};

    [[nodiscard]] detail::Row view(PlayerId player) {
        const std::size_t width = detail::view_schema().size();
        return detail::Row(views).subspan(player * width, width);
    }
};

struct RemotePlayer {
    detail::JitterBuffer views;
    detail::DrawnPlayer drawn;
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
    Contents(const ClientSettings& its_settings, const Protocol& its_protocol)
        : settings(its_settings),
          protocol(its_protocol),
          clock(its_settings, its_protocol.settings),
          others(its_protocol.settings.max_players),
          scratch_{.state = std::vector<detail::Word>(protocol.state.schema().size()),
                   .views = std::vector<detail::Word>(others.size() * detail::view_schema().size()),
                   .has_view = std::vector<bool>(others.size())},
          updates_(detail::update_history, scratch_) {
        constexpr std::size_t most_bytes_a_number = 16;
        packet_.reserve(detail::hello_bytes +
                        detail::max_commands_in_packet * detail::CommandRow::capacity() * most_bytes_a_number);
    }

    void pass_time(double seconds);
    [[nodiscard]] bool receive(std::span<const std::byte> packet);
    [[nodiscard]] std::span<const std::byte> packet();
    void submit(Tick tick, const StructRef& command);

    [[nodiscard]] ReceivedUpdate& newest() { return updates_[numbers_.newest() % detail::update_history]; }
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
    std::vector<RemotePlayer> others;
    std::optional<PlayerId> player;
    std::optional<Disconnection> disconnection;
    bool owes_goodbye = false;
    bool has_new_state = false;
    ClientStats stats;

private:
    [[nodiscard]] bool read_update(const detail::UpdateHeader& header, detail::BitReader& in);
    void take_update(const detail::UpdateHeader& header);
    void take_views(bool is_newest, ReceivedUpdate& update);
    void write_commands(detail::BitWriter& out);

    ReceivedUpdate scratch_;
    std::vector<ReceivedUpdate> updates_;
    detail::SequenceWindow numbers_;
    Tick newest_tick_ = 0;
    double newest_time_ = 0.0;
    double heard_at_ = 0.0;

    std::uint32_t token_ = 0;
    Tick challenged_at_ = 0;
    std::uint32_t sequence_ = 0;  ///< Of the last packet.
    std::uint32_t echoed_ = 0;
    std::array<double, 1024> sent_at_{};  ///< By sequence.
    double next_packet_at_ = 0.0;         ///< Unless there are commands to send before then.

    std::array<detail::CommandRow, detail::max_commands_in_packet> commands_{};  ///< By tick.
    Tick last_command_ = 0;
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
    // A stall of this side's own is no silence of the server's: its packets are yet to be read.
    if (!disconnection && clock.now() - heard_at_ > settings.timeout * tick_rate) {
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

bool Client::Contents::read_update(const detail::UpdateHeader& header, detail::BitReader& in) {
    if (in.broken() || header.player >= others.size() || header.player != player.value_or(header.player)) {
        return false;
    }
    if (player) {
        const std::int64_t ahead = ticks_between(numbers_.newest(), header.number);
        const bool is_overwritten = -ahead >= detail::update_history - detail::max_baseline_age;
        if (!numbers_.is_new(header.number) || is_overwritten ||
            ticks_between(newest_tick_, header.tick) != ahead * protocol.settings.update_interval) {
            return false;
        }
    }
    ReceivedUpdate& baseline = updates_[(header.number - header.baseline_age) % detail::update_history];
    const bool has_baseline = header.baseline_age > 0;
    if (has_baseline && baseline.number != header.number - header.baseline_age) {
        return false;
    }
    const detail::Schema& states = protocol.state.schema();
    if (!read_delta(states, has_baseline ? baseline.state : states.defaults(), in, scratch_.state)) {
        return false;
    }
    const detail::Schema& views = detail::view_schema();
    for (PlayerId other = 0; other < others.size(); ++other) {
        scratch_.has_view[other] = in.take_flag();
        const bool is_known = has_baseline && baseline.has_view[other];
        if (scratch_.has_view[other] &&
            !read_delta(views, is_known ? baseline.view(other) : views.defaults(), in, scratch_.view(other))) {
            return false;
        }
    }
    return !scratch_.has_view[header.player] && in.finish();
}

void Client::Contents::take_views(bool is_newest, ReceivedUpdate& update) {
    for (PlayerId other = 0; other < others.size(); ++other) {
        detail::JitterBuffer& views = others[other].views;
        // An overtaken update must not bring back a player who has left.
        if (update.has_view[other] && (is_newest || !views.empty())) {
            detail::Sample sample{update.tick};
            detail::view_schema().unpack(update.view(other), struct_ref(sample.view));
            views.push(sample);
        } else if (is_newest) {
            views.clear();
        }
    }
}

void Client::Contents::take_update(const detail::UpdateHeader& header) {
    const bool is_first = !player;
    if (is_first) {
        player = header.player;
        numbers_ = detail::SequenceWindow(header.number - 1);
        newest_tick_ = header.tick;
    }
    numbers_.add(header.number);
    const bool is_newest = numbers_.newest() == header.number;
    const double time = time_of(header.tick);
    if (is_newest) {
        newest_time_ = time;
        newest_tick_ = header.tick;
        has_new_state = true;
    }
    scratch_.number = header.number;
    scratch_.tick = header.tick;
    ReceivedUpdate& update = updates_[header.number % detail::update_history];
    std::swap(update, scratch_);
    take_views(is_newest, update);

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
    heard_at_ = clock.now();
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
            next_packet_at_ = heard_at_ = clock.now();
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
    const detail::UpdateHeader update = detail::read_update_header(in);
    if (header.type != detail::PacketType::update || token_ == 0 || !read_update(update, in)) {
        return false;
    }
    take_update(update);
    return true;
}

void Client::Contents::submit(Tick tick, const StructRef& command) {
    const detail::Schema& schema = protocol.command.schema();
    detail::CommandRow& row = commands_[tick % commands_.size()];
    row.resize(schema.size() + 1);
    const detail::Row fields(row.data(), schema.size());
    if (time_of(tick) < first_playable_) {
        std::ranges::copy(schema.defaults(), fields.begin());
    } else {
        schema.pack(command, fields);
    }
    schema.unpack(fields, command);
    // The player is looking at the tick before this one.
    constexpr detail::Word most_steps = (1 << detail::delay_bits) - 1;
    row.back() = std::min(static_cast<detail::Word>((view_delay() + 1.0f) * detail::delay_steps), most_steps);

    commands_held_ = tick == last_command_ + 1 ? std::min(commands_held_ + 1, detail::max_commands_in_packet) : 1;
    commands_unsent_ = std::min(commands_unsent_ + 1, commands_held_);
    last_command_ = tick;
}

void Client::Contents::write_commands(detail::BitWriter& out) {
    const std::uint32_t count = std::min(commands_unsent_ + detail::repeated_commands, commands_held_);
    const Tick first = last_command_ - count + 1;
    write(detail::Header{detail::PacketType::commands, token_}, out);
    write(detail::CommandsHeader{sequence_, numbers_.newest(), first, count}, out);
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
        if (player) {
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
    contents_->protocol.state.schema().unpack(contents_->newest().state, state);
    return contents_->newest().tick;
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

void Client::follow_others(Tick tick, const World& world) {
    Contents& contents = *contents_;
    contents.clock.ease_view_delay();
    for (RemotePlayer& other : contents.others) {
        other.drawn.follow(other.views, {tick, contents.view_delay()}, contents.settings,
                           contents.protocol.settings.tick_rate, world);
    }
}

const Other* Client::other(PlayerId player) const {
    const bool is_drawn = player < contents_->others.size() && contents_->others[player].drawn.drawn();
    return is_drawn ? &*contents_->others[player].drawn.drawn() : nullptr;
}

ClientStats Client::stats() const {
    ClientStats stats = contents_->stats;
    contents_->clock.report(stats);
    return stats;
}

}  // namespace gambol::rollback
