#include "games/hover/display.hpp"

#include <algorithm>

#include "shell/words.hpp"

namespace gambol::app::shooter {
namespace {

constexpr std::size_t max_messages = 4;
constexpr float margin = 24.0f;
constexpr std::array<Vec2, 4> diagonals{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// Returns the offset (m) from the craft to `point` as seen from above, with the view's forward direction up the
/// screen.
Vec2 from_above(const Instruments& instruments, const Position& point) {
    const Vec3 right = normalized(flatten(right_of(instruments.view.pose.rotation), unit_y));
    const Vec3 offset = point - instruments.craft;
    return {dot(offset, right), dot(offset, cross(right, unit_y))};
}

Vec2 reticle_on(const Instruments& instruments, const Hud& hud) {
    return {0.5f * hud.size.x * (1.0f + instruments.crosshair.x), 0.5f * hud.size.y * (1.0f - instruments.crosshair.y)};
}

void draw_radar(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) {
    constexpr float radius = 66.0f;
    constexpr float range = 150.0f;  // m
    const Vec2 middle{hud.size.x - margin - radius, margin + radius};
    const auto spot = [&](const Position& point) {
        const Vec2 offset = from_above(instruments, point);
        return middle + offset * ((radius - 4.0f) / std::max(range, length(offset)));
    };
    hud.disc(middle, radius, faded(palette::ink, 0.6f));
    hud.ring(middle, radius, faded(palette::chalk, 0.4f), 1.5f);
    hud.ring(middle, radius / 2, faded(palette::chalk, 0.15f), 1.0f);
    targets.in_sphere(instruments.craft, range, combat::all_kinds,
                      [&](const combat::Target& target) { hud.disc(spot(target.position), 3.0f, palette::red); });
    for (const Marker& marker : instruments.markers) {
        hud.disc(spot(marker.position), 4.0f, marker.color);
    }
    hud.triangle(middle + Vec2{0, -7}, middle + Vec2{-5, 5}, middle + Vec2{5, 5}, palette::white);
}

void draw_locks(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) {
    if (instruments.lock_cone) {
        const float radius =
            0.5f * hud.size.y * std::tan(std::min(*instruments.lock_cone, 1.4f)) / instruments.view.frustum.top;
        hud.ring(reticle_on(instruments, hud), radius, faded(lock_color, 0.45f), 1.5f);
    }
    for (const combat::EntityId lock : instruments.locks) {
        if (const std::optional<combat::Target> target = targets.find(lock)) {
            const Vec2 point = project(instruments.view, hud.size, target->position, margin).point;
            hud.ring(point, 15.0f, lock_color, 2.5f);
            for (const Vec2 diagonal : diagonals) {
                hud.line(point + diagonal * 11.0f, point + diagonal * 18.0f, lock_color, 2.5f);
            }
        }
    }
}

void draw_weapons(const std::vector<Instruments::Weapon>& weapons, Hud& hud) {
    constexpr float row = 34.0f;
    const Vec2 size{250.0f, row * static_cast<float>(weapons.size()) + 14.0f};
    Vec2 corner = hud.size - size - Vec2{margin, margin};
    hud.panel({corner, size}, faded(palette::ink, 0.6f));
    for (const Instruments::Weapon& weapon : weapons) {
        hud.text(corner + Vec2{14, 8}, weapon.name, {18.0f});
        hud.text(corner + Vec2{size.x - 14, 10}, weapon.button, {15.0f, palette::stone, Align::right});
        hud.bar({corner + Vec2{14, 30}, {size.x - 28, 4}}, weapon.ready,
                weapon.ready < 1.0f ? palette::orange : palette::teal);
        corner.y += row;
    }
}

}  // namespace

void visit_fields(DisplaySettings& settings, FieldVisitor& field) {
    field({"hit_marker_time", "s", at_least(0), "The reticle shows a hit marker for this long."},
          settings.hit_marker_time);
    field({"message_time", "s", at_least(0), "A message stays on the screen for this long."}, settings.message_time);
}

Display::Display(const DisplaySettings& settings, combat::EntityId player, combat::EventBus& bus)
    : settings_(&settings),
      player_(player),
      bus_(&bus),
      subscription_(bus.subscribe([this](const combat::BusEvent& event) {
          std::visit([this](const auto& received) { this->on_event(received); }, event);
      })) {}

void Display::on_event(const combat::Damaged& event) {
    if (event.victim == player_) {
        health_ = event.ratio;
        damage_flash_ = 1.0f;
        attacker_ = event.damage.instigator;
    } else if (event.damage.instigator == player_ && event.lost > 0.0f) {
        hit_left_ = settings_->hit_marker_time;
        hit_killed_ = event.ratio == 0.0f;
        std::erase_if(gauges_, [&](const Gauge& gauge) { return gauge.entity == event.victim; });
        gauges_.push_back({event.victim, event.ratio, 4.0f});
    }
}

void Display::on_event(const combat::Died& event) {
    kills_ += event.killer == player_ && event.victim != player_ ? 1 : 0;
}

void Display::on_event(const combat::HealthChanged& event) {
    health_ = event.entity == player_ ? event.ratio : health_;
}

void Display::on_event(const combat::PlayerMessage& event) {
    std::erase_if(messages_, [&](const Message& message) { return message.text == event.text; });
    if (messages_.size() == max_messages) {
        messages_.erase(messages_.begin());
    }
    messages_.push_back({event.text, settings_->message_time});
}

void Display::step(float dt) {
    hit_left_ = std::max(0.0f, hit_left_ - dt);
    damage_flash_ = std::max(0.0f, damage_flash_ - 1.5f * dt);
    const auto age = [dt](auto& list) {
        for (auto& item : list) {
            item.time_left -= dt;
        }
        std::erase_if(list, [](const auto& item) { return item.time_left <= 0.0f; });
    };
    age(gauges_);
    age(messages_);
}

void Display::draw_reticle(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) const {
    const Vec2 middle = reticle_on(instruments, hud);
    hud.ring(middle, 11.0f, faded(palette::ink, 0.5f), 4.0f);
    hud.ring(middle, 11.0f, palette::white, 1.5f);
    hud.disc(middle, 1.8f, palette::white);
    if (shows_hit()) {
        for (const Vec2 diagonal : diagonals) {
            hud.line(middle + diagonal * 11.0f, middle + diagonal * (hit_killed_ ? 24.0f : 17.0f),
                     hit_killed_ ? palette::red : palette::yellow, 3.0f);
        }
    }
    if (const std::optional<combat::Target> attacker = targets.find(attacker_); attacker && damage_flash_ > 0.0f) {
        const Vec2 offset = from_above(instruments, attacker->position);
        const Vec2 toward = offset / std::max(length(offset), 0.01f);
        const Vec2 across{-toward.y * 20.0f, toward.x * 20.0f};
        const Vec2 base = middle + toward * 120.0f;
        hud.triangle(base + across, base - across, base + toward * 16.0f, faded(palette::red, damage_flash_));
    }
}

void Display::draw_status(const Instruments& instruments, Hud& hud) const {
    const Vec2 corner{margin, hud.size.y - margin - 62.0f};
    hud.panel({corner, {290.0f, 62.0f}}, faded(palette::ink, 0.6f));
    hud.text(corner + Vec2{14, 8}, "Hull " + fixed_text(std::ceil(100.0f * health_ - 0.01f)), {20.0f});
    hud.bar({corner + Vec2{14, 36}, {262.0f, 14.0f}}, health_,
            mix(palette::red, palette::green, saturate(2.0f * health_ - 0.4f)));
    if (instruments.lives > 0) {
        hud.text(corner + Vec2{276, 10}, "Lives " + std::to_string(instruments.lives),
                 {17.0f, palette::chalk, Align::right});
    }
    hud.text({margin + 8.0f, margin + 4.0f}, instruments.task,
             {.size = 22.0f, .color = palette::yellow, .backing = faded(palette::ink, 0.6f)});
    float top = 96.0f;
    for (const Message& message : messages_) {
        const float opacity = saturate(2.0f * message.time_left);
        hud.text({0.5f * hud.size.x, top}, message.text,
                 {20.0f, faded(palette::white, opacity), Align::center, 0.7f * hud.size.x,
                  faded(palette::ink, 0.7f * opacity)});
        const float lines = std::ceil(static_cast<float>(message.text.size()) * 10.0f / (0.7f * hud.size.x));
        top += 20.0f + 20.0f * lines;
    }
}

void Display::draw(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) const {
    for (const Gauge& gauge : gauges_) {
        const std::optional<combat::Target> target = targets.find(gauge.entity);
        if (const ScreenPoint spot = target ? project(instruments.view, hud.size, target->position) : ScreenPoint{};
            spot.visible) {
            hud.bar({spot.point + Vec2{-28, 26}, {56, 6}}, gauge.ratio, palette::orange);
        }
    }
    draw_status(instruments, hud);
    draw_weapons(instruments.weapons, hud);
    draw_radar(instruments, targets, hud);
    for (const Marker& marker : instruments.markers) {
        const std::string range = fixed_text(distance(marker.position, instruments.craft)) + " m";
        draw_marker(instruments.view, marker.position, marker.label.empty() ? range : marker.label, marker.color, hud);
    }
    draw_locks(instruments, targets, hud);
    draw_reticle(instruments, targets, hud);
}

}  // namespace gambol::app::shooter
