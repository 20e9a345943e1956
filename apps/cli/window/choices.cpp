#include "cli/window/choices.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <gambol/io/level.hpp>

#include "games/registry.hpp"
#include "shell/preferences.hpp"
#include "shell/presets.hpp"
#include "shell/scenario_game.hpp"

namespace gambol::app {
namespace {

/// The game that plays a bare level, unless `--preset` names another.
constexpr std::string_view level_game = "explore";

const GameEntry* registered(std::string_view name) {
    const std::vector<GameEntry>& games = registered_games();
    const auto found =
        std::find_if(games.begin(), games.end(), [&](const GameEntry& game) { return game.name == name; });
    return found == games.end() ? nullptr : &*found;
}

std::string absolute(const std::string& path) {
    std::error_code failure;
    const std::filesystem::path whole = std::filesystem::absolute(path, failure);
    return failure ? path : whole.lexically_normal().string();
}

}  // namespace

Result<GameEntry> find_game(const std::string& source) {
    if (const GameEntry* entry = registered(source)) {
        return *entry;
    }
    if (io::extension_of(source) == ".toml") {
        return scenario_entry(source);
    }
    std::vector<std::string_view> names;
    std::string listed;
    for (const GameEntry& game : registered_games()) {
        names.emplace_back(game.name);
        listed += (listed.empty() ? "" : ", ") + game.name;
    }
    return Error{"\"" + source + "\" is not a game (" + listed +
                 "), a level (.glb, .gltf, .obj) or a scenario (.toml)" + did_you_mean(source, names)};
}

Result<GameChoice> choose_game(const Arguments& arguments) {
    GameChoice choice{.source = arguments.operands.front()};
    std::optional<std::string> preset = arguments.value("--preset");
    std::optional<std::string> level = arguments.value("--level");
    if (io::is_level_file(choice.source)) {
        if (level) {
            return Error{"there are two levels: " + choice.source + " and " + *level};
        }
        const bool names_a_game = preset && registered(*preset) != nullptr;
        level = std::exchange(choice.source, names_a_game ? *std::exchange(preset, {}) : std::string(level_game));
    }
    Result<GameEntry> entry = find_game(choice.source);
    if (!entry) {
        return entry.error();
    }
    choice.entry = std::move(*entry);
    choice.source = registered(choice.source) != nullptr ? choice.source : absolute(choice.source);
    if (level && !choice.entry.takes_level) {
        return Error{choice.entry.name + " cannot be played in another level"};
    }
    choice.options.level = level ? absolute(*level) : "";
    choice.options.character = arguments.value("--character").value_or("");
    choice.options.rig_map = arguments.value("--rig").value_or("");
    if (arguments.has("--rig") && choice.options.character.empty()) {
        return Error{"--rig corrects a character, so it needs --character"};
    }

    const Result<int> seed = arguments.integer("--seed", 1, 0, std::numeric_limits<int>::max());
    if (!seed) {
        return seed.error();
    }
    choice.options.seed = static_cast<std::uint64_t>(*seed);
    if (preset) {
        const Result<std::string> path = find_preset(*preset, choice.entry.name);
        if (!path) {
            return path.error();
        }
        choice.options.preset = *path;
    }
    return choice;
}

Result<PictureChoice> choose_picture(const Arguments& arguments) {
    PictureChoice picture{.debug = arguments.has("--debug")};
    if (const std::optional<std::string> size = arguments.value("--size")) {
        const auto read = [](std::string_view digits, int& pixels) {
            const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), pixels);
            return failure == std::errc{} && end == digits.data() + digits.size() && pixels >= 64 && pixels <= 8192;
        };
        const std::string_view text = *size;
        const std::size_t cross = text.find_first_of("xX");
        if (cross == std::string_view::npos || !read(text.substr(0, cross), picture.width) ||
            !read(text.substr(cross + 1), picture.height)) {
            return Error{"--size must be a width and a height from 64 to 8192, as in 1280x720, not \"" + *size + "\""};
        }
    }
    const Result<std::optional<std::size_t>> quality = arguments.choice("--quality", choice_names(Quality{}));
    if (!quality) {
        return quality.error();
    }
    if (*quality) {
        picture.quality = static_cast<Quality>(**quality);
    }
    return picture;
}

std::vector<Option> game_options() {
    return {{"--preset", "NAME", "Applies a preset: a TOML file, or one saved by the tuning panel."},
            {"--level", "FILE", "Plays the game in this .glb, .gltf or .obj level; for hover, a mission file."},
            {"--character", "FILE", "Shows the player as this rigged humanoid (.glb, .gltf)."},
            {"--rig", "FILE", "Maps the character's joints and clips (default: NAME.rig.toml beside its file)."},
            {"--seed", "N", "Seeds the game's random numbers (default 1)."}};
}

std::vector<Option> picture_options() {
    return {{"--size", "WxH", "The picture's size in pixels (default 1280x720)."},
            {"--quality", "NAME", "The picture quality: low, medium or high."},
            {"--debug", "", "Draws shapes, contacts and probes."}};
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
    std::vector<Option> all;
    for (const std::vector<Option>& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

int fail(const Error& error) {
    warn(error.message);
    return exit_failure;
}

}  // namespace gambol::app
