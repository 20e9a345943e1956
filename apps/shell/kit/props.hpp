#pragma once

#include <limits>
#include <vector>

#include <gambol/core/clock.hpp>

#include "shell/scene.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// Makes an empty Jolt stage. It cannot fail, because every build with games has Jolt.
[[nodiscard]] inline std::unique_ptr<Stage> make_game_stage() { return *make_stage(Backend::jolt); }

/// Pairs the bodies of a stage with their meshes. A body that is added here is both simulated and drawn.
class Props {
public:
    /// `stage` must outlive this.
    explicit Props(Stage& stage) : stage_(&stage) {}

    /// Adds a body that is described in code. An invalid description is a bug, so it aborts with the reason. `look`
    /// replaces the collider's own mesh.
    BodyId add(const BodyDescription& body, const Material& material, Mesh look = {});
    /// Adds a body that comes from a file, and so may be invalid.
    [[nodiscard]] Result<BodyId> try_add(const BodyDescription& body, const Material& material, Mesh look = {});
    /// Draws a body that is on the stage already.
    void show(BodyId id, const BodyDescription& body, const Material& material, Mesh look = {});
    /// `body` must be one of these props.
    [[nodiscard]] Material& material(BodyId body);
    /// The pose at which the body was added.
    [[nodiscard]] const Pose& home(BodyId body) const;
    /// Puts each dynamic body whose Y is under `below` at rest, `lift` metres above its home.
    void put_back(double below = std::numeric_limits<double>::infinity(), float lift = 0.0f);

    /// Records the bodies' poses for interpolation. Call it after each `Stage::step`.
    void follow();
    /// Where the body is drawn: `blend` of the way through the last step.
    [[nodiscard]] Pose pose(BodyId body, float blend) const;
    /// Draws the body at `pose` until the next `follow`, such as when a hand holds it. A body that is not one of these
    /// props is ignored.
    void draw_at(BodyId body, const Pose& pose);
    /// Like `pose`, but it returns the pose from `draw_at` if there is one. The simulation must not depend on it.
    [[nodiscard]] Pose drawn_pose(BodyId body, float blend) const;
    void draw(float blend, Scene& scene) const;
    /// Combines every body's pose with the hash `seed`.
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed = 0) const;

private:
    struct Prop {
        BodyId body{};
        Mesh mesh{};
        Material material{};
        Motion motion = Motion::fixed;
        Pose home{};
        Interpolated<Pose> pose{};
        std::optional<Pose> drawn{};
    };

    [[nodiscard]] std::size_t index_of(BodyId body) const;

    Stage* stage_;
    std::vector<Prop> props_;
};

}  // namespace gambol::app
