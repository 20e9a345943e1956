#include <gambol/core/random.hpp>

#include "rollback/update_writer.hpp"

namespace gambol::rollback {
namespace {

using detail::BitReader;
using detail::BitWriter;
using detail::PacketType;
using detail::PlayerSlot;

/// The sustained rate that is allowed. An honest client sends at most one.
constexpr float max_packets_per_tick = 2.0f;
/// Ticks by which an honest client's view delay can change in a tick: the most `max_clock_drift`, and its rounding.
constexpr float view_delay_drift = 0.5f + 1.0f / detail::delay_steps;
// Upper bounds, for reserving memory.
constexpr std::size_t most_header_bytes = 32;
constexpr std::size_t most_bits_a_number = 112;

/// A challenge or a refusal.
struct Answer {
    Peer peer = 0;
    std::uint32_t token = 0;
    std::optional<Reason> refusal{};
    Tick challenged_at = 0;
};

}  // namespace

class Server::Contents {
public:
    Contents(const ServerSettings& server_settings, const Protocol& agreed_protocol, std::uint64_t secret,
             Tick first_tick)
        : settings(server_settings),
          protocol(agreed_protocol),
          slots(agreed_protocol.settings.max_players, PlayerSlot(server_settings.queue, agreed_protocol)),
          tick(first_tick),
          fingerprints_(detail::fingerprints_of(agreed_protocol)),
          secret_(secret),
          timeout_ticks_(server_settings.timeout * agreed_protocol.settings.tick_rate) {
        players.reserve(slots.size());
        changes.reserve(slots.size());
        farewells_.reserve(slots.size());
        const std::size_t numbers =
            protocol.state.schema().size() + protocol.event.schema().size() + detail::view_schema().size();
        packet_.reserve(max_packet_bytes + most_header_bytes + numbers * most_bits_a_number / 8);
    }

    void receive(Peer peer, std::span<const std::byte> packet, Send reply);
    void begin_tick();
    void send(Send send);

    [[nodiscard]] PlayerSlot* slot_of(Peer peer) {
        const auto found = std::ranges::find_if(slots, [&](const PlayerSlot& slot) {
            return slot.phase != PlayerSlot::Phase::free && slot.connection.peer == peer;
        });
        return found == slots.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool is_update_due() const { return ticks_to_update_ == 0; }

    ServerSettings settings;
    Protocol protocol;
    std::vector<PlayerSlot> slots;
    std::vector<PlayerId> players;
    std::vector<RosterChange> changes;
    Tick tick;
    std::uint32_t update = 0;  ///< The number of the next.
    ServerCounts counts;

private:
    void count_fault(Reason fault);
    void drop(Reason fault, PlayerSlot& slot);
    void strike(Reason fault, PlayerSlot& slot);
    [[nodiscard]] std::uint32_t token_for(Peer peer, Tick challenged_at) const;
    [[nodiscard]] std::optional<Reason> mismatch(const detail::Fingerprints& theirs) const;
    void send_answer(const Answer& answer, Send send);
    void take_hello(Peer peer, std::uint32_t token, const detail::Hello& hello, Send reply);
    [[nodiscard]] bool take_sequence(std::uint32_t sequence, PlayerSlot& slot);
    void take_commands(BitReader& in, PlayerSlot& slot);
    void follow_view_delay(PlayerSlot& slot) const;

    detail::Fingerprints fingerprints_;
    std::uint64_t secret_;
    float timeout_ticks_;
    std::int32_t ticks_to_update_ = 0;
    std::vector<Answer> farewells_;  ///< Refusals for the clients that left in this tick.
    std::vector<std::byte> packet_;
};

void Server::Contents::count_fault(Reason fault) {
    counts.malformed += fault == Reason::malformed ? 1 : 0;
    counts.forged += fault == Reason::forged ? 1 : 0;
    counts.replayed += fault == Reason::replayed ? 1 : 0;
    counts.flooding += fault == Reason::flooding ? 1 : 0;
}

/// For a fault that only the client can have caused, since the packet has its token.
void Server::Contents::drop(Reason fault, PlayerSlot& slot) {
    count_fault(fault);
    ++counts.dropped_clients;
    slot.connection.leaving = fault;
}

/// For a fault that a network may cause now and then.
void Server::Contents::strike(Reason fault, PlayerSlot& slot) {
    if (slot.connection.strikes >= settings.max_strikes) {
        drop(fault, slot);
    } else {
        ++slot.connection.strikes;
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

void Server::Contents::send_answer(const Answer& answer, Send send) {
    BitWriter out(packet_);
    write(detail::Header{answer.refusal ? PacketType::refusal : PacketType::challenge, answer.token}, out);
    if (answer.refusal) {
        write(*answer.refusal, protocol.settings, out);
    } else {
        out.put(answer.challenged_at, 32);
    }
    const std::span<const std::byte> bytes = out.finish();
    counts.bytes_sent += bytes.size();
    send(answer.peer, bytes);
}

/// A peer gets a slot only by returning a token, which shows that it receives what is sent to its address. If it has a
/// slot already, a newer token means that its client has restarted, and the old connection makes way.
void Server::Contents::take_hello(Peer peer, std::uint32_t token, const detail::Hello& hello, Send reply) {
    const auto slot = std::ranges::find(slots, PlayerSlot::Phase::free, &PlayerSlot::phase);
    PlayerSlot* old = slot_of(peer);
    const bool is_full = slot == slots.end() && old == nullptr;
    const std::int32_t age = ticks_between(hello.challenged_at, tick);
    if (const std::optional<Reason> refusal = mismatch(hello.fingerprints); refusal || is_full) {
        ++counts.refused_hellos;
        send_answer({peer, token, refusal.value_or(Reason::server_full)}, reply);
    } else if (token == 0) {
        send_answer({peer, token_for(peer, tick), {}, tick}, reply);
    } else if (token != token_for(peer, hello.challenged_at)) {
        ++counts.forged;
    } else if (age < 0 || static_cast<float>(age) > timeout_ticks_ ||
               (old != nullptr && ticks_between(old->connection.challenged_at, hello.challenged_at) < 0)) {
        ++counts.replayed;
    } else if (old != nullptr) {
        old->connection.leaving = old->connection.leaving.value_or(Reason::left);
    } else {
        slot->phase = PlayerSlot::Phase::joining;
        slot->connection = {.peer = peer,
                            .token = token,
                            .challenged_at = hello.challenged_at,
                            .sequences = detail::SequenceWindow(hello.sequence),
                            .last_sequence = hello.sequence,
                            .last_received_at = tick,
                            .joined_at = tick,
                            .first_update = update,
                            .packet_budget = timeout_ticks_};
        slot->commands.restart(tick);
        slot->events.restart();
    }
}

bool Server::Contents::take_sequence(std::uint32_t sequence, PlayerSlot& slot) {
    detail::Connection& connection = slot.connection;
    if (!connection.sequences.is_new(sequence)) {
        strike(Reason::replayed, slot);
        return false;
    }
    connection.sequences.add(sequence);
    connection.last_sequence = sequence;
    connection.last_received_at = tick;
    connection.strikes = std::max(connection.strikes - 1, 0);  // So a network may duplicate every packet.
    return true;
}

void Server::Contents::take_commands(BitReader& in, PlayerSlot& slot) {
    detail::Connection& connection = slot.connection;
    const detail::CommandsHeader header = detail::read_commands_header(in);
    FixedVector<detail::CommandRow, detail::max_commands_in_packet> commands;
    while (commands.size() < header.count && !in.broken()) {
        commands.push_back(
            read_command(protocol.command.schema(), commands.empty() ? detail::CommandRow{} : commands.back(), in));
    }
    if (!in.finish()) {
        drop(Reason::malformed, slot);
    } else if (header.acknowledged - connection.first_update >= update - connection.first_update) {
        drop(Reason::forged, slot);
    } else if (take_sequence(header.sequence, slot)) {
        if (!connection.acknowledged || ticks_between(*connection.acknowledged, header.acknowledged) > 0) {
            connection.acknowledged = header.acknowledged;
        }
        for (std::uint32_t index = 0; index < header.count; ++index) {
            slot.commands.receive(header.first + index, commands[index]);
        }
    }
}

void Server::Contents::receive(Peer peer, std::span<const std::byte> packet, Send reply) {
    BitReader in(packet);
    const detail::Header header = detail::read_header(in);
    const bool is_hello = header.type == PacketType::hello && packet.size() == detail::hello_bytes;
    PlayerSlot* slot = slot_of(peer);
    if (is_hello && (slot == nullptr || header.token != slot->connection.token)) {
        take_hello(peer, header.token, detail::read_hello(in), reply);
        return;
    }
    if (slot == nullptr) {
        if (header.type != PacketType::commands && header.type != PacketType::goodbye) {
            ++counts.malformed;  // Those two may have been on their way when a player left.
        }
        return;
    }
    detail::Connection& connection = slot->connection;
    if (connection.leaving) {
        return;
    }
    // Anyone can put another's address on a packet, so one without the token is not held against the player.
    if (in.broken() || header.token != connection.token) {
        count_fault(in.broken() ? Reason::malformed : Reason::forged);
        return;
    }
    if (connection.packet_budget < 1.0f) {
        strike(Reason::flooding, *slot);
        return;
    }
    connection.packet_budget -= 1.0f;
    if (is_hello) {
        static_cast<void>(take_sequence(detail::read_hello(in).sequence, *slot));
    } else if (header.type == PacketType::commands) {
        take_commands(in, *slot);
    } else if (header.type == PacketType::goodbye && in.finish()) {
        connection.leaving = Reason::left;
    } else {
        drop(Reason::malformed, *slot);
    }
}

/// A claim is followed only as fast as an honest one changes, so that nobody picks a moment of the past for each shot.
void Server::Contents::follow_view_delay(PlayerSlot& slot) const {
    const float claimed = std::min(static_cast<float>(slot.command.input.back()) / detail::delay_steps,
                                   settings.max_rewind * protocol.settings.tick_rate);
    std::optional<float>& delay = slot.connection.view_delay;
    delay = move_toward(delay.value_or(claimed), claimed, view_delay_drift);
}

void Server::Contents::begin_tick() {
    ++tick;
    ticks_to_update_ = (ticks_to_update_ == 0 ? protocol.settings.update_interval : ticks_to_update_) - 1;
    players.clear();
    changes.clear();
    for (PlayerId player = 0; player < slots.size(); ++player) {
        PlayerSlot& slot = slots[player];
        detail::Connection& connection = slot.connection;
        slot.views.mark(update, false);
        if (slot.phase == PlayerSlot::Phase::free) {
            continue;
        }
        if (!connection.leaving &&
            static_cast<float>(ticks_between(connection.last_received_at, tick)) > timeout_ticks_) {
            connection.leaving = Reason::timed_out;
        }
        if (connection.leaving) {
            if (slot.phase == PlayerSlot::Phase::playing) {
                changes.push_back({player, connection.peer, connection.leaving});
            }
            farewells_.push_back({connection.peer, connection.token, connection.leaving});
            slot.phase = PlayerSlot::Phase::free;
            slot.view.reset();
            slot.sent_views.clear();
            continue;
        }
        if (slot.phase == PlayerSlot::Phase::joining) {
            slot.phase = PlayerSlot::Phase::playing;
            changes.push_back({player, connection.peer});
        }
        players.push_back(player);
        // The budget covers all that an honest client can send while the server is stalled.
        connection.packet_budget = std::min(connection.packet_budget + max_packets_per_tick, timeout_ticks_);
        slot.command = slot.commands.take();
        if (!slot.command.guessed) {
            follow_view_delay(slot);
        } else if (connection.view_delay) {
            ++counts.guessed_commands;
        }
    }
}

void Server::Contents::send(Send send) {
    for (const Answer& farewell : farewells_) {
        send_answer(farewell, send);
    }
    farewells_.clear();
    if (!is_update_due()) {
        return;
    }
    const detail::UpdateWriter writer{protocol, slots, update, tick, packet_, counts};
    for (const PlayerId player : players) {
        if (slots[player].views.has(update)) {
            writer.send_to(player, send);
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

void Server::receive(Peer peer, std::span<const std::byte> packet, Send reply) {
    contents_->receive(peer, packet, reply);
}
void Server::send(Send send) { contents_->send(send); }
Tick Server::tick() const { return contents_->tick; }
std::span<const PlayerId> Server::players() const { return contents_->players; }
const std::optional<View>& Server::view(PlayerId player) const { return contents_->slots[player].view; }
const ServerCounts& Server::counts() const { return contents_->counts; }

void Server::disconnect(Peer peer, Reason reason) {
    if (PlayerSlot* slot = contents_->slot_of(peer); slot != nullptr && !slot->connection.leaving) {
        slot->connection.leaving = reason;
    }
}

std::span<const RosterChange> Server::begin_tick() {
    contents_->begin_tick();
    return contents_->changes;
}

bool Server::take_command(PlayerId player, const StructRef& command) const {
    const TakenInput<detail::CommandRow>& taken = contents_->slots[player].command;
    const detail::Schema& schema = contents_->protocol.command.schema();
    schema.unpack(detail::fields_of(taken.input, schema), command);
    return !taken.guessed;
}

void Server::publish(PlayerId player, const StructRef& state, const View& view) {
    Contents& contents = *contents_;
    PlayerSlot& slot = contents.slots[player];
    assert(slot.phase == PlayerSlot::Phase::playing);
    const detail::Row row = slot.views.row(contents.update);
    detail::view_schema().pack(read_only_ref(view), row);
    slot.view = View{};
    detail::view_schema().unpack(row, struct_ref(*slot.view));
    if (contents.is_update_due()) {
        contents.protocol.state.schema().pack(state, slot.states.row(contents.update));
        slot.views.mark(contents.update, true);
        slot.sent_views.push({contents.tick, *slot.view});
    }
}

void Server::publish_event(PlayerId player, const StructRef& event) {
    const detail::Schema& schema = contents_->protocol.event.schema();
    if (schema.size() > 0) {
        schema.pack(event, contents_->slots[player].events.add(contents_->tick));
    }
}

void Server::place_players(const character::Settings& settings, character::Crowd& crowd) const {
    for (PlayerId player = 0; player < contents_->slots.size(); ++player) {
        const std::optional<View>& latest = view(player);
        detail::place_or_remove(player, latest ? detail::in_world_space(*latest, crowd) : std::nullopt, settings,
                                crowd);
    }
    crowd.index();
}

std::optional<View> Server::seen_by(PlayerId shooter, PlayerId target, const World& world) const {
    const Contents& contents = *contents_;
    const detail::JitterBuffer& history = contents.slots[target].sent_views;
    if (history.empty()) {
        return std::nullopt;
    }
    const float tick_rate = contents.protocol.settings.tick_rate;
    const detail::Instant time{contents.tick, contents.slots[shooter].connection.view_delay.value_or(0.0f)};
    const float between_updates = static_cast<float>(contents.protocol.settings.update_interval) / tick_rate;
    return history.segment_at(time, tick_rate).at(time, tick_rate, between_updates, world);
}

void Server::rewind(PlayerId shooter, const character::Settings& settings, character::Crowd& crowd) const {
    for (PlayerId player = 0; player < contents_->slots.size(); ++player) {
        detail::place_or_remove(player, player == shooter ? std::nullopt : seen_by(shooter, player, crowd), settings,
                                crowd);
    }
    crowd.index();
}

}  // namespace gambol::rollback
