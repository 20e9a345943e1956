#pragma once

#include "common/assets.hpp"
#include "games/rooms/game.hpp"
#include "games/support/play.hpp"

namespace gambol::app::rooms {

struct RoomsPlay : test::Play<RoomsGame> {
    explicit RoomsPlay(const GameOptions& options = {}) : Play(rooms_entry(), options) { wait(2); }

    [[nodiscard]] const Position& feet(std::size_t player = 0) const {
        return game().runners()[player].body().pose.position;
    }
    [[nodiscard]] const camera::View& view() const { return game().runners().front().camera().view; }
};

}  // namespace gambol::app::rooms
