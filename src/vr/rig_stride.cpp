// A sphere that rolls up stairs surges, throws the head over clutter, and spits a light crate out from under itself.
// There the body strides instead: the sphere passes through things, and the foot joint bears the legs along the mean
// height of the ground around them. The legs, and all above them, collide as ever.

#include "vr/rig.hpp"

namespace gambol::vr::detail {
namespace {

/// 1/s. How fast the feet close on the line, and how fast their speed may change to do so.
constexpr float rise_rate = 12.0f;
constexpr float rise_smoothing = 35.0f;
/// m/s, up or down, for feet that stand still.
constexpr float max_standing_rise = 0.5f;
/// m/s. Slower feet look at no ground but that under them.
constexpr float least_striding_speed = 0.2f;
constexpr int samples_each_way = 3;
/// m
constexpr float sample_spacing = 0.11f;
/// m by which a ray reaches past the highest step.
constexpr float step_margin = 0.01f;
/// m. Ground that is nearer than this to one plane is rolled over.
constexpr float max_unevenness = 0.03f;
/// m. The sphere takes over again once it is this near to resting on the ground.
constexpr float handover_gap = 0.008f;
/// m. On a dynamic body it may also take over where the mean ground is no more than this above the feet.
constexpr float level_line = 0.01f;
/// A light body bears the feet if there is scenery within this far below it (m), and it rises or falls slower than
/// this (m/s).
constexpr float deepest_base = 1.0f;
constexpr float max_bobbing_speed = 1.0f;

/// The walkable face within a step of `point`.
std::optional<Hit> tread_at(const Tick& tick, const Position& point, QueryKind kind) {
    const float reach = tick.shape.step_height + step_margin;
    const std::optional<Hit> hit = tick.surroundings.ray({point + tick.up * reach, tick.up * (-2.0f * reach)}, kind);
    return hit && hit->fraction > 0.0f && tick.up.of(hit->normal) >= tick.shape.walkable_cosine ? hit : std::nullopt;
}

/// m, from the feet up to where they would be with the sphere resting over `tread`.
float rest_height(const Tick& tick, const Position& feet, const Hit& tread) {
    return tick.up.of(tread.point - feet) + tick.shape.sphere_radius * (1.0f / tick.up.of(tread.normal) - 1.0f);
}

/// m that the floor's plane rises over the level `offset`.
float rise_over(const Tick& tick, Vec3 offset, const Floor& floor) {
    return -dot(offset, floor.normal) / tick.up.of(floor.normal);
}

/// Where the ground is sampled, from the feet.
struct Samples {
    Vec3 middle;  ///< It leads by as much as the feet lag.
    Vec3 spacing;

    [[nodiscard]] Vec3 at(int index) const { return middle + spacing * static_cast<float>(index); }
};

bool step_ahead(const Tick& tick, const BodyState& body, const Samples& samples) {
    const Vec3 ahead = samples.at(samples_each_way);
    const std::optional<Hit> tread =
        tread_at(tick, body.feet + ahead + tick.up * rise_over(tick, ahead, body.floor), QueryKind::steps);
    return tread && std::abs(dot(tread->point - body.floor.point, body.floor.normal)) > max_unevenness;
}

struct Line {
    float height = 0.0f;  ///< m above the feet.
    bool even = true;
};

/// The mean of the ground at `samples`. At a wall or a drop the last height carries on.
Line line_along(const Tick& tick, const BodyState& body, const Samples& samples, float under_feet) {
    Line line;
    const auto sample = [&](int index, float& height) {
        const Vec3 offset = samples.at(index);
        const std::optional<Hit> tread = tread_at(tick, body.feet + offset + tick.up * height, QueryKind::steps);
        if (tread) {
            height = rest_height(tick, body.feet, *tread);
            line.even =
                line.even && std::abs(height - under_feet - rise_over(tick, offset, body.floor)) <= max_unevenness;
        }
        return tread.has_value();
    };
    float middle = under_feet;
    const bool found = sample(0, middle);
    float sum = middle;
    for (const int way : {-1, 1}) {
        float height = middle;
        bool open = found;
        for (int index = 1; index <= samples_each_way; ++index) {
            open = open && sample(way * index, height);
            sum += height;
        }
    }
    line.height = sum / (2 * samples_each_way + 1);
    return line;
}

/// Makes `tread` the floor, and says whether a foot holds on it. On a light body the feet go with the scenery that it
/// lies on, so its rocking does not move them.
bool plant_foot(const Tick& tick, const Hit& tread, const Collider& ground, Floor& floor) {
    Collider carrier = ground;
    if (is_light(tick.shape, ground)) {
        const std::optional<Hit> base =
            tick.surroundings.ray({tread.point, tick.up * -deepest_base}, QueryKind::scenery);
        const std::optional<Collider> scenery = base ? tick.surroundings.find(base->body) : std::nullopt;
        if (!scenery || std::abs(tick.up.of(velocity_at(ground, tread.point) - velocity_at(*scenery, tread.point))) >
                            max_bobbing_speed) {
            return false;
        }
        carrier.linear_velocity = velocity_at(*scenery, ground.pose.position);
        carrier.angular_velocity = scenery->angular_velocity;
    }
    set_floor(tick, carrier, tread.point, tread.normal, floor);
    const float slope = length(tick.up.level(floor.normal)) / tick.up.of(floor.normal);
    return floor.angle <= tick.settings.max_standable_slope && slope <= traction(tick.shape, floor.surface.friction);
}

}  // namespace

std::optional<Hit> ground_below(const Tick& tick, const Position& feet) {
    return tread_at(tick, feet, QueryKind::obstacles);
}

Stride plan_stride(const Tick& tick, const Intent& intent, Stride before, BodyState& body) {
    const WalkMemory& walk = intent.legs.walk;
    Floor& floor = body.floor;
    if (!floor.memory.touching || intent.legs.jump.stage == JumpStage::in_air || intent.support.any()) {
        return {};
    }
    const Vec3 going = walk.desired_velocity + walk.target_velocity;
    const bool stands = length(going) <= least_striding_speed;
    const Samples samples{walk.target_velocity / rise_rate, normalized(going) * (sample_spacing * tick.shape.size)};
    if (!before.active && !floor.memory.uneven && (stands || !step_ahead(tick, body, samples))) {
        return {};
    }
    const std::optional<Hit> tread = ground_below(tick, body.feet);
    const std::optional<Collider> ground = tread ? tick.surroundings.find(tread->body) : std::nullopt;
    if (!ground || !plant_foot(tick, *tread, *ground, floor)) {
        return {};
    }
    const float under_feet = rest_height(tick, body.feet, *tread);
    const Line line = stands ? Line{under_feet} : line_along(tick, body, samples, under_feet);
    const bool could_roll =
        (line.even && !floor.memory.uneven) || (ground->motion == Motion::dynamic && line.height < level_line);
    if (could_roll && !is_light(tick.shape, *ground) && std::abs(under_feet) < handover_gap) {
        return {};
    }
    const float rise = line.height * rise_rate;
    const float last = before.active ? before.rise_speed : rise_over(tick, walk.target_velocity, floor);
    return {true, mix(last, stands ? std::clamp(rise, -max_standing_rise, max_standing_rise) : rise,
                      lag_fraction(rise_smoothing, tick.dt))};
}

}  // namespace gambol::vr::detail
