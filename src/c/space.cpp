#include <gambol/core/space.hpp>

#include "c/objects.hpp"

namespace gambol::c {
namespace {

Space space_of(const gambol_space& s) { return {raw(s.right), raw(s.up), raw(s.forward), s.units_per_metre}; }

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_pose gambol_pose_from(gambol_space space, gambol_pose pose) {
    return to_c(
        Pose{position_from(space_of(space), raw(pose.position)), rotation_from(space_of(space), raw(pose.rotation))});
}

gambol_pose gambol_pose_to(gambol_space space, gambol_pose pose) {
    return to_c(
        Pose{position_to(space_of(space), raw(pose.position)), rotation_to(space_of(space), raw(pose.rotation))});
}

gambol_vec3 gambol_vector_from(gambol_space space, gambol_vec3 vector) {
    return to_c(vector_from(space_of(space), raw(vector)));
}

gambol_vec3 gambol_vector_to(gambol_space space, gambol_vec3 vector) {
    return to_c(vector_to(space_of(space), raw(vector)));
}

gambol_vec3 gambol_direction_from(gambol_space space, gambol_vec3 direction) {
    return to_c(direction_from(space_of(space), raw(direction)));
}

gambol_vec3 gambol_direction_to(gambol_space space, gambol_vec3 direction) {
    return to_c(direction_to(space_of(space), raw(direction)));
}

gambol_vec3 gambol_spin_from(gambol_space space, gambol_vec3 spin) {
    return to_c(spin_from(space_of(space), raw(spin)));
}

gambol_vec3 gambol_spin_to(gambol_space space, gambol_vec3 spin) { return to_c(spin_to(space_of(space), raw(spin))); }
