// The games' default character, made of simple shapes that are skinned to the standard skeleton. Lengths are in metres.

#include <gambol/core/easing.hpp>

#include "shell/kit/skinned_model.hpp"

namespace gambol::app {
namespace {

constexpr Color suit_color = rgb(0x39445a);
constexpr Color lamp_color = rgb(0x6fe3ff);

class RobotMaker {
public:
    RobotMaker(const animation::Skeleton& skeleton, Color color)
        : skeleton_(skeleton), rest_(rest_pose(skeleton)), color_(color) {
        // No joint of this skeleton is rotated in the rest pose.
        for (int joint = 0; joint < std::ssize(rest_); ++joint) {
            piece_.binds.push_back({joint, {.origin = -rest_[joint].translation}});
        }
        piece_.material.gloss = 0.45f;
    }

    SkinnedModel::Piece make() {
        add_trunk();
        add_head();
        for (const char* side : {"_l", "_r"}) {
            add_arm(side);
            add_leg(side);
        }
        return std::move(piece_);
    }

private:
    [[nodiscard]] int joint(const std::string& name) const { return find_joint(skeleton_, name); }
    [[nodiscard]] Vec3 at(const std::string& name) const { return rest_[joint(name)].translation; }

    /// Skins the shapes that are in the builder. Each vertex's weight passes from `parent` to `child` within `blend`
    /// metres on either side of the child joint, so that the skin bends there.
    void bind(const std::string& parent, const std::string& child, float blend) {
        const Mesh mesh = builder_.place({}).build();
        const auto first = static_cast<std::uint32_t>(piece_.unposed.vertices.size());
        const Vec3 pivot = at(child);
        const Vec3 along = normalized(pivot - at(parent));
        const std::array<std::uint16_t, 4> binds{static_cast<std::uint16_t>(joint(parent)),
                                                 static_cast<std::uint16_t>(joint(child))};
        for (const Vertex& vertex : mesh->vertices) {
            const float fraction = smooth_step(dot(vertex.position - pivot, along), -blend, blend);
            piece_.unposed.vertices.push_back(vertex);
            piece_.influences.push_back({binds, {1.0f - fraction, fraction}});
        }
        for (const std::uint32_t index : mesh->indices) {
            piece_.unposed.indices.push_back(first + index);
        }
    }
    void bind(const std::string& name) { bind(name, name, 1.0f); }

    void add_trunk() {
        const Vec3 hips = at("pelvis");
        builder_.segments(16).color(suit_color).place(hips, {}, {1.0f, 1.0f, 0.8f});
        builder_.ellipsoid({}, {0.175f, 0.13f, 0.15f}).capsule(unit_y * 0.06f, unit_y * 0.25f, 0.125f);
        bind("pelvis", "spine_01", 0.1f);
        builder_.segments(20).color(color_).place(hips, {}, {1.0f, 1.0f, 0.72f});
        builder_.capsule(unit_y * 0.28f, unit_y * 0.37f, 0.155f, 0.19f).place(hips);
        builder_.color(palette::chalk).box({0.0f, 0.36f, 0.15f}, {0.24f, 0.27f, 0.11f});
        builder_.color(lamp_color, 1.0f).box({0.0f, 0.42f, 0.205f}, {0.15f, 0.035f, 0.01f});
        bind("spine_03");
    }

    void add_head() {
        builder_.segments(10).color(suit_color).capsule(at("neck_01"), at("head"), 0.05f);
        bind("neck_01", "head", 0.04f);
        builder_.segments(20).place(at("head") + unit_y * 0.11f);
        builder_.color(palette::white).ellipsoid({}, {0.135f, 0.13f, 0.14f});
        builder_.color(palette::ink).ellipsoid({0.0f, 0.0f, -0.056f}, {0.108f, 0.078f, 0.098f});
        builder_.color(color_).cylinder({-0.146f, 0.0f, 0.0f}, {0.146f, 0.0f, 0.0f}, 0.045f);
        builder_.segments(8).color(lamp_color, 1.0f);
        for (const float across : {-0.04f, 0.04f}) {
            builder_.ellipsoid({across, 0.006f, -0.143f}, {0.016f, 0.026f, 0.01f});
        }
        bind("head");
    }

    void add_arm(const std::string& side) {
        const Vec3 shoulder = at("upperarm" + side);
        const Vec3 elbow = at("lowerarm" + side);
        const Vec3 wrist = at("hand" + side);
        const Vec3 outward = normalized(wrist - elbow);
        builder_.segments(12).color(color_).sphere(shoulder, 0.075f);
        builder_.color(suit_color).capsule(shoulder, elbow + outward * 0.03f, 0.055f, 0.043f);
        builder_.color(palette::white).capsule(mix(elbow, wrist, 0.2f), mix(elbow, wrist, 0.75f), 0.05f, 0.036f);
        bind("upperarm" + side, "lowerarm" + side, 0.03f);
        // The wrist is skinned to both joints, so that it bridges the gap when the arm is stretched.
        builder_.segments(12)
            .color(suit_color)
            .capsule(mix(elbow, wrist, 0.6f), wrist + outward * 0.012f, 0.028f, 0.02f);
        bind("lowerarm" + side, "hand" + side, 0.012f);
        add_hand(side, wrist, outward);
    }

    /// The hand is detailed, because a VR player sees it up close.
    void add_hand(const std::string& side, Vec3 wrist, Vec3 outward) {
        builder_.segments(14).color(color_).ellipsoid(wrist + outward * 0.05f, {0.054f, 0.019f, 0.044f});
        builder_.segments(10).capsule(at("index_01" + side), at("pinky_01" + side), 0.013f);
        bind("hand" + side);
        for (const std::string finger : {"thumb", "index", "middle", "ring", "pinky"}) {
            const auto knuckle = [&](std::size_t index) {
                return (finger + "_0" + std::to_string(index + 1)).append(side);
            };
            const Vec3 last = at(knuckle(2));
            const std::array points{at(knuckle(0)), at(knuckle(1)), last, last + (last - at(knuckle(1))) * 0.85f};
            for (std::size_t bone = 0; bone + 1 < points.size(); ++bone) {
                builder_.segments(8).color(bone == 2 ? palette::white : suit_color);
                builder_.capsule(points[bone], points[bone + 1], 0.0105f - 0.0005f * static_cast<float>(bone));
                bind(knuckle(bone));
            }
        }
    }

    void add_leg(const std::string& side) {
        const Vec3 knee = at("calf" + side);
        const Vec3 ankle = at("foot" + side);
        builder_.segments(12).color(suit_color).capsule(at("thigh" + side), knee, 0.085f, 0.06f);
        builder_.color(palette::white).capsule(mix(knee, ankle, 0.2f), mix(knee, ankle, 0.88f), 0.072f, 0.052f);
        bind("thigh" + side, "calf" + side, 0.04f);
        const Vec3 sole = flatten(ankle, unit_y);
        builder_.segments(12).color(color_).place(sole, {}, {1.1f, 1.0f, 1.0f});
        builder_.capsule({0.0f, 0.058f, 0.01f}, {0.0f, 0.04f, -0.16f}, 0.058f, 0.04f);
        bind("foot" + side, "ball" + side, 0.03f);
    }

    const animation::Skeleton& skeleton_;
    std::vector<animation::Transform> rest_;
    Color color_;
    MeshBuilder builder_;
    SkinnedModel::Piece piece_;
};

}  // namespace

std::shared_ptr<const SkinnedModel> make_robot(Color color) {
    static const auto rig = std::make_shared<const animation::Rig>(*make_rig(animation::standard_skeleton()));
    return std::make_shared<const SkinnedModel>(SkinnedModel{rig, {RobotMaker(rig->skeleton, color).make()}});
}

}  // namespace gambol::app
