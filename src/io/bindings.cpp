#include <gambol/io/bindings.hpp>

namespace gambol::io {

constexpr int bindings_version = 1;

Result<input::InputMap> load_bindings(const std::string& path) {
    input::InputMap map;
    const Result<void> loaded = load_toml(
        path, map,
        {.version = bindings_version, .required = {"action[].name", "context[].name", "context[].binding[].action"}});
    return loaded ? Result<input::InputMap>(std::move(map)) : loaded.error();
}

Result<void> save_bindings(const std::string& path, const input::InputMap& map) {
    return save_toml(path, map, {.version = bindings_version, .only_changes = true});
}

}  // namespace gambol::io
