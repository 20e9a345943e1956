#pragma once

#include <gambol/io/character.hpp>

#include "shell/scene.hpp"

namespace gambol::app {

/// A rig and the skinned meshes that it moves. It never changes, so figures may share one.
struct SkinnedModel {
    struct Piece {
        MeshData unposed{};
        std::vector<io::Influence> influences{};  ///< For each vertex.
        std::vector<io::Bind> binds{};
        Material material{};
    };

    std::shared_ptr<const animation::Rig> rig{};
    std::vector<Piece> pieces{};

    /// Draws the meshes in the model-space pose `model`, with their origin at `frame`. With an `opacity` of 0, only the
    /// shadow shows.
    void draw(const Pose& frame, std::span<const animation::Transform> model, float opacity, Scene& scene) const;
};

/// Loads a character with `io::load_character`, and prints the file's warnings.
[[nodiscard]] Result<std::shared_ptr<const SkinnedModel>> load_skinned_model(const std::string& path,
                                                                             const std::string& rig_path);

/// Makes the games' default character, on `animation::standard_skeleton`. All its clips are posed by IK.
[[nodiscard]] std::shared_ptr<const SkinnedModel> make_robot(Color color);

}  // namespace gambol::app
