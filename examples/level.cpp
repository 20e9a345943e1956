// Loads the level that it is given, or else a small one that it writes, and finds where to start in it.

#include <cstdio>

#include <gambol/io.hpp>

using namespace gambol;

namespace {

Result<Pose> enter(const std::string& path, StaticWorld& world) {
    // [load]
    const Result<io::Level> level = io::load_level(path);
    if (!level) {
        return level.error();
    }
    for (const io::LevelCollider& collider : level->colliders) {
        if (const Result<BodyId> added = world.add(collider.description); !added) {
            return added.error();
        }
    }
    return io::find_start(*level, world);
    // [/load]
}

}  // namespace

int main(int count, char** words) {
    const std::string path = count > 1 ? words[1] : "terrace.obj";
    if (count == 1 && !io::write_file(path, "v 0 2 0\nv 0 2 9\nv 9 2 9\nv 9 2 0\nf 1 2 3 4\n")) {
        return 1;
    }
    StaticWorld world;
    const Result<Pose> start = enter(path, world);
    if (!start) {
        std::fprintf(stderr, "%s\n", start.error().message.c_str());
        return 1;
    }
    std::printf("start at %.2f %.2f %.2f\n", start->position.x, start->position.y, start->position.z);
    return 0;
}
