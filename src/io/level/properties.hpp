#pragma once

// What a node's custom properties and name say of its collider. Other tools write properties too, so a value that makes
// no sense here is a warning, and never an error.

#include "io/level/builder.hpp"

namespace gambol::io {

enum class ColliderKind : std::uint8_t { none, mesh, convex, box, sphere, capsule, cylinder };

/// The properties that reach a node's children.
struct Traits {
    std::optional<ColliderKind> kind{};
    Tags tags = 0;
    std::optional<float> friction{};
    std::uint32_t material = 0;
    std::uint32_t layer = 0;
    GravityField gravity{};
    std::optional<float> water_depth{};  ///< m
};

/// Puts the node's own properties over `traits`.
void read_traits(const Document& properties, Traits& traits, Load& load);

/// The friction and surface material that a material's properties give to what is made of it.
[[nodiscard]] TriangleMaterial read_triangle_material(const Document& properties, Load& load);

/// What the property says as a switch: true, 0, "yes" and the like. Nothing for any other value.
[[nodiscard]] std::optional<bool> flag_of(const Document& properties, std::string_view property);

/// Whether the property is the word "none", which other tools write for a choice that was not made.
[[nodiscard]] bool says_none(const Document& properties, std::string_view property);

/// What a name such as "Wall-colonly" or "UCX_Wall_01" asks for.
struct NamedCollider {
    ColliderKind kind = ColliderKind::mesh;
    bool is_drawn = true;
    /// The names that the mesh which it replaces may have, the most exact first.
    std::vector<std::string> stands_for{};
};

[[nodiscard]] std::optional<NamedCollider> collider_named(std::string_view name);

}  // namespace gambol::io
