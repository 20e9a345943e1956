#include <algorithm>

#include <gambol/core/easing.hpp>

#include "games/parkour/game.hpp"
#include "shell/kit/debug_drawing.hpp"

namespace gambol::app::rooftops {
namespace {

using character::Mode;
using parkour::Move;
using parkour::Reason;

std::string explain(Move move, Reason reason) { return title_of(name_of(move)) + ": " + std::string(describe(reason)); }

}  // namespace

void Runner::draw_prompt(Hud& hud) const {
    const input::Mapper& mapper = controls.mapper;
    const std::string traverse = button_of(mapper, "traverse");
    const std::string leave = button_of(mapper, "leap") + ": leap away      " + traverse + ": let go";
    const Vec2 place{0.5f * hud.size.x, hud.size.y - 112.0f};
    if (has_rigging_in_reach()) {
        hud.text(place, traverse + (in_reach_.cable ? ":  Zip line" : ":  Swing"),
                 {28.0f, palette::ink, Align::center, 0.0f, palette::yellow});
    } else if (all.is_in<moves::ZipLine>() || all.is_in<moves::RopeSwing>()) {
        hud.note(place, button_of(mapper, "jump") + ": jump off", 20.0f, Align::center);
    } else if (offer_ && !all.is_in<moves::Ladder>()) {
        hud.text(place, traverse + ":  " + title_of(name_of(offer_.move)),
                 {28.0f, palette::ink, Align::center, 0.0f, palette::yellow});
    } else if (refusal_shown_ > 0.0f) {
        hud.text(place, explain(refusal_.move, refusal_.reason),
                 {20.0f, palette::white, Align::center, 0.0f, faded(palette::red, 0.85f)});
    } else if (state.body.mode == Mode::hanging) {
        hud.note(place, "Forward: pull up      Direction + " + button_of(mapper, "hop") + ": hop      " + leave, 20.0f,
                 Align::center);
    } else if (is_climbing(state)) {
        hud.note(place, "Direction + " + button_of(mapper, "hop") + ": hop      " + leave, 20.0f, Align::center);
    }
}

void Runner::draw_probes(const World& world, Scene& scene, Hud& hud) const {
    using Kind = parkour::Probe::Kind;
    const character::Input input{.move = is_climbing(state) ? wall_relative(state, controls.mapper["climb"].value)
                                                            : Vec3{}};
    std::string verdicts;
    for (const Move move : {Move::climb, Move::climb_down, Move::vault, Move::mantle, Move::hop}) {
        parkour::Probes probes;
        const parkour::Offer offer = check(move, settings, input, world, state, *cache_, &probes);
        if (offer.refusal != Reason::busy) {
            verdicts += (verdicts.empty() ? "" : "\n") +
                        (offer ? title_of(name_of(move)) + ": on offer" : explain(move, offer.refusal));
        }
        for (const parkour::Probe& probe : probes) {
            const Color color = probe.kind == Kind::path ? palette::green : probe.hit ? palette::yellow : palette::blue;
            if (probe.kind == Kind::capsule) {
                scene.wire_capsule({probe.from}, {{}, probe.to - probe.from, probe.radius}, color);
            } else {
                scene.line(probe.from, probe.to, faded(color, probe.kind == Kind::sweep ? 0.4f : 1.0f));
            }
            if (probe.hit) {
                scene.sprite(*probe.hit, 0.04f, palette::red, Blend::cover);
            }
        }
    }
    if (!verdicts.empty()) {
        hud.note({30.0f, hud.size.y - 270.0f}, verdicts, 18.0f);
    }
}

void Runner::draw(const World& world, const FrameInfo& frame, Scene& scene, Hud& hud) const {
    scene.views.push_back(controls.view());
    figure.draw(world, frame.blend, controls.body_opacity() * (frame.debug ? 0.55f : 1.0f), scene);
    if (all.is_in<moves::RopeSwing>()) {
        const moves::RopeSwing::State& rope = all.of<moves::RopeSwing>();
        const Position hands = rope.hands - state.body.velocity * ((1.0f - frame.blend) * step_time_);
        scene.cylinder(hands, rope.pivot.point, 0.02f, {palette::ink});
    }
    draw_prompt(hud);
    if (frame.debug) {
        draw_character_debug(settings.body, state.body, figure.pose(frame.blend), world, scene, hud);
        draw_probes(world, scene, hud);
    }
}

void ParkourGame::draw_checkpoint(std::size_t index, const FrameInfo& frame, Scene& scene) const {
    static const Mesh ring = MeshBuilder().segments(32).torus({}, unit_z, 1.0f, 0.07f).build();
    const Checkpoint& next = course_.checkpoints[index];
    const Position center = next.ring_center();
    const Color color = next.is_gate ? palette::yellow : palette::green;
    const float size = (next.on_wall ? 0.7f : 0.95f) + 0.03f * static_cast<float>(std::sin(4.0 * frame.time));
    scene.mesh(ring, {center, look_rotation(flatten(center - scene.views.front().pose.position, unit_y), unit_y)},
               glowing(color), splat(size));
    scene.plume(center + unit_y * size, center + unit_y * 18.0f, {0.15f, 0.3f}, faded(color, 0.8f), Blend::cover);
}

void ParkourGame::draw_hud(Hud& hud) const {
    const std::size_t count = course_.checkpoints.size();
    const input::Mapper& mapper = runner_.controls.mapper;
    if (count > 0) {
        const auto gates_in = [&](std::size_t first) {
            return static_cast<std::size_t>(
                std::ranges::count(std::span(course_.checkpoints).first(first), true, &Checkpoint::is_gate));
        };
        const std::string best = best_.run() ? "     best " + clock_text(best_.run()->seconds) : "";
        hud.note({36.0f, 31.0f},
                 count_text(gates_in(reached_), gates_in(count)) + "     " + clock_text(run_.seconds) + best);
    }
    if (!best_.error_message().empty()) {
        hud.note({36.0f, 76.0f}, "The best time is not kept. " + best_.error_message(), 16.0f);
    }
    if (is_finished()) {
        hud.banner("Course complete", clock_text(run_.seconds) + (is_record_ ? ", your best" : "") + "     " +
                                          hint_text(mapper, {{"respawn", "to run again"}}));
        return;
    }
    if (count > 0) {
        hud.note({0.5f * hud.size.x, 32.0f}, course_.checkpoints[reached_].tip, 20.0f, Align::center);
    }
    if (reached_ == 0 && since_spawn_ < 20.0f) {
        hud.hint(hint_text(mapper, {{"move"}, {"jump"}, {"traverse", "vault, mantle, climb"}, {"dash"}, {"respawn"}}) +
                 shell_hint(mapper));
    }
}

void ParkourGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    runner_.draw(stage_->world(), frame, scene, hud);
    if (course_.level) {
        course_.level->draw(scene);
    } else {
        scene.sky.fog_distance = 260.0f;
        // This is bright, because the player climbs the far side of the tower in shade.
        scene.sky.ground_light = rgb(0xc4b8ac);
        scene.mesh(course_.scenery, {}, {.casts_shadow = false});
    }
    props_.draw(frame.blend, scene);
    if (reached_ < course_.checkpoints.size()) {
        draw_checkpoint(reached_, frame, scene);
        if (next_gate() != reached_) {
            draw_checkpoint(next_gate(), frame, scene);
        }
    }
    for (const Signpost& sign : course_.signposts) {
        // m from the camera. A nearer sign would fill the view, and a farther one cannot be read.
        const float away = distance(sign.place, scene.views.front().pose.position);
        const float opacity = smooth_step(away, 5.0f, 7.0f) * smooth_step(away, 22.0f, 18.0f);
        if (opacity > 0.0f) {
            scene.label(sign.place, sign.words, 0.4f, faded(mix(sign.color, palette::white, 0.75f), opacity));
        }
    }
    if (const std::optional<GhostSample> sample = ghost(frame.blend)) {
        constexpr float radius = 0.28f;  // m
        // The ghost fades as it nears the runner, whom it would hide.
        const float opacity = 0.55f * saturate(distance(sample->feet, runner_.feet()) / 2.0f);
        scene.capsule(sample->feet + unit_y * radius, sample->feet + unit_y * (sample->height - radius), radius,
                      glowing(faded(palette::teal, opacity)));
    }
    sparks_.draw(scene);
    draw_hud(hud);
}

}  // namespace gambol::app::rooftops
