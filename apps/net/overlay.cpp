// What a joined game draws over the single-player one: the other players, the standings and the network's figures.

#include "net/joined_game.hpp"

namespace gambol::app::net {
namespace {

constexpr float margin = 20.0f;  ///< HUD units, as are the rest.
constexpr float padding = 12.0f;
constexpr float line_height = 22.0f;
constexpr float text_height = 17.0f;
constexpr float panel_top = 80.0f;

constexpr float name_lift = 0.35f;  ///< m above the head.

/// A panel for `lines` rows. Returns where its first row begins.
Vec2 add_panel(float left, float width, std::size_t lines, Hud& hud) {
    hud.panel({{left, panel_top}, {width, line_height * static_cast<float>(lines) + 1.5f * padding}});
    return {left + padding, panel_top + padding};
}

}  // namespace

std::vector<Standing> JoinedGame::standings() const {
    std::vector<Standing> all;
    for (PlayerId player = 0; player < max_players && predictor_; ++player) {
        if (player == client_.player()) {
            all.push_back({player, {.pose = predictor_->state().character.body.pose}});
            match_->describe(predictor_->state(), all.back().view);
        } else if (const rollback::RemotePlayer* other = client_.other(player)) {
            all.push_back({player, other->view});
        }
    }
    match_->rank(all);
    return all;
}

void JoinedGame::draw_standings(Hud& hud) const {
    constexpr float width = 210.0f;
    const std::vector<Standing> all = standings();
    Vec2 place = add_panel(margin, width, all.size(), hud);
    for (const Standing& standing : all) {
        hud.disc(place + Vec2{6.0f, 0.5f * text_height}, 6.0f, color_of(standing.player));
        hud.text(place + Vec2{20.0f, 0.0f},
                 name_of_player(standing.player) + (standing.player == client_.player() ? " (you)" : ""),
                 {text_height});
        hud.text(place + Vec2{width - 2.0f * padding, 0.0f}, standing.score,
                 {text_height, palette::white, Align::right});
        place.y += line_height;
    }
}

void JoinedGame::draw_network(Hud& hud) const {
    constexpr float width = 290.0f;
    const rollback::ClientStats stats = client_.stats();
    const auto milliseconds = [](float seconds) { return fixed_text(1000.0f * seconds); };
    const auto both_ways = [](float up, float down, int decimals) {
        return "↑ " + fixed_text(up, decimals) + "   ↓ " + fixed_text(down, decimals);
    };
    const std::array<std::pair<const char*, std::string>, 5> rows{{
        {"Round trip, ms", milliseconds(stats.round_trip) + " ± " + milliseconds(stats.jitter)},
        {"Lead, ms", milliseconds(stats.lead)},
        {"Loss, %", both_ways(100.0f * stats.loss_up, 100.0f * stats.loss_down, 0)},
        {"kB/s", both_ways(stats.bytes_up / 1000.0f, stats.bytes_down / 1000.0f, 1)},
        {"Corrections", std::to_string(predictor_ ? predictor_->counts().corrected : 0)},
    }};
    Vec2 place = add_panel(hud.size.x - margin - width, width, rows.size(), hud);
    for (const auto& [label, value] : rows) {
        hud.text(place, label, {text_height, palette::stone});
        hud.text(place + Vec2{width - 2.0f * padding, 0.0f}, value, {text_height, palette::white, Align::right});
        place.y += line_height;
    }
}

void JoinedGame::draw(const FrameInfo& shell_frame, Scene& scene, Hud& hud) const {
    const FrameInfo frame = between_ticks(shell_frame);
    match_->game().draw(frame, scene, hud);
    const Position camera = scene.views.front().pose.position;
    for (PlayerId player = 0; player < max_players; ++player) {
        if (const std::optional<Figure>& figure = others_[player]) {
            const Pose pose = figure->pose(frame.blend);
            const Position head = to_world(pose, unit_y * match_->body().height);
            // One who runs through the camera would fill the view.
            const float range = distance(head, camera);
            const float opacity = saturate(range - 1.0f);
            figure->draw(match_->level(), frame.blend, opacity, scene);
            scene.label(head + up_of(pose.rotation) * name_lift, name_of_player(player), 0.1f + 0.025f * range,
                        faded(palette::white, opacity));
        }
    }
    draw_standings(hud);
    draw_network(hud);
    if (error_message_) {
        hud.banner("Disconnected", title_of(*error_message_), palette::red);
    } else if (predictor_) {
        match_->draw_hud(predictor_->tick(), predictor_->state(), hud);
    }
}

}  // namespace gambol::app::net
