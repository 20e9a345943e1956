// What happens to a player between its ticks: it is made, retuned, given links and rolled back.

#include <gambol/vr/player.hpp>

#include <utility>

#include "vr/parts.hpp"
#include "vr/tracking.hpp"

namespace gambol::vr {
namespace detail {
namespace {

/// Nothing that is done between ticks has anything to report.
using NoEvents = EventBuffer<Event, 1>;

bool needs_new_body(const Settings& a, const Settings& b) {
    return a.locomotion_mode != b.locomotion_mode || a.height != b.height || a.left_hand.size != b.left_hand.size ||
           a.right_hand.size != b.right_hand.size || a.tiptoe_max_offset != b.tiptoe_max_offset ||
           a.levels.standing.height != b.levels.standing.height || a.levels.max.height != b.levels.max.height ||
           a.rig.sphere_radius != b.rig.sphere_radius || a.rig.trunk_radius != b.rig.trunk_radius ||
           a.rig.head_radius != b.rig.head_radius || a.rig.neck_length != b.rig.neck_length;
}

bool is_dynamic(const World& world, BodyId body) {
    const std::optional<Collider> collider = world.find(body);
    return collider && collider->motion == Motion::dynamic;
}

}  // namespace

Parts::Parts(const Settings& settings, const World& world, Dynamics* dynamics, const Spawn& spawn)
    : settings_(settings),
      shape_(settings),
      spawn_(spawn),
      dynamics_(dynamics),
      host_(world, dynamics),
      surroundings_(host_, settings_, state_, state_.hands),
      locomotion_(make_capsule(host_, state_.memory.capsule)) {
    state_.memory.tracking = tracking_at_rest(settings);
    state_.feet = spawn.position;
    state_.mass = reference_mass * shape_.mass_scale;
    state_.crouch.height = settings.height;
    static_cast<void>(stand_up(0.0f));
    state_.floor.normal = up_of(state_.upright);
    face(radians(spawn.yaw));
    NoEvents none;
    aim_hands(make_tick(none), state_, controllers_, state_.hands);
}

Parts::~Parts() {
    for (const ObjectTraits& traits : surroundings_.objects) {
        if (traits.track_contacts) {
            host_.watch(traits.body, false);
        }
    }
}

Result<std::unique_ptr<Locomotion>> Parts::make_locomotion(const Settings& settings, const Links& borrowed) {
    if (settings.locomotion_mode == LocomotionMode::logical) {
        return make_capsule(host_, state_.memory.capsule);
    }
    if (dynamics_ == nullptr) {
        return field_error("locomotion_mode",
                           "must be \"logical\" on a back end that has no joints for a physical body");
    }
    return make_rig(settings, {state_.feet, spawn_.user_data, borrowed}, *dynamics_, host_, state_.memory.rig);
}

Result<void> Parts::rebuild(const Settings& settings, const Links& borrowed) {
    // The old body goes first. It makes room in the engine, and gives back what it has borrowed.
    locomotion_.reset();
    Result<std::unique_ptr<Locomotion>> made = make_locomotion(settings, borrowed);
    const Result<void> result = made ? Result<void>{} : made.error();
    const float old_height = settings_.height;
    if (made) {
        settings_ = settings;
        shape_ = Proportions(settings);
        borrowed_ = borrowed;
    } else {
        made = make_locomotion(settings_, borrowed_);
    }
    locomotion_ = made ? std::move(*made) : make_capsule(host_, state_.memory.capsule);
    surroundings_.links = locomotion_->links();

    NoEvents none;
    const Tick tick = make_tick(none);
    const auto is_link = [&](const HandState& hand) {
        return surroundings_.links.part_of(hand.pulling ? hand.pulling : hand.hold.body) != Part::object;
    };
    apply(let_go(tick, state_, {is_link(state_.hands.left), is_link(state_.hands.right)}, state_.hands));
    state_.memory.tracking.calibration.offset += settings_.height - old_height;
    resize_legs(old_height, settings_.height, state_);
    place(tick, state_.feet);
    face(state_.yaw);
    return result;
}

Result<void> Parts::set_settings(const Settings& settings) {
    if (auto checked = validate(settings); !checked) {
        return checked;
    }
    if (needs_new_body(settings_, settings)) {
        return rebuild(settings, borrowed_);
    }
    settings_ = settings;
    shape_ = Proportions(settings);
    return {};
}

Result<void> Parts::set_link(Part part, BodyId body) {
    if (part >= Part::object) {
        return field_error("part", "must be a link of the rig");
    }
    if (body == borrowed_[part]) {
        return {};
    }
    if (body && (!is_dynamic(surroundings_.world, body) || surroundings_.links.part_of(body) != Part::object ||
                 borrowed_.part_of(body) != Part::object)) {
        return field_error("body", "must be a dynamic body that is not a link already");
    }
    Links borrowed = borrowed_;
    borrowed[part] = body;
    return rebuild(settings_, borrowed);
}

void Parts::replace_lost_links() {
    bool lost = false;
    for (BodyId& body : borrowed_.bodies) {
        if (body && !is_dynamic(surroundings_.world, body)) {
            body = {};
            lost = true;
        }
    }
    if (lost) {
        static_cast<void>(rebuild(settings_, borrowed_));
    }
}

void Parts::restore(const State& state) {
    state_ = state;
    real_dt_ = 0.0f;
    host_.hold(state_.hands);
    NoEvents none;
    locomotion_->restore(make_tick(none), intent(), state_);
}

void Parts::describe(const ObjectTraits& traits) {
    forget(traits.body);
    std::vector<ObjectTraits>& objects = surroundings_.objects;
    objects.insert(std::ranges::lower_bound(objects, traits.body, {}, &ObjectTraits::body), traits);
    if (traits.track_contacts) {
        host_.watch(traits.body, true);
    }
}

void Parts::forget(BodyId body) {
    if (surroundings_.traits_of(body).track_contacts) {
        host_.watch(body, false);
    }
    std::erase_if(surroundings_.objects, [&](const ObjectTraits& traits) { return traits.body == body; });
}

}  // namespace detail

Player::Player(std::unique_ptr<detail::Parts> parts) : parts_(std::move(parts)) {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

Result<Player> Player::create(const Settings& settings, const World& world, Dynamics* dynamics, const Spawn& spawn) {
    if (auto checked = validate(settings); !checked) {
        return checked.error();
    }
    if (!is_finite(spawn.position) || !std::isfinite(spawn.yaw)) {
        return field_error(std::isfinite(spawn.yaw) ? "position" : "yaw", "must be finite");
    }
    auto parts = std::make_unique<detail::Parts>(settings, world, dynamics, spawn);
    if (auto built = parts->rebuild(settings, {}); !built) {
        return built.error();
    }
    return Player(std::move(parts));
}

float Player::before_physics(const Input& input, float real_dt, Events<Event>& events) {
    return parts_->before_physics(input, real_dt, events);
}

void Player::after_physics(Events<Event>& events) { parts_->after_physics(events); }

std::span<const Push> Player::pushes() const { return parts_->pushes(); }

const State& Player::state() const { return parts_->state(); }

void Player::restore(const State& state) { parts_->restore(state); }

const Settings& Player::settings() const { return parts_->settings(); }

Result<void> Player::set_settings(const Settings& settings) { return parts_->set_settings(settings); }

Result<void> Player::describe(const ObjectTraits& traits) {
    if (auto checked = check_ranges(traits); !checked) {
        return checked;
    }
    if (!traits.body) {
        return field_error("body", "must name a body");
    }
    parts_->describe(traits);
    return {};
}

void Player::forget(BodyId body) { parts_->forget(body); }

void Player::set_teleport_rules(const TeleportRules* rules) { parts_->set_teleport_rules(rules); }

BodyId Player::body_of(Part part) const { return part < Part::object ? parts_->links()[part] : BodyId{}; }

Part Player::part_of(BodyId body) const { return parts_->links().part_of(body); }

Result<void> Player::set_link(Part part, BodyId body) { return parts_->set_link(part, body); }

}  // namespace gambol::vr
