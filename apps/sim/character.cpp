// [character] and [rider], with their parts and the changes to them.

#include <algorithm>

#include <gambol/character/assembly.hpp>
#include <gambol/character/parkour.hpp>

#include "sim/section.hpp"
#include "sim/tables.hpp"

namespace gambol::sim {
namespace {

using character::Assembly;

struct CharacterTable {
    Position position{};
    float yaw = 0.0f;
    std::optional<Quat> rotation{};
    Vec3 velocity{};
    StartMode mode = StartMode::walking;
    QueryFilter filter{};
    bool proxy = false;
    parkour::Settings settings{};
};

void visit_fields(CharacterTable& table, FieldVisitor& field) {
    field({"position", "m", coordinate_range,
           "The character's origin starts here. For the default capsule, the origin is its lowest point."},
          table.position);
    field({"yaw", "degrees", {}, "The character starts with this heading: 0 faces -Z, and 90 faces -X."}, table.yaw);
    field({"rotation",
           "degrees",
           {},
           "The character starts with this rotation. Give it in place of yaw for a body that starts tilted."},
          table.rotation);
    field({"velocity", "m/s", velocity_range, "The character starts with this velocity."}, table.velocity);
    field({"mode", "", {}, "The character starts in this movement mode."}, table.mode);
    field({"filter", "", {}, "This filter decides which colliders the character collides with."}, table.filter);
    field({"proxy", "", {}, "If true, the character has a body in the physics world, which dynamic bodies can hit."},
          table.proxy);
    visit_fields(table.settings, field);
}

character::Mode to_mode(StartMode mode) {
    return mode == StartMode::flying ? character::Mode::flying : character::Mode::walking;
}

/// Reads the list `key` of a change over `items`: an entry edits the item of its name, or else is added.
template <class Item> Result<void> merge(const io::Document& change, const std::string& key, std::vector<Item>& items) {
    if (change.count(key) == 0) {
        std::vector<Item> none;
        return change.read_key({key}, none);  // Says what is wrong if the key is there and is no list.
    }
    for (std::size_t index = 0; index < change.count(key); ++index) {
        const io::Document entry = change.at(key + "[" + std::to_string(index) + "]");
        std::string name;
        if (Result<void> read = entry.read_key({"name"}, name, {.required = {"name"}}); !read) {
            return read;
        }
        const auto found = std::ranges::find(items, name, &Item::name);
        Item& item = found != items.end() ? *found : items.emplace_back();
        if constexpr (std::is_same_v<Item, character::Part>) {
            // The two ways to give a size replace each other.
            if (entry.has("length")) {
                item.a = item.b = std::nullopt;
            } else if (entry.has("a")) {
                item.length = 0.0f;
            }
        }
        if (Result<void> read = entry.read(item); !read) {
            return read;
        }
    }
    return {};
}

struct Removals {
    std::vector<std::string> names{};
};

void visit_fields(Removals& removals, FieldVisitor& field) {
    field({"remove", "", {}, "The change removes the parts and sockets of these names."}, removals.names);
}

/// What one [[character.change]] makes of `assembly`.
Result<Assembly> changed(Assembly assembly, const io::Document& change) {
    Removals removals;
    if (const Result<void> read = change.read(removals, {.other_keys = {"time", "part", "socket"}}); !read) {
        return read.error();
    }
    for (const std::string& name : removals.names) {
        const auto is_named = [&](const auto& item) { return !name.empty() && item.name == name; };
        if (std::erase_if(assembly.parts, is_named) + std::erase_if(assembly.sockets, is_named) == 0) {
            return change.locate(field_error("remove", "names \"" + name + "\", which is no part or socket by then"));
        }
    }
    Result<void> merged = merge(change, "part", assembly.parts);
    merged = merged ? merge(change, "socket", assembly.sockets) : merged;
    if (!merged) {
        return merged.error();
    }
    if (const Result<void> valid = validate(assembly); !valid) {
        return change.locate({"this leaves a body whose " + valid.error().message});
    }
    return assembly;
}

/// Writes only the keys that mean something for the event, and its reason in words too.
void log_move(const parkour::Event& event, EventLog& events) {
    events.add(name_of(event.type), [&](app::JsonWriter& json) {
        if (event.move == parkour::Move::none) {
            return;
        }
        json.field("move", name_of(event.move));
        if (event.reason != parkour::Reason::none) {
            json.field("reason", name_of(event.reason)).field("why", describe(event.reason));
        }
        if (event.type != parkour::EventType::move_refused) {
            json.field("hand", event.hand).field("target", event.target);
        }
    });
}

class CharacterPlayer final : public Player {
public:
    CharacterPlayer(const CharacterTable& table, const parkour::State& start, Assembly assembly,
                    std::vector<TimedEntry> changes)
        : settings_(table.settings),
          filter_(table.filter),
          assembly_(std::move(assembly)),
          changes_(std::move(changes)),
          state_(start) {}

    Result<void> add_proxy(app::Stage& stage) {
        Result<std::unique_ptr<app::Proxy>> made = stage.add_proxy(settings_.body, state_.body);
        if (!made) {
            return made.error();
        }
        proxy_ = std::move(*made);
        return {};
    }

    /// Parts change before the stage steps, while the world is still where the last step left the body in it.
    void prepare(const Tick& tick, app::Stage& stage, EventLog& events) override {
        for (; next_change_ < changes_.size() && changes_[next_change_].step <= tick.index; ++next_change_) {
            if (const Result<void> done = change_parts(changes_[next_change_].keys, stage.world()); done) {
                events.add("parts_changed",
                           [&](app::JsonWriter& json) { json.field("parts", assembly_.parts.size()); });
            } else {
                events.add("change_refused",
                           [&](app::JsonWriter& json) { json.field("reason", done.error().message); });
            }
        }
    }

    void step(const Tick& tick, app::Stage& stage, EventLog& events) override {
        EventBuffer<character::Event, 64> happened;
        EventBuffer<parkour::Event> moves;
        const character::Output output =
            parkour::step(settings_, input_for(tick), stage.world(), tick.dt, state_, cache_, happened, moves).body;
        for (const Impulse& impulse : output.impulses) {
            stage.apply(impulse);
        }
        if (proxy_) {
            proxy_->follow(settings_.body, state_.body);
        }
        for (const character::Event& event : happened) {
            events.add_fields(event);
        }
        for (const parkour::Event& event : moves) {
            log_move(event, events);
        }
    }

    [[nodiscard]] PlayerStatus status() const override {
        const float height = state_.body.started ? state_.body.height : settings_.body.height;
        const float radius = settings_.body.radius;
        const mover::Parts parts =
            state_.body.tucked ? tucked_parts(settings_.body, height) : colliding_parts(settings_.body, height);
        return {.pose = state_.body.pose,
                .velocity = state_.body.velocity,
                .mode = name_of(state_.body.mode),
                .grounded = is_grounded(state_.body),
                .height = height,
                .root = {unit_y * radius, unit_y * (height - radius), radius},
                .parts = {parts.begin(), parts.end()},
                .up = state_.body.up,
                .visual_offset = state_.body.visual_offset};
    }

    [[nodiscard]] std::uint64_t state_hash() const override { return hash_fields(state_, hash_fields(assembly_)); }

private:
    [[nodiscard]] character::Input input_for(const Tick& tick) const {
        const Controls& controls = tick.controls;
        const auto scaled = [](const std::optional<Vec3>& value, float factor) {
            return value ? std::optional(*value * factor) : std::nullopt;
        };
        return {.move = controls.move,
                .jump = controls.jump_pressed,
                .jump_held = controls.jump_held.value_or(controls.jump),
                .crouch = controls.crouch,
                .sprint = controls.sprint,
                .traverse = controls.traverse_pressed,
                .drop_through = controls.drop_through,
                .turn = scaled(controls.turn, radians(1.0f)),
                .control_rotation = controls.control_rotation,
                .mode = controls.mode ? std::optional(to_mode(*controls.mode)) : std::nullopt,
                .up = controls.up,
                .knock_back = controls.knock_back,
                .root_motion = scaled(controls.root_motion, tick.dt),
                .constraint_plane = controls.constraint_plane,
                .filter = filter_};
    }

    Result<void> change_parts(const io::Document& change, const World& world) {
        Result<Assembly> wanted = changed(assembly_, change);
        if (!wanted) {
            return wanted.error();  // The change builds on an earlier one that was refused.
        }
        Result<void> done =
            set_parts(*assemble(*wanted), {.filter = filter_}, world, settings_.body, state_.body, cache_);
        if (done) {
            assembly_ = std::move(*wanted);
        }
        return done;
    }

    parkour::Settings settings_;
    QueryFilter filter_;
    Assembly assembly_;
    std::vector<TimedEntry> changes_;
    std::size_t next_change_ = 0;
    parkour::State state_;
    character::Cache cache_;
    std::unique_ptr<app::Proxy> proxy_;
};

/// The changes in order, each checked against what those before it leave.
Result<std::vector<TimedEntry>> read_changes(const io::Document& keys, Assembly assembly, double rate) {
    Result<std::vector<TimedEntry>> changes = read_timed_entries(keys, "change", rate);
    for (std::size_t index = 0; changes && index < changes->size(); ++index) {
        Result<Assembly> next = changed(std::move(assembly), (*changes)[index].keys);
        if (!next) {
            return next.error();
        }
        assembly = std::move(*next);
    }
    return changes;
}

/// Reads the table `state` over `state`, and gives each body that it names the id that the stage has for it.
Result<void> read_state(const io::Document& keys, const std::vector<SceneBody>& bodies, parkour::State& state) {
    if (Result<void> read = keys.read_key({"state"}, state); !read) {
        return read;
    }
    for_each_path(struct_ref(state), [&](const std::string&, const FieldInfo&, const ValueRef& value) {
        if (BodyId* const* id = std::get_if<BodyId*>(&value); id != nullptr && **id) {
            const auto body = std::ranges::find(bodies, **id, &SceneBody::id_in_file);
            **id = body == bodies.end() ? BodyId{} : body->id;
        }
    });
    auto& triggers = state.body.triggers;
    triggers.resize(std::remove(triggers.begin(), triggers.end(), BodyId{}) - triggers.begin());
    std::ranges::sort(triggers);
    return {};
}

/// `table` holds the defaults. With `placed`, they say where it starts, and the level does not.
Result<std::unique_ptr<Player>> read_character_table(const Setup& setup, const std::string& section,
                                                     CharacterTable table, bool placed,
                                                     std::vector<std::string> other_keys) {
    const io::Document keys = setup.file.at(section);
    Assembly assembly;
    other_keys.insert(other_keys.end(), {"part", "socket", "change", "state"});
    Result<void> read = keys.read(table, {.other_keys = std::move(other_keys)});
    read = read ? keys.read(assembly, {.required = {"part[].radius"}, .ignore_unknown = true}) : read;
    if (!read) {
        return read.error();
    }
    table.settings.body.parts = *assemble(assembly);
    if (const Result<void> valid = validate(table.settings); !valid) {
        return keys.locate(valid.error());
    }
    if (table.rotation && keys.has("yaw")) {
        return keys.locate(field_error("rotation", "cannot be given beside yaw"));
    }
    Result<std::vector<TimedEntry>> changes = read_changes(keys, assembly, setup.rate);
    if (!changes) {
        return changes.error();
    }
    const io::Stance stance{table.settings.body.radius, table.settings.body.height};
    const Setup bare{setup.file, setup.rate, nullptr, setup.stage, setup.bodies};
    const Result<Pose> start =
        starting_pose(placed || keys.has("state.body.pose") ? bare : setup, section, table.position, table.yaw, stance);
    if (!start) {
        return start.error();
    }
    parkour::State state{{.pose = {start->position, table.rotation.value_or(start->rotation)},
                          .velocity = table.velocity,
                          .mode = to_mode(table.mode)}};
    if (read = read_state(keys, setup.bodies, state); !read) {
        return read.error();
    }
    auto player = std::make_unique<CharacterPlayer>(table, state, std::move(assembly), std::move(*changes));
    if (const Result<void> added = table.proxy ? player->add_proxy(setup.stage) : Result<void>(); !added) {
        return keys.locate(added.error());
    }
    return std::unique_ptr<Player>(std::move(player));
}

}  // namespace

Result<std::unique_ptr<Player>> read_character(const Setup& setup) {
    return read_character_table(setup, "character", {}, false, {});
}

Result<std::unique_ptr<Player>> read_rider(const Setup& setup, const Pose& place, Vec3 velocity) {
    const CharacterTable defaults{
        .position = place.position, .yaw = degrees(to_euler(place.rotation).y), .velocity = velocity};
    return read_character_table(setup, "rider", defaults, true, {"input"});
}

void describe_character(app::Reference& reference) {
    reference.add<CharacterTable>(
        {"Scenario character",
         "`[character]` and `[rider]`. Its `part` and `socket` are lists of [Part](#part) and [Socket](#socket).",
         {"Character", "Parkour"}});
}

}  // namespace gambol::sim
