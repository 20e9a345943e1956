#pragma once

// Scripted runs of every controller, which the pinned hashes, the snapshot tests and the fuzzer share. They need
// nothing but the library and a stage. So that they are bit-identical everywhere, they use no trigonometry of libm's
// and no <random>, and draw random numbers only in statements of their own or inside braces.

#include <functional>
#include <set>

#include <gambol/core/events.hpp>
#include <gambol/core/snapshot.hpp>

#include "stage/stage.hpp"

namespace gambol::test {

using Bytes = std::vector<std::byte>;

/// One of the states that a run goes on from.
struct Piece {
    std::string kind;
    std::function<Bytes()> save;
    std::function<Result<void>(std::span<const std::byte>)> load;
    std::function<StructRef()> fields;  ///< Of the state, or of a part of it. Only for reading.
    /// A snapshot of a copy of the state, after a change to its fields.
    std::function<Bytes(FunctionRef<void(const StructRef&)> change)> forge;
};

template <class T> Bytes forged(T copy, FunctionRef<void(const StructRef&)> change) {
    change(struct_ref(copy));
    return save_snapshot(copy);
}

/// A scene, controllers in it, and a player who goes by the tick and by what the pieces hold.
class Run {
public:
    /// `ticks` is its length. `goals` are what it must be seen to do in that time, for its hash to mean anything.
    Run(app::Backend backend, int ticks, std::vector<std::string> goals);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    virtual ~Run() = default;

    /// One tick. Its states and outputs are folded into `hash`.
    void step();
    [[nodiscard]] bool finished() const { return tick >= length; }
    /// The goals that have not been met, with a blank before each.
    [[nodiscard]] std::string missed_goals() const;

    const int length;
    const std::unique_ptr<app::Stage> stage;
    int tick = 0;
    std::uint64_t hash = 0;
    std::vector<Piece> pieces;
    /// If set, it is shown each input, and each `dt`, just before a controller is, and may change it.
    FieldVisitor* meddler = nullptr;

protected:
    static constexpr float tick_time = 1.0f / 60.0f;

    virtual void advance() = 0;

    template <class T> void keep(const std::string& kind, T& state) {
        pieces.push_back({kind, [&state] { return save_snapshot(state); },
                          [&state](std::span<const std::byte> bytes) { return load_snapshot(bytes, state); },
                          [&state] { return struct_ref(state); },
                          [&state](auto change) { return forged(state, change); }});
    }

    template <class... T> void expose(T&... inputs) {
        if (meddler != nullptr) {
            ((*meddler)({"input"}, inputs), ...);
        }
    }
    [[nodiscard]] float exposed_dt();

    /// Folds outputs of any types that a field list takes into `hash`.
    template <class... T> void fold(T... outputs) {
        auto list = [&](FieldVisitor& field) { (field({}, outputs), ...); };
        hash = hash_fields(
            StructRef{&list, [](void* erased, FieldVisitor& field) { (*static_cast<decltype(list)*>(erased))(field); }},
            hash);
    }

    template <class Event, std::size_t Capacity> void take(const EventBuffer<Event, Capacity>& events) {
        for (const Event& event : events) {
            note(name_of(event.type));
            fold(event);
        }
    }

    void note(std::string_view deed, bool done = true);
    /// Whether the tick is from `first` up to, but not including, `end`.
    [[nodiscard]] bool during(int first, int end) const { return tick >= first && tick < end; }
    /// A sine of the time, at `rate` rad/s.
    [[nodiscard]] float wave(float rate) const;

    [[nodiscard]] const World& world() const { return stage->world(); }
    BodyId add(const app::BodyDescription& body);
    BodyId add_block(const Position& min, const Position& max, Tags tags = 0);
    /// A square of rough terrain from `corner`, with bumps up to `height`.
    BodyId add_terrain(const Position& corner, float spacing, float height);

private:
    std::vector<std::string> goals_;
    std::set<std::string, std::less<>> deeds_;
};

struct RunMaker {
    const char* name = "";
    std::unique_ptr<Run> (*make)(app::Backend backend) = nullptr;
};

std::unique_ptr<Run> make_walker_run(app::Backend backend);
std::unique_ptr<Run> make_flyer_run(app::Backend backend);
std::unique_ptr<Run> make_crowd_run(app::Backend backend);
std::unique_ptr<Run> make_parkour_run(app::Backend backend);
/// With the physical rig on a back end that has joints, and otherwise in logical mode.
std::unique_ptr<Run> make_vr_run(app::Backend backend);
std::unique_ptr<Run> make_camera_run(app::Backend backend);
std::unique_ptr<Run> make_hover_run(app::Backend backend);
std::unique_ptr<Run> make_combat_run(app::Backend backend);
std::unique_ptr<Run> make_input_run(app::Backend backend);

inline constexpr std::array<RunMaker, 9> all_runs{{{"walker", make_walker_run},
                                                   {"flyer", make_flyer_run},
                                                   {"crowd", make_crowd_run},
                                                   {"parkour", make_parkour_run},
                                                   {"vr", make_vr_run},
                                                   {"camera", make_camera_run},
                                                   {"hover", make_hover_run},
                                                   {"combat", make_combat_run},
                                                   {"input", make_input_run}}};

}  // namespace gambol::test
