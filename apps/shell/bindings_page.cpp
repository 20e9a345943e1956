#include "shell/bindings_page.hpp"

#include <algorithm>

#include "shell/paths.hpp"

namespace gambol::app {
namespace {

/// Turns a name such as "key_left_shift" into a label such as "Left shift".
std::string label_of(std::string_view name) { return title_of(name.substr(name.starts_with("key_") ? 4 : 0)); }

bool is_button(Control control) {
    return !input::is_2d(control) && input::device_of(control) <= input::Device::gamepad;
}

bool on_gamepad(Control control) { return input::device_of(control) == input::Device::gamepad; }

}  // namespace

Result<void> BindingsPage::open(const std::string& game, input::Mapper& mapper) {
    file_ = UserFile<input::InputMap>(config_path("bindings/" + game + ".toml"));
    defaults_ = mapper.map();
    listening_.reset();
    input::InputMap map = defaults_;
    if (Result<void> loaded = file_.load(map); !loaded) {
        return loaded;
    }
    for (const input::Action& action : defaults_.actions) {
        if (std::none_of(map.actions.begin(), map.actions.end(),
                         [&](const input::Action& saved) { return saved.name == action.name; })) {
            return Error{file_.path() + ": it lacks the action \"" + action.name + "\""};
        }
    }
    mapper.set_map(std::move(map));
    return {};
}

bool BindingsPage::listen(const Devices& devices, input::Mapper& mapper) {
    if (devices.pressed(Control::key_escape) || devices.pressed(Control::pad_start)) {
        listening_.reset();
        return false;
    }
    input::InputMap map = mapper.map();
    input::Context& context = map.contexts[listening_->context];
    const Control old = context.bindings[listening_->binding].control;
    for (const Devices::Change& change : devices.changes()) {
        if (is_button(change.control) && on_gamepad(change.control) == on_gamepad(old) &&
            devices.pressed(change.control)) {
            input::rebind(listening_->binding, change.control, context);
            mapper.set_map(std::move(map));
            listening_.reset();
            return true;
        }
    }
    return false;
}

bool BindingsPage::list(const Devices& devices, Menu& menu, input::Mapper& mapper) {
    const bool changed = listening_ && listen(devices, mapper);
    const std::vector<input::Context>& contexts = mapper.map().contexts;
    for (std::size_t context = 0; context < contexts.size(); ++context) {
        if (contexts.size() > 1) {
            menu.text(label_of(contexts[context].name));
        }
        for (std::size_t index = 0; index < contexts[context].bindings.size(); ++index) {
            const input::Binding& binding = contexts[context].bindings[index];
            if (!is_button(binding.control)) {
                continue;
            }
            const bool waits = listening_ && listening_->context == context && listening_->binding == index;
            const std::string part = binding.to == input::Part::whole ? "" : " " + std::string(name_of(binding.to));
            if (menu.button(label_of(binding.action) + part,
                            waits ? "Press the new one" : label_of(name_of(binding.control)))) {
                listening_ = {context, index};
            }
        }
    }
    if (menu.button("Reset to defaults")) {
        mapper.set_map(defaults_);
        return true;
    }
    return changed;
}

}  // namespace gambol::app
