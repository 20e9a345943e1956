#include <gambol/core/random.hpp>

#include "rollback/seat.hpp"

namespace gambol::rollback {
namespace {

using detail::BitReader;
using detail::BitWriter;
using detail::PacketType;
using detail::Seat;

constexpr float packets_a_tick = 2.0f;  ///< That a client may keep sending. An honest one sends at most one.
/// Ticks by which an honest client's view delay can change in a tick: the most `max_clock_drift`, and its rounding.
constexpr float view_delay_drift = 0.5f + 1.0f / detail::delay_steps;
constexpr std::size_t max_strangers_answered = 64;  ///< In one tick.
/// Bytes, or bits for a single number. No encoding of anything is larger.
constexpr std::size_t most_header_bytes = 32;
constexpr std::size_t most_bits_a_number = 112;

/// A challenge or a refusal, which goes out as the tick ends.
struct Answer {
    Peer peer = 0;
    std::uint32_t token = 0;
    std::optional<Reason> refusal{};
    Tick challenged_at = 0;
};

}  // namespace

class Server::Contents {
public:
    Contents(const ServerSettings& its_settings, const Protocol& its_protocol, std::uint64_t secret, Tick first_tick)
        : settings(its_settings),
          protocol(its_protocol),
          seats(its_protocol.settings.max_players, Seat(its_settings.queue, its_protocol.state.schema())),
          tick(first_tick),
          fingerprints_(detail::fingerprints_of(its_protocol)),
          secret_(secret),
          timeout_ticks_(its_settings.timeout * its_protocol.settings.tick_rate) {
        players.reserve(seats.size());
        changes.reserve(seats.size());
        answers_.reserve(max_strangers_answered + seats.size());
        const std::size_t numbers = protocol.state.schema().size() + seats.size() * detail::view_schema().size();
        packet_.reserve(detail::hello_bytes + most_header_bytes + numbers * most_bits_a_number / 8);
    }

    void receive(Peer peer, std::span<const std::byte> packet);
    void begin_tick();
    void send(Send send);

    [[nodiscard]] Seat* seat_of(Peer peer) {
        const auto found = std::ranges::find_if(
            seats, [&](const Seat& seat) { return seat.phase != Seat::Phase::free && seat.connection.peer == peer; });
        return found == seats.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool is_update_due() const { return ticks_to_update_ == 0; }

    ServerSettings settings;
    Protocol protocol;
    std::vector<Seat> seats;
    std::vector<PlayerId> players;
    std::vector<RosterChange> changes;
    Tick tick;
    std::uint32_t update = 0;  ///< The number of the next.
    ServerCounts counts;

private:
    void count_fault(Reason fault);
    void drop(Reason fault, Seat& seat);
    void strike(Reason fault, Seat& seat);
    [[nodiscard]] std::uint32_t token_for(Peer peer, Tick challenged_at) const;
    [[nodiscard]] std::optional<Reason> mismatch(const detail::Fingerprints& theirs) const;
    void answer(const Answer& answer);
    void greet(Peer peer, std::uint32_t token, const detail::Hello& hello);
    [[nodiscard]] bool take_sequence(std::uint32_t sequence, Seat& seat);
    void take_commands(BitReader& in, Seat& seat);
    void follow_view_delay(Seat& seat) const;
    void write_update(PlayerId player, BitWriter& out);

    detail::Fingerprints fingerprints_;
    std::uint64_t secret_;
    float timeout_ticks_;
    std::int32_t ticks_to_update_ = 0;
    std::vector<Answer> answers_;
    std::vector<std::byte> packet_;
};

void Server::Contents::count_fault(Reason fault) {
    counts.malformed += fault == Reason::malformed ? 1 : 0;
    counts.forged += fault == Reason::forged ? 1 : 0;
    counts.replayed += fault == Reason::replayed ? 1 : 0;
    counts.flooding += fault == Reason::flooding ? 1 : 0;
}

/// For what only the client itself can have done, since it took the token.
void Server::Contents::drop(Reason fault, Seat& seat) {
    count_fault(fault);
    ++counts.dropped_clients;
    seat.connection.leaving = fault;
}

/// For what a network may do now and then.
void Server::Contents::strike(Reason fault, Seat& seat) {
    if (seat.connection.strikes >= settings.max_strikes) {
        drop(fault, seat);
    } else {
        ++seat.connection.strikes;
        count_fault(fault);
    }
}

std::uint32_t Server::Contents::token_for(Peer peer, Tick challenged_at) const {
    const std::uint64_t hash = hash_combine(hash_combine(hash_combine(secret_, peer), challenged_at), secret_);
    return std::max(static_cast<std::uint32_t>(hash), 1U);
}

std::optional<Reason> Server::Contents::mismatch(const detail::Fingerprints& theirs) const {
    if (theirs.game != fingerprints_.game) {
        return Reason::other_game;
    }
    if (theirs.version != fingerprints_.version) {
        return Reason::other_version;
    }
    return theirs.settings != fingerprints_.settings ? std::optional{Reason::other_settings} : std::nullopt;
}

void Server::Contents::answer(const Answer& answer) {
    if (answers_.size() >= max_strangers_answered || std::ranges::count(answers_, answer.peer, &Answer::peer) > 0) {
        ++counts.flooding;
        return;
    }
    counts.refused_hellos += answer.refusal ? 1 : 0;
    answers_.push_back(answer);
}

/// A peer gets a seat only by returning a token, which shows that it receives what is sent to its address.
void Server::Contents::greet(Peer peer, std::uint32_t token, const detail::Hello& hello) {
    const auto seat = std::ranges::find(seats, Seat::Phase::free, &Seat::phase);
    const std::int32_t age = ticks_between(hello.challenged_at, tick);
    if (const std::optional<Reason> refusal = mismatch(hello.fingerprints); refusal || seat == seats.end()) {
        answer({peer, token, refusal.value_or(Reason::server_full)});
    } else if (token == 0) {
        answer({peer, token_for(peer, tick), {}, tick});
    } else if (token != token_for(peer, hello.challenged_at)) {
        ++counts.forged;
    } else if (age < 0 || static_cast<float>(age) > timeout_ticks_) {
        ++counts.replayed;
    } else {
        seat->phase = Seat::Phase::joining;
        seat->connection = {.peer = peer,
                            .token = token,
                            .sequences = detail::SequenceWindow(hello.sequence),
                            .last_sequence = hello.sequence,
                            .heard_at = tick,
                            .first_update = update,
                            .packet_budget = timeout_ticks_};
        seat->commands.restart(tick);
    }
}

bool Server::Contents::take_sequence(std::uint32_t sequence, Seat& seat) {
    detail::Connection& connection = seat.connection;
    if (!connection.sequences.is_new(sequence)) {
        strike(Reason::replayed, seat);
        return false;
    }
    connection.sequences.add(sequence);
    connection.last_sequence = sequence;
    connection.heard_at = tick;
    connection.strikes = std::max(connection.strikes - 1, 0);  // So a network may duplicate every packet.
    return true;
}

void Server::Contents::take_commands(BitReader& in, Seat& seat) {
    detail::Connection& connection = seat.connection;
    const detail::CommandsHeader header = detail::read_commands_header(in);
    FixedVector<detail::CommandRow, detail::max_commands_in_packet> commands;
    while (commands.size() < header.count && !in.broken()) {
        commands.push_back(
            read_command(protocol.command.schema(), commands.empty() ? detail::CommandRow{} : commands.back(), in));
    }
    if (!in.finish()) {
        drop(Reason::malformed, seat);
    } else if (header.acknowledged - connection.first_update >= update - connection.first_update) {
        drop(Reason::forged, seat);
    } else if (take_sequence(header.sequence, seat)) {
        if (!connection.acknowledged || ticks_between(*connection.acknowledged, header.acknowledged) > 0) {
            connection.acknowledged = header.acknowledged;
        }
        for (std::uint32_t index = 0; index < header.count; ++index) {
            seat.commands.receive(header.first + index, commands[index]);
        }
    }
}

void Server::Contents::receive(Peer peer, std::span<const std::byte> packet) {
    BitReader in(packet);
    const detail::Header header = detail::read_header(in);
    const bool is_hello = header.type == PacketType::hello && packet.size() == detail::hello_bytes;
    Seat* seat = seat_of(peer);
    if (seat == nullptr) {
        if (is_hello) {
            greet(peer, header.token, detail::read_hello(in));
        } else if (header.type != PacketType::commands && header.type != PacketType::goodbye) {
            ++counts.malformed;  // Those two may have been on their way when a player left.
        }
        return;
    }
    detail::Connection& connection = seat->connection;
    // A hello without a token is one of the client's first, which the rest have overtaken.
    if (connection.leaving || (is_hello && header.token == 0)) {
        return;
    }
    // Anyone can put another's address on a packet, so one without the token is not held against the player.
    if (in.broken() || header.token != connection.token) {
        count_fault(in.broken() ? Reason::malformed : Reason::forged);
        return;
    }
    if (connection.packet_budget < 1.0f) {
        strike(Reason::flooding, *seat);
        return;
    }
    connection.packet_budget -= 1.0f;
    if (is_hello) {
        static_cast<void>(take_sequence(detail::read_hello(in).sequence, *seat));
    } else if (header.type == PacketType::commands) {
        take_commands(in, *seat);
    } else if (header.type == PacketType::goodbye && in.finish()) {
        connection.leaving = Reason::left;
    } else {
        drop(Reason::malformed, *seat);
    }
}

/// A claim is followed only as fast as an honest one changes, so that nobody picks a moment of the past for each shot.
void Server::Contents::follow_view_delay(Seat& seat) const {
    const float claimed = std::min(static_cast<float>(seat.command.input.back()) / detail::delay_steps,
                                   settings.max_rewind * protocol.settings.tick_rate);
    std::optional<float>& delay = seat.connection.view_delay;
    delay = move_toward(delay.value_or(claimed), claimed, view_delay_drift);
}

void Server::Contents::begin_tick() {
    ++tick;
    ticks_to_update_ = (ticks_to_update_ == 0 ? protocol.settings.update_interval : ticks_to_update_) - 1;
    players.clear();
    changes.clear();
    for (PlayerId player = 0; player < seats.size(); ++player) {
        Seat& seat = seats[player];
        detail::Connection& connection = seat.connection;
        seat.views.mark(update, false);
        if (seat.phase == Seat::Phase::free) {
            continue;
        }
        if (!connection.leaving && static_cast<float>(ticks_between(connection.heard_at, tick)) > timeout_ticks_) {
            connection.leaving = Reason::timed_out;
        }
        if (connection.leaving) {
            if (seat.phase == Seat::Phase::playing) {
                changes.push_back({player, connection.peer, connection.leaving});
            }
            answers_.push_back({connection.peer, connection.token, connection.leaving});
            seat.phase = Seat::Phase::free;
            seat.view.reset();
            seat.sent_views.clear();
            continue;
        }
        if (seat.phase == Seat::Phase::joining) {
            seat.phase = Seat::Phase::playing;
            changes.push_back({player, connection.peer});
        }
        players.push_back(player);
        // The budget covers all that an honest client can send while the server is stalled.
        connection.packet_budget = std::min(connection.packet_budget + packets_a_tick, timeout_ticks_);
        seat.command = seat.commands.take();
        if (!seat.command.guessed) {
            follow_view_delay(seat);
        } else if (connection.view_delay) {
            ++counts.guessed_commands;
        }
    }
}

void Server::Contents::write_update(PlayerId player, BitWriter& out) {
    const Seat& seat = seats[player];
    const detail::Connection& connection = seat.connection;
    const std::uint32_t baseline = connection.acknowledged.value_or(update);
    const std::uint32_t age = update - baseline <= detail::max_baseline_age ? update - baseline : 0;
    write(detail::Header{PacketType::update, connection.token}, out);
    write(detail::UpdateHeader{update, tick, age, player, connection.last_sequence,
                               std::min(tick - connection.heard_at, detail::UpdateHeader::max_held),
                               connection.sequences.lost()},
          out);

    const detail::Schema& states = protocol.state.schema();
    const std::size_t state_start = out.bit_count();
    write_delta(states, age > 0 ? seat.states.row(baseline) : states.defaults(), seat.states.row(update), out);
    const std::size_t views_start = out.bit_count();
    ++counts.states_sent;
    counts.state_bits += views_start - state_start;

    const detail::Schema& views = detail::view_schema();
    for (const Seat& other : seats) {
        const bool is_sent = &other != &seat && other.views.has(update);
        out.put_flag(is_sent);
        if (is_sent) {
            const bool is_known = age > 0 && other.views.has(baseline);
            write_delta(views, is_known ? other.views.row(baseline) : views.defaults(), other.views.row(update), out);
            ++counts.views_sent;
        }
    }
    counts.view_bits += out.bit_count() - views_start;
}

void Server::Contents::send(Send send) {
    const auto hand_over = [&](Peer peer, BitWriter& out) {
        const std::span<const std::byte> bytes = out.finish();
        counts.bytes_sent += bytes.size();
        send(peer, bytes);
    };
    for (const Answer& answer : answers_) {
        BitWriter out(packet_);
        write(detail::Header{answer.refusal ? PacketType::refusal : PacketType::challenge, answer.token}, out);
        if (answer.refusal) {
            write(*answer.refusal, protocol.settings, out);
        } else {
            out.put(answer.challenged_at, 32);
        }
        hand_over(answer.peer, out);
    }
    answers_.clear();
    if (!is_update_due()) {
        return;
    }
    for (const PlayerId player : players) {
        if (seats[player].views.has(update)) {
            BitWriter out(packet_);
            write_update(player, out);
            hand_over(seats[player].connection.peer, out);
        }
    }
    ++update;
}

Result<Server> Server::create(const ServerSettings& settings, const Protocol& protocol, std::uint64_t secret,
                              Tick tick) {
    for (const Result<void>& valid : {check_ranges(settings), validate(protocol)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Server(std::make_unique<Contents>(settings, protocol, secret, tick));
}

Server::Server(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

void Server::receive(Peer peer, std::span<const std::byte> packet) { contents_->receive(peer, packet); }
void Server::send(Send send) { contents_->send(send); }
Tick Server::tick() const { return contents_->tick; }
std::span<const PlayerId> Server::players() const { return contents_->players; }
const std::optional<View>& Server::view(PlayerId player) const { return contents_->seats[player].view; }
const ServerCounts& Server::counts() const { return contents_->counts; }

void Server::disconnect(Peer peer, Reason reason) {
    if (Seat* seat = contents_->seat_of(peer); seat != nullptr && !seat->connection.leaving) {
        seat->connection.leaving = reason;
    }
}

std::span<const RosterChange> Server::begin_tick() {
    contents_->begin_tick();
    return contents_->changes;
}

bool Server::take_command(PlayerId player, const StructRef& command) const {
    const TakenInput<detail::CommandRow>& taken = contents_->seats[player].command;
    const detail::Schema& schema = contents_->protocol.command.schema();
    schema.unpack(detail::fields_of(taken.input, schema), command);
    return !taken.guessed;
}

void Server::publish(PlayerId player, const StructRef& state, const View& view) {
    Contents& contents = *contents_;
    Seat& seat = contents.seats[player];
    assert(seat.phase == Seat::Phase::playing);
    const detail::Row row = seat.views.row(contents.update);
    detail::view_schema().pack(read_only_ref(view), row);
    seat.view = View{};
    detail::view_schema().unpack(row, struct_ref(*seat.view));
    if (contents.is_update_due()) {
        contents.protocol.state.schema().pack(state, seat.states.row(contents.update));
        seat.views.mark(contents.update, true);
        seat.sent_views.push({contents.tick, *seat.view});
    }
}

void Server::place_players(const character::Settings& settings, character::Crowd& crowd) const {
    for (PlayerId player = 0; player < contents_->seats.size(); ++player) {
        const std::optional<View>& latest = view(player);
        detail::place_or_remove(player, latest ? in_world_space(*latest, crowd) : std::nullopt, settings, crowd);
    }
    crowd.index();
}

std::optional<View> Server::seen_by(PlayerId shooter, PlayerId target, const World& world) const {
    const Contents& contents = *contents_;
    const detail::JitterBuffer& history = contents.seats[target].sent_views;
    if (history.empty()) {
        return std::nullopt;
    }
    const float tick_rate = contents.protocol.settings.tick_rate;
    const detail::Instant time{contents.tick, contents.seats[shooter].connection.view_delay.value_or(0.0f)};
    const float between_updates = static_cast<float>(contents.protocol.settings.update_interval) / tick_rate;
    return history.segment_at(time, tick_rate).at(time, tick_rate, between_updates, world);
}

void Server::rewind(PlayerId shooter, const character::Settings& settings, character::Crowd& crowd) const {
    for (PlayerId player = 0; player < contents_->seats.size(); ++player) {
        detail::place_or_remove(player, player == shooter ? std::nullopt : seen_by(shooter, player, crowd), settings,
                                crowd);
    }
    crowd.index();
}

}  // namespace gambol::rollback
