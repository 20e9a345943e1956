#pragma once

#include <gambol/io/toml.hpp>

#include "shell/game.hpp"

namespace gambol::app {

/// The player's options that apply to all games.
struct Preferences {
    float volume = 0.8f;
    std::optional<Quality> quality{};
    bool fullscreen = false;
    bool rumble = true;
};

[[nodiscard]] Names choice_names(Quality quality);
void visit_fields(Preferences& preferences, FieldVisitor& field);

/// A TOML file in the player's config folder. One that could not be read is never overwritten.
template <class T> class UserFile {
public:
    explicit UserFile(std::string path = {}) : path_(std::move(path)) {}

    /// A missing file leaves `value` unchanged. A damaged file also leaves it unchanged, and returns an error.
    [[nodiscard]] Result<void> load(T& value) {
        Result<void> loaded = io::file_exists(path_) ? io::load_toml(path_, value, {.version = 1}) : Result<void>{};
        damaged_ = !loaded;
        return loaded;
    }
    [[nodiscard]] Result<void> save(const T& value) const {
        if (damaged_) {
            return Error{path_ + " is damaged, so changes are not saved; mend or remove it"};
        }
        return io::save_toml(path_, value, {.version = 1, .only_changes = true});
    }
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    bool damaged_ = false;
};

}  // namespace gambol::app
