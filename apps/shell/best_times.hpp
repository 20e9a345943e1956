#pragma once

#include "shell/preferences.hpp"

namespace gambol::app {

struct BestTime {
    std::string game{};
    std::string level{};   ///< The level file's path. It is empty for the built-in level.
    std::string course{};  ///< See `Feedback::Finish::course`.
    double seconds = 0.0;
};

/// The player's quickest wins, which are kept in best-times.toml in the config folder.
class BestTimes {
public:
    [[nodiscard]] Result<void> load();
    /// Saves `run` if it is the best time for its course, and returns a message that compares it with the best.
    [[nodiscard]] Result<std::string> offer(const BestTime& run);
    /// Returns a line for each course of that game and level that has been won.
    [[nodiscard]] std::string text(const std::string& game, const std::string& level) const;

private:
    struct Contents {
        std::vector<BestTime> times{};
    };
    friend void visit_fields(Contents& contents, FieldVisitor& field);

    UserFile<Contents> file_;
    Contents contents_;
};

}  // namespace gambol::app
