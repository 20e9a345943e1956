#pragma once

// The world as the body sees it: without its own links, and with what the game has said of each object.

#include <algorithm>
#include <vector>

#include <gambol/world/queries.hpp>

#include "vr/host_bodies.hpp"

namespace gambol::vr::detail {

/// One body for each `Part` of a rig.
struct Links {
    std::array<BodyId, part_count> bodies{};

    [[nodiscard]] BodyId& operator[](Part part) { return bodies[static_cast<std::size_t>(part)]; }
    [[nodiscard]] BodyId operator[](Part part) const { return bodies[static_cast<std::size_t>(part)]; }
    /// `Part::object` for any other body.
    [[nodiscard]] Part part_of(BodyId body) const {
        return body ? static_cast<Part>(std::ranges::find(bodies, body) - bodies.begin()) : Part::object;
    }
};

/// What the hand takes along when it is moved, or null.
[[nodiscard]] inline BodyId load_of(const Hold& hold) { return hold.anchored || hold.mounted ? BodyId{} : hold.body; }
/// Held, pulled or just let go of, so that the body passes through it.
[[nodiscard]] bool passes_through(BodyId body, const HandsState& hands);

/// Its centre of mass.
[[nodiscard]] constexpr Position center_of_mass_of(const Collider& collider) {
    return to_world(collider.pose, collider.center_of_mass);
}

/// Which bodies a query can hit. No query hits the rig.
enum class QueryKind : std::uint8_t {
    everything,
    obstacles,  ///< All but what the body passes through.
    footing,    ///< Obstacles, but for small dynamic bodies that tumble past the feet.
    overhead,   ///< Scenery, and dynamic bodies that are tagged to be ducked under.
    steps,      ///< Scenery, heavy obstacles and the floor.
    scenery,    ///< Fixed and kinematic bodies.
};

/// It only reads what it borrows. `objects` and `links` change only between ticks.
class Surroundings {
public:
    Surroundings(const HostBodies& host, const Settings& settings, const BodyState& body, const HandsState& hands)
        : world(host.world()), host_(host), settings_(settings), body_(body), hands_(hands) {}

    /// The defaults for a body that was never described.
    [[nodiscard]] const ObjectTraits& traits_of(BodyId body) const;
    /// Those of its surface, its traits and any part of it at `point`.
    [[nodiscard]] Tags tags_at(const Collider& collider, const Position& point) const;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const { return host_.find(body); }
    /// Whether it is there, and no force moves it.
    [[nodiscard]] bool is_scenery(BodyId body) const;

    [[nodiscard]] QueryFilter filter(QueryKind kind) const;
    [[nodiscard]] std::optional<Hit> ray(const Ray& path, QueryKind kind) const {
        return world.cast_ray(path, filter(kind));
    }
    [[nodiscard]] std::optional<Hit> sphere(const Ray& path, float radius, QueryKind kind) const {
        return cast_sphere(world, path, radius, filter(kind));
    }

    const World& world;
    std::vector<ObjectTraits> objects;  ///< In the order of their ids.
    Links links;

private:
    template <QueryKind Kind> [[nodiscard]] static bool accept(const Collider& collider, const void* erased);
    [[nodiscard]] bool hits_dynamic_body(QueryKind kind, const Collider& collider) const;

    const HostBodies& host_;
    const Settings& settings_;
    const BodyState& body_;
    const HandsState& hands_;
};

}  // namespace gambol::vr::detail
