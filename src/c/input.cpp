#include <algorithm>

#include <gambol/core/random.hpp>
#include <gambol/input/mapper.hpp>

#include "c/by_name.hpp"
#include "c/objects.hpp"

namespace gambol::c {
namespace {

struct Mapper final : Object {
    static constexpr const char* kind = "a mapper";

    [[nodiscard]] StructRef settings() const override { return read_only_ref(mapper.map()); }

    void configure(std::span<const gambol_setting> changes) override {
        edit([&](input::InputMap& map) { set_by_name(changes, struct_ref(map)); });
    }

    void edit(FunctionRef<void(input::InputMap&)> change) {
        input::InputMap changed = mapper.map();
        change(changed);
        require(validate(changed));
        mapper.set_map(std::move(changed));
    }

    void copy_from(const Object& other) override { mapper = same_kind(*this, other).mapper; }
    [[nodiscard]] std::vector<std::byte> save_state() const override { return input::save_snapshot(mapper); }
    void load_state(std::span<const std::byte> snapshot) override { require(input::load_snapshot(snapshot, mapper)); }

    [[nodiscard]] std::uint64_t hash_state() const override {
        std::uint64_t hash = 0;
        for (const std::byte byte : save_state()) {
            hash = hash_combine(hash, static_cast<std::uint64_t>(byte));
        }
        return hash;
    }

    input::Mapper mapper;
};

/// The action or the context of that name.
template <class List> auto& named(List& list, const char* name, const char* what) {
    const std::string_view wanted = &given(name, what);
    const auto found = std::ranges::find_if(list, [&](const auto& each) { return each.name == wanted; });
    if (found == list.end()) {
        throw Refusal{GAMBOL_BAD_NAME, "there is no " + std::string(what) + " \"" + name + "\""};
    }
    return *found;
}

bool is_control(gambol_control control) { return control >= 0 && std::cmp_less(control, input::control_count); }

input::Control read_control(gambol_control control) {
    require(is_control(control), "control", "is unknown");
    return static_cast<input::Control>(control);
}

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_mapper_create(gambol_handle* mapper) { return create<Mapper>(mapper, "mapper"); }

gambol_status gambol_control_named(const char* name, gambol_control* control) {
    return guarded([&] {
        given(control, "control") =
            static_cast<gambol_control>(read_choice<input::Control>(&given(name, "name"), "name"));
    });
}

const char* gambol_control_name(gambol_control control) {
    return is_control(control) ? text_of(static_cast<input::Control>(control)) : nullptr;
}

gambol_status gambol_mapper_feed(gambol_handle mapper, gambol_control control, float x, float y) {
    return with<Mapper>(
        mapper, [&](Mapper& self) { self.mapper.feed(read_control(control), Vec2{read(x, "x"), read(y, "y")}); });
}

gambol_status gambol_mapper_release_all(gambol_handle mapper, const char* device) {
    return with<Mapper>(mapper, [&](Mapper& self) {
        self.mapper.release_all(device != nullptr ? std::optional(read_choice<input::Device>(device, "device"))
                                                  : std::nullopt);
    });
}

gambol_status gambol_mapper_set_active(gambol_handle mapper, const char* context, bool active) {
    return with<Mapper>(mapper, [&](Mapper& self) {
        self.mapper.set_active(named(self.mapper.map().contexts, context, "context").name, active);
    });
}

gambol_status gambol_mapper_step(gambol_handle mapper, float dt) {
    return with<Mapper>(mapper, [&](Mapper& self) { self.mapper.step(read_at_least_zero(dt, "dt")); });
}

gambol_status gambol_mapper_action(gambol_handle mapper, const char* name, gambol_action* action) {
    return with<Mapper>(mapper, [&](const Mapper& self) {
        const input::ActionState& state = self.mapper[named(self.mapper.map().actions, name, "action").name];
        given(action, "action") = {text_of(state.phase), state.down(),       state.pressed(),
                                   state.released(),     state.triggered,    to_c(state.value),
                                   to_c(state.raw),      to_c(state.motion), state.held_time};
    });
}

gambol_status gambol_mapper_look(gambol_handle mapper, const char* name, gambol_vec2* value, gambol_vec2* motion) {
    return with<Mapper>(mapper, [&](Mapper& self) {
        const std::string& action = named(self.mapper.map().actions, name, "action").name;
        give(value, to_c(self.mapper.live_value(action)));
        if (motion != nullptr) {
            *motion = to_c(self.mapper.take_motion(action));
        }
    });
}

gambol_status gambol_mapper_last_device(gambol_handle mapper, const char** device) {
    return with<Mapper>(mapper,
                        [&](const Mapper& self) { given(device, "device") = text_of(self.mapper.last_device()); });
}

gambol_status gambol_mapper_set_capturing(gambol_handle mapper, bool capturing) {
    return with<Mapper>(mapper, [&](Mapper& self) { self.mapper.set_capturing(capturing); });
}

gambol_status gambol_mapper_take_capture(gambol_handle mapper, gambol_capture* capture) {
    return with<Mapper>(mapper, [&](Mapper& self) {
        gambol_capture& result = given(capture, "capture");
        const input::Capture taken = self.mapper.take_capture().value_or(input::Capture{});
        result = {static_cast<gambol_control>(taken.control), text_of(taken.from)};
    });
}

gambol_status gambol_mapper_rebind(gambol_handle mapper, const char* context, size_t index,
                                   const gambol_capture* capture) {
    return with<Mapper>(mapper, [&](Mapper& self) {
        const gambol_capture& choice = given(capture, "capture");
        self.edit([&](input::InputMap& map) {
            input::Context& changed = named(map.contexts, context, "context");
            require(index < changed.bindings.size(), "index", "is past the context's last binding");
            rebind(index, input::Capture{read_control(choice.control), read_choice<input::Part>(choice.from, "from")},
                   changed);
        });
    });
}
