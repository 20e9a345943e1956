#pragma once

#include <compare>
#include <cstdint>

namespace gambol {

/// Identifies a body in the game's physics world. The back end chooses the values, and zero means no body.
struct BodyId {
    std::uint64_t value = 0;

    [[nodiscard]] constexpr explicit operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

}  // namespace gambol
