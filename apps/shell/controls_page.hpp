#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gambol/input/mapper.hpp>

namespace gambol::app {

/// One line of the pause menu's Controls page.
struct ControlsRow {
    std::string label{};
    std::string keys{};
    std::string gamepad{};  ///< May be empty.
};

/// Parses the lines of a `GameEntry::controls`, and fills in the bindings of `mapper`, which may be null.
[[nodiscard]] std::vector<ControlsRow> controls_rows(std::string_view controls, const input::Mapper* mapper);

}  // namespace gambol::app
