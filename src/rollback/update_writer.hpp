#pragma once

#include "rollback/player_slot.hpp"

namespace gambol::rollback::detail {

/// Encodes one update for each client in turn, in as many packets as it takes.
struct UpdateWriter {
    const Protocol& protocol;
    std::span<const PlayerSlot> slots;
    std::uint32_t number;
    Tick tick;
    std::vector<std::byte>& packet;
    ServerCounts& counts;

    void send_to(PlayerId player, Server::Send send) const;

private:
    void write_own_player(PlayerId player, const UpdatePart& part, BitWriter& out) const;
    void write_events(const PlayerSlot& slot, BitWriter& out) const;
    /// Returns the first player that did not fit.
    [[nodiscard]] PlayerId write_views(PlayerId player, const UpdatePart& part, BitWriter& out) const;
};

}  // namespace gambol::rollback::detail
