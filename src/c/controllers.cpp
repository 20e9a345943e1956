// Characters, cameras and hovercraft.

#include <unordered_map>

#include <gambol/camera/camera.hpp>
#include <gambol/character/assembly.hpp>
#include <gambol/character/parkour.hpp>
#include <gambol/core/snapshot.hpp>
#include <gambol/hover/craft.hpp>

#include "c/by_name.hpp"
#include "c/objects.hpp"

namespace gambol::c {
namespace {

/// The names of choices are string literals, so each has its terminator.
template <class Enum> const char* text_of(Enum value) {
    return name_of(value).data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
}

Vec3 read_up(gambol_vec3 up) { return normalized(read(up, "up"), unit_y); }

float read_dt(float dt) {
    require(dt > 0.0f && std::isfinite(dt), "dt", "must be finite and above 0");
    return dt;
}

Capsule read_capsule(const gambol_capsule& capsule, const char* name) {
    require(capsule.radius >= 0.0f && std::isfinite(capsule.radius), name, "must have a finite radius of at least 0");
    return {read(capsule.a, name), read(capsule.b, name), capsule.radius};
}

std::shared_ptr<WorldObject> world_of(gambol_handle world) { return object_of<WorldObject>(world, "a world"); }

template <class Settings, class State> struct Controller : Object {
    [[nodiscard]] StructRef settings() const override { return read_only_ref(tuning); }
    [[nodiscard]] StructRef state() const override { return read_only_ref(now); }

    void configure(std::span<const gambol_setting> changes) override {
        Settings changed = tuning;
        set_by_name(changes, struct_ref(changed));
        require(validate(changed));
        tuning = changed;
    }

    void copy_from(const Object& other) override {
        const auto* source = dynamic_cast<const Controller*>(&other);
        if (source == nullptr) {
            throw Refusal{GAMBOL_BAD_HANDLE, "the two handles name different kinds of object"};
        }
        tuning = source->tuning;
        now = source->now;
    }

    void load_state(std::span<const std::byte> snapshot) override { require(load_snapshot(snapshot, now)); }

    Settings tuning{};
    State now{};
};

struct CharacterSettings {
    parkour::Settings all{};
    QueryFilter filter{};
};

void visit_fields(CharacterSettings& settings, FieldVisitor& field) {
    visit_fields(settings.all, field);
    field({"filter", "", {}, "What it collides with."}, settings.filter);
}

Result<void> validate(const CharacterSettings& settings) { return validate(settings.all); }

struct Character final : Controller<CharacterSettings, parkour::State> {
    character::Cache cache;
    gambol_handle cached_world = 0;

    /// The cache knows bodies by id, and ids mean other bodies in another world.
    character::Cache& cache_for(gambol_handle world) {
        if (std::exchange(cached_world, world) != world) {
            cache.clear();
        }
        return cache;
    }
};

std::shared_ptr<Character> character_of(gambol_handle handle) { return object_of<Character>(handle, "a character"); }

character::Input read_input(const gambol_character_input& given_input, const QueryFilter& filter) {
    character::Input input{.move = read(given_input.move, "move"),
                           .jump = given_input.jump,
                           .jump_held = given_input.jump_held,
                           .crouch = given_input.crouch,
                           .sprint = given_input.sprint,
                           .traverse = given_input.traverse,
                           .drop_through = given_input.drop_through,
                           .up = read_up(given_input.up),
                           .knock_back = read(given_input.knock_back, "knock_back"),
                           .filter = filter};
    if (given_input.has_turn) {
        input.turn = read(given_input.turn, "turn");
    }
    if (given_input.has_control_rotation) {
        input.control_rotation = read(given_input.control_rotation, "control_rotation");
    }
    if (given_input.has_root_motion) {
        input.root_motion = read(given_input.root_motion, "root_motion");
    }
    if (given_input.fly != given_input.walk) {
        input.mode = given_input.fly ? character::Mode::flying : character::Mode::walking;
    }
    return input;
}

void add_event(const gambol_event& event, gambol_character_output& output) {
    if (output.event_count < std::size(output.events)) {
        output.events[output.event_count++] = event;
    } else {
        ++output.events_dropped;
    }
}

void step_character(const character::Input& input, const World& world, float dt, Character& self,
                    gambol_character_output& output) {
    EventBuffer<character::Event> body_events;
    EventBuffer<parkour::Event> move_events;
    const character::Output pushes =
        parkour::step(self.tuning.all, input, world, dt, self.now, self.cache, body_events, move_events).body;

    const character::State& body = self.now.body;
    output = {.pose = to_c(body.pose),
              .velocity = to_c(body.velocity),
              .mode = text_of(body.mode),
              .grounded = is_grounded(body),
              .height = body.height,
              .visual_offset = body.visual_offset,
              .ground = body.ground.body.value,
              .events_dropped = body_events.dropped() + move_events.dropped()};
    for (const character::Event& event : body_events) {
        add_event({text_of(event.type), "none", "none", event.body.value, to_c(event.point), to_c(event.normal),
                   event.speed, event.part},
                  output);
    }
    for (const parkour::Event& event : move_events) {
        add_event({text_of(event.type), text_of(event.move), text_of(event.reason), 0, to_c(event.hand)}, output);
    }
    static_assert(sizeof(output.impulses) / sizeof(gambol_impulse) == decltype(pushes.impulses)::capacity());
    for (const Impulse& impulse : pushes.impulses) {
        output.impulses[output.impulse_count++] = {impulse.body.value, to_c(impulse.point), to_c(impulse.impulse)};
    }
}

struct Volumes final : Object {
    camera::VolumeSet set;
    std::unordered_map<std::uint64_t, gambol_handle> handles;  ///< By the volume's id.
};

class Volume final : public Object {
public:
    Volume(std::shared_ptr<Volumes> owner, camera::VolumeId id) : owner_(std::move(owner)), id_(id) {}
    Volume(const Volume&) = delete;
    Volume& operator=(const Volume&) = delete;
    ~Volume() override {
        owner_->set.remove(id_);
        owner_->handles.erase(id_.value);
    }

    [[nodiscard]] StructRef settings() const override { return read_only_ref(*owner_->set.find(id_)); }

    void configure(std::span<const gambol_setting> changes) override {
        edit([&](camera::Volume& volume) { set_by_name(changes, struct_ref(volume)); });
    }

    void edit(FunctionRef<void(camera::Volume&)> change) {
        camera::Volume changed = *owner_->set.find(id_);
        change(changed);
        require(owner_->set.replace(id_, std::move(changed)));
    }

private:
    std::shared_ptr<Volumes> owner_;
    camera::VolumeId id_;
};

std::shared_ptr<Volumes> volumes_of(gambol_handle handle) { return object_of<Volumes>(handle, "a set of volumes"); }

using Camera = Controller<camera::Settings, camera::State>;

struct CraftSettings {
    hover::CraftSettings craft{};
    QueryFilter filter{};
};

void visit_fields(CraftSettings& settings, FieldVisitor& field) {
    visit_fields(settings.craft, field);
    field({"filter", "", {}, "What the thrusters push against."}, settings.filter);
}

Result<void> validate(const CraftSettings& settings) { return validate(settings.craft); }

using Craft = Controller<CraftSettings, hover::CraftState>;

template <class T> gambol_status create(gambol_handle* handle, const char* name) {
    return guarded([&] {
        gambol_handle& made = given(handle, name);
        made = add_object(std::make_shared<T>());
    });
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_character_create(const gambol_pose* start, gambol_handle* character) {
    return guarded([&] {
        gambol_handle& made = given(character, "character");
        auto self = std::make_shared<Character>();
        self->now.body.pose = read(given(start, "start"), "start");
        made = add_object(std::move(self));
    });
}

gambol_status gambol_character_teleport(gambol_handle character, const gambol_pose* pose) {
    return guarded([&] { character_of(character)->now.body.pose = read(given(pose, "pose"), "pose"); });
}

gambol_status gambol_character_set_parts(gambol_handle character, gambol_handle world, const gambol_capsule* parts,
                                         size_t count) {
    return guarded([&] {
        const std::shared_ptr<Character> self = character_of(character);
        const std::shared_ptr<WorldObject> scene = world_of(world);
        require(count <= mover::max_parts, "count", "must be at most 64");
        character::Settings wanted = self->tuning.all.body;
        wanted.parts.clear();
        for (const gambol_capsule& part : given(parts, count, "parts")) {
            wanted.parts.push_back(read_capsule(part, "each part"));
        }
        require(validate(wanted));
        require(character::set_parts(wanted.parts, {.filter = self->tuning.filter}, scene->world(),
                                     self->tuning.all.body, self->now.body, self->cache_for(world)),
                GAMBOL_BLOCKED);
    });
}

gambol_status gambol_character_step(gambol_handle character, gambol_handle world, const gambol_character_input* input,
                                    float dt, gambol_character_output* output) {
    return guarded([&] {
        const std::shared_ptr<Character> self = character_of(character);
        const std::shared_ptr<WorldObject> scene = world_of(world);
        self->cache_for(world);
        step_character(read_input(given(input, "input"), self->tuning.filter), scene->world(), read_dt(dt), *self,
                       given(output, "output"));
    });
}

gambol_status gambol_volume_set_create(gambol_handle* volumes) { return create<Volumes>(volumes, "volumes"); }

gambol_status gambol_volume_create(gambol_handle volumes, const gambol_setting* settings, size_t count,
                                   gambol_handle* volume) {
    return guarded([&] {
        gambol_handle& made = given(volume, "volume");
        const std::shared_ptr<Volumes> owner = volumes_of(volumes);
        camera::Volume described;
        set_by_name(given(settings, count, "settings"), struct_ref(described));
        const Result<camera::VolumeId> id = owner->set.add(std::move(described));
        require(id ? Result<void>{} : id.error());
        made = add_object(std::make_shared<Volume>(owner, *id));
        owner->handles[id->value] = made;
    });
}

gambol_status gambol_volume_attach(gambol_handle volume, gambol_body parent) {
    return guarded([&] {
        object_of<Volume>(volume, "a volume")->edit([&](camera::Volume& changed) { changed.parent = {parent}; });
    });
}

gambol_status gambol_camera_create(gambol_handle* camera) { return create<Camera>(camera, "camera"); }

gambol_status gambol_camera_update(gambol_handle camera, gambol_handle volumes, gambol_handle world,
                                   const gambol_camera_input* input, float dt, gambol_view* view) {
    return guarded([&] {
        static const Volumes none;
        const std::shared_ptr<Camera> self = object_of<Camera>(camera, "a camera");
        const std::shared_ptr<Volumes> held = volumes != 0 ? volumes_of(volumes) : nullptr;
        const std::shared_ptr<WorldObject> scene = world != 0 ? world_of(world) : nullptr;
        const gambol_camera_input& wish = given(input, "input");
        gambol_view& result = given(view, "view");
        require(dt >= 0.0f && std::isfinite(dt), "dt", "must be finite and at least 0");
        require(wish.aspect >= 0.0f && std::isfinite(wish.aspect), "aspect", "must be finite and at least 0");
        require(is_finite(Vec2{wish.look_right, wish.look_up}), "look", "must be finite");
        const camera::Input read_wish{.target = read(wish.target, "target"),
                                      .body = read_capsule(wish.body, "body"),
                                      .up = read_up(wish.up),
                                      .aspect = wish.aspect > 0.0f ? wish.aspect : camera::Input{}.aspect,
                                      .look = {wish.look_right, wish.look_up},
                                      .teleported = wish.teleported,
                                      .world = scene ? &scene->world() : nullptr};

        const Volumes& all = held ? *held : none;
        const camera::Output output = camera::update(self->tuning, read_wish, all.set, dt, self->now);
        const auto active = all.handles.find(output.volume.value);
        const camera::Lens& lens = output.view.lens;
        result = {.pose = to_c(output.view.pose),
                  .orthographic = lens.projection == camera::Projection::orthographic,
                  .fov = lens.fov,
                  .ortho_width = lens.ortho_width,
                  .near_plane = lens.near_plane,
                  .far_plane = lens.far_plane,
                  .volume = active == all.handles.end() ? 0 : active->second,
                  .cut = output.cut,
                  .blending = output.blending};
    });
}

gambol_status gambol_craft_create(gambol_handle* craft) { return create<Craft>(craft, "craft"); }

gambol_status gambol_craft_step(gambol_handle craft, gambol_handle world, const gambol_craft_input* input, float dt,
                                gambol_craft_output* output) {
    return guarded([&] {
        const std::shared_ptr<Craft> self = object_of<Craft>(craft, "a craft");
        const std::shared_ptr<WorldObject> scene = world_of(world);
        const gambol_craft_input& wish = given(input, "input");
        gambol_craft_output& result = given(output, "output");
        const std::optional<Collider> hull = scene->world().find({wish.body});
        require(hull && hull->motion == Motion::dynamic, "body", "must be a dynamic body of this world");
        const hover::CraftInput read_wish{.body = {wish.body},
                                          .move = read(wish.move, "move"),
                                          .facing = read(wish.facing, "facing"),
                                          .turn = read(wish.turn, "turn"),
                                          .jump = wish.jump,
                                          .up = read_up(wish.up),
                                          .filter = self->tuning.filter};

        EventBuffer<hover::CraftEvent> events;
        const hover::CraftOutput pushed =
            hover::step(self->tuning.craft, read_wish, scene->world(), read_dt(dt), self->now, events);
        result = {to_c(pushed.linear_impulse), to_c(pushed.angular_impulse), self->now.supported};
        for (const hover::CraftEvent& event : events) {
            result.landed |= event.type == hover::CraftEvent::Type::landed;
            result.left_ground |= event.type == hover::CraftEvent::Type::left_ground;
            result.jumped |= event.type == hover::CraftEvent::Type::jumped;
        }
    });
}
