#pragma once

// The parts that all the character benchmarks use: a level, scripted input, and totals of travel and overlaps.

#include <memory>

#include "audit/trial.hpp"
#include "bench/harness.hpp"
#include "stage/stage.hpp"

namespace gambol::app {

inline constexpr InputPattern walking_pattern{.jump_chance = 0.2f};

/// Describes the work that both sides of a comparison do.
struct Course {
    Site site{};
    Audit audit{};
    InputPattern pattern{};
    character::Settings settings{};
    std::vector<Pose> starts{};  ///< One for each body.
    Schedule schedule{};
    std::uint64_t seed = 0;  ///< Seeds the first body's input, and each later body adds 1.
    float dt = trial_dt;     ///< s
    /// The peer is set up for its best behaviour, not for its best speed.
    bool favours_quality = false;
    bool crowded = false;  ///< The bodies collide with each other.
};

/// Makes a site from the level's geometry, with places to stand. Without a level, it returns the generated halls.
[[nodiscard]] Result<Site> site_for(const std::optional<io::Level>& level);
[[nodiscard]] Result<void> add_colliders(const Site& site, Stage& stage);
/// Makes a course, and adds its colliders to `stage`. It fails if `site` is an error, or has no room for the body.
[[nodiscard]] Result<Course> make_course(Result<Site> site, const InputPattern& pattern, const mover::Parts& parts,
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

    /// Sets the 99th percentile and the slowest step in `timing` by timing each body alone. Timing whole steps would
    /// average them away.
    void time_slow_steps(Timing& timing);

    /// Returns the mean distance (m) that a body travelled in the first run. For a walker it is measured horizontally.
    [[nodiscard]] double travel() const { return travel_ / static_cast<double>(inputs_.size()); }
    /// Returns the overlaps of the first run, which the other runs repeat exactly.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// Returns the depth (m) of the deepest overlap between two bodies of a crowd in the first run.
    [[nodiscard]] double deepest_between_bodies() const { return deepest_between_bodies_; }
    /// How often a body left the site in the first run.
    [[nodiscard]] int restarts() const { return restarts_; }

    /// Steps only the first body, with `input` in place of the course's random input.
    void drive(const character::Input& input);
    /// Returns the pose that the body's capsules are relative to.
    [[nodiscard]] virtual Pose pose_of(std::size_t body) const = 0;
    [[nodiscard]] virtual bool is_on_ground(std::size_t body) const = 0;

protected:
    [[nodiscard]] const Course& course() const { return *course_; }
    /// Returns each body's input for this step.
    [[nodiscard]] std::span<character::Input> inputs() { return inputs_; }

    /// Does the work of `before_step` for one body.
    void give_input(std::size_t body, int index);
    /// Does the work that a step needs only once, before any body moves.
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

/// Gambol's side of a comparison. It times a whole `character::step` for each body, including refills of the cache.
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
