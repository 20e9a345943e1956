#include "audit/random_run.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

using character::Input;
using character::State;

/// m. This is much more than the skin width, so nothing this far away should slow a body.
constexpr double clear_margin = 0.03;

class RunAuditor {
public:
    RunAuditor(const RandomRun& run, const Audit& audit, const World& world, RunReport& report)
        : pattern_(run.pattern),
          settings_(settings_for(run.pattern, run.parts)),
          parts_(colliding_parts(settings_, settings_.height)),
          audit_(&audit),
          world_(&world),
          report_(&report) {}

    [[nodiscard]] std::span<const Capsule> parts() const { return parts_; }

    /// Takes one step, and returns a description of what was wrong with it, or empty text. `thorough` adds the slower
    /// checks.
    std::string step(const Input& input, bool thorough, State& state) {
        const State before = state;
        const character::Output output = advance(settings_, input, state);
        const double depth = audit_->depth(parts_, state.pose);
        report_->findings.note(depth);
        if (depth > overlap_tolerance) {
            return "overlaps by " + number_text(static_cast<float>(depth)) + " m";
        }
        const double detour = pattern_.speed * trial_dt + (pattern_.flies ? 0.1 : settings_.step_height + 0.1);
        if (audit_->crosses(parts_, before.pose, state.pose, detour)) {
            return "crosses a surface";
        }
        if (state.freedom != mover::OverlapStatus::free) {
            return "is " + std::string(name_of(state.freedom));
        }
        if (pattern_.flies && cuts_short(input, before, state.pose)) {
            return "cuts short a motion that is clear";
        }
        if (thorough && !repeats_with_empty_cache(input, before, state)) {
            return "goes another way with an empty cache";
        }
        const bool blocked = !output.blockers.empty() &&
                             distance(before.pose.position, state.pose.position) < 0.1f * pattern_.speed * trial_dt;
        return thorough && blocked && stays_wedged(state) ? "stays wedged beside a clear way" : "";
    }

private:
    character::Output advance(const character::Settings& settings, const Input& input, State& state) {
        EventBuffer<character::Event> events;
        return character::step(settings, input, *world_, trial_dt, state, *cache_, events);
    }

    bool cuts_short(const Input& input, State ghost, const Pose& reached) {
        const Pose from = ghost.pose;
        character::Settings unswept = settings_;
        unswept.sweep = false;
        advance(unswept, input, ghost);
        if (!audit_->path_is_free(parts_, from, ghost.pose, clear_margin)) {
            return false;
        }
        ++report_->clear_motions;
        return distance(reached.position, ghost.pose.position) > 1e-4f ||
               length(to_rotation_vector(reached.rotation * inverse(ghost.pose.rotation))) > 1e-4f;
    }

    bool repeats_with_empty_cache(const Input& input, State again, const State& reached) {
        cache_->clear();
        advance(settings_, input, again);
        return hash_fields(again) == hash_fields(reached);
    }

    /// Checks for getting stuck, by moving the body in directions that the audit finds clear. A flyer must make
    /// progress in each. A walker, which gravity also pulls on, must make progress in at least one.
    bool stays_wedged(const State& wedged) {
        constexpr float way = 0.2f;
        character::Settings slow = settings_;
        slow.walk_speed = 2.0f;
        int clear = 0;
        int taken = 0;
        for (int attempt = 0; attempt < 12 && clear < 3; ++attempt) {
            const Vec3 any = random_.direction();
            const Vec3 out = pattern_.flies ? any : normalized(flatten(any, unit_y), unit_x);
            const Pose end{wedged.pose.position + out * way, wedged.pose.rotation};
            if (!audit_->path_is_free(parts_, wedged.pose, end, 0.5 * settings_.skin)) {
                continue;
            }
            State state = wedged;
            for (long left = std::lround(way / (slow.walk_speed * trial_dt)); left > 0; --left) {
                advance(slow, {.move = out, .turn = Vec3{}}, state);
            }
            ++clear;
            taken += dot(state.pose.position - wedged.pose.position, out) > 0.5f * way ? 1 : 0;
        }
        report_->escape_attempts += clear;
        return pattern_.flies ? taken < clear : taken == 0 && clear > 0;
    }

    InputPattern pattern_;
    character::Settings settings_;
    mover::Parts parts_;
    const Audit* audit_;
    const World* world_;
    RunReport* report_;
    std::unique_ptr<character::Cache> cache_ = std::make_unique<character::Cache>();
    Random random_;
};

}  // namespace

RandomRun walker_run(std::uint64_t seed) {
    Random random{seed};
    return {.seed = seed, .pattern = {.speed = random.between(2.0f, 10.0f), .jump_chance = 0.3f}};
}

RandomRun compound_run(std::uint64_t seed) {
    Random random{seed};
    RandomRun run{.seed = seed, .steps = 120};
    run.pattern.flies = seed % 3 != 0;
    run.pattern.speed = mix(2.0f, 50.0f, square(random.unit()));
    run.pattern.turn_rate = random.between(30.0f, 720.0f);
    run.pattern.jump_chance = 0.3f;
    run.parts = random_parts(2 + random.below(15), random);
    if (!run.pattern.flies) {
        // A walker's origin is at its feet.
        float lowest = 0.0f;
        for (const Capsule& part : run.parts) {
            lowest = std::min(lowest, box_around(part).min.y);
        }
        for (Capsule& part : run.parts) {
            part = moved(part, unit_y * -lowest);
        }
    }
    return run;
}

void audit_run(const RandomRun& run, const Site& site, const Audit& audit, const World& world, RunReport& report) {
    RunAuditor auditor(run, audit, world, report);
    Random random{run.seed};
    const std::optional<Pose> start = find_room(site, audit, auditor.parts(), !run.pattern.flies, random);
    if (!start) {
        return;
    }
    State state = state_for(run.pattern, *start);
    for (int index = 0; index < run.steps; ++index) {
        const bool ends_heading = (index + 1) % steps_per_heading == 0;
        const std::string fault = auditor.step(input_for(run.pattern, run.seed, index), ends_heading, state);
        if (!fault.empty()) {
            report.faults.push_back("seed " + std::to_string(run.seed) +
                                    (run.pattern.flies ? ", flying" : ", walking") + ", step " + std::to_string(index) +
                                    ": " + fault);
            return;
        }
        if (!overlaps(site.bounds, {state.pose.position, state.pose.position})) {
            state = state_for(run.pattern, *start);
        }
    }
}

}  // namespace gambol::app
