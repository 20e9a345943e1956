#pragma once

#include "shell/preferences.hpp"

namespace gambol::app {

/// The pause menu's page that changes one game's bindings, and the file that keeps them.
class BindingsPage {
public:
    /// Gives `mapper` the player's saved bindings, if there are any.
    [[nodiscard]] Result<void> open(const std::string& game, input::Mapper& mapper);
    /// Returns whether the page is waiting for a new control to be pressed. The menu must get no input meanwhile.
    [[nodiscard]] bool listening() const { return listening_.has_value(); }
    /// Lists the page's items, and returns true if the bindings changed.
    [[nodiscard]] bool list(const Devices& devices, Menu& menu, input::Mapper& mapper);
    [[nodiscard]] Result<void> save(const input::Mapper& mapper) const { return file_.save(mapper.map()); }

private:
    struct Slot {
        std::size_t context = 0;
        std::size_t binding = 0;
    };

    [[nodiscard]] bool listen(const Devices& devices, input::Mapper& mapper);

    UserFile<input::InputMap> file_;
    input::InputMap defaults_;
    std::optional<Slot> listening_;
};

}  // namespace gambol::app
