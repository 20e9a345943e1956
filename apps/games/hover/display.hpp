#pragma once

#include <gambol/combat/bus.hpp>
#include <gambol/combat/lock_on.hpp>

#include "shell/view.hpp"

namespace gambol::app::shooter {

struct DisplaySettings {
    float hit_marker_time = 0.2f;  ///< s
    float message_time = 5.0f;     ///< s
};

void visit_fields(DisplaySettings& settings, FieldVisitor& field);

struct Marker {
    Position position{};
    std::string label{};  ///< If it is empty, the distance is shown.
    Color color{};
};

/// The values that the HUD shows, other than those that it gets from the event bus.
struct Instruments {
    struct Weapon {
        std::string name{};
        std::string button{};
        float ready = 1.0f;  ///< 0..1
    };

    View view{};
    Position craft{};
    std::string task{};
    int lives = 0;
    combat::Locks locks{};
    std::optional<float> lock_cone{};  ///< Radians, while the lock button is held.
    std::vector<Weapon> weapons{};
    std::vector<Marker> markers{};
    Vec2 crosshair{};  ///< From -1 to 1, with +Y up.
};

/// The head-up display. It does not depend on the enemies' types, only on events and a target registry.
class Display {
public:
    struct Message {
        std::string text{};
        float time_left = 0.0f;  ///< s
    };

    /// `settings` and `bus` must outlive it.
    Display(const DisplaySettings& settings, combat::EntityId player, combat::EventBus& bus);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display() { bus_->unsubscribe(subscription_); }

    void step(float dt);
    void draw(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) const;

    /// 0..1
    [[nodiscard]] float health() const { return health_; }
    [[nodiscard]] bool shows_hit() const { return hit_left_ > 0.0f; }
    /// 0..1, fading after the player is hurt.
    [[nodiscard]] float damage_flash() const { return damage_flash_; }
    [[nodiscard]] int kills() const { return kills_; }
    [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }

private:
    /// The health of something that the player has just hit.
    struct Gauge {
        combat::EntityId entity{};
        float ratio = 1.0f;
        float time_left = 0.0f;  ///< s
    };

    void on_event(const combat::Damaged& event);
    void on_event(const combat::Died& event);
    void on_event(const combat::HealthChanged& event);
    void on_event(const combat::PlayerMessage& event);
    void draw_reticle(const Instruments& instruments, const combat::TargetRegistry& targets, Hud& hud) const;
    void draw_status(const Instruments& instruments, Hud& hud) const;

    const DisplaySettings* settings_;
    combat::EntityId player_;
    combat::EventBus* bus_;
    combat::EventBus::Subscription subscription_;
    float health_ = 1.0f;
    float hit_left_ = 0.0f;  ///< s
    bool hit_killed_ = false;
    float damage_flash_ = 0.0f;
    combat::EntityId attacker_;
    int kills_ = 0;
    std::vector<Gauge> gauges_;
    std::vector<Message> messages_;
};

inline constexpr Color lock_color = rgb(0xff5a4e);

}  // namespace gambol::app::shooter
