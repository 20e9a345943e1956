#include "rollback/packets.hpp"

#include <gambol/core/random.hpp>
#include <gambol/rollback/view.hpp>

namespace gambol::rollback {

Result<void> validate(const Protocol& protocol) {
    const ProtocolSettings& settings = protocol.settings;
    if (std::max(settings.game.size(), settings.version.size()) > detail::max_name_length) {
        return field_error(settings.game.size() > detail::max_name_length ? "game" : "version",
                           "must be at most " + std::to_string(detail::max_name_length) + " bytes long");
    }
    if (protocol.command.schema().size() >= detail::CommandRow::capacity()) {
        return field_error("command",
                           "must hold fewer than " + std::to_string(detail::CommandRow::capacity()) + " numbers");
    }
    return check_ranges(settings);
}

namespace detail {
namespace {

constexpr int name_length_bits = 5;
constexpr int age_bits = 6;

std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0) {
    for (const char letter : text) {
        hash = hash_combine(hash, static_cast<unsigned char>(letter));
    }
    return hash_combine(hash, text.size());
}

void write_name(std::string_view name, BitWriter& out) {
    out.put(name.size(), name_length_bits);
    for (const char letter : name) {
        out.put(static_cast<unsigned char>(letter), 8);
    }
}

/// It will be shown to a person, so all but printable ASCII is replaced.
std::string read_name(BitReader& in) {
    std::string name(in.take_small(name_length_bits), '?');
    for (char& letter : name) {
        const std::uint32_t code = in.take_small(8);
        letter = ' ' <= code && code <= '~' ? static_cast<char>(code) : letter;
    }
    return name;
}

}  // namespace

std::string_view library_version() { return GAMBOL_VERSION; }

const Schema& view_schema() {
    static const Codec codec = *Codec::create<View>(Precision{});
    return codec.schema();
}

Fingerprints fingerprints_of(const Protocol& protocol) {
    const std::uint64_t fields =
        hash_combine(hash_combine(protocol.command.schema().fingerprint(), protocol.state.schema().fingerprint()),
                     protocol.event.schema().fingerprint());
    return {hash_text(protocol.settings.game),
            hash_text(protocol.settings.version, hash_text(library_version(), view_schema().fingerprint())),
            hash_fields(protocol.settings, fields)};
}

void write(const Header& header, BitWriter& out) {
    out.put(static_cast<Word>(header.type), 8);
    out.put(header.token, 32);
}

Header read_header(BitReader& in) { return {static_cast<PacketType>(in.take(8)), in.take_small(32)}; }

// Hellos and refusals must keep their layout, or another version could not be told that it is one.

void write(const Hello& hello, BitWriter& out) {
    for (const std::uint64_t hash :
         {hello.fingerprints.game, hello.fingerprints.version, hello.fingerprints.settings}) {
        out.put(hash, 64);
    }
    out.put(hello.sequence, 32);
    out.put(hello.challenged_at, 32);
    while (out.bit_count() < 8 * hello_bytes) {
        out.put(0, 8);
    }
}

Hello read_hello(BitReader& in) {
    return {{in.take(64), in.take(64), in.take(64)}, in.take_small(32), in.take_small(32)};
}

void write(Reason refusal, const ProtocolSettings& server, BitWriter& out) {
    out.put(static_cast<Word>(refusal), 8);
    write_name(server.game, out);
    write_name(server.version, out);
    write_name(library_version(), out);
}

Refusal read_refusal(BitReader& in) {
    Refusal refusal{static_cast<Reason>(in.take(8)), read_name(in), read_name(in), read_name(in)};
    if (static_cast<std::size_t>(refusal.reason) >= choice_names(Reason{}).size()) {
        in.give_up();
    }
    return refusal;
}

void write(const CommandsHeader& header, BitWriter& out) {
    out.put(header.sequence, 32);
    out.put(header.acknowledged, 32);
    out.put(header.first, 32);
    out.put_count(header.count);
}

CommandsHeader read_commands_header(BitReader& in) {
    const CommandsHeader header{in.take_small(32), in.take_small(32), in.take_small(32), in.take_count()};
    if (header.count > max_commands_in_packet) {
        in.give_up();
    }
    return header;
}

void write(PacketType type, const UpdatePart& part, BitWriter& out) {
    out.put(part.end_view, player_count_bits);
    out.put(part.number, 32);
    out.put(part.tick, 32);
    out.put(part.baseline_age, age_bits);
    out.put(part.first_view, type == PacketType::more_views ? player_count_bits : 0);
}

UpdatePart read_update_part(PacketType type, BitReader& in) {
    const UpdatePart part{in.take_small(player_count_bits), in.take_small(32), in.take_small(32),
                          in.take_small(age_bits),
                          in.take_small(type == PacketType::more_views ? player_count_bits : 0)};
    if (part.baseline_age > max_baseline_age || (type == PacketType::more_views && part.first_view >= part.end_view)) {
        in.give_up();
    }
    return part;
}

void write(const UpdateHeader& header, BitWriter& out) {
    out.put(header.player, 8);
    out.put(header.echo, 16);
    out.put(header.held, 8);
    out.put(header.lost, age_bits);
}

UpdateHeader read_update_header(BitReader& in) {
    const UpdateHeader header{in.take_small(8), in.take_small(16), in.take_small(8), in.take_small(age_bits)};
    if (header.lost > SequenceWindow::span) {
        in.give_up();
    }
    return header;
}

void write_command(const Schema& schema, const CommandRow& before, const CommandRow& command, BitWriter& out) {
    write_delta(schema, fields_of(before, schema), fields_of(command, schema), out);
    const bool has_new_delay = before.empty() || before.back() != command.back();
    out.put_flag(has_new_delay);
    out.put(command.back(), has_new_delay ? delay_bits : 0);
}

CommandRow read_command(const Schema& schema, const CommandRow& before, BitReader& in) {
    CommandRow command;
    command.resize(schema.size() + 1);
    if (!read_delta(schema, fields_of(before, schema), in, {command.data(), schema.size()})) {
        in.give_up();
    }
    command.back() = in.take_flag() ? in.take(delay_bits) : before.empty() ? 0 : before.back();
    return command;
}

}  // namespace detail
}  // namespace gambol::rollback
