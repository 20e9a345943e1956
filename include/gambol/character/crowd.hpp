#pragma once

#include <memory>

#include <gambol/character/character.hpp>

namespace gambol::character {

/// How a member of a crowd looks to filters, rays and events.
struct MemberOptions {
    std::uint8_t layer = 0;  ///< 0..31.
    Surface surface{};
};

/// A world with characters in it. Each is a proxy with `Motion::character` that stays where the character began the
/// tick, so they all step against the same world, and the result is deterministic in any order and on any threads.
///
///     for (each member n) crowd.place(n, settings, states[n]);
///     crowd.index();
///     for (each member n, in parallel) step(settings, {..., .self = Crowd::id_of(n)}, crowd, dt, states[n], ...);
///
/// Rays, casts and projectiles hit the proxies too. It holds nothing to roll back: place the restored states again.
class Crowd final : public World {
public:
    /// Members are numbered from 0, by the game. Memory goes by the highest number in use.
    static constexpr std::uint32_t max_members = 1U << 20U;

    /// `level` must outlive the crowd, and use no id with the top bit set.
    explicit Crowd(const World& level);
    Crowd(Crowd&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd() override;

    [[nodiscard]] static constexpr BodyId id_of(std::uint32_t member) { return {id_flag | member}; }
    /// Nothing for a body of the level.
    [[nodiscard]] static constexpr std::optional<std::uint32_t> member_of(BodyId body) {
        return (body.value & id_flag) != 0 ? std::optional{static_cast<std::uint32_t>(body.value)} : std::nullopt;
    }

    /// Adds a member, or brings its proxy up to date. Allocates only for a new member or more parts than it has had.
    /// Returns false, and changes nothing, for a number past the limit or a pose that is not finite.
    bool place(std::uint32_t member, const Settings& settings, const State& state, const MemberOptions& options = {});
    /// False if there is no such member.
    bool remove(std::uint32_t member);
    /// Call it after `place` or `remove`, before the next query. Allocates only for a larger crowd than before.
    void index();

    void colliders(const Bounds& bounds, const QueryFilter& filter,
                   FunctionRef<void(const Collider&)> report) const override;
    void moving_colliders(const Bounds& bounds, const QueryFilter& filter,
                          FunctionRef<void(const Collider&)> report) const override;
    void geometry(const Collider& collider, const Aabb& local_box, GeometrySink& sink) const override;
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter) const override;
    [[nodiscard]] std::optional<Collider> find(BodyId body) const override;
    [[nodiscard]] Surface surface_at(const Collider& collider, const Position& point) const override;

private:
    static constexpr std::uint64_t id_flag = std::uint64_t{1} << 63U;

    struct Contents;
    const World* level_;
    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::character
