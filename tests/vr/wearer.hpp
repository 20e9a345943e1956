#pragma once

// A scripted person in a headset, on a stage.

#include <algorithm>
#include <functional>
#include <utility>

#include <gambol/vr/player.hpp>

#include "support/backend_test.hpp"

namespace gambol::test {

using vr::EventType;
using vr::Side;

struct Outfit {
    app::Backend backend = app::Backend::jolt;
    vr::LocomotionMode mode = vr::LocomotionMode::physical;
    int rate = 90;
    bool pushed_by_game = false;  ///< The player is given no `Dynamics`.
};

inline constexpr Surface grabbable{.tags = tag::grab};

/// The smallest and the largest of some values.
struct Extent {
    float low = 1e9f;
    float high = -1e9f;

    void add(double value) {
        low = std::min(low, static_cast<float>(value));
        high = std::max(high, static_cast<float>(value));
    }
};

class Wearer : public Scene {
public:
    using Watch = std::function<void()>;

    explicit Wearer(const Outfit& outfit);

    /// Makes the player from `settings`, in place of any other, and lets it settle.
    void start(const Position& position = {}, float yaw = 0.0f);
    /// Passes on a change to `settings`.
    void retune();
    void describe(const vr::ObjectTraits& traits);

    /// Commands last for this one step.
    void step();
    void run(float seconds, const Watch& watch = {});
    /// Whether `done` came true in time.
    bool run_until(float seconds, const std::function<bool()>& done);
    /// Moves tracked points steadily by `offset`.
    void move(std::initializer_list<Vec3*> points, Vec3 offset, float seconds, const Watch& watch = {});
    /// Moves a controller to a place in the world, and waits for the hand.
    void reach(Side side, const Position& point);
    void take(Side side, const Position& point);
    /// A crate that the right hand then holds by its middle.
    BodyId hold_crate(float mass, Vec3 size = splat(0.15f));
    /// Presses a button for `seconds`, and runs one step more.
    void tap(bool& button, float seconds = 0.05f);
    /// m that the feet rise in a jump.
    float jump_height(float press = 0.4f);
    /// A slope that rises toward -Z through the origin.
    BodyId add_ramp(float angle_in_degrees, const Surface& surface = {});
    /// Holds both hands high on a bar, and pulls the feet 0.3 m off the ground.
    void hang(Tags tags = tag::grab);

    [[nodiscard]] const vr::State& state() const { return player->state(); }
    [[nodiscard]] const vr::HandState& hand(Side side = Side::right) const { return state().hands[side]; }
    [[nodiscard]] float eyes() const { return vr::eye_height(state()); }
    [[nodiscard]] float speed() const { return length(vr::own_velocity(state())); }
    /// Degrees to the left.
    [[nodiscard]] float yaw() const { return degrees(state().yaw); }
    [[nodiscard]] std::vector<vr::Event> all(EventType type) const;
    [[nodiscard]] std::size_t count(EventType type) const { return all(type).size(); }

    const float dt;
    const bool physical;
    const std::unique_ptr<vr::Dynamics> dynamics;
    vr::Settings settings;
    vr::Input input;
    Vec3& head = input.tracking.head.position;
    Vec3& left = input.tracking.hands.left.position;
    Vec3& right = input.tracking.hands.right.position;
    vr::Controls& controls = input.controls;
    vr::HandControls& right_controls = input.controls.hands.right;
    std::vector<vr::Event> events;
    std::optional<vr::Player> player;
};

class WearerTest : public testing::TestWithParam<Outfit>, public Wearer {
public:
    WearerTest() : Wearer(GetParam()) {}
};

/// Whether the long forms of the tests are wanted.
[[nodiscard]] bool is_soaking();
/// The rig at each of `rates` on every back end with dynamics, and the capsule on every back end if `logical_too`.
[[nodiscard]] std::vector<Outfit> outfits(std::initializer_list<int> rates, bool logical_too);
[[nodiscard]] std::string outfit_name(const testing::TestParamInfo<Outfit>& info);

}  // namespace gambol::test

#define GAMBOL_VR_SUITE(suite, ...)                       \
    using suite = WearerTest;                             \
    GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(suite); \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(outfits(__VA_ARGS__)), outfit_name)

#define GAMBOL_IN_BOTH_MODES(suite) GAMBOL_VR_SUITE(suite, {90}, true)
#define GAMBOL_IN_LOGICAL_MODE(suite) GAMBOL_VR_SUITE(suite, {}, true)
#define GAMBOL_ON_THE_RIG(suite) GAMBOL_VR_SUITE(suite, {90}, false)
#define GAMBOL_AT_HEADSET_RATES(suite) GAMBOL_VR_SUITE(suite, {72, 90, 120}, false)
