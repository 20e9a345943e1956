#pragma once

#include <vector>

#include <gambol/combat/health.hpp>
#include <gambol/combat/targets.hpp>
#include <gambol/world/world.hpp>

namespace gambol::combat {

struct ProjectileSettings {
    float damage = 10.0f;
    DamageType damage_type = DamageType::bullet;
    float speed = 150.0f;    ///< m/s
    float lifetime = 3.0f;   ///< s
    float turn_rate = 0.0f;  ///< degrees/s
    float gravity = 0.0f;    ///< m/s²
};

/// Who fires a projectile, and what it may hit.
struct Shooter {
    EntityId instigator{};
    EntityId causer{};
    BodyId body{};                       ///< The shooter's own body, which its shots ignore.
    std::uint32_t layers = 0xffffffffU;  ///< The layers that its shots hit.
    std::uint32_t style = 0;             ///< The game's own number, for tracers and sounds.
    Vec3 up = unit_y;                    ///< Gravity pulls its shots the other way.
};

struct Projectile {
    Position position{};
    Vec3 velocity{};   ///< m/s
    float age = 0.0f;  ///< s
    EntityId target{};
    ProjectileSettings settings{};
    Shooter shooter{};
};

struct ProjectileHit {
    Projectile projectile{};
    BodyId body{};
    Damage damage{};  ///< Ready for `apply_damage`, if that body has health.
};

void visit_fields(ProjectileSettings& settings, FieldVisitor& field);
void visit_fields(Shooter& shooter, FieldVisitor& field);
void visit_fields(Projectile& projectile, FieldVisitor& field);

/// Names the first field out of range.
[[nodiscard]] Result<void> validate(const ProjectileSettings& settings);

/// Projectiles in flight. Each sweeps its whole path, so none tunnels through a thin wall. Only the constructor and
/// `reserve` allocate. Copy the pool to roll back.
class ProjectilePool {
public:
    /// `pool_size` > 0.
    explicit ProjectilePool(std::size_t pool_size = 1024);
    ProjectilePool(const ProjectilePool& other) = default;
    ProjectilePool(ProjectilePool&& other) noexcept = default;
    ProjectilePool& operator=(const ProjectilePool& other) = default;
    /// Keeps its own memory if that is the larger, so a pool that loads its own snapshot needs no more.
    ProjectilePool& operator=(ProjectilePool&& other) noexcept;
    ~ProjectilePool() = default;

    /// Allocates room for `capacity()` projectiles. Loading a snapshot does not, since its size may be forged: a pool
    /// that loads a larger size than it had grows as it fills, unless you call this.
    void reserve() { grow_to(capacity_); }

    /// A full pool reuses its oldest projectile. A muzzle that is not finite, or no direction, launches nothing.
    void launch(const ProjectileSettings& settings, const Shooter& shooter, const Position& muzzle, Vec3 direction,
                EntityId target = {});

    /// Moves every projectile, and ends those that hit something or grow too old. Those with a target steer toward
    /// it for as long as `targets`, which may be null, holds it. `hits` needs room for all that land in one step.
    void step(const World& world, const TargetRegistry* targets, float dt, Events<ProjectileHit>& hits);

    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    /// Oldest first.
    [[nodiscard]] const Projectile& operator[](std::size_t index) const { return ring_[place_of(index)]; }

    /// Lists the pool's size and the projectiles in flight. A pool of over `max_snapshot_items` does not load.
    friend void visit_fields(ProjectilePool& pool, FieldVisitor& field);

private:
    struct InFlight;

    [[nodiscard]] std::size_t place_of(std::size_t index) const {
        return oldest_ + index < ring_.size() ? oldest_ + index : oldest_ + index - ring_.size();
    }

    void grow_to(std::size_t slots);
    /// `count_` < `capacity_`.
    Projectile& append();

    std::vector<Projectile> ring_;
    std::size_t capacity_ = ring_.size();
    std::uint64_t listed_size_ = capacity_;  ///< It differs only once a visitor has written a size out of range.
    std::size_t oldest_ = 0;
    std::size_t count_ = 0;
};

}  // namespace gambol::combat
