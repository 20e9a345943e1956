// Times a VR body's whole step against the physics step inside it.

#include <gambol/vr/player.hpp>

#include "bench/harness.hpp"
#include "stage/jolt_stage.hpp"
#include "stage/vr_support.hpp"

namespace gambol::app {
namespace {

constexpr float dt = 1.0f / 90.0f;

/// Walks in circles over a floor and a low platform, waving, and jumps every few seconds.
class ScriptedVrPlayer final : public Contender {
public:
    explicit ScriptedVrPlayer(bool physics_alone) : physics_alone_(physics_alone) {}

    [[nodiscard]] float travel() const { return travel_; }

    void reset() override {
        player_.reset();
        dynamics_.reset();
        stage_ = make_jolt_stage();
        dynamics_ = make_dynamics(*stage_);
        static_cast<void>(stage_->add({{BoxShape{{100.0f, 1.0f, 100.0f}}, {{0.0, -0.5, 0.0}}}}));
        static_cast<void>(stage_->add({{BoxShape{{4.0f, 0.15f, 2.0f}}, {{8.0, 0.075, 0.0}}}}));
        player_.emplace(*vr::Player::create({}, stage_->world(), dynamics_.get()));
        travel_ = 0.0f;
    }

    void before_step(int index) override {
        const float time = static_cast<float>(index) * dt;
        const Vec3 wave{0.2f * portable::sin(5.0f * time), 0.2f * portable::cos(3.0f * time), 0.0f};
        const vr::Tracking rest;
        input_.tracking.head.position = rest.head.position + wave * 0.1f;
        input_.tracking.hands = {{rest.hands.left.position + wave}, {rest.hands.right.position - wave}};
        input_.controls = {.move = {0.0f, 1.0f}, .turn = 0.3f, .jump = index % 300 > 270};
        events_.clear();
        if (physics_alone_) {
            player_->before_physics(input_, dt, events_);
        }
    }

    void step(int /*index*/) override {
        if (physics_alone_) {
            stage_->step(dt);
            return;
        }
        stage_->step(player_->before_physics(input_, dt, events_));
        player_->after_physics(events_);
    }

    void after_step(int /*index*/) override {
        if (physics_alone_) {
            player_->after_physics(events_);
        }
        travel_ += length(player_->state().velocity) * dt;
    }

private:
    bool physics_alone_;
    std::unique_ptr<Stage> stage_;
    std::unique_ptr<vr::Dynamics> dynamics_;
    std::optional<vr::Player> player_;
    vr::Input input_;
    EventBuffer<vr::Event> events_;
    float travel_ = 0.0f;
};

}  // namespace

Result<BenchRow> bench_vr(const BenchInput& input) {
    ScriptedVrPlayer whole(false);
    ScriptedVrPlayer physics(true);
    BenchRow row = make_row("The same rig's physics alone",
                            compare({.runs = input.runs, .steps = input.quick ? 120 : 1800}, whole, physics));
    require_agreement("travel_m", whole.travel(), physics.travel(), 1e-6, row);
    return row;
}

}  // namespace gambol::app
