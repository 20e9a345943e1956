#pragma once

#include <memory>

#include <gambol/bullet/world.hpp>
#include <gambol/character/character.hpp>

namespace gambol::bullet {

struct ProxyOptions {
    CollisionFilter filter{};      ///< The body's group and mask; usually those of the character's `BulletWorld`.
    void* user_pointer = nullptr;  ///< What `btCollisionObject::getUserPointer` gives.
    int user_index = -1;           ///< What `btCollisionObject::getUserIndex` gives.
};

/// A character's body in the game's Bullet world, for the game's rays, ghosts and rigid bodies to meet. It has the
/// character's capsules, mass and velocity, so a thing that hits it feels a person and not a wall. It never moves the
/// character. Every `BulletWorld` of that world reports it as `Motion::character`, where `follow` last put it.
///
/// Create, follow and destroy it only while the world does not step and nothing reads a `BulletWorld` of it.
class CharacterProxy {
public:
    /// Adds the body and follows `state`. `world` must outlive the proxy, which alone may take the body out again.
    [[nodiscard]] static Result<CharacterProxy> create(btCollisionWorld& world, const ProxyOptions& proxy,
                                                       const character::Settings& settings, character::State& state);
    CharacterProxy(CharacterProxy&& other) noexcept;  ///< Leaves `other` fit only to be assigned to or destroyed.
    CharacterProxy& operator=(CharacterProxy&& other) noexcept;
    ~CharacterProxy();

    [[nodiscard]] BodyId id() const;

    /// Call it each tick once all characters have stepped, and after a teleport or a rollback: the proxy holds nothing
    /// else to roll back. It sets `state.proxy`, so that the character never meets it. Allocates only when the
    /// capsules change, as in a crouch. Returns false, and changes nothing, for a pose that is not finite.
    bool follow(const character::Settings& settings, character::State& state);

private:
    struct Contents;

    explicit CharacterProxy(std::unique_ptr<Contents> contents);

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::bullet
