#include <gambol/io/character.hpp>

#include "io/gltf_sample.hpp"

namespace gambol::test {
namespace {

using animation::Transform;

/// The sample's floor, bound to a root and to a tip 3 m along +Z, which its nodes list child first. Its clip turns the
/// tip by a quarter about Y in a second.
Gltf hinged_floor(const std::string& interpolation = "LINEAR") {
    Gltf file{.nodes = R"([{"mesh":0,"skin":0,"translation":[9,9,9]},{"name":"tip","translation":[0,0,3]},
                           {"name":"root","children":[1]}])",
              .primitive = R"({"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3},"indices":1})"};
    file.add_accessor("VEC4", gltf_bytes, 4, bytes_of<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}));
    file.add_accessor("VEC4", gltf_floats, 4, bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0}));
    file.add_accessor("MAT4", gltf_floats, 2, bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                                                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1}));
    file.add_accessor("SCALAR", gltf_floats, 2, bytes_of<float>({0.5f, 1.5f}));
    const float half = std::sqrt(0.5f);
    file.add_accessor("VEC4", gltf_floats, 2, bytes_of<float>({0, 0, 0, 1, 0, half, 0, half}));
    file.add_accessor("VEC3", gltf_floats, 6, bytes_of<float>({0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}));
    file.more = R"("skins":[{"joints":[2,1],"inverseBindMatrices":4}],
        "animations":[{"name":"fold","channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}},
                                                 {"sampler":0,"target":{"path":"pointer"}}],
                       "samplers":[{"input":5,"output":6,"interpolation":")" +
                interpolation + R"("}]}],)";
    return file;
}

Result<io::SkinnedModel> model_of(const Gltf& file) {
    const ScratchFolder folder;
    return io::load_skinned_model(folder.write("a.glb", file.glb(file.json())));
}

/// Where the vertex that the file has at `place` is drawn.
Vec3 drawn(const io::SkinnedModel& model, std::size_t mesh, Vec3 place, float time) {
    std::vector<Transform> local = model.skeleton.rest;
    std::vector<Transform> pose = local;
    sample(model.clips.at(0), time, local);
    to_model_pose(model.skeleton.parents, model.skeleton.root, local, pose);
    const io::SkinnedMesh& piece = model.skin.meshes.at(mesh);
    std::vector<io::Matrix> matrices;
    skinning_matrices(piece.binds, pose, matrices);
    const auto vertex = std::ranges::find(piece.mesh.positions, place) - piece.mesh.positions.begin();
    return transformed(blended_matrix(piece.influences.at(vertex), matrices), place);
}

TEST(Skins, FollowTheirJointsThroughAClip) {
    const Result<io::SkinnedModel> model = model_of(hinged_floor());
    ASSERT_TRUE(succeeded(model));
    EXPECT_EQ(model->skeleton.names, (std::vector<std::string>{"root", "tip"}));
    EXPECT_FLOAT_EQ(model->clips.at(0).duration, 1.0f);
    EXPECT_TRUE(within(1e-4f, drawn(*model, 0, {2, 0, 3}, 0.0f), {2, 0, 3}));
    EXPECT_TRUE(within(1e-3f, drawn(*model, 0, {2, 0, 3}, 1.0f / 3), {std::sqrt(3.0f), 0, 2}));
    EXPECT_TRUE(within(1e-4f, drawn(*model, 0, {2, 0, 3}, 1.0f), {0, 0, 1}));
    EXPECT_TRUE(within(1e-4f, drawn(*model, 0, {2, 0, 0}, 1.0f), mix(Vec3{2, 0, 0}, Vec3{-3, 0, 1}, 0.5f)));
}

TEST(Skins, CarryRigidPiecesWithTheirOwnStretch) {
    Gltf file = hinged_floor();
    file.nodes = replaced(file.nodes, R"([0,0,3]})", R"([0,0,3],"children":[3]})");
    file.nodes = replaced(file.nodes, R"([1]}])", R"([1]},{"name":"flag","mesh":0,"scale":[2,1,0.5]},{"mesh":0}])");
    const Result<io::SkinnedModel> model = model_of(file);
    ASSERT_TRUE(succeeded(model));
    ASSERT_EQ(model->skin.meshes.size(), 2U);
    EXPECT_TRUE(model->skin.meshes[1].is_rigid);
    EXPECT_TRUE(within(1e-4f, drawn(*model, 1, {2, 0, 3}, 1.0f), {1.5f, 0, -1}));
}

TEST(Skins, PlayStepsAndCubicSplines) {
    const Result<io::SkinnedModel> steps = model_of(hinged_floor("STEP"));
    ASSERT_TRUE(succeeded(steps));
    EXPECT_TRUE(within(1e-4f, drawn(*steps, 0, {2, 0, 3}, 0.9f), {2, 0, 3}));
    EXPECT_TRUE(within(1e-4f, drawn(*steps, 0, {2, 0, 3}, 1.0f), {0, 0, 1}));

    // The root leaves at 4 m/s along X, and comes to rest 2 m up.
    Gltf file = hinged_floor("CUBICSPLINE");
    file.more = replaced(replaced(file.more, R"("output":6)", R"("output":7)"), R"(1,"path":"rotation")",
                         R"(2,"path":"translation")");
    const Result<io::SkinnedModel> spline = model_of(file);
    ASSERT_TRUE(succeeded(spline));
    EXPECT_TRUE(within(1e-4f, drawn(*spline, 0, {}, 0.5f), {0.5f, 1, 0}));
}

TEST(Skins, AtFaultAreRefusedWithThePlaceAndTheCause) {
    const auto changed = [](const std::string& old, const std::string& with) {
        const Gltf file = hinged_floor();
        const ScratchFolder folder;
        return io::load_skinned_model(folder.write("a.glb", file.glb(replaced(file.json(), old, with))));
    };
    EXPECT_TRUE(failed_with(model_of({}), "a.glb: has no skin; supply a mesh that is bound to an armature"));
    EXPECT_TRUE(failed_with(io::load_skinned_model("hero.fbx"), "export it as glTF"));
    EXPECT_TRUE(failed_with(changed(R"("input":5)", R"("input":50)"), "animations[0].samplers[0].input"));
    EXPECT_TRUE(failed_with(changed(R"("input":5)", R"("input":1)"), "accessors[1] must be of SCALAR floats"));
    EXPECT_TRUE(failed_with(changed(R"("sampler":0)", R"("sampler":4)"), "animations[0] has a channel whose sampler"));
    EXPECT_TRUE(failed_with(changed("LINEAR", "CUBICSPLINE"), "output has too few values for its 2 keys"));
    EXPECT_TRUE(failed_with(changed("LINEAR", "BOUNCY"), "must be LINEAR, STEP or CUBICSPLINE"));
    EXPECT_TRUE(failed_with(changed("[2,1]", "[2]"), "names a joint that its skin lacks"));
    EXPECT_TRUE(failed_with(changed("[0,0,3]", R"([0,0,3],"children":[2])"), "cycle"));
    for (const auto& [end, words] : {std::pair{0.25f, "must be finite and ascend"}, {1e9f, "joints times frames"}}) {
        Gltf file = hinged_floor();
        file.data = replaced(file.data, bytes_of<float>({0.5f, 1.5f}), bytes_of<float>({0.5f, end}));
        EXPECT_TRUE(failed_with(model_of(file), words));
    }
}

/// The standard skeleton in centimetres and facing +Z, with a skin from the floor to 200 cm, a sword and a clip.
Gltf humanoid_file() {
    const animation::Skeleton skeleton = animation::standard_skeleton();
    Gltf file{.nodes = "[", .primitive = R"({"attributes":{"POSITION":2},"indices":1})"};
    const auto count = static_cast<int>(skeleton.names.size());
    std::string joints;
    for (int joint = 0; joint < count; ++joint) {
        std::string children = skeleton.names[joint] == "hand_r" ? "," + std::to_string(count + 1) : "";
        for (int child = 0; child < count; ++child) {
            children += skeleton.parents[child] == joint ? "," + std::to_string(child) : "";
        }
        const Vec3 at = skeleton.rest[joint].translation * 100.0f;
        file.nodes.append(R"({"name":")" + skeleton.names[joint] + R"(","translation":)" +
                          list_of({-at.x, at.y, -at.z}));
        file.nodes.append(children.empty() ? "}," : R"(,"children":[)" + children.substr(1) + "]},");
        joints += "," + std::to_string(joint);
    }
    file.nodes += R"({"mesh":0,"skin":0},{"name":"Sword","mesh":0}])";
    file.add_accessor("VEC3", gltf_floats, 4, bytes_of<float>({0, -95, 0, 9, -95, 0, 9, 105, 0, 0, 105, 0}));
    file.add_accessor("SCALAR", gltf_floats, 1, bytes_of<float>({0}));
    file.more = R"("skins":[{"joints":[)" + joints.substr(1) + R"(]}],"animations":[{"name":"Pose.1",
        "channels":[{"sampler":0,"target":{"node":5,"path":"translation"}}],"samplers":[{"input":3,"output":0}]}],)";
    return file;
}

TEST(Characters, NeedNoMapAndAreCorrectedByOneBesideThem) {
    const ScratchFolder folder;
    Gltf file = humanoid_file();
    const std::string path = folder.write("hero.glb", file.glb(file.json()));
    const Result<io::Character> plain = io::load_character(path);
    ASSERT_TRUE(succeeded(plain));
    EXPECT_EQ(plain->skin.meshes.size(), 1U);
    EXPECT_TRUE(within(1e-4f, rest_pose(plain->rig.skeleton)[plain->rig.legs[0].toe].translation,
                       Vec3{-0.1f, 0.02f, -0.13f} * 0.9f));

    file.nodes = replaced(file.nodes, "foot_l", "Bone.012");
    folder.write("hero.glb", file.glb(file.json()));
    EXPECT_TRUE(failed_with(io::load_character(path), "hero.glb: no joint was found for left_foot"));
    EXPECT_TRUE(failed_with(io::load_character(path), folder.path("hero.rig.toml")));

    // As Notepad saves it.
    folder.write("hero.rig.toml",
                 "\xEF\xBB\xBFversion = 1\r\nprops = [\"Sword\"]\r\n[joints]\r\nleft_foot = 'Bone.012'\r\n"
                 "[clips]\r\ncheer = \"Pose.1\"");
    const Result<io::Character> mended = io::load_character(path);
    ASSERT_TRUE(succeeded(mended));
    EXPECT_EQ(mended->skin.meshes.size(), 2U);
    EXPECT_EQ(mended->rig.playables.back().state, "cheer");

    const auto with = [&](const std::string& text) { return io::load_character(path, folder.write("map.toml", text)); };
    const std::string foot = "[joints]\nleft_foot = 'Bone.012'\n";
    EXPECT_TRUE(failed_with(with("[joints]\nleft_foot = 'Foot'"),
                            "map.toml:2: joints.left_foot is \"Foot\", which is no joint"));
    EXPECT_TRUE(failed_with(with(foot + "[clips]\nrun = 'Run'"), "map.toml:4: clips.run is \"Run\", which is no clip"));
    EXPECT_TRUE(failed_with(with("props = ['Sward']\n" + foot), "did you mean \"Sword\"?"));
    EXPECT_TRUE(failed_with(with("[joint]\nhead = 'x'"), "joint"));
    EXPECT_TRUE(failed_with(with("[joints]\nhead = 3"), "map.toml:2: joints.head"));
    EXPECT_TRUE(failed_with(with("version = 2"), "version"));
}

}  // namespace
}  // namespace gambol::test
