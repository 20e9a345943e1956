#pragma once

#include <limits>
#include <vector>

#include <gambol/core/clock.hpp>

#include "shell/scene.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

/// An empty Jolt world, which every build with games has.
[[nodiscard]] inline std::unique_ptr<Stage> make_game_stage() { return *make_stage(Backend::jolt); }

/// The bodies of a stage together with their looks: add a body here, and it is simulated and drawn.
class Props {
public:
    /// `stage` must outlive this.
    explicit Props(Stage& stage) : stage_(&stage) {}

    /// For bodies described in code: a refusal is a bug, and ends the program with the reason. `look` replaces the
    /// collider's own mesh.
    BodyId add(const BodyDescription& body, const Material& material, Mesh look = {});
    /// For bodies from a file.
    [[nodiscard]] Result<BodyId> try_add(const BodyDescription& body, const Material& material, Mesh look = {});
    /// Draws a body that is on the stage already.
    void show(BodyId id, const BodyDescription& body, const Material& material, Mesh look = {});
    /// `body` must be one of these.
    [[nodiscard]] Material& material(BodyId body);
    /// The pose at which the body was added.
    [[nodiscard]] const Pose& home(BodyId body) const;
    /// Puts each dynamic body whose Y is under `below` at rest, `lift` metres above its home.
    void put_back(double below = std::numeric_limits<double>::infinity(), float lift = 0.0f);

    /// Notes where the bodies are. Call it after each `Stage::step`.
    void follow();
    /// Where the body is drawn: `blend` of the way through the last step.
    [[nodiscard]] Pose pose(BodyId body, float blend) const;
    /// Draws the body at `pose` until the next `follow`, as one that a hand holds. Others' bodies are ignored.
    void draw_at(BodyId body, const Pose& pose);
    /// As `pose`, unless `draw_at` has said otherwise. Nothing that is simulated may depend on it.
    [[nodiscard]] Pose drawn_pose(BodyId body, float blend) const;
    void draw(float blend, Scene& scene) const;
    /// Folds every body's pose into `seed`.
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
