#pragma once

#include <gambol/character/parkour.hpp>
#include <gambol/character/predict.hpp>
#include <gambol/character/root_motion.hpp>

#include "c/controller.hpp"
#include "c/world.hpp"

namespace gambol::c {

inline constexpr std::size_t max_state_bytes = 4096;

struct CharacterEvents {
    EventBuffer<character::Event> body{};
    EventBuffer<gambol_event> modes{};
};

/// The settings and the state that the functions of `parkour` take.
struct Runner {
    parkour::Settings settings{};
    parkour::State state{};
};

/// The added mode that is in control of the body.
struct ActiveMode {
    std::string_view name = "none";
    std::optional<Position> hands{};  ///< The point that the body hangs from.
};

/// A character with any added modes.
class Character : public Object {
public:
    static constexpr const char* kind = "a character";

    [[nodiscard]] virtual character::Settings& body_settings() = 0;
    [[nodiscard]] virtual character::State& body() = 0;
    [[nodiscard]] virtual const QueryFilter& filter() const = 0;
    /// Absent without parkour.
    [[nodiscard]] virtual std::optional<Runner> runner() const = 0;
    [[nodiscard]] virtual ActiveMode active_mode() const = 0;

    /// Refuses a bad value in `modes` before it changes anything.
    virtual character::Output step(const character::Input& input, const gambol_modes_input& modes, const World& world,
                                   float dt, CharacterEvents& events) = 0;
    /// The state as plain bytes, at most `max_state_bytes` of them. They serve only for copies in memory.
    [[nodiscard]] virtual std::span<std::byte> state_bytes() = 0;
    /// Runs `trial`, and puts the state back as it was.
    virtual void try_out(FunctionRef<void()> trial) = 0;

    character::Cache cache;
    gambol_handle cached_world = 0;
    // Scratch buffers for converted arrays. They are kept so that later calls allocate nothing.
    std::vector<character::PredictedStep> predicted_path;
    std::vector<character::RootKey> root_keys;
    std::vector<character::Warp> warps;
};

/// A character in a world, for one call.
class Placed {
public:
    Placed(gambol_handle character, gambol_handle world);

    [[nodiscard]] Character& self() const { return *character_; }
    [[nodiscard]] const World& world() const { return world_->world(); }
    /// Converts the input, and adds the character's filter and the id of its own body.
    [[nodiscard]] character::Input input(const gambol_character_input& c_input) const;

private:
    std::shared_ptr<Character> character_;
    std::shared_ptr<WorldObject> world_;
    BodyId own_body_;
};

/// The code that all kinds of character share. It assumes that `Settings` and `State` each have a `body`.
template <class Settings, class State> struct CharacterWith : Controller<Filtered<Settings>, State, Character> {
    [[nodiscard]] character::Settings& body_settings() override { return this->tuning.own.body; }
    [[nodiscard]] character::State& body() override { return this->now.body; }
    [[nodiscard]] const QueryFilter& filter() const override { return this->tuning.filter; }

    [[nodiscard]] std::span<std::byte> state_bytes() override {
        static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= max_state_bytes);
        return std::as_writable_bytes(std::span(&this->now, 1));
    }

    void try_out(FunctionRef<void()> trial) override {
        const State before = this->now;
        trial();
        this->now = before;
    }
};

void write_output(const character::State& body, const CharacterEvents& events, const character::Output& pushes,
                  gambol_character_output& output);

[[nodiscard]] inline gambol_event to_c(const parkour::Event& event) {
    return {text_of(event.type), text_of(event.move), text_of(event.reason), 0, to_c(event.hand)};
}

}  // namespace gambol::c
