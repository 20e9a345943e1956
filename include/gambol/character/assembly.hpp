#pragma once

// Describing a body of several capsules, and changing it during play. See docs/bodies.md.

#include <optional>
#include <string>
#include <vector>

#include <gambol/character/character.hpp>

namespace gambol::character {

/// One capsule. It lies along its own Y axis, centred on `position`, unless `a` and `b` give its axis.
struct Part {
    std::string name{};
    std::string parent{};
    float radius = 0.0f;  ///< m
    float length = 0.0f;  ///< m
    Vec3 position{};      ///< m
    Quat rotation{};
    std::optional<Vec3> a{};  ///< m
    std::optional<Vec3> b{};  ///< m
};

/// A frame that does not collide, for parts to hang from: a hinge, a mount.
struct Socket {
    std::string name{};
    std::string parent{};
    Vec3 position{};  ///< m
    Quat rotation{};
};

/// A body as a designer writes it. Parents may come before or after what hangs from them.
struct Assembly {
    std::vector<Part> parts{};
    std::vector<Socket> sockets{};
};

inline constexpr std::size_t max_sockets = 256;

void visit_fields(Part& part, FieldVisitor& field);
void visit_fields(Socket& socket, FieldVisitor& field);
void visit_fields(Assembly& assembly, FieldVisitor& field);

/// The parts as capsules in the body's frame and in the same order, for `Settings::parts` or `set_parts`. Names the
/// first part or socket at fault. It allocates.
[[nodiscard]] Result<mover::Parts> assemble(const Assembly& assembly);
[[nodiscard]] Result<void> validate(const Assembly& assembly);

/// How `set_parts` may make room.
struct Refit {
    float max_push = 0.25f;  ///< m that the body may be shifted to free its new parts.
    QueryFilter filter{};    ///< As in `Input`.
    BodyId self{};           ///< As in `Input`.
};

/// Replaces `settings.parts` between steps, pushing the body clear if the new ones overlap something. If they are not
/// valid, or no push within `refit.max_push` frees them all, or one would pass through something on the way to its new
/// place, the error names the part and nothing has changed. Allocates only for an error. To roll back across a change,
/// save `settings.parts` with the state.
[[nodiscard]] Result<void> set_parts(const mover::Parts& parts, const Refit& refit, const World& world,
                                     Settings& settings, State& state, Cache& cache);

}  // namespace gambol::character
