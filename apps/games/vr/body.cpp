#include "games/vr/body.hpp"

#include <algorithm>

namespace gambol::app::playground {
namespace {

/// The triangles of `whole` that `keeps` accepts by their corners, and only their vertices.
SkinnedModel::Piece part_of(const SkinnedModel::Piece& whole, FunctionRef<bool(std::span<const std::uint32_t>)> keeps) {
    constexpr std::uint32_t unused = ~0U;
    SkinnedModel::Piece part{
        {.two_sided = whole.unposed.two_sided, .textured = whole.unposed.textured}, {}, whole.binds, whole.material};
    std::vector<std::uint32_t> new_indices(whole.influences.size(), unused);
    for (std::size_t first = 0; first < whole.unposed.indices.size(); first += 3) {
        const auto corners = std::span(whole.unposed.indices).subspan(first, 3);
        for (const std::uint32_t vertex : corners.first(keeps(corners) ? 3 : 0)) {
            if (new_indices[vertex] == unused) {
                new_indices[vertex] = static_cast<std::uint32_t>(part.influences.size());
                part.unposed.vertices.push_back(whole.unposed.vertices[vertex]);
                part.influences.push_back(whole.influences[vertex]);
            }
            part.unposed.indices.push_back(new_indices[vertex]);
        }
    }
    return part;
}

}  // namespace

Body::Body(const SkinnedModel& skin) : avatar_(*skin.rig), skin_{skin.rig} {
    for (const SkinnedModel::Piece& piece : skin.pieces) {
        const auto follows_head = [&](std::uint32_t vertex) {
            const io::Influence& influence = piece.influences[vertex];
            float head_weight = 0.0f;
            for (std::size_t slot = 0; slot < influence.binds.size(); ++slot) {
                head_weight +=
                    avatar_.is_head(piece.binds[influence.binds[slot]].joint) ? influence.weights[slot] : 0.0f;
            }
            return head_weight > 0.5f;
        };
        skin_.pieces.push_back(
            part_of(piece, [&](auto corners) { return std::ranges::none_of(corners, follows_head); }));
        skin_.pieces.push_back(
            part_of(piece, [&](auto corners) { return std::ranges::any_of(corners, follows_head); }));
        skin_.pieces.back().material.views = 1U << mirror_view;
    }
}

void Body::draw(Scene& scene) const { skin_.draw(avatar_.frame(), avatar_.pose(), 1.0f, scene); }

void draw_ghost_hand(const Pose& pose, std::size_t side, const animation::FingerPose& fingers, Scene& scene) {
    static const std::array<animation::Hand, 2> hands = [] {
        const std::shared_ptr<const animation::Rig> rig = make_robot({})->rig;
        return std::array{measure_hand(rig->skeleton, rig->arms[0], 0), measure_hand(rig->skeleton, rig->arms[1], 1)};
    }();
    static const Mesh palm = MeshBuilder().segments(14).ellipsoid(unit_z * 0.016f, {0.019f, 0.044f, 0.054f}).build();
    const Material mist = glowing(faded(palette::blue, 0.35f));
    scene.mesh(palm, pose, mist);
    for (std::size_t finger = 0; finger < animation::finger_count; ++finger) {
        const animation::FingerPoints points = finger_points(hands[side].fingers[finger], fingers[finger]);
        for (std::size_t bone = 0; bone < animation::finger_joints; ++bone) {
            scene.capsule(to_world(pose, points[bone]), to_world(pose, points[bone + 1]), hands[side].finger_radius,
                          mist);
        }
    }
}

}  // namespace gambol::app::playground
