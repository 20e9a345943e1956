#pragma once

namespace gambol::bullet {

/// The user index of a proxy's shape, by which every `BulletWorld` knows it. That of the body belongs to the game.
inline constexpr int proxy_mark = -0x67626c70;

}  // namespace gambol::bullet
