#pragma once

#include <gambol/character/parkour.hpp>
#include <gambol/core/random.hpp>

#include "check/subject.hpp"

namespace gambol::check {

/// What came of one try, from rest to rest.
struct Trip {
    Route route{};                     ///< Exactly as it was played.
    parkour::State end{};              ///< Unless it fell.
    std::optional<Position> fell{};    ///< Where it passed the last ground, if it left the world.
    std::vector<std::size_t> goals{};  ///< Those that it touched.
};

/// Plays short trips with the real controller. One serves one thread.
class Scout {
public:
    /// `subject` must outlive it.
    explicit Scout(const Subject& subject) : subject_(&subject) {}

    [[nodiscard]] parkour::State at_start() const;
    /// From the start until the body rests.
    [[nodiscard]] Trip arrive();
    /// Walks `stride` metres and leaps in eight directions; where the way is blocked, crouches, jumps and climbs.
    [[nodiscard]] std::vector<Trip> look_round(const parkour::State& from, float stride);
    /// Many more tries, in random directions and at the goals near by.
    [[nodiscard]] std::vector<Trip> try_hard(const parkour::State& from, Random random);
    /// Plays a trip again, and shows `watch` the body after each step.
    void retrace(const parkour::State& from, const Route& route, FunctionRef<void(const character::State&)> watch);

private:
    /// When a stroke ends, if not after all of its steps.
    enum class Until : std::uint8_t { time, landed };

    struct Leg {
        Stroke stroke{};
        Until until = Until::time;
    };

    [[nodiscard]] int steps_in(float seconds) const;
    [[nodiscard]] Trip play(const parkour::State& from, std::initializer_list<Leg> legs);
    [[nodiscard]] Trip leap(const parkour::State& from, Vec3 run_up, float seconds, Vec3 heading);
    [[nodiscard]] Trip climb(const parkour::State& from, Vec3 heading);
    /// One step, as `gambol sim` would make it. False once the body has left the world.
    bool step(const Stroke& stroke, Trip& trip);
    void note_goals(Trip& trip) const;
    [[nodiscard]] Position brink() const;
    void come_to_rest(Trip& trip);

    const Subject* subject_;
    std::unique_ptr<character::Cache> cache_ = std::make_unique<character::Cache>();
    EventBuffer<character::Event> events_;
    Stroke held_;
    std::vector<Position> flight_;  ///< Where the body has been since it last stood.
};

}  // namespace gambol::check
