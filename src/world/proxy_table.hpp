#pragma once

#include <memory>
#include <vector>

#include <gambol/world/world.hpp>

namespace gambol::detail {

/// Where the characters that have a body in one physics world stood as the tick began.
///
/// The engine moves such a body on, and others knock it aside. But two characters split the gap between them only if
/// each sees where the other started, so a `World` reports what this table holds in place of what the engine has.
class ProxyTable {
public:
    struct Entry {
        BodyId id{};
        Pose pose{};
        Vec3 velocity{};               ///< m/s
        float mass = 0.0f;             ///< kg
        std::vector<Capsule> parts{};  ///< In the frame of `pose`.
        std::uint64_t shape_key = 0;

        /// Writes all but the layer and the surface.
        void describe(Collider& collider) const;
        void report(const Aabb& local_box, GeometrySink& sink) const;
    };

    /// The one table of `engine_world`, which all its `World`s and proxies share. It takes a lock.
    [[nodiscard]] static std::shared_ptr<ProxyTable> of(const void* engine_world);

    /// Null unless `body` is a proxy.
    [[nodiscard]] const Entry* find(BodyId body) const { return entries_.empty() ? nullptr : search(body); }
    /// Whether `body` is a proxy that has just these parts.
    [[nodiscard]] bool has_parts(BodyId body, std::span<const Capsule> parts) const;

    /// Calls `visit` with each entry whose bounds touch `box`, in world space.
    template <class Visit> void for_each_near(const Aabb& box, const Visit& visit) const {
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            if (overlaps(boxes_[index], box)) {
                visit(entries_[index]);
            }
        }
    }

    /// Adds an entry or brings it up to date. Allocates only for a new one or more parts than it has had.
    void place(BodyId body, const Pose& pose, Vec3 velocity, float mass, std::span<const Capsule> parts);
    void remove(BodyId body);

private:
    [[nodiscard]] const Entry* search(BodyId body) const;

    std::vector<Entry> entries_;  ///< Ordered by id.
    std::vector<Aabb> boxes_;     ///< One for each entry; apart, so that a search reads little.
};

}  // namespace gambol::detail
