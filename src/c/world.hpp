#pragma once

#include <gambol/world/body_notes.hpp>

#include "c/objects.hpp"

namespace gambol::c {

/// The most items that one array may have, so that a garbage count is refused before the array is read.
inline constexpr std::size_t max_items = std::size_t{1} << 28U;

class WorldObject : public Object {
public:
    static constexpr const char* kind = "a world";

    [[nodiscard]] virtual const World& world() const = 0;
    /// The body that stands for a character in this world, if the character's own state does not name it.
    [[nodiscard]] virtual BodyId body_of(gambol_handle /*character*/) const { return {}; }
    /// Throws a `Refusal` if this kind of world does not store them.
    [[nodiscard]] virtual BodyNotes& notes();
    virtual void change_surface(BodyId body, const SurfaceChange& change) {
        require(notes().set_surface(body, change));
    }
};

[[nodiscard]] Surface read_surface(const gambol_surface& surface);
/// Leaves out a friction that is out of range, since a callback cannot be refused.
[[nodiscard]] TriangleMaterial usable_material(const gambol_material& material);
/// Refuses a body that is not in the world.
[[nodiscard]] Collider collider_of(const World& world, gambol_body body);

}  // namespace gambol::c
