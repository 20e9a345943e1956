#include <algorithm>

#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/smoothing.hpp>

#include "c/character.hpp"

namespace gambol::c {
namespace {

/// A copy of the state of either kind of character, with its field list.
struct AnyState {
    alignas(std::max_align_t) std::array<std::byte, max_state_bytes> bytes{};
    void (*visit)(void* object, FieldVisitor& visitor) = nullptr;
};

void visit_fields(AnyState& state, FieldVisitor& field) { state.visit(state.bytes.data(), field); }

AnyState take_state(Character& self) {
    AnyState state{.visit = self.state().visit};
    std::ranges::copy(self.state_bytes(), state.bytes.begin());
    return state;
}

void put_state(const AnyState& state, Character& self) {
    std::copy_n(state.bytes.begin(), self.state_bytes().size(), self.state_bytes().begin());
}

struct TickInput {
    character::Input body{};
    gambol_modes_input modes{};
    float dt = 0.0f;
};

bool is_same_event(const gambol_event& a, const gambol_event& b) {
    const std::string_view type = a.type;
    return type == b.type && std::string_view(a.move) == b.move && (!type.ends_with("_trigger") || a.body == b.body);
}

struct PredictionSettings {
    rollback::PredictorSettings predictor{};
    rollback::SmoothingSettings smoothing{};
};

void visit_fields(PredictionSettings& settings, FieldVisitor& field) {
    visit_fields(settings.predictor, field);
    field({"smoothing", "", {}, "These settings say how the jump of a correction is smoothed away."},
          settings.smoothing);
}

using Notices = EventBuffer<rollback::Notice<gambol_event>, std::extent_v<decltype(gambol_prediction::notices)>>;

struct Predictor final : Object {
    static constexpr const char* kind = "a predictor";

    [[nodiscard]] StructRef settings() const override { return read_only_ref(tuning); }
    void configure(std::span<const gambol_setting> /*changes*/) override {
        throw Refusal{GAMBOL_BAD_VALUE, "a predictor's settings are given when it is made"};
    }

    void step(const Placed& placed, rollback::Tick tick, const TickInput& input, AnyState& state,
              Events<gambol_event>& events) {
        Character& self = placed.self();
        put_state(state, self);
        if (on_tick != nullptr) {
            on_tick(user, tick);
        }
        CharacterEvents raised;
        const character::Output pushes = self.step(input.body, input.modes, placed.world(), input.dt, raised);
        write_output(self.body(), raised, pushes, last_output);
        for (const gambol_event& event : std::span(last_output.events, last_output.event_count)) {
            events.push(event);
        }
        state = take_state(self);
    }

    void correct(gambol_handle world, rollback::Tick tick, std::span<const std::byte> snapshot,
                 std::optional<std::span<const rollback::Timed<gambol_event>>> events, gambol_prediction* prediction) {
        const Placed placed(character, world);
        Character& self = placed.self();
        gambol_prediction& result = given(prediction, "prediction");
        const Pose before = self.body().pose;
        self.load_state(snapshot);
        Notices notices;
        const rollback::Verdict verdict = predictor->correct(
            tick, take_state(self), events, [&](auto&&... arguments) { step(placed, arguments...); }, notices);
        put_state(predictor->state(), self);
        if (self.body().pose != before) {
            hide_correction(tuning.smoothing, before, self.body().pose, error);
        }
        report(notices, text_of(verdict), result);
    }

    void report(const Notices& notices, const char* verdict, gambol_prediction& result) const {
        result = {predictor->tick(), predictor->lead(), verdict, 0, notices.dropped()};
        for (const auto& notice : notices) {
            result.notices[result.notice_count++] = {text_of(notice.type), notice.tick, notice.event};
        }
    }

    gambol_handle character = 0;
    PredictionSettings tuning;
    std::optional<rollback::Predictor<AnyState, TickInput, gambol_event>> predictor;
    std::vector<rollback::Timed<gambol_event>> server_events;
    rollback::VisibleError error;
    gambol_tick_callback on_tick = nullptr;
    void* user = nullptr;
    gambol_character_output last_output{};
};

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_predictor_create(gambol_handle character, gambol_tick tick, const gambol_setting* settings,
                                      size_t count, gambol_handle* predictor) {
    return create<Predictor>(predictor, "predictor", [&](Predictor& self) {
        set_by_name(given(settings, count, "settings"), struct_ref(self.tuning));
        require(validate(self.tuning.predictor));
        require(validate(self.tuning.smoothing));
        self.character = character;
        self.predictor.emplace(self.tuning.predictor, tick, take_state(*object_of<Character>(character)),
                               is_same_event);
    });
}

gambol_status gambol_predictor_on_tick(gambol_handle predictor, gambol_tick_callback callback, void* user) {
    return with<Predictor>(predictor, [&](Predictor& self) {
        self.on_tick = callback;
        self.user = user;
    });
}

gambol_status gambol_predictor_advance(gambol_handle predictor, gambol_handle world,
                                       const gambol_character_input* input, const gambol_modes_input* modes, float dt,
                                       gambol_character_output* output, gambol_prediction* prediction) {
    return with<Predictor>(predictor, [&](Predictor& self) {
        const Placed placed(self.character, world);
        gambol_prediction& result = given(prediction, "prediction");
        const TickInput tick_input{placed.input(given(input, "input")),
                                   modes != nullptr ? *modes : gambol_modes_input{}, read_above_zero(dt, "dt")};
        // The step itself would refuse these too late, with the tick already counted.
        for (const gambol_anchor& anchor :
             {tick_input.modes.rope_pivot, tick_input.modes.cable_from, tick_input.modes.cable_to}) {
            static_cast<void>(read(anchor.point, "each anchor"));
        }
        Notices notices;
        self.predictor->advance(tick_input, [&](auto&&... step) { self.step(placed, step...); }, notices);
        give(output, self.last_output);
        self.report(notices, "none", result);
    });
}

gambol_status gambol_predictor_correct(gambol_handle predictor, gambol_handle world, gambol_tick tick,
                                       const void* bytes, size_t size, gambol_prediction* prediction) {
    return with<Predictor>(predictor, [&](Predictor& self) {
        self.correct(world, tick, given(static_cast<const std::byte*>(bytes), size, "bytes"), std::nullopt, prediction);
    });
}

gambol_status gambol_predictor_correct_with(gambol_handle predictor, gambol_handle world, gambol_tick tick,
                                            const void* bytes, size_t size, const gambol_timed_event* events,
                                            size_t event_count, gambol_prediction* prediction) {
    return with<Predictor>(predictor, [&](Predictor& self) {
        self.server_events.clear();
        for (const gambol_timed_event& timed : given(events, event_count, "events")) {
            require(timed.event.type != nullptr && timed.event.move != nullptr && timed.event.reason != nullptr,
                    "each event", "must have a type, a move and a reason");
            self.server_events.push_back({timed.tick, timed.event});
        }
        self.correct(world, tick, given(static_cast<const std::byte*>(bytes), size, "bytes"), self.server_events,
                     prediction);
    });
}

gambol_status gambol_predictor_drawn_pose(gambol_handle predictor, gambol_handle world, float dt, gambol_pose* pose) {
    return with<Predictor>(predictor, [&](Predictor& self) {
        gambol_pose& result = given(pose, "pose");
        const Placed placed(self.character, world);
        Character& drawn = placed.self();
        fade(self.tuning.smoothing, read_at_least_zero(dt, "dt"), self.error);
        const rollback::VisibleError error =
            clear_of_walls(self.error, drawn.body_settings(), drawn.body(), placed.world(), drawn.filter());
        result = to_c(drawn_pose(visual_pose(drawn.body()), error));
    });
}
