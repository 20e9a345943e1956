// A tap between two steps makes one jump. The player then moves that action to another key, which is saved.

#include <cstdio>

// [map]
#include <gambol/input.hpp>
// [/map]
#include <gambol/io.hpp>

using namespace gambol;

int main() {
    const float dt = 1.0f / 60;

    // [map]
    using enum input::Control;
    input::InputMap map{.actions = {{"move", input::ActionKind::axis_2d}, {"jump"}},
                        .contexts = {{.name = "ground", .bindings = {{"jump", key_space}, {"jump", pad_south}}}}};
    input::bind_directions("move", {key_w, key_a, key_s, key_d}, map.contexts[0]);
    input::Mapper mapper(map);

    // For each device event, in order:
    mapper.feed(key_w, 1.0f);
    mapper.feed(key_space, 1.0f);
    mapper.feed(key_space, 0.0f);

    // Each tick:
    mapper.step(dt);
    const Vec2 move = mapper["move"].value;      // (0, 1)
    const bool jump = mapper["jump"].pressed();  // True, though the key is up again.
    // [/map]

    const std::size_t binding_index = 0;
    // [rebind]
    mapper.set_capturing(true);  // The next press is kept from the game.
    // [/rebind]
    mapper.feed(key_j, 1.0f);
    // [rebind]
    // Each frame:
    if (const std::optional<input::Capture> choice = mapper.take_capture()) {
        input::InputMap changed = mapper.map();
        input::rebind(binding_index, *choice, changed.contexts[0]);
        mapper.set_map(changed);
        if (const Result<void> saved = io::save_bindings("bindings.toml", changed); !saved) {
            std::fprintf(stderr, "%s\n", saved.error().message.c_str());
            return 1;
        }
    }
    // [/rebind]

    const Result<input::InputMap> loaded = io::load_bindings("bindings.toml");
    const input::Control jump_key = loaded ? loaded->contexts[0].bindings[binding_index].control : none;
    std::printf("jump is now on %s\n", std::string(name_of(jump_key)).c_str());
    return move == Vec2{0, 1} && jump && jump_key == key_j ? 0 : 1;
}
