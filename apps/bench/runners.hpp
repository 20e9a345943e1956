#pragma once

// What the cases that move characters share: a level, a script, and a tally of travel and overlaps.

#include <memory>

#include "audit/trial.hpp"
#include "bench/harness.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

inline constexpr Routine walking_routine{.jump_chance = 0.2f};

/// Describes the work that both sides of a comparison do.
struct Course {
    Site site{};
    Audit audit{};
    Routine routine{};
    character::Settings settings{};
    std::vector<Pose> starts{};  ///< One for each body.
    Schedule schedule{};
    std::uint64_t seed = 0;  ///< Seeds the first body's input, and each later body adds 1.
    float dt = trial_dt;     ///< s
    /// The peer is set up for its best behaviour, not for its best speed.
    bool careful = false;
    bool crowded = false;  ///< The bodies collide with each other.
};

/// The level's geometry with places to stand in it, or without a level our own halls.
[[nodiscard]] Result<Site> site_for(const std::optional<io::Level>& level);
[[nodiscard]] Result<void> add_colliders(const Site& site, Stage& stage);
/// Furnishes `stage` too. Fails if `site` did, or has no room for the body.
[[nodiscard]] Result<Course> make_course(Result<Site> site, const Routine& routine, const mover::Parts& parts,
                                         const BenchInput& input, Stage& stage, int bodies = 32);

/// Bodies that follow a course. One that leaves the site starts again.
class Runners : public Contender {
public:
    /// `course` must outlive this.
    explicit Runners(const Course& course);

    void reset() final;
    void before_step(int index) final;
    void step(int index) override;
    void after_step(int index) final;

    /// Gives `timing` the slow steps of single bodies. Timing whole steps would average them away.
    void time_slow_steps(Timing& timing);

    /// m that a body went in the first run, on average. For a walker it is measured horizontally.
    [[nodiscard]] double travel() const { return travel_ / static_cast<double>(inputs_.size()); }
    /// They come from the first run, which the others repeat.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// m, of the deepest overlap between two bodies of a crowd in the first run.
    [[nodiscard]] double deepest_between_bodies() const { return deepest_between_bodies_; }
    /// How often a body left the site in the first run.
    [[nodiscard]] int restarts() const { return restarts_; }

    /// Steps the first body alone, by `input` and not by the course's routine.
    void drive(const character::Input& input);
    /// The frame in which the body's capsules now are.
    [[nodiscard]] virtual Pose pose_of(std::size_t body) const = 0;
    [[nodiscard]] virtual bool is_on_ground(std::size_t body) const = 0;

protected:
    [[nodiscard]] const Course& course() const { return *course_; }
    /// For this step, by body.
    [[nodiscard]] std::span<character::Input> inputs() { return inputs_; }

    /// What `before_step` does for one body.
    void give_input(std::size_t body, int index);
    /// What a step does once for all the bodies, before any moves.
    virtual void prepare() {}
    virtual void step_body(std::size_t body) = 0;

private:
    /// Puts a body at rest at `start`.
    virtual void place(std::size_t body, const Pose& start) = 0;

    void tally();

    const Course* course_;
    std::vector<character::Input> inputs_;
    std::vector<Position> last_positions_;
    int runs_begun_ = 0;
    int restarts_ = 0;
    double travel_ = 0.0;
    double deepest_between_bodies_ = 0.0;
    Findings findings_;
};

/// Gambol's side: a whole `character::step` for each body, with its cache's refills.
class OurRunners : public Runners {
public:
    /// `world` must outlive this.
    OurRunners(const Course& course, const World& world);

    [[nodiscard]] Pose pose_of(std::size_t body) const override { return states_[body].pose; }
    [[nodiscard]] bool is_on_ground(std::size_t body) const override { return is_grounded(states_[body]); }

protected:
    [[nodiscard]] std::span<const character::State> states() const { return states_; }
    void step_body(std::size_t body) final;

private:
    void place(std::size_t body, const Pose& start) override;

    const World* world_;
    std::vector<character::State> states_;
    std::vector<character::Cache> caches_;
};

[[nodiscard]] BenchRow time_both(const Course& course, Runners& ours, const std::string& peer_name, Runners& peer);

/// Times both, and adds each side's travel and overlaps. The row is unfair if the travels differ by more than the
/// fraction `tolerance`.
[[nodiscard]] BenchRow race(const Course& course, Runners& ours, const std::string& peer_name, Runners& peer,
                            double tolerance);

}  // namespace gambol::app
