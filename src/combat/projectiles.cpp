#include <gambol/combat/projectiles.hpp>

#include <algorithm>

#include <gambol/core/portable_math.hpp>
#include <gambol/core/snapshot.hpp>

namespace gambol::combat {
namespace {

/// Turns a projectile toward `goal`, keeping its speed.
void home_in(const Position& goal, float dt, Projectile& projectile) {
    const float speed = length(projectile.velocity);
    const Vec3 heading = normalized(projectile.velocity);
    const Vec3 to_goal = goal - projectile.position;
    const float turn_rate = radians(projectile.settings.turn_rate);
    const float error = angle_between(heading, to_goal);
    // A goal inside the tightest circle that it can fly would be orbited forever: fly on, and come back round.
    if (length(to_goal) * turn_rate < 2.0f * speed * portable::sin(error) && error > pi / 2) {
        return;
    }
    const Vec3 axis = normalized(cross(heading, to_goal), any_perpendicular(heading));
    projectile.velocity = rotate(from_axis_angle(axis, std::min(error, turn_rate * dt)), heading) * speed;
}

}  // namespace

void visit_fields(ProjectileSettings& settings, FieldVisitor& field) {
    field({"damage", "", at_least(0), "One hit takes this much health."}, settings.damage);
    field({"damage_type", "", {}, "A hit is reported with this type of damage."}, settings.damage_type);
    field({"speed", "m/s", between(0.01, 1e6), "The projectile leaves the muzzle at this speed."}, settings.speed);
    field({"lifetime", "s", between(0.001, 3600), "A projectile that hits nothing disappears after this long."},
          settings.lifetime);
    field({"turn_rate", "degrees/s", at_least(0), "A homing projectile turns toward its target at this rate."},
          settings.turn_rate);
    field({"gravity", "m/s²", between(-1000, 1000), "The projectile falls with this acceleration."}, settings.gravity);
}

void visit_fields(Shooter& shooter, FieldVisitor& field) {
    field({"instigator"}, shooter.instigator);
    field({"causer"}, shooter.causer);
    field({"body"}, shooter.body);
    field({"layers"}, shooter.layers);
    field({"style"}, shooter.style);
    field({"up"}, shooter.up);
}

void visit_fields(Projectile& projectile, FieldVisitor& field) {
    field({"position", "m"}, projectile.position);
    field({"velocity", "m/s"}, projectile.velocity);
    field({"age", "s", at_least(0)}, projectile.age);
    field({"target"}, projectile.target);
    field({"settings"}, projectile.settings);
    field({"shooter"}, projectile.shooter);
}

Result<void> validate(const ProjectileSettings& settings) { return check_ranges(settings); }

/// The ring as a plain list, oldest first.
struct ProjectilePool::InFlight {
    ProjectilePool& pool;

    [[nodiscard]] std::size_t size() const { return pool.count_; }
    [[nodiscard]] std::size_t capacity() const { return pool.capacity_; }
    Projectile& operator[](std::size_t index) { return pool.ring_[pool.place_of(index)]; }
    void resize(std::size_t count) {
        while (pool.count_ < count) {
            pool.append() = {};
        }
        pool.count_ = count;
    }
};

void visit_fields(ProjectilePool& pool, FieldVisitor& field) {
    field({"pool_size", "", between(1, max_snapshot_items)}, pool.listed_size_);
    if (const std::uint64_t size = pool.listed_size_;
        size != pool.capacity() && size >= 1 && size <= max_snapshot_items) {
        pool.capacity_ = static_cast<std::size_t>(size);
        pool.clear();
    }
    ProjectilePool::InFlight in_flight{pool};
    field({"projectiles"}, in_flight);
}

ProjectilePool::ProjectilePool(std::size_t pool_size) : ring_(std::max<std::size_t>(pool_size, 1)) {}

ProjectilePool& ProjectilePool::operator=(ProjectilePool&& other) noexcept {
    if (ring_.size() > other.ring_.size()) {
        for (std::size_t index = 0; index < other.count_; ++index) {
            ring_[index] = other[index];
        }
        oldest_ = 0;
    } else {
        ring_.swap(other.ring_);
        std::swap(oldest_, other.oldest_);
    }
    capacity_ = other.capacity_;
    listed_size_ = other.listed_size_;
    count_ = std::exchange(other.count_, 0);
    return *this;
}

void ProjectilePool::grow_to(std::size_t slots) {
    if (slots > ring_.size()) {
        std::rotate(ring_.begin(), ring_.begin() + static_cast<std::ptrdiff_t>(oldest_), ring_.end());
        oldest_ = 0;
        ring_.resize(slots);
    }
}

Projectile& ProjectilePool::append() {
    if (count_ == ring_.size()) {
        grow_to(std::min(2 * count_ + 1, capacity_));
    }
    return ring_[place_of(count_++)];
}

void ProjectilePool::launch(const ProjectileSettings& settings, const Shooter& shooter, const Position& muzzle,
                            Vec3 direction, EntityId target) {
    const Vec3 heading = normalized(direction);
    if (!is_finite(muzzle) || !is_finite(heading) || heading == Vec3{}) {
        return;
    }
    if (count_ == capacity_) {
        oldest_ = place_of(1);
        --count_;
    }
    Projectile& launched = append();
    launched = {muzzle, heading * settings.speed, 0.0f, target, settings, shooter};
    if (!std::isfinite(length_squared(shooter.up))) {
        launched.shooter.up = unit_y;
    }
}

void ProjectilePool::step(const World& world, const TargetRegistry* targets, float dt, Events<ProjectileHit>& hits) {
    if (!(dt > 0.0f)) {
        return;
    }
    QueryFilter filter{.ignored = {BodyId{}}};
    std::size_t kept = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        Projectile& projectile = ring_[place_of(index)];
        const ProjectileSettings& settings = projectile.settings;
        const Shooter& shooter = projectile.shooter;
        const float time_left = settings.lifetime - projectile.age;
        const float time = std::min(dt, time_left);
        if (projectile.target && targets != nullptr) {
            if (const std::optional<Target> target = targets->find(projectile.target)) {
                home_in(target->position, time, projectile);
            }
        }
        const Vec3 fall = shooter.up * (-settings.gravity * time);
        const Vec3 travel = (projectile.velocity + fall * 0.5f) * time;
        filter.layers = shooter.layers;
        filter.ignored[0] = shooter.body;
        const std::optional<Hit> hit = world.cast_ray({projectile.position, travel}, filter);

        projectile.position = hit ? hit->point : projectile.position + travel;
        projectile.velocity += fall;
        projectile.age += time;
        if (hit) {
            hits.push(
                {projectile,
                 hit->body,
                 {settings.damage, settings.damage_type, hit->point, hit->normal, shooter.instigator, shooter.causer}});
        } else if (dt < time_left) {
            if (kept != index) {
                ring_[place_of(kept)] = projectile;
            }
            ++kept;
        }
    }
    count_ = kept;
}

}  // namespace gambol::combat
