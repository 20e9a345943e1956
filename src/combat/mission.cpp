#include <gambol/combat/mission.hpp>

#include <algorithm>

#include "core/field_path.hpp"

namespace gambol::combat {
namespace {

using Type = MissionEvent::Type;

std::string quoted(const std::string& name) { return '"' + name + '"'; }

bool is_dead(const MissionState& state, std::size_t index) {
    return ((state.dead[index / 64] >> (index % 64)) & 1U) != 0;
}

/// `entities.size()` where there is none of that name.
std::size_t index_of(std::span<const MissionEntity> entities, const std::string& name) {
    const auto named = [&](const MissionEntity& entity) { return !name.empty() && entity.name == name; };
    return static_cast<std::size_t>(std::find_if(entities.begin(), entities.end(), named) - entities.begin());
}

Result<std::vector<std::size_t>> resolve(std::span<const MissionEntity> entities, const std::vector<std::string>& names,
                                         const std::string& place) {
    std::vector<std::size_t> indices;
    for (const std::string& name : names) {
        const std::size_t index = index_of(entities, name);
        if (index == entities.size()) {
            return field_error(item_path(place, indices.size()),
                               "names " + quoted(name) + ", but no entity has that name");
        }
        if (std::find(indices.begin(), indices.end(), index) != indices.end()) {
            return field_error(item_path(place, indices.size()), "names " + quoted(name) + " twice");
        }
        indices.push_back(index);
    }
    return indices;
}

Result<void> check_entities(std::span<const MissionEntity> entities) {
    if (entities.size() > max_mission_entities) {
        return field_error("entity", "lists more than " + std::to_string(max_mission_entities) + " entities");
    }
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const MissionEntity& entity = entities[index];
        if (index_of(entities, entity.name) < index) {
            return field_error(item_path("entity", index) + ".name", "repeats " + quoted(entity.name));
        }
        if (const auto guards = resolve(entities, entity.guarded_by, item_path("entity", index) + ".guarded_by");
            !guards) {
            return guards.error();
        }
    }
    return {};
}

/// Which entities a player could have killed by some stage of a mission.
struct Reachability {
    std::span<const MissionEntity> entities{};
    std::vector<bool> awake = std::vector<bool>(entities.size());
    std::vector<bool> removed = std::vector<bool>(entities.size());
    std::vector<bool> killable = std::vector<bool>(entities.size());

    /// Why an entity cannot be killed now, or nothing.
    [[nodiscard]] std::string obstacle(std::size_t index) const {
        const MissionEntity& entity = entities[index];
        if (!entity.mortal) {
            return "cannot be hurt";
        }
        if (removed[index]) {
            return "has been removed by then";
        }
        if (entity.dormant && !awake[index]) {
            return "is still dormant then";
        }
        for (const std::string& name : entity.guarded_by) {
            if (const std::size_t guard = index_of(entities, name); !removed[guard] && !killable[guard]) {
                return "is still guarded by " + quoted(name) + " then";
            }
        }
        return {};
    }

    /// Killing a guard may open the way to another entity, so this repeats until nothing changes.
    void find_killable() {
        killable.assign(entities.size(), false);
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t index = 0; index < entities.size(); ++index) {
                if (!killable[index] && obstacle(index).empty()) {
                    killable[index] = true;
                    changed = true;
                }
            }
        }
    }
};

}  // namespace

Names choice_names(Outcome /*outcome*/) {
    static constexpr std::string_view names[] = {"playing", "victory", "defeat"};
    return names;
}

Names choice_names(MissionEvent::Type /*type*/) {
    static constexpr std::string_view names[] = {"stage_began", "objective_added", "objective_done", "activate",
                                                 "remove",      "victory",         "defeat"};
    return names;
}

void visit_fields(StagePlan& stage, FieldVisitor& field) {
    field({"title", "", {}, "This tells the player what to do in the stage, in a few words."}, stage.title);
    field({"message", "", {}, "This message is shown as the stage begins."}, stage.message);
    field({"destroy", "", {}, "These entities are the objectives. The stage ends when all of them are dead."},
          stage.destroy);
    field({"activate", "", {}, "These dormant entities wake as the stage begins."}, stage.activate);
    field({"remove", "", {}, "These entities are taken out of the world as the stage begins."}, stage.remove);
}

void visit_fields(MissionPlan& plan, FieldVisitor& field) {
    field({"lives", "", between(1, 1000), "The mission is lost when the player has died this many times."}, plan.lives);
    field({"stage", "", {}, "These are the mission's stages, in order."}, plan.stages);
}

void visit_fields(MissionState& state, FieldVisitor& field) {
    field({"outcome"}, state.outcome);
    field({"stage"}, state.stage);
    field({"lives", "", at_least(0)}, state.lives);
    field({"dead"}, state.dead);
}

Result<Mission> Mission::create(MissionPlan plan, std::span<const MissionEntity> entities) {
    for (const Result<void>& check : {check_ranges(plan), check_entities(entities)}) {
        if (!check) {
            return check.error();
        }
    }
    if (plan.stages.empty() || plan.stages.size() > max_mission_entities) {
        return field_error("stage", "must list from 1 to " + std::to_string(max_mission_entities) + " stages");
    }
    Mission mission;
    for (const StagePlan& stage : plan.stages) {
        const std::string place = item_path("stage", mission.stages_.size());
        if (stage.destroy.empty()) {
            return field_error(place + ".destroy", "must name at least one objective");
        }
        const std::array lists{resolve(entities, stage.destroy, place + ".destroy"),
                               resolve(entities, stage.activate, place + ".activate"),
                               resolve(entities, stage.remove, place + ".remove")};
        for (const auto& list : lists) {
            if (!list) {
                return list.error();
            }
        }
        mission.stages_.push_back({*lists[0], *lists[1], *lists[2]});
    }
    if (const Result<void> finishes = mission.check_can_finish(entities); !finishes) {
        return finishes.error();
    }
    for (const MissionEntity& entity : entities) {
        mission.entities_.push_back(entity.entity);
    }
    mission.plan_ = std::move(plan);
    return mission;
}

Result<void> Mission::check_can_finish(std::span<const MissionEntity> entities) const {
    Reachability reachability{entities};
    for (std::size_t number = 0; number < stages_.size(); ++number) {
        const Stage& stage = stages_[number];
        for (const std::size_t index : stage.activate) {
            reachability.awake[index] = true;
        }
        for (const std::size_t index : stage.remove) {
            reachability.removed[index] = true;
        }
        reachability.find_killable();
        for (std::size_t objective = 0; objective < stage.destroy.size(); ++objective) {
            if (const std::size_t index = stage.destroy[objective]; !reachability.killable[index]) {
                return field_error(
                    item_path(item_path("stage", number) + ".destroy", objective),
                    "can never be done: " + quoted(entities[index].name) + " " + reachability.obstacle(index));
            }
        }
    }
    return {};
}

MissionState Mission::start(Events<MissionEvent>& events) const {
    const MissionState state{.lives = plan_.lives};
    begin_stage(state, events);
    return state;
}

void Mission::begin_stage(const MissionState& state, Events<MissionEvent>& events) const {
    const Stage& stage = stages_[state.stage];
    events.push({Type::stage_began, state.stage});
    for (const std::size_t index : stage.remove) {
        events.push({Type::remove, state.stage, entities_[index]});
    }
    for (const std::size_t index : stage.activate) {
        events.push({Type::activate, state.stage, entities_[index]});
    }
    objectives(state, [&](EntityId entity) { events.push({Type::objective_added, state.stage, entity}); });
}

void Mission::advance(MissionState& state, Events<MissionEvent>& events) const {
    const auto dead = [&](std::size_t index) { return is_dead(state, index); };
    while (std::all_of(stages_[state.stage].destroy.begin(), stages_[state.stage].destroy.end(), dead)) {
        if (state.stage + 1 == stages_.size()) {
            state.outcome = Outcome::victory;
            events.push({Type::victory, state.stage});
            return;
        }
        ++state.stage;
        begin_stage(state, events);
    }
}

void Mission::report_death(EntityId entity, MissionState& state, Events<MissionEvent>& events) const {
    const auto index =
        static_cast<std::size_t>(std::find(entities_.begin(), entities_.end(), entity) - entities_.begin());
    if (state.outcome != Outcome::playing || state.stage >= stages_.size() || index == entities_.size() ||
        is_dead(state, index)) {
        return;
    }
    state.dead[index / 64] |= std::uint64_t{1} << (index % 64);
    const std::vector<std::size_t>& wanted = stages_[state.stage].destroy;
    if (std::find(wanted.begin(), wanted.end(), index) != wanted.end()) {
        events.push({Type::objective_done, state.stage, entity});
        advance(state, events);
    }
}

void Mission::report_player_death(MissionState& state, Events<MissionEvent>& events) const {
    if (state.outcome == Outcome::playing && --state.lives <= 0) {
        state.lives = 0;
        state.outcome = Outcome::defeat;
        events.push({Type::defeat, state.stage});
    }
}

void Mission::objectives(const MissionState& state, FunctionRef<void(EntityId)> report) const {
    if (state.stage >= stages_.size()) {
        return;  // The state was saved from another mission.
    }
    for (const std::size_t index : stages_[state.stage].destroy) {
        if (!is_dead(state, index)) {
            report(entities_[index]);
        }
    }
}

}  // namespace gambol::combat
