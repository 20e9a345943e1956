#pragma once

#include <memory>
#include <vector>

#include <gambol/core/error.hpp>
#include <gambol/world/shape.hpp>
#include <gambol/world/world.hpp>

namespace gambol::character {
struct Settings;
struct State;
}  // namespace gambol::character

namespace gambol::app {

enum class Backend : std::uint8_t { static_world, jolt, bullet };

/// The names are "static", "jolt" and "bullet".
[[nodiscard]] Names choice_names(Backend backend);
/// The back ends in this build.
[[nodiscard]] std::vector<Backend> built_backends();
/// Returns Jolt if it is in this build, and otherwise the static world.
[[nodiscard]] Backend default_backend();

/// Attaches a dynamic body to the world at its starting pose, and leaves it free to turn about one axis.
struct Hinge {
    Vec3 pivot{};           ///< m, in the body's frame.
    Vec3 axis = unit_z;     ///< In the body's frame, of any length but 0.
    float min_angle = -pi;  ///< Radians from the starting pose, by the right-hand rule: -pi to 0.
    float max_angle = pi;   ///< Radians, 0 to pi. With limits of -pi and pi the body turns round freely.
};

struct BodyDescription {
    ColliderDescription collider{};
    Motion motion = Motion::fixed;  ///< Fixed, kinematic or dynamic.
    float mass = 0.0f;              ///< kg, > 0 for a dynamic body.
    Vec3 linear_velocity{};         ///< m/s. A kinematic body keeps its velocities until told otherwise.
    Vec3 angular_velocity{};        ///< rad/s, world axes.
    std::optional<Hinge> hinge{};
    float restitution = 0.0f;  ///< 0 to 1. Jolt takes the greater of two bodies' values, and Bullet their product.
    bool continuous = true;    ///< Whether a dynamic body has continuous collision detection.
};

/// A character's body in the physics world. It wraps the back end's `CharacterProxy`.
class Proxy {
public:
    virtual ~Proxy() = default;

    virtual void follow(const character::Settings& settings, character::State& state) = 0;
};

/// The physics world that a game would already have, on any back end. The games, `gambol sim`, the benchmarks and the
/// tests each own one, and give the library only its `world()`.
class Stage {
public:
    /// Holds all that `step` changes. Only the stage that saved it can restore it, and only while it has the same
    /// bodies.
    using Snapshot = std::vector<std::uint8_t>;

    virtual ~Stage() = default;

    [[nodiscard]] virtual Backend backend() const = 0;
    [[nodiscard]] virtual const World& world() const = 0;

    /// Refuses a bad description, and one that the back end cannot simulate, such as a dynamic body on `static`.
    [[nodiscard]] virtual Result<BodyId> add(const BodyDescription& body) = 0;
    virtual void remove(BodyId body) = 0;
    /// Gives a character a body, which the stage must outlive. It fails on the static back end; use a `Crowd` there.
    [[nodiscard]] virtual Result<std::unique_ptr<Proxy>> add_proxy(const character::Settings& settings,
                                                                   character::State& state) = 0;

    /// Moves a body instantly, without carrying what stands on it.
    virtual void teleport(BodyId body, const Pose& pose) = 0;
    /// Sets the velocities of a kinematic or dynamic body, in m/s and rad/s.
    virtual void set_velocity(BodyId body, Vec3 linear, Vec3 angular) = 0;
    /// Sets the velocities that bring a kinematic body to `target` in the next `step(dt)`.
    void move_kinematic(BodyId body, const Pose& target, float dt);
    /// Does nothing unless the body is dynamic.
    virtual void apply(const Impulse& impulse) = 0;
    /// Sets the gravity on dynamic bodies, in m/s². The default is 9.81 along -Y.
    virtual void set_gravity(Vec3 gravity) = 0;

    /// Advances kinematic and dynamic bodies. Call it before stepping the controllers.
    virtual void step(float dt) = 0;

    [[nodiscard]] virtual Snapshot save() const = 0;
    virtual void restore(const Snapshot& snapshot) = 0;
};

/// Fails for a back end that is not in this build.
[[nodiscard]] Result<std::unique_ptr<Stage>> make_stage(Backend backend);

}  // namespace gambol::app
