#include <gambol/character/moves/zip_line.hpp>

#include <algorithm>

namespace gambol::moves {
namespace {

using ZipStep = character::ModeStep<ZipLine>;

constexpr float cable_delay = 0.5f;       ///< s: long enough to fall out of reach.
constexpr float shortest_ride = 1.0f;     ///< m. No cable is taken hold of nearer to its end.
constexpr float pull_up_speed = 5.0f;     ///< m/s at which the arms bring the body under the cable.
constexpr float least_kept_speed = 0.5f;  ///< The fraction of its speed below which an obstacle has stopped the ride.

/// Both ends, as they are now.
struct Span {
    character::AnchorPose from{};
    character::AnchorPose to{};

    [[nodiscard]] Vec3 way() const { return to.pose.position - from.pose.position; }
    [[nodiscard]] Position point_at(float fraction) const {
        return mix(from.pose.position, to.pose.position, fraction);
    }
    [[nodiscard]] Vec3 velocity_at(float fraction) const { return mix(from.velocity, to.velocity, fraction); }
};

std::optional<Span> span_of(const ZipLine::Cable& cable, const World& world) {
    const auto from = locate(cable.from, world);
    const auto to = locate(cable.to, world);
    const bool exists = from && to && distance(from->pose.position, to->pose.position) > shortest_ride;
    return exists ? std::optional(Span{*from, *to}) : std::nullopt;
}

Position raised_hands(const ZipStep& zip) {
    const character::State& body = zip.step.state;
    return body.pose.position + body.up * (body.height + zip.settings.arm_length);
}

}  // namespace

bool ZipLine::prepare(const Settings& /*settings*/, const Input& input, const character::CharacterView& body,
                      State& state) {
    state.delay_left = std::max(state.delay_left - body.dt, 0.0f);
    return input.grab && state.delay_left == 0.0f;
}

bool ZipLine::start(ZipStep& zip) {
    const character::Mode mode = zip.step.state.mode;
    const std::optional<Span> span = span_of(*zip.input.grab, zip.step.world);
    if (!span || mode == character::Mode::swimming || mode == character::Mode::flying) {
        return false;
    }
    const Vec3 way = span->way();
    const Position hands = raised_hands(zip);
    const float fraction = saturate(dot(hands - span->from.pose.position, way) / length_squared(way));
    if (!(distance(hands, span->point_at(fraction)) <= zip.settings.reach) ||
        (1.0f - fraction) * length(way) < shortest_ride) {
        return false;
    }
    const float speed = dot(zip.step.state.velocity - span->velocity_at(fraction), normalized(way));
    zip.state = {*zip.input.grab, fraction, std::clamp(speed, zip.settings.min_speed, zip.settings.max_speed), hands};
    zip.events.push(Event::started);
    return true;
}

character::Flow ZipLine::run(ZipStep& zip) {
    const Settings& settings = zip.settings;
    character::Step& step = zip.step;
    character::State& body = step.state;
    State& state = zip.state;
    const bool is_first = body.mode != character::Mode::custom;
    const std::optional<Span> span = span_of(state.cable, step.world);
    // The hands are off the cable if the game has put the body elsewhere, or something holds it back.
    const auto is_torn_off = [&] {
        const float cable_move = length(span->velocity_at(state.progress)) * step.dt;
        return !(distance(raised_hands(zip), span->point_at(state.progress)) <= settings.reach + cable_move);
    };
    if (!span || (!is_first && is_torn_off())) {
        return character::Flow::pass_on;
    }
    if (step.input.jump && !is_first) {
        leap(flatten(own_velocity(body), body.up) + body.up * step.settings.jump_speed, step);
        return character::Flow::pass_on;
    }
    detach(step);
    body.mode = character::Mode::custom;

    const Vec3 along = normalized(span->way());
    const float before = state.speed;
    state.speed = std::clamp(before + dot(step.gravity, along) * step.dt, settings.min_speed, settings.max_speed);
    const float cable_length = length(span->way());
    const float left = (1.0f - state.progress) * cable_length;
    const float rolled = std::min(0.5f * (before + state.speed) * step.dt, left);
    state.progress = rolled < left ? std::min(state.progress + rolled / cable_length, 1.0f) : 1.0f;
    state.hands = span->point_at(state.progress);
    body.base_velocity = span->velocity_at(state.progress);
    body.velocity = body.base_velocity + along * state.speed;

    const Vec3 ride = along * rolled + (body.base_velocity - step.carried_at) * step.dt;
    const Vec3 pull = clamp_length(state.hands - raised_hands(zip) - ride, pull_up_speed * step.dt);
    step.input.move = along;
    slide(ride + pull, wanted_turn(step), step);
    const bool stopped = dot(own_velocity(body), along) < least_kept_speed * state.speed;
    return stopped || state.progress == 1.0f ? character::Flow::leave : character::Flow::stay;
}

void ZipLine::stop(ZipStep& zip) {
    zip.state = {.delay_left = cable_delay};
    zip.events.push(Event::ended);
}

void visit_fields(ZipLine::Cable& cable, FieldVisitor& field) {
    field({"from"}, cable.from);
    field({"to"}, cable.to);
}

void visit_fields(ZipLine::Settings& settings, FieldVisitor& field) {
    field({"reach", "m", between(0.05, 10), "The character grabs a cable that is within this distance of its hands."},
          settings.reach);
    field({"arm_length", "m", between(0, 10), "The hands hold the cable this far above the top of the capsule."},
          settings.arm_length);
    field({"min_speed", "m/s", between(0.1, 200), "The character rides a cable at least this fast, even uphill."},
          settings.min_speed);
    field({"max_speed", "m/s", between(0.1, 200), "This is the top speed of a ride down a cable."}, settings.max_speed);
}

void visit_fields(ZipLine::Input& input, FieldVisitor& field) { field({"grab"}, input.grab); }

void visit_fields(ZipLine::State& state, FieldVisitor& field) {
    field({"cable"}, state.cable);
    field({"share", "", between(0, 1)}, state.progress);
    field({"speed", "m/s", between(0, 200)}, state.speed);
    field({"hands", "m"}, state.hands);
    field({"delay_left", "s", at_least(0)}, state.delay_left);
}

Result<void> validate(const ZipLine::Settings& settings) {
    const Result<void> ranges = check_ranges(settings);
    return ranges && settings.max_speed < settings.min_speed ? field_error("max_speed", "must be at least min_speed")
                                                             : ranges;
}

}  // namespace gambol::moves
