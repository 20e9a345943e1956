#pragma once

#include <gambol/jolt/world.hpp>

#include "stage/stage.hpp"

namespace JPH {  // NOLINT(readability-identifier-naming)
class TempAllocator;
}

namespace gambol::app {

/// The stage's object layers. `moving` collides with `fixed` and with itself, and `zone` with no other body.
namespace jolt_layer {
inline constexpr std::uint8_t fixed = 0;
inline constexpr std::uint8_t moving = 1;
inline constexpr std::uint8_t zone = 2;
/// `world()` queries on this layer, which collides with all the others and holds no body.
inline constexpr std::uint8_t query = 3;
inline constexpr std::uint8_t count = 4;
}  // namespace jolt_layer

/// A stage that exposes its Jolt system, for code that needs more than a `World`. Such code links `Jolt::Jolt`.
class JoltStage : public Stage {
public:
    [[nodiscard]] virtual JPH::PhysicsSystem& system() = 0;
    [[nodiscard]] virtual JPH::TempAllocator& temp_allocator() = 0;
    [[nodiscard]] virtual jolt::JoltWorld& jolt_world() = 0;
};

[[nodiscard]] std::unique_ptr<JoltStage> make_jolt_stage();

}  // namespace gambol::app
