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

/// A character's body in the game's Bullet world, for the game's rays, ghosts and rigid bodies to hit. It has the
/// character's capsules, mass and velocity, so a dynamic body that hits it loses only as much speed as it would to a
/// person. Every `BulletWorld` of that world reports it as `Motion::character`, where `follow` last put it.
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

    /// Moves the body to the character. Call it each tick once all characters have stepped, and after a teleport or a
    /// rollback. It sets `state.proxy`, so that the character never collides with it. If a dynamic body hit it in the
    /// last physics step, it adds the shove to `state.velocity`, so save a tick's state after this call. Allocates only
    /// when the capsules change, as in a crouch. Returns false, and changes nothing, for a pose that is not finite.
    bool follow(const character::Settings& settings, character::State& state);

private:
    struct Contents;

    explicit CharacterProxy(std::unique_ptr<Contents> contents);

    std::unique_ptr<Contents> contents_;
};

}  // namespace gambol::bullet
