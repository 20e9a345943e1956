#pragma once

#include <gambol/character/parkour.hpp>
#include <gambol/core/random.hpp>

#include "check/subject.hpp"

namespace gambol::check {

/// The result of one try, which starts and ends at rest.
struct Trip {
    Inputs inputs{};                   ///< Exactly as they were played.
    parkour::State end{};              ///< Means nothing after a fall.
    std::optional<Position> fell{};    ///< Where the body passed the last ground, if it left the world.
    std::vector<std::size_t> goals{};  ///< The goals that the body touched.
};

/// Plays short trips with the real controller, in its own copy of the world. Each thread needs one.
class Explorer {
public:
    /// `subject` must outlive it.
    explicit Explorer(const Subject& subject) : subject_(&subject), world_(subject.world) {}

    /// Puts the moving bodies where they are at `moment`, for the trips that follow.
    void set_moment(Moment moment);
    [[nodiscard]] const World& world() const { return world_; }

    /// The state in which a scenario file would put the character down at `pose`.
    [[nodiscard]] static parkour::State state_at(const Pose& pose);
    /// Whether a standing character fits at `pose`.
    [[nodiscard]] bool has_room(const Pose& pose) const;
    /// Puts the character down at `pose`, and waits until it rests.
    [[nodiscard]] Trip arrive(const Pose& pose);
    /// Walks `stride` metres and leaps in eight directions; where the way is blocked, crouches, jumps and climbs.
    [[nodiscard]] std::vector<Trip> try_each_direction(const parkour::State& from, float stride);
    /// Makes many more tries, in random directions and toward the goals nearby.
    [[nodiscard]] std::vector<Trip> try_at_random(const parkour::State& from, Random random);
    /// Plays a trip again, and shows `watch` the body after each step.
    void replay(const parkour::State& from, const Inputs& inputs, FunctionRef<void(const character::State&)> watch);

private:
    /// A phase ends after all of its steps, or as soon as the body has landed.
    enum class Until : std::uint8_t { time, landed };

    struct Phase {
        HeldInput held{};
        Until until = Until::time;
    };

    struct Airborne {
        Position position{};
        Vec3 up{};
    };

    [[nodiscard]] int steps_in(float seconds) const;
    [[nodiscard]] Trip play(const parkour::State& from, std::initializer_list<Phase> phases);
    [[nodiscard]] Trip leap(const parkour::State& from, Vec3 run_up, float seconds, Vec3 heading);
    [[nodiscard]] Trip climb(const parkour::State& from, Vec3 heading);
    /// Makes one step, as `gambol sim` would. Returns false once the body has left the world.
    bool step(const HeldInput& held, Trip& trip);
    void note_goals(Trip& trip) const;
    /// The point of a fall after which there was no more ground under the body.
    [[nodiscard]] Position last_over_ground() const;
    void come_to_rest(Trip& trip);

    const Subject* subject_;
    StaticWorld world_;
    std::optional<Moment> moment_;
    std::unique_ptr<character::Cache> cache_ = std::make_unique<character::Cache>();
    EventBuffer<character::Event> events_;
    HeldInput held_;
    std::vector<Airborne> flight_;  ///< Where the body has been since it last stood.
};

}  // namespace gambol::check
