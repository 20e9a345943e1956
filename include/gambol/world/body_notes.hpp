#pragma once

#include <optional>
#include <unordered_map>

#include <gambol/core/error.hpp>
#include <gambol/world/collider.hpp>

namespace gambol {

/// Tags, materials and layers for bodies, which a physics engine has no place for. A back end keeps them here, and
/// leaves the engine's user data to the game. Change it only while nothing reads the world.
class BodyNotes {
public:
    /// Changes only the parts that are given; the rest stay as the engine or an earlier call has them. Names the field
    /// at fault and changes nothing if one is out of range.
    Result<void> set_surface(BodyId body, const SurfaceChange& change);
    /// `layer` is 0..31.
    Result<void> set_layer(BodyId body, int layer);
    /// Tells caches that a shape was edited in place. Giving a body another shape needs no call.
    void shape_changed(BodyId body);
    /// Frees the notes on a body that is gone.
    void forget(BodyId body);

    /// For back ends: writes the notes on `collider.id` over the values that came from the engine.
    void amend(Collider& collider) const;

private:
    struct Note {
        SurfaceChange surface;
        std::optional<std::uint8_t> layer;
        std::uint32_t revision = 0;
    };

    std::unordered_map<std::uint64_t, Note> notes_;
};

}  // namespace gambol
