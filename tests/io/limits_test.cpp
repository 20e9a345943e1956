// Files past a limit are refused before memory is spent on them, and large ones within the limits fit.

#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <gambol/camera/layout.hpp>
#include <gambol/io/camera_volumes.hpp>
#include <gambol/io/toml.hpp>

#include "io/gltf_sample.hpp"
#include "stage/stage.hpp"

namespace gambol::test {
namespace {

/// Runs `work` in a process that may hold no more than `megabytes`, its code and stack included.
void expect_under_cap(rlim_t megabytes, const std::function<testing::AssertionResult()>& work) {
    const auto capped = [&] {
#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer reserves terabytes.
        const rlimit cap{megabytes * 1'000'000, megabytes * 1'000'000};
        if (setrlimit(RLIMIT_AS, &cap) != 0) {
            std::_Exit(2);
        }
#endif
        const testing::AssertionResult result = work();
        std::fputs(result.message(), stderr);
        std::_Exit(result ? 0 : 1);
    };
    EXPECT_EXIT(capped(), testing::ExitedWithCode(0), "") << "under " << megabytes << " MB";
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t count = 0; count < times; ++count) {
        all += text;
    }
    return all;
}

std::string gltf(const std::string& keys) { return R"({"asset":{"version":"2.0"},)" + keys + "}"; }

TEST(Limits, AFilePastOneIsRefusedWithItsCauseInLittleMemory) {
    const ScratchFolder folder;
    const auto hollow = [&](const std::string& name, std::uintmax_t bytes) {
        std::filesystem::resize_file(folder.write(name, ""), bytes);
        return folder.path(name);
    };
    const auto mesh_of = [](const std::string& corners) {
        return R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)"
               R"("accessors":[{"componentType":5126,"type":"VEC3","count":)" +
               corners + "}]";
    };
    const std::string many_uses = R"("nodes":[)" + repeated(R"({"mesh":0},)", 2000) + "{}],";
    const std::pair<std::string, std::string> cases[] = {
        {hollow("long.glb", 600 * io::mebibyte), "longer than the limit"},
        {hollow("long.toml", 600 * io::mebibyte), "longer than the limit"},
        {folder.write("count.gltf", gltf(R"("nodes":[{"mesh":0}],)" + mesh_of("4000000000"))), "triangles"},
        {folder.write("uses.gltf", gltf(many_uses + mesh_of("3000000"))), "triangles"},
        {folder.write("cycle.gltf", gltf(R"("nodes":[{"children":[1]},{"children":[0]}])")), "cycle"},
        {folder.write("deep.gltf", gltf(R"("nodes":)" + repeated("[", 200'000))), "limit"},
        {folder.write("deep.toml", "a = " + repeated("[", 200'000)), "limit"},
        {folder.write("values.toml", "a = [" + repeated("1,", 2'000'000) + "]"), "limit"},
        {folder.write("values.gltf", gltf(R"("nodes":[)" + repeated("1,", 5'000'000) + "1]")), "JSON values"},
        {folder.write("dotted.toml", repeated("a.", 200'000) + "a = 1"), "limit"},
        {folder.write("face.obj", "v 0 0 0\nf" + repeated(" 1", 200'000)), "corners"},
        {folder.write("packed.gltf",
                      gltf(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
            "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3}],
            "buffers":[{"byteLength":3,"uri":"data:;base64,AAAA"}],
            "bufferViews":[{"buffer":0,"byteLength":36,"extensions":{"EXT_meshopt_compression":
                {"buffer":0,"byteLength":3,"byteStride":12,"count":4000000000,"mode":"ATTRIBUTES"}}}])")),
         "unpacks the level to more than the limit"},
    };
    for (const auto& each : cases) {
        SCOPED_TRACE(each.first);
        expect_under_cap(150, [&] {
            return io::is_level_file(each.first) ? failed_with(io::load_level(each.first), each.second)
                                                 : failed_with(io::load_toml(each.first), each.second);
        });
    }
}

TEST(Limits, AHeapOfCameraVolumesIsRefusedOrCheckedInLittleMemory) {
    const auto heap = [](std::size_t count) {
        return io::read_camera_volumes(*io::parse_toml("camera_volume = [" + repeated("{},", count) + "]", "heap"));
    };
    expect_under_cap(150, [&] { return failed_with(heap(10'001), "camera volumes"); });
    expect_under_cap(150, [&] {
        camera::VolumeSet volumes;
        return testing::AssertionResult(volumes.assign(*heap(4000)) && !check_layout({}, volumes).empty());
    });
}

/// Vertices along each edge of a grid of just over a million triangles.
constexpr std::uint32_t side = 709;

float height_at(std::uint32_t vertex) { return static_cast<float>(vertex % 7) * 0.125f; }

testing::AssertionResult holds_the_grid(const std::string& path) {
    const Result<io::Level> level = io::load_level(path);
    if (!level) {
        return succeeded(level);
    }
    const ColliderDescription& collider = level->colliders.at(0).description;
    const std::size_t count = std::get<MeshShape>(collider.shape).triangles.size();
    return testing::AssertionResult(count == std::size_t{2} * (side - 1) * (side - 1)) << count << " triangles";
}

TEST(Limits, AGltfOfAMillionTrianglesLoadsInUnder500Megabytes) {
    const ScratchFolder folder;
    {
        std::vector<Vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t z = 0, vertex = 0; z < side; ++z) {
            for (std::uint32_t x = 0; x < side; ++x, ++vertex) {
                vertices.push_back({static_cast<float>(x), height_at(vertex), static_cast<float>(z)});
                if (x > 0 && z > 0) {
                    indices.insert(indices.end(), {vertex, vertex - side, vertex - 1});
                    indices.insert(indices.end(), {vertex - 1, vertex - side, vertex - side - 1});
                }
            }
        }
        std::ofstream data(folder.path("grid.bin"), std::ios::binary);
        data.write(reinterpret_cast<const char*>(vertices.data()), std::ssize(vertices) * 12);
        data.write(reinterpret_cast<const char*>(indices.data()), std::ssize(indices) * 4);
    }
    const std::string path = folder.write("grid.gltf", gltf(R"(
        "nodes":[{"mesh":0}], "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":502681},
                     {"bufferView":0,"byteOffset":6032172,"componentType":5125,"type":"SCALAR","count":3007584}],
        "bufferViews":[{"buffer":0,"byteLength":18062508}], "buffers":[{"uri":"grid.bin","byteLength":18062508}])"));
    expect_under_cap(500, [&] { return holds_the_grid(path); });
}

TEST(Limits, AnObjOfAMillionTrianglesLoadsInUnder500Megabytes) {
    if (std::getenv("GAMBOL_SOAK") == nullptr) {
        GTEST_SKIP() << "set GAMBOL_SOAK=1";
    }
    const ScratchFolder folder;
    std::ofstream text(folder.path("grid.obj"));
    for (std::uint32_t vertex = 0; vertex < side * side; ++vertex) {
        text << "v " << vertex % side << ' ' << height_at(vertex) << ' ' << vertex / side << '\n';
        if (vertex % side > 0 && vertex >= side) {
            text << "f -1 -" << side + 1 << " -" << side + 2 << " -2\n";
        }
    }
    text.close();
    expect_under_cap(500, [&] { return holds_the_grid(folder.path("grid.obj")); });
}

#ifndef __SANITIZE_ADDRESS__

/// MB of addresses that this process holds now.
rlim_t megabytes_held() {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE) / 1'000'000;
}

TEST(Limits, RunningOutOfMemoryWhileLoadingIsAnErrorThatNamesTheFile) {
    const ScratchFolder folder;
    const Gltf file =
        gltf_of(tessellate(SphereShape{1.0f}, splat(1.0f), 128), "[" + repeated(R"({"mesh":0},)", 500) + "{}]");
    const std::string path = folder.write("many.glb", file.glb(file.json()));
    for (const rlim_t spare : {1, 4, 16}) {
        expect_under_cap(megabytes_held() + spare, [&] {
            return failed_with(io::load_level(path), "many.glb: cannot be loaded: out of memory");
        });
    }
}

/// The program catches it, and says so. The engines' own allocators would give them null.
TEST(Limits, AStageThatRunsOutOfMemoryThrows) {
    const app::BodyDescription ball{{tessellate(SphereShape{50.0f}, splat(1.0f), 256)}};
    for (const app::Backend backend : app::built_backends()) {
        const std::unique_ptr<app::Stage> stage = *app::make_stage(backend);
        for (const rlim_t spare : {2, 5, 9}) {
            expect_under_cap(megabytes_held() + spare, [&] {
                try {
                    while (stage->add(ball)) {
                    }
                } catch (const std::bad_alloc&) {
                    std::_Exit(0);
                }
                return testing::AssertionFailure() << "a body was refused";
            });
        }
    }
}

#endif

TEST(Limits, EveryStageHoldsAsManyCollidersAsALevelMayHave) {
    const std::size_t count = std::getenv("GAMBOL_SOAK") == nullptr ? 66'000 : io::LevelLimits{}.nodes;
    const auto place_of = [](std::size_t index) {
        constexpr std::size_t row = 500;
        const std::size_t rows = index / row;
        return Position{2.0 * static_cast<double>(index % row), 0.0, 2.0 * static_cast<double>(rows)};
    };
    for (const app::Backend backend : app::built_backends()) {
        const std::unique_ptr<app::Stage> stage = *app::make_stage(backend);
        for (std::size_t index = 0; index < count; ++index) {
            ASSERT_TRUE(succeeded(stage->add({{BoxShape{}, {place_of(index)}}})));
        }
        for (const std::size_t index : {std::size_t{0}, count / 2, count - 1}) {
            EXPECT_TRUE(stage->world().cast_ray({place_of(index) + unit_y, -unit_y}, {})) << index;
        }
    }
}

}  // namespace
}  // namespace gambol::test
