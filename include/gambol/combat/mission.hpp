#pragma once

// A mission as data: stages that end when their objectives are destroyed. It knows entities only by name and id, so
// it runs over any level.

#include <array>
#include <span>
#include <string>
#include <vector>

#include <gambol/combat/entity.hpp>
#include <gambol/core/events.hpp>

namespace gambol::combat {

inline constexpr std::size_t max_mission_entities = 512;

struct StagePlan {
    std::string title{};
    std::string message{};
    std::vector<std::string> destroy{};
    std::vector<std::string> activate{};
    std::vector<std::string> remove{};
};

struct MissionPlan {
    std::int32_t lives = 3;
    std::vector<StagePlan> stages{};
};

/// What a mission needs to know of one of the level's things to tell whether it can be finished.
struct MissionEntity {
    std::string name{};  ///< May be empty for one that no stage names.
    EntityId entity{};
    bool mortal = true;
    bool dormant = false;                   ///< Cannot be hurt until a stage activates it.
    std::vector<std::string> guarded_by{};  ///< Cannot be hurt until all of these are dead or removed.
};

enum class Outcome : std::uint8_t { playing, victory, defeat };

/// Copy it to roll back.
struct MissionState {
    Outcome outcome = Outcome::playing;
    std::uint32_t stage = 0;
    std::int32_t lives = 0;
    std::array<std::uint64_t, max_mission_entities / 64> dead{};  ///< A bit for each entity.
};

struct MissionEvent {
    enum class Type : std::uint8_t { stage_began, objective_added, objective_done, activate, remove, victory, defeat };

    Type type = Type::stage_began;
    std::uint32_t stage = 0;
    EntityId entity{};  ///< For the four types that concern one.
};

[[nodiscard]] Names choice_names(Outcome outcome);
[[nodiscard]] Names choice_names(MissionEvent::Type type);
void visit_fields(StagePlan& stage, FieldVisitor& field);
void visit_fields(MissionPlan& plan, FieldVisitor& field);
void visit_fields(MissionState& state, FieldVisitor& field);

/// A plan that has been checked against a level. It never changes: progress is in a `MissionState`.
class Mission {
public:
    /// Refuses a plan that names an unknown entity or can never finish. The error's field is the place, such as
    /// `stage[1].destroy[0]`, or `entity[3].name` for the fourth of `entities`.
    [[nodiscard]] static Result<Mission> create(MissionPlan plan, std::span<const MissionEntity> entities);

    [[nodiscard]] const MissionPlan& plan() const { return plan_; }

    /// Begins the first stage.
    [[nodiscard]] MissionState start(Events<MissionEvent>& events) const;
    /// Tell it of every death. An objective that dies before its stage counts when that stage comes.
    void report_death(EntityId entity, MissionState& state, Events<MissionEvent>& events) const;
    /// Takes a life; losing the last is defeat.
    void report_player_death(MissionState& state, Events<MissionEvent>& events) const;

    /// Reports the current stage's objectives that still live.
    void objectives(const MissionState& state, FunctionRef<void(EntityId)> report) const;

private:
    /// Indices into `entities_`.
    struct Stage {
        std::vector<std::size_t> destroy{};
        std::vector<std::size_t> activate{};
        std::vector<std::size_t> remove{};
    };

    Mission() = default;

    [[nodiscard]] Result<void> check_can_finish(std::span<const MissionEntity> entities) const;
    void begin_stage(const MissionState& state, Events<MissionEvent>& events) const;
    void advance(MissionState& state, Events<MissionEvent>& events) const;

    MissionPlan plan_;
    std::vector<Stage> stages_;
    std::vector<EntityId> entities_;
};

}  // namespace gambol::combat
