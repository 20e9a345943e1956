#pragma once

// A recording is a game's inputs and hashes, as one JSON object a line. docs/files.md gives the format.

#include <fstream>

#include "shell/run.hpp"

namespace gambol::app {

/// Raise this when a release changes the field lists of states or settings. A step's hash covers all their fields, so
/// the hashes in older recordings no longer match.
inline constexpr int recording_version = 2;

/// Calls `visit` with the path of each plain value that the game watches, and with text that represents the value
/// exactly.
void for_each_watched(const Game& game, FunctionRef<void(const std::string& path, const std::string& text)> visit);

/// Writes a recording as it happens, so that all but the last frame survives a crash.
class Recorder {
public:
    /// `source` is the name of the game, or the path of the level or scenario.
    [[nodiscard]] static Result<std::unique_ptr<Recorder>> open(const std::string& path, const std::string& source,
                                                                const GameOptions& options);

    /// Call it before `Run::frame`.
    void frame(const Devices& devices, double seconds, const Run& run);
    /// Call it after each of that frame's steps.
    void step(const Game& game);
    /// Call it after `Run::release_controls`.
    void release() { write(R"({"release":true})"); }
    /// Call it after the game has been restarted.
    void restart();
    /// Call it after `apply_preset_text`.
    void tune(const std::string& preset);
    void bind(const input::InputMap& map);
    /// Fails if anything could not be written, or if the file is about to be too long to load.
    [[nodiscard]] Result<void> flush();

private:
    void write(std::string_view line) { file_ << line << '\n'; }

    std::string path_;
    std::ofstream file_;
    std::string setting_;  ///< The last line of screen and device state that was written.
    std::map<std::string, std::string> fields_;
};

/// A recording that has been read and checked. It keeps its text, which is smaller than its parsed lines.
class Recording {
public:
    enum class Kind : std::uint8_t { header, setting, frame, step, release, restart, preset, bindings };

    /// Only the fields that its kind uses are set.
    struct Line {
        Kind kind = Kind::header;
        std::string text{};  ///< The source, the hash, or TOML.
        GameOptions options{};
        int version = 0;
        Devices setting{};
        bool debug = false;
        double seconds = 0.0;
        std::vector<Devices::Change> changes{};
        std::map<std::string, std::string> fields{};
    };

    /// Blank lines are left out, and so is a last line that was cut short.
    [[nodiscard]] static Result<Recording> load(const std::string& path);

    /// The name of the game, or the path of the scenario.
    [[nodiscard]] const std::string& source() const { return header_.text; }
    [[nodiscard]] const GameOptions& options() const { return header_.options; }
    [[nodiscard]] int version() const { return header_.version; }

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    [[nodiscard]] std::size_t count(Kind kind) const;
    [[nodiscard]] Kind kind(std::size_t index) const { return lines_[index].kind; }
    [[nodiscard]] Line line(std::size_t index) const;
    /// Prefixes `cause` with the file's path and the number of that line.
    [[nodiscard]] Error locate(std::size_t index, const Error& cause) const;

private:
    struct Place {
        std::uint32_t start = 0;  ///< In `text_`.
        Kind kind = Kind::header;
    };

    [[nodiscard]] std::string_view text_from(std::size_t start) const;

    std::string path_;
    std::string text_;
    std::vector<Place> lines_;
    Line header_;
};

}  // namespace gambol::app
