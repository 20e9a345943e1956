#pragma once

// The packets' headers. Each packet begins with a byte for its type and four for the connection's token.
//
//     client                                        server
//     hello, with no token                 ->
//                                          <-       challenge, or refusal
//     hello, with the challenge's token    ->       (only now does it keep anything for this peer)
//                                          <-       update, update, ... (each followed by more_views if need be)
//     commands, commands, ..., goodbye     ->

#include <gambol/core/fixed_vector.hpp>
#include <gambol/rollback/protocol.hpp>

#include "rollback/schema.hpp"

namespace gambol::rollback::detail {

enum class PacketType : std::uint8_t { hello = 1, challenge, refusal, commands, update, goodbye, more_views };

inline constexpr std::size_t max_name_length = 24;
/// A hello is padded to be larger than any answer, so that a forged sender's address amplifies nothing.
inline constexpr std::size_t hello_bytes = 96;
inline constexpr std::uint32_t update_history = 64;  ///< Updates that each side keeps, as baselines.
/// Updates. The rest of the history is slack, for an update that is overtaken by later ones.
inline constexpr std::uint32_t max_baseline_age = 48;
inline constexpr std::uint32_t max_commands_in_packet = 32;
inline constexpr float delay_steps = 16.0f;  ///< In a tick, for the time that a player saw.
inline constexpr int delay_bits = 14;
inline constexpr int player_count_bits = 9;

/// A command's row, and last the view delay at which its player saw the others, in `delay_steps`.
using CommandRow = FixedVector<Word, 32>;

/// An empty command stands for the defaults.
[[nodiscard]] inline ConstRow fields_of(const CommandRow& command, const Schema& schema) {
    return command.empty() ? schema.defaults() : ConstRow(command.data(), schema.size());
}

struct Header {
    PacketType type = PacketType::hello;
    std::uint32_t token = 0;
};

/// A protocol, as hashes.
struct Fingerprints {
    std::uint64_t game = 0;
    std::uint64_t version = 0;
    std::uint64_t settings = 0;
};

struct Hello {
    Fingerprints fingerprints{};
    std::uint32_t sequence = 0;
    Tick challenged_at = 0;
};

struct Refusal {
    Reason reason = Reason::left;
    std::string game{};  ///< The server's, as are the versions.
    std::string version{};
    std::string library_version{};
};

/// The commands follow, each against the one before.
struct CommandsHeader {
    std::uint32_t sequence = 0;
    std::uint32_t acknowledged = 0;  ///< The number of the newest update that the client has every packet of.
    Tick first = 0;
    std::uint32_t count = 0;
};

/// Begins each packet of an update, so that each can be used without the others. The packet ends with a flag for each
/// player from `first_view` to below `end_view`, and that player's view if the flag is set.
struct UpdatePart {
    PlayerId end_view = 0;  ///< It comes first, to be filled in once the packet is full.
    std::uint32_t number = 0;
    Tick tick = 0;
    std::uint32_t baseline_age = 0;  ///< In updates. With 0, the baseline is the defaults.
    PlayerId first_view = 0;         ///< Only a packet of type `more_views` holds it.
};

/// Follows that in an update's first packet. Then come the player's state, their events and the views.
///
/// The events go from newest to oldest, each as a set flag, its ticks before the last one, and its delta from the last
/// one. A clear flag ends them, and is followed by the number of ticks for which they are complete.
struct UpdateHeader {
    PlayerId player = 0;
    std::uint32_t echo = 0;  ///< The low 16 bits of the client's sequence that came last.
    std::uint32_t held = 0;  ///< Ticks since that came, up to `max_held`.
    std::uint32_t lost = 0;  ///< Of the client's last `SequenceWindow::span` packets.

    static constexpr std::uint32_t max_held = 255;
};

/// Which of the latest 64 numbers have come.
class SequenceWindow {
public:
    /// The newest few are not counted as lost, since they may only have been overtaken.
    static constexpr int span = 56;

    explicit SequenceWindow(std::uint32_t first = 0) : newest_(first) {}

    /// False for one that has come before, or is too old to tell.
    [[nodiscard]] bool is_new(std::uint32_t number) const {
        return ticks_between(newest_, number) > 0 ||
               (newest_ - number < 64 && ((seen_ >> (newest_ - number)) & 1U) == 0);
    }
    /// It must be new.
    void add(std::uint32_t number) {
        if (const std::int32_t ahead = ticks_between(newest_, number); ahead > 0) {
            seen_ = ahead < 64 ? seen_ << ahead : 0;
            newest_ = number;
        }
        seen_ |= std::uint64_t{1} << (newest_ - number);
    }
    [[nodiscard]] std::uint32_t newest() const { return newest_; }
    [[nodiscard]] std::uint32_t lost() const { return span - std::popcount(seen_ >> (64 - span)); }

private:
    std::uint32_t newest_;
    std::uint64_t seen_ = ~std::uint64_t{0};
};

[[nodiscard]] std::string_view library_version();
[[nodiscard]] const Schema& view_schema();
[[nodiscard]] Fingerprints fingerprints_of(const Protocol& protocol);

void write(const Header& header, BitWriter& out);
void write(const Hello& hello, BitWriter& out);
void write(Reason refusal, const ProtocolSettings& server, BitWriter& out);
void write(const CommandsHeader& header, BitWriter& out);
void write(PacketType type, const UpdatePart& part, BitWriter& out);
void write(const UpdateHeader& header, BitWriter& out);

// Each leaves `in` broken if it is malformed.
[[nodiscard]] Header read_header(BitReader& in);
[[nodiscard]] Hello read_hello(BitReader& in);
[[nodiscard]] Refusal read_refusal(BitReader& in);
[[nodiscard]] CommandsHeader read_commands_header(BitReader& in);
[[nodiscard]] UpdatePart read_update_part(PacketType type, BitReader& in);
[[nodiscard]] UpdateHeader read_update_header(BitReader& in);

/// `before` is empty for a packet's first command.
void write_command(const Schema& schema, const CommandRow& before, const CommandRow& command, BitWriter& out);
[[nodiscard]] CommandRow read_command(const Schema& schema, const CommandRow& before, BitReader& in);

}  // namespace gambol::rollback::detail
