#include "character/rest.hpp"

#include <algorithm>
#include <new>

#include "core/bit_identical.hpp"
#include "mover/surroundings.hpp"

namespace gambol::character::detail {
namespace {

using mover::detail::Store;
using mover::detail::Surroundings;

// These compare bits, since even the sign of a zero can show in a later state's hash.

bool same(const Surface& a, const Surface& b) {
    return a.tags == b.tags && bit_identical(a.friction, b.friction) && a.material == b.material &&
           bit_identical(a.gravity, b.gravity) && bit_identical(a.velocity, b.velocity);
}

bool same(const Collider& a, const Collider& b) {
    return a.id == b.id && a.shape_key == b.shape_key && a.revision == b.revision && bit_identical(a.pose, b.pose) &&
           bit_identical(a.linear_velocity, b.linear_velocity) &&
           bit_identical(a.angular_velocity, b.angular_velocity) && a.motion == b.motion && a.layer == b.layer &&
           a.height_field == b.height_field && bit_identical(a.mass, b.mass) &&
           bit_identical(a.center_of_mass, b.center_of_mass) && same(a.surface, b.surface) &&
           a.surface_varies == b.surface_varies && a.height_axis == b.height_axis && a.continuous == b.continuous;
}

bool same(const QueryFilter& a, const QueryFilter& b) {
    return a.layers == b.layers && a.any_of == b.any_of && a.none_of == b.none_of && a.include == b.include &&
           a.ignored == b.ignored && a.accept == b.accept && a.context == b.context;
}

bool same(const Input& a, const Input& b) {
    return bit_identical(a.move, b.move) && a.jump == b.jump && a.jump_held == b.jump_held && a.crouch == b.crouch &&
           a.sprint == b.sprint && a.traverse == b.traverse && a.drop_through == b.drop_through &&
           bit_identical(a.turn, b.turn) && bit_identical(a.control_rotation, b.control_rotation) && a.mode == b.mode &&
           bit_identical(a.up, b.up) && bit_identical(a.knock_back, b.knock_back) &&
           bit_identical(a.root_motion, b.root_motion) && bit_identical(a.constraint_plane, b.constraint_plane) &&
           same(a.filter, b.filter) && a.self == b.self;
}

bool same(const Ground& a, const Ground& b) {
    return a.body == b.body && bit_identical(a.point, b.point) && bit_identical(a.normal, b.normal) &&
           same(a.surface, b.surface) && bit_identical(a.frame, b.frame);
}

bool same(const State& a, const State& b) {
    return bit_identical(a.pose, b.pose) && bit_identical(a.velocity, b.velocity) &&
           bit_identical(a.base_velocity, b.base_velocity) && a.mode == b.mode && bit_identical(a.height, b.height) &&
           a.crouched == b.crouched && same(a.ground, b.ground) && bit_identical(a.up, b.up) &&
           bit_identical(a.zone_gravity, b.zone_gravity) && bit_identical(a.visual_offset, b.visual_offset) &&
           bit_identical(a.immersion, b.immersion) && bit_identical(a.coyote_time_left, b.coyote_time_left) &&
           bit_identical(a.buffer_left, b.buffer_left) && a.jump_rising == b.jump_rising && a.freedom == b.freedom &&
           a.pushed == b.pushed && a.crusher == b.crusher && a.triggers == b.triggers &&
           bit_identical(a.last_position, b.last_position) && a.started == b.started && a.proxy == b.proxy &&
           a.tucked == b.tucked && a.layers.replaced == b.layers.replaced &&
           bit_identical(a.layers.knock, b.layers.knock);
}

/// All that a step which changed nothing depended on.
struct Rest {
    float dt;
    State state;
    Input input;
    Bounds bounds;
    Bounds tunnelling_bounds;  ///< `World::moving_colliders` reported nothing here.
    QueryFilter filter;
    FixedVector<Collider, 8> colliders;  ///< All that the world reports for `bounds` and `filter`.
    Settings settings;
};

static_assert(sizeof(Rest) <= sizeof(Store::Memo::bytes) && std::is_trivially_copyable_v<Rest>);

bool has_same_colliders(const Rest& rest, const World& world) {
    std::size_t known = 0;
    bool others = false;
    world.colliders(rest.bounds, rest.filter, [&](const Collider& collider) {
        const bool is_known =
            std::ranges::any_of(rest.colliders, [&](const Collider& earlier) { return same(earlier, collider); });
        known += is_known ? 1 : 0;
        others = others || !is_known;
    });
    world.moving_colliders(rest.tunnelling_bounds, rest.filter, [&](const Collider& /*collider*/) { others = true; });
    return !others && known == rest.colliders.size();
}

}  // namespace

bool repeats_rest(const Settings& settings, const Input& input, const World& world, float dt, const State& state,
                  Cache& cache) {
    const Store::Memo& memo = Store::of(cache).memo();
    if (!memo.kept) {
        return false;
    }
    const Rest& rest = *std::launder(reinterpret_cast<const Rest*>(memo.bytes));
    return rest.dt == dt && same(rest.state, state) && same(rest.input, input) && rest.settings == settings &&
           has_same_colliders(rest, world);
}

void remember_rest(const Step& step, const Input& input, float dt, const State& before, Cache& cache) {
    const Surroundings& scene = Surroundings::of(step.scene);
    // Any other step has reported something, or has asked more of the world than for the colliders nearby.
    const bool quiet = step.settings.sweep && scene.store().shortcuts().rest && !scene.has_zones() &&
                       !scene.has_moving_kinematic() && !scene.has_fast_dynamic() && scene.stats.broad_queries == 1 &&
                       step.state.freedom == mover::OverlapStatus::free && step.output.impulses.empty() &&
                       step.output.blockers.empty();
    Store::Memo& memo = Store::of(cache).memo();
    memo.kept = quiet && same(before, step.state);
    if (!memo.kept) {
        return;
    }
    Rest& rest = *new (memo.bytes) Rest{
        dt, before, input, scene.nearby_bounds(), scene.tunnelling_bounds(), scene.filter(), {}, step.settings};
    step.world.colliders(rest.bounds, rest.filter,
                         [&](const Collider& collider) { memo.kept = rest.colliders.push_back(collider); });
}

}  // namespace gambol::character::detail
