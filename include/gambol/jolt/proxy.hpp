#pragma once

#include <memory>

#include <gambol/character/character.hpp>
#include <gambol/jolt/world.hpp>

namespace gambol::jolt {

struct ProxyOptions {
    std::uint32_t layer = 0;      ///< The body's object layer; usually that of the character's `JoltWorld`.
    std::uint64_t user_data = 0;  ///< What `Body::GetUserData` gives.
};

/// A character's body in the game's Jolt system, for the game's rays, sensors and rigid bodies to hit. It has the
/// character's capsules, mass and velocity, so a dynamic body that hits it loses only as much speed as it would to a
/// person. Every `JoltWorld` of the system reports it as `Motion::character`, where `follow` last put it.
///
/// Create, follow and destroy it only while the system does not update and nothing reads a `JoltWorld` of it.
class CharacterProxy {
public:
    /// Adds the body and follows `state`. `system` must outlive the proxy, which takes the body out again.
    [[nodiscard]] static Result<CharacterProxy> create(JPH::PhysicsSystem& system, const ProxyOptions& proxy,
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

}  // namespace gambol::jolt
