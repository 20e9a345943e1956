#include <gambol/animation/humanoid.hpp>

namespace gambol::animation {

Skeleton standard_skeleton() {
    Skeleton skeleton;
    // Each offset is in metres from the parent.
    const auto add = [&](std::string name, int parent, Vec3 offset) {
        skeleton.names.push_back(std::move(name));
        skeleton.parents.push_back(parent);
        skeleton.rest.push_back({offset});
        return static_cast<int>(skeleton.parents.size()) - 1;
    };
    const int pelvis = add("pelvis", no_joint, {0.0f, 0.95f, 0.0f});
    int chest = pelvis;
    for (const char* name : {"spine_01", "spine_02", "spine_03"}) {
        chest = add(name, chest, {0.0f, 0.12f, 0.0f});
    }
    add("head", add("neck_01", chest, {0.0f, 0.17f, 0.0f}), {0.0f, 0.08f, 0.0f});

    const std::array<std::pair<std::string, float>, 2> sides{{{"_l", -1.0f}, {"_r", 1.0f}}};
    const std::array<std::pair<std::string, Vec3>, 5> knuckles{{{"thumb", {0.022f, -0.008f, -0.028f}},
                                                                {"index", {0.09f, 0.0f, -0.033f}},
                                                                {"middle", {0.095f, 0.0f, -0.011f}},
                                                                {"ring", {0.09f, 0.0f, 0.011f}},
                                                                {"pinky", {0.085f, 0.0f, 0.033f}}}};
    for (const auto& [side, outward] : sides) {
        int arm = add("clavicle" + side, chest, {0.04f * outward, 0.11f, 0.0f});
        arm = add("upperarm" + side, arm, {0.17f * outward, 0.0f, 0.0f});
        arm = add("lowerarm" + side, arm, {0.3f * outward, 0.0f, 0.0f});
        arm = add("hand" + side, arm, {0.28f * outward, 0.0f, 0.0f});
        for (const auto& [finger, knuckle] : knuckles) {
            const Vec3 way = finger == "thumb" ? Vec3{0.75f * outward, -0.2f, -0.63f}
                                               : Vec3{outward, -0.08f, 0.0f} * (finger == "pinky" ? 0.8f : 1.0f);
            int joint = add((finger + "_01").append(side), arm, {knuckle.x * outward, knuckle.y, knuckle.z});
            joint = add((finger + "_02").append(side), joint, way * 0.038f);
            add((finger + "_03").append(side), joint, way * 0.026f);
        }
    }
    for (const auto& [side, outward] : sides) {
        int leg = add("thigh" + side, pelvis, {0.1f * outward, -0.02f, 0.0f});
        leg = add("calf" + side, leg, {0.0f, -0.43f, 0.0f});
        leg = add("foot" + side, leg, {0.0f, -0.42f, 0.0f});
        add("ball" + side, leg, {0.0f, -0.06f, -0.13f});
    }
    return skeleton;
}

}  // namespace gambol::animation
