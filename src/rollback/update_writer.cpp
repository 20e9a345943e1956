#include "rollback/update_writer.hpp"

namespace gambol::rollback::detail {
namespace {

constexpr std::size_t max_packet_bits = 8 * max_packet_bytes;

}  // namespace

void UpdateWriter::send_to(PlayerId player, Server::Send send) const {
    const Connection& connection = slots[player].connection;
    const std::uint32_t age = number - connection.acknowledged.value_or(number);
    UpdatePart part{.number = number, .tick = tick, .baseline_age = age <= max_baseline_age ? age : 0};
    for (PacketType type = PacketType::update; part.first_view < slots.size(); type = PacketType::more_views) {
        BitWriter out(packet);
        write(Header{type, connection.token}, out);
        const std::size_t end_view_place = out.bit_count();
        write(type, part, out);
        if (type == PacketType::update) {
            write_own_player(player, part, out);
        }
        part.first_view = write_views(player, part, out);
        out.fill_in(end_view_place, part.first_view, player_count_bits);
        const std::span<const std::byte> bytes = out.finish();
        counts.bytes_sent += bytes.size();
        send(connection.peer, bytes);
    }
}

void UpdateWriter::write_own_player(PlayerId player, const UpdatePart& part, BitWriter& out) const {
    const PlayerSlot& slot = slots[player];
    const Connection& connection = slot.connection;
    write(
        UpdateHeader{player, connection.last_sequence,
                     std::min(tick - connection.last_received_at, UpdateHeader::max_held), connection.sequences.lost()},
        out);

    const Schema& schema = protocol.state.schema();
    const std::size_t start = out.bit_count();
    write_delta(schema, part.baseline_age > 0 ? slot.states.row(number - part.baseline_age) : schema.defaults(),
                slot.states.row(number), out);
    ++counts.states_sent;
    counts.state_bits += out.bit_count() - start;
    if (protocol.event.schema().size() > 0) {
        write_events(slot, out);
    }
}

void UpdateWriter::write_events(const PlayerSlot& slot, BitWriter& out) const {
    const Schema& schema = protocol.event.schema();
    const EventLog& log = slot.events;
    const std::optional<std::uint32_t> acknowledged = slot.connection.acknowledged;
    const Tick known_through =
        acknowledged ? tick - (number - *acknowledged) * protocol.settings.update_interval : slot.connection.joined_at;

    const std::size_t start = out.bit_count();
    for (std::size_t age = 0;
         age < log.size() && ticks_between(known_through, log.tick(age)) > 0 && out.bit_count() <= max_packet_bits;
         ++age) {
        out.put_flag(true);
        out.put_count((age == 0 ? tick : log.tick(age - 1)) - log.tick(age));
        write_delta(schema, age == 0 ? schema.defaults() : log.row(age - 1), log.row(age), out);
    }
    out.put_flag(false);
    out.put_count(tick - known_through);
    // Only some of the events would make the client cancel the others, so it gets all or none.
    if (out.bit_count() > max_packet_bits || !log.has_all_after(known_through)) {
        out.truncate(start);
        out.put_flag(false);
        out.put_count(0);
    }
}

PlayerId UpdateWriter::write_views(PlayerId player, const UpdatePart& part, BitWriter& out) const {
    const Schema& schema = view_schema();
    const std::uint32_t baseline = number - part.baseline_age;
    for (PlayerId other = part.first_view; other < slots.size(); ++other) {
        const RowHistory& views = slots[other].views;
        const bool is_sent = other != player && views.has(number);
        const std::size_t start = out.bit_count();
        out.put_flag(is_sent);
        if (is_sent) {
            const bool has_baseline = part.baseline_age > 0 && views.has(baseline);
            write_delta(schema, has_baseline ? views.row(baseline) : schema.defaults(), views.row(number), out);
        }
        // A view is far smaller than a packet, so the next packet has room for it.
        if (out.bit_count() > max_packet_bits) {
            out.truncate(start);
            return other;
        }
        counts.views_sent += is_sent ? 1 : 0;
        counts.view_bits += out.bit_count() - start;
    }
    return static_cast<PlayerId>(slots.size());
}

}  // namespace gambol::rollback::detail
