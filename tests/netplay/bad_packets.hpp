#pragma once

#include <map>

#include <gambol/character/character.hpp>

#include "netplay/messages.hpp"

namespace netplay::test {

/// Laid out like a `CommandsMessage`, with anything for a command.
template <class Forged> struct ForgedMessage {
    Tick first = 0;
    std::vector<Forged> commands{};
};

template <class Forged> void visit_fields(ForgedMessage<Forged>& message, FieldVisitor& field) {
    field({"first"}, message.first);
    field({"commands"}, message.commands);
}

/// A command with one field of `character::Input` more than a player has a say in.
struct Overreach {
    std::string_view extra{};
    character::Input input{
        .move = unit_x, .mode = character::Mode::flying, .knock_back = unit_y, .root_motion = unit_y};
};

inline void visit_fields(Overreach& command, FieldVisitor& field) {
    const auto pick = [&](const FieldInfo& info, auto& value) {
        if (info.name == "move" || info.name == command.extra) {
            field(info, value);
        }
    };
    pick({"move"}, command.input.move);
    pick({"knock_back"}, command.input.knock_back);
    pick({"root_motion"}, command.input.root_motion);
    pick({"mode"}, command.input.mode);
    pick({"filter"}, command.input.filter);
}

[[nodiscard]] inline std::vector<std::byte> packet_of(Tick first, const Command& command, std::size_t count = 1) {
    return save_snapshot(ForgedMessage<Command>{first, std::vector(count, command)});
}

/// Packets about `tick` that a server must drop, by what is wrong with them.
[[nodiscard]] inline std::map<std::string, std::vector<std::byte>> malformed_packets(Tick tick) {
    const std::vector<std::byte> good = packet_of(tick, {unit_x});
    std::map<std::string, std::vector<std::byte>> packets{
        {"empty", {}},
        {"noise", std::vector(3000, std::byte{0xa5})},
        {"cut short", {good.begin(), good.end() - 5}},
        {"damaged", good},
        {"an update", save_snapshot(UpdateMessage{})},
        {"too many", packet_of(tick, {unit_x}, 25)},
        {"not a number", packet_of(tick, {{std::numeric_limits<float>::quiet_NaN(), 0, 0}})},
        {"infinite", packet_of(tick, {{0, std::numeric_limits<float>::infinity(), 0}})},
    };
    packets["damaged"][good.size() / 2] ^= std::byte{1};
    for (const char* extra : {"knock_back", "root_motion", "mode", "filter"}) {
        packets[extra] = save_snapshot(ForgedMessage<Overreach>{tick, {{extra}}});
    }
    return packets;
}

}  // namespace netplay::test
