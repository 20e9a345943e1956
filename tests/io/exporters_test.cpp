// Our own levels, as other people's tools write them. A test is skipped where its tool is not installed.

#include <cstdlib>

#include <gambol/io/camera_volumes.hpp>

#include "io/gltf_sample.hpp"
#include "support/missing_tool.hpp"

namespace gambol::test {
namespace {

class Exporters : public testing::Test {
protected:
    /// In the scratch folder.
    [[nodiscard]] testing::AssertionResult run(const std::string& command) const {
        const std::string line = "cd '" + folder.path() + "' && " + command + " >log 2>&1";
        const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor,cert-env33-c)
        return testing::AssertionResult(status == 0) << command << "\n"
                                                     << *io::read_file(folder.path("log"), io::mebibyte);
    }

    [[nodiscard]] bool lacks(const std::string& tool) const { return !run("command -v " + tool); }

    [[nodiscard]] testing::AssertionResult run_blender(const std::string& script, const std::string& files) const {
        return run("blender -b --factory-startup --python-exit-code 1 -P '" GAMBOL_SOURCE "/tests/io/blender/" +
                   script + "' -- " + files);
    }

    /// The tools drop some custom properties, so these have none: the level of `rooms`, and a dome, whose vertices lie
    /// on no grid. Each comes with the metres that its largest mesh is across.
    [[nodiscard]] std::vector<std::pair<std::string, float>> write_plain_levels() const {
        std::string rooms = *io::read_file(GAMBOL_SOURCE "/assets/levels/rooms.gltf", io::mebibyte);
        while (rooms.find("\"extras\"") != std::string::npos) {
            rooms = replaced(rooms, "\"extras\"", "\"unread\"");
        }
        float widest = 0.0f;
        const io::Level level = *io::load_level(folder.write("rooms.gltf", rooms));
        for (const io::LevelNode& node : level.nodes) {
            widest = std::max({widest, node.box_size.x, node.box_size.y, node.box_size.z});
        }
        const Gltf dome = gltf_of(tessellate(SphereShape{10.0f}, splat(1.0f), 24),
                                  R"([{"name":"Dome","mesh":0,"translation":[100,2,3],"rotation":[0.6,0,0,0.8]}])");
        folder.write("dome.glb",
                     dome.glb(replaced(dome.json(), R"("nodes")", R"("scenes":[{"nodes":[0]}],"scene":0,"nodes")")));
        return {{"rooms.gltf", widest}, {"dome.glb", 20.0f}};
    }

    /// The middle of each triangle of either level lies within `tolerance` (m) of the other's surface.
    void expect_same_collision(const std::string& plain, const std::string& exported, float tolerance) const {
        SCOPED_TRACE(plain + " as " + exported);
        const std::array levels{io::load_level(folder.path(plain)),
                                io::load_level(folder.path(exported), {}, io::LevelContents::visuals)};
        ASSERT_TRUE(succeeded(levels[0]));
        ASSERT_TRUE(succeeded(levels[1]));
        EXPECT_EQ(levels[1]->warnings, std::vector<std::string>{});
        for (std::size_t side = 0; side < 2; ++side) {
            const StaticWorld other = world_of(*levels[1 - side]);
            for (const Triangle& triangle : triangles_of(*levels[side])) {
                const Vec3 out = normalized(area_normal(triangle)) * tolerance;
                const Vec3 middle = (triangle.a + triangle.b + triangle.c) / 3.0f;
                ASSERT_TRUE(other.cast_ray({to_position(middle + out), out * -2.0f}, {})) << middle;
            }
        }
    }

    [[nodiscard]] bool mentions(const std::string& file, const std::string& word) const {
        return io::read_file(folder.path(file), io::mebibyte)->find(word) != std::string::npos;
    }

    ScratchFolder folder;
};

TEST_F(Exporters, GltfpackQuantisesAndCompressesWithoutMovingWhatCollides) {
    if (lacks("gltfpack")) {
        GAMBOL_CANNOT_RUN("needs gltfpack");
    }
    constexpr float steps = 1 << 14;  // Across a mesh.
    for (const auto& [plain, across] : write_plain_levels()) {
        for (const std::string options : {"-c", "-cc", "-cc -kn", "-cf"}) {
            ASSERT_TRUE(run(("gltfpack -o packed.glb -i " + plain).append(" " + options)));
            EXPECT_TRUE(mentions("packed.glb", "EXT_meshopt_compression") &&
                        mentions("packed.glb", "KHR_mesh_quantization"));
            // Unless it keeps the nodes, it merges the meshes, and its grid then spans the level.
            const Bounds bounds = io::load_level(folder.path(plain))->bounds;
            SCOPED_TRACE(options);
            expect_same_collision(plain, "packed.glb",
                                  (options.ends_with("-kn") ? across : length(bounds.max - bounds.min)) / steps);
        }
    }
}

TEST_F(Exporters, GltfpackKeepsWhatANodesPropertiesMean) {
    if (lacks("gltfpack")) {
        GAMBOL_CANNOT_RUN("needs gltfpack");
    }
    const std::string source = GAMBOL_SOURCE "/assets/levels/rooms.gltf";
    ASSERT_TRUE(run("gltfpack -i '" + source + "' -o packed.glb -cc -kn -ke"));
    const io::Level plain = *io::load_level(source);
    const io::Level packed = *io::load_level(folder.path("packed.glb"));
    EXPECT_EQ(names_of(packed.nodes), names_of(plain.nodes));
    EXPECT_EQ(names_of(packed.spawns), names_of(plain.spawns));
    for (std::size_t index = 0; index < std::min(plain.nodes.size(), packed.nodes.size()); ++index) {
        EXPECT_TRUE(within(0.01f, packed.nodes[index].box_size, plain.nodes[index].box_size))
            << plain.nodes[index].name;
    }
}

TEST_F(Exporters, DracoCompressesWithoutMovingWhatCollides) {
    if (lacks("draco_transcoder")) {
        GAMBOL_CANNOT_RUN("needs draco_transcoder");
    }
    constexpr float steps = 1 << 11;  // Across a mesh.
    for (const auto& [plain, across] : write_plain_levels()) {
        ASSERT_TRUE(run("draco_transcoder -i " + plain + " -o packed.glb"));
        EXPECT_TRUE(mentions("packed.glb", "KHR_draco_mesh_compression"));
        expect_same_collision(plain, "packed.glb", across / steps);
    }
}

TEST_F(Exporters, BlenderWritesBothFormatsWithoutMovingWhatCollides) {
    if (lacks("blender")) {
        GTEST_SKIP() << "needs Blender";
    }
    const std::string plain = write_plain_levels().front().first;
    std::string text;
    for (const Triangle& triangle : triangles_of(*io::load_level(folder.path(plain)))) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            text += "v " + number_text(corner.x) + " " + number_text(corner.y) + " " + number_text(corner.z) + "\n";
        }
        text += "f -3 -2 -1\n";
    }
    const std::string source = folder.write("source.obj", text);
    for (const std::string exported : {"again.glb", "again.obj"}) {
        ASSERT_TRUE(run_blender("export_again.py", "'" + source + "' '" + folder.path(exported) + "'"));
        expect_same_collision(plain, exported, 1e-3f);
    }
}

TEST_F(Exporters, TheManualsStepsInBlenderMakeItsFirstRoom) {
    if (lacks("blender")) {
        GTEST_SKIP() << "needs Blender";
    }
    ASSERT_TRUE(run_blender("first_room.py", "'" + folder.path("room.glb") + "'"));
    const Result<io::Level> made = io::load_level(folder.path("room.glb"));
    ASSERT_TRUE(succeeded(made));
    const io::Level shipped = *io::load_level(GAMBOL_SOURCE "/assets/levels/first_room.gltf");
    ASSERT_EQ(made->spawns.size(), 1U);
    EXPECT_EQ(made->spawns[0].pose, shipped.spawns.at(0).pose);
    EXPECT_EQ(made->bounds, (Bounds{{-10, -2, -2}, {30, 0, 2}}));

    std::vector<std::string> warnings = made->warnings;
    const std::vector<camera::Volume> volumes = *io::camera_volumes_in(*made, warnings);
    const std::vector<camera::Volume> expected = *io::camera_volumes_in(shipped, warnings);
    ASSERT_EQ(names_of(volumes), names_of(expected));
    for (std::size_t index = 0; index < volumes.size(); ++index) {
        EXPECT_EQ(hash_fields(volumes[index]), hash_fields(expected[index])) << volumes[index].name;
    }
    EXPECT_EQ(warnings, std::vector<std::string>{});
}

}  // namespace
}  // namespace gambol::test
