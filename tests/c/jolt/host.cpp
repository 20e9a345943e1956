// The host's side of jolt.c: a Jolt system with a floor and a crate.

#include "jolt_physics.hpp"

namespace {

Physics& physics() {
    static Physics instance;
    return instance;
}

}  // namespace

extern "C" {

void* host_system() { return &physics().system; }

std::uint32_t host_add_box(float size, float x, float y, float mass) {
    return physics().add_box(JPH::Vec3::sReplicate(size), {x, y, 0}, mass).GetIndexAndSequenceNumber();
}

void host_step(float dt) { physics().step(dt); }

double host_coordinate(std::uint32_t id, unsigned axis) {
    return physics().system.GetBodyInterface().GetPosition(JPH::BodyID(id))[axis];
}

std::uint32_t host_body_count() { return physics().system.GetNumBodies(); }
}
