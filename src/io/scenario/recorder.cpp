#include <gambol/io/scenario_recorder.hpp>

#include <algorithm>

#include <gambol/character/assembly.hpp>
#include <gambol/io/toml.hpp>

#include "io/scenario/recorded_step.hpp"

namespace gambol::io {
namespace {

struct RecordedCharacter {
    parkour::Settings settings{};
    character::Assembly assembly{};
    parkour::State state{};

    friend void visit_fields(RecordedCharacter& table, FieldVisitor& field) {
        visit_fields(table.settings, field);
        visit_fields(table.assembly, field);
        field({"state"}, table.state);
    }
};

/// All of the file but its scenery and its input.
struct RecordedHead {
    double duration = 0.0;
    double rate = 0.0;
    std::string backend{};
    RecordedCharacter character{};

    friend void visit_fields(RecordedHead& head, FieldVisitor& field) {
        field({"duration"}, head.duration);
        field({"rate"}, head.rate);
        field({"backend"}, head.backend);
        field({"character"}, head.character);
    }
};

/// Steps a second: a whole number, where one gives the longest step's length.
double recorded_rate(RecordedSteps steps) {
    const float longest = (*std::ranges::max_element(steps, {}, &RecordedStep::dt))->dt;
    const double rate = std::min(1.0 / longest, ScenarioFormat::max_rate);
    return static_cast<float>(1.0 / std::round(rate)) == longest ? std::round(rate) : rate;
}

/// m, from the body's origin to its farthest point.
float body_extent(const character::Settings& settings) {
    float extent = 0.0f;
    for (const Capsule& part : colliding_parts(settings, settings.height)) {
        extent = std::max(extent, std::max(length(part.a), length(part.b)) + part.radius);
    }
    return extent;
}

}  // namespace

struct ScenarioRecorder::Contents {
    float reach = 0.0f;
    std::vector<RecordedStep> ring{};
    std::size_t next = 0;   ///< The place in `ring` of the next step.
    std::size_t count = 0;  ///< How many before it are kept.
    std::size_t most_nearby = 0;
    parkour::Settings settings{};

    /// `settings` are the step's already.
    void add(const character::Input& input, const World& world, float dt, const parkour::State& state) {
        const character::State& body = state.body;
        if (!(dt > 0.0f) || !is_finite(body.pose)) {
            return;
        }
        count = body.started && body.pose.position == body.last_position ? std::min(count + 1, ring.size()) : 1;
        RecordedStep& step = ring[next];
        next = (next + 1) % ring.size();
        step.state = state;
        step.input = input;
        step.dt = std::min(dt, 1.0f);
        const Vec3 pushes = input.knock_back * step.dt + input.root_motion.value_or(Vec3{});
        const Vec3 travel = body.velocity * step.dt + (is_finite(pushes) ? pushes : Vec3{});
        const Vec3 half = splat(body_extent(settings.body) + reach + (is_finite(travel) ? length(travel) : 0.0f));
        step.reach = {body.pose.position - half, body.pose.position + half};

        QueryFilter filter = input.filter;
        filter.include = Include::both;
        step.nearby.clear();
        step.nearby.reserve(most_nearby);
        world.colliders(step.reach, filter, [&](const Collider& collider) {
            if (collider.id != input.self && collider.id != body.proxy) {
                step.nearby.push_back(collider);
            }
        });
        most_nearby = std::max(most_nearby, step.nearby.size());
    }
};

ScenarioRecorder::ScenarioRecorder(const RecorderOptions& options) : contents_(std::make_unique<Contents>()) {
    contents_->reach = options.reach > 0.0f ? options.reach : 0.0f;
    contents_->ring.resize(std::max<std::size_t>(options.steps, 1));
}

ScenarioRecorder::ScenarioRecorder(ScenarioRecorder&& other) noexcept = default;
ScenarioRecorder& ScenarioRecorder::operator=(ScenarioRecorder&& other) noexcept = default;
ScenarioRecorder::~ScenarioRecorder() = default;

void ScenarioRecorder::record(const character::Settings& settings, const character::Input& input, const World& world,
                              float dt, const character::State& state) {
    // A scenario's character has the parkour moves, none of which begins by itself.
    character::Input without_moves = input;
    without_moves.traverse = false;
    contents_->settings = {settings};
    contents_->add(without_moves, world, dt, {state});
}

void ScenarioRecorder::record(const parkour::Settings& settings, const character::Input& input, const World& world,
                              float dt, const parkour::State& state) {
    contents_->settings = settings;
    contents_->add(input, world, dt, state);
}

void ScenarioRecorder::clear() { contents_->count = 0; }

Result<std::string> ScenarioRecorder::to_toml(const World& world) const {
    const Contents& contents = *contents_;
    if (contents.count == 0) {
        return Error{"no step has been recorded"};
    }
    std::vector<const RecordedStep*> steps;
    for (std::size_t age = contents.count; age > 0; --age) {
        steps.push_back(&contents.ring[(contents.next + contents.ring.size() - age) % contents.ring.size()]);
    }
    const double rate = recorded_rate(steps);
    const std::vector<ScenarioBody> scenery = recorded_scenery(steps, rate, world);
    // The static world is in every build, and keeps each vertex as it is.
    const bool needs_dynamics = std::ranges::any_of(scenery, [](const ScenarioBody& body) { return !!body.mass; });
    RecordedHead head{static_cast<double>(steps.size()) / rate,
                      rate,
                      needs_dynamics ? "" : "static",
                      {.settings = contents.settings, .state = steps.front()->state}};
    for (const Capsule& part : std::exchange(head.character.settings.body.parts, {})) {
        head.character.assembly.parts.push_back({.radius = part.radius, .a = part.a, .b = part.b});
    }
    std::string text = io::to_toml(head, {.version = ScenarioFormat::version, .only_changes = true});
    for (const ScenarioBody& body : scenery) {
        text += to_scenario_toml(body);
    }
    text += recorded_inputs(steps, rate);
    if (const Result<Document> parsed = parse_toml(text, "the scenario"); !parsed) {
        return Error{parsed.error().message + "; keep fewer steps, or lower the recorder's reach"};
    }
    return text;
}

Result<void> ScenarioRecorder::save(const std::string& path, const World& world) const {
    const Result<std::string> text = to_toml(world);
    return text ? write_file(path, *text) : Error{path + ": not saved, because " + text.error().message};
}

}  // namespace gambol::io
