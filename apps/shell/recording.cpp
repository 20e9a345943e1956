#include "shell/recording.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <nlohmann/json.hpp>

#include <gambol/io/toml.hpp>

#include "common/json_writer.hpp"

namespace gambol::app {
namespace {

using Json = nlohmann::json;
using Kind = Recording::Kind;

constexpr std::size_t max_recording_bytes = 1024 * io::mebibyte;
constexpr std::size_t max_line_bytes = io::mebibyte;

/// The key that marks each `Kind` of line.
constexpr std::array line_keys{"gambol_recording", "screen",  "frame",  "step",
                               "release",          "restart", "preset", "bindings"};

void write_pose(std::string_view name, const std::optional<Pose>& pose, JsonWriter& json) {
    if (pose) {
        json.key(name).begin_array().value(pose->position).value(pose->rotation).end_array();
    }
}

/// Finds a file that a recording names. If it is missing, this looks beside the recording, since the two are usually
/// sent together.
std::string relocated(const std::string& file, const std::string& recording) {
    const std::string beside = io::path_beside(recording, file.substr(file.find_last_of('/') + 1));
    return file.find('/') != std::string::npos && !io::file_exists(file) && io::file_exists(beside) ? beside : file;
}

/// Whether the file has contents that are not a recording's.
bool holds_something_else(const std::string& path) {
    constexpr std::string_view opening = R"({"gambol_recording")";
    std::string start(opening.size(), '\0');
    std::ifstream file(path, std::ios::binary);
    return file.read(start.data(), std::ssize(start)).gcount() > 0 && start != opening;
}

/// Parses one line of a recording. It keeps the first error, and returns harmless values after that.
class LineReader {
public:
    explicit LineReader(std::string_view text) : json_(Json::parse(text, nullptr, false)) {}

    Result<Recording::Line> read() {
        const auto* key = std::ranges::find_if(line_keys, [&](const char* name) { return json_.contains(name); });
        if (key == line_keys.end()) {
            return Error{"this line is no part of a recording"};
        }
        Recording::Line line{static_cast<Kind>(key - line_keys.begin())};
        if (line.kind == Kind::header) {
            read_header(line);
        } else if (line.kind == Kind::setting) {
            read_setting(line);
        } else if (line.kind == Kind::frame) {
            read_frame(line);
        } else if (line.kind == Kind::step) {
            read_step(line);
        } else if (line.kind == Kind::preset || line.kind == Kind::bindings) {
            line.text = text(member(*key));
        }
        return fault_ ? Result<Recording::Line>(*fault_) : std::move(line);
    }

private:
    /// The limit on any number. It is far more than any device reports, and small enough that its square fits a float.
    static constexpr double largest = 1e9;

    bool require(bool holds, std::string_view wanted) {
        if (!holds && !fault_) {
            fault_ = field_error(std::string(key_), "needs " + std::string(wanted));
        }
        return holds;
    }

    const Json& member(const char* key) {
        static const Json missing;
        key_ = key;
        return json_.contains(key) ? json_[key] : missing;
    }

    const Json& list(const Json& json, std::size_t size) {
        static const Json nulls(4, nullptr);
        return require(json.is_array() && json.size() == size, "a list of " + std::to_string(size)) ? json : nulls;
    }

    std::string text(const Json& json) { return require(json.is_string(), "text") ? json.get<std::string>() : ""; }

    double number(const Json& json, double min = -largest, double max = largest) {
        if (!json.is_number() || json.get<double>() < min || json.get<double>() > max) {
            require(false, "a number from " + number_text(min) + " to " + number_text(max));
            return min;
        }
        // The parser reads "-0" as a signed integer, and "0" as an unsigned one. Keep the sign, because it changes the
        // state's hash.
        return json.type() == Json::value_t::number_integer && json == 0 ? -0.0 : json.get<double>();
    }

    float real(const Json& json, double min = -largest, double max = largest) {
        return static_cast<float>(number(json, min, max));
    }

    Vec2 vec2(const Json& json, double min = -largest) {
        const Json& parts = list(json, 2);
        return {real(parts[0], min), real(parts[1], min)};
    }

    std::optional<Pose> pose(const char* key) {
        if (!json_.contains(key)) {
            return std::nullopt;
        }
        const Json& both = list(member(key), 2);
        const Json& at = list(both[0], 3);
        const Json& turn = list(both[1], 4);
        return Pose{{number(at[0]), number(at[1]), number(at[2])},
                    {real(turn[0], -2, 2), real(turn[1], -2, 2), real(turn[2], -2, 2), real(turn[3], -2, 2)}};
    }

    void read_header(Recording::Line& line) {
        const double version = number(member("gambol_recording"));
        line.version = static_cast<int>(version);
        if (!fault_ && (line.version != version || line.version < 1 || line.version > recording_version)) {
            fault_ = Error{"this program reads recordings of versions 1 to " + std::to_string(recording_version) +
                           ", not " + number_text(version)};
        }
        line.text = text(member("source"));
        line.options.level = text(member("level"));
        const Json& seed = member("seed");
        line.options.seed =
            seed.is_number_unsigned() ? seed.get<std::uint64_t>() : static_cast<std::uint64_t>(number(seed, 0, 0x1p53));
    }

    void read_setting(Recording::Line& line) {
        line.setting.screen = vec2(member("screen"), 0.001);
        line.setting.pointer = vec2(member("pointer"));
        line.setting.gamepads = static_cast<int>(number(member("gamepads"), 0, max_gamepads));
        line.setting.tracked = {pose("head"), pose("left_hand"), pose("right_hand")};
        if (json_.contains("display_time")) {
            line.setting.tracked.time = number(member("display_time"), 0);
        }
        const Json& debug = member("debug");
        line.debug = require(debug.is_boolean(), "true or false") && debug.get<bool>();
    }

    void read_frame(Recording::Line& line) {
        line.seconds = number(member("frame"), 0);
        const Names names = choice_names(Control::none);
        require(member("controls").is_array(), "a list");
        for (const Json& item : member("controls")) {
            const Json& change = list(item, 3);
            const auto name = std::ranges::find(names, text(change[0]));
            if (name == names.end() && !fault_) {
                fault_ = Error{"there is no control " + change[0].dump()};
            }
            line.changes.push_back({.control = static_cast<Control>(name - names.begin()),
                                    .value = vec2(change[1]),
                                    .gamepad = static_cast<int>(number(change[2], 0, max_gamepads - 1))});
        }
    }

    void read_step(Recording::Line& line) {
        line.text = text(member("step"));
        require(member("changed").is_object(), "an object");
        for (const auto& field : member("changed").items()) {
            line.fields[field.key()] = text(field.value());
        }
    }

    const Json json_;
    std::string_view key_;  ///< The key of the member that is being read.
    std::optional<Error> fault_;
};

}  // namespace

void for_each_watched(const Game& game, FunctionRef<void(const std::string& path, const std::string& text)> visit) {
    const Overloaded text_of{
        [](const ChoiceRef& choice) { return std::string(choice.names[*choice.index]); },
        [](const FlagsRef& flags) { return std::to_string(*flags.bits); },
        [](const SequenceRef& list) { return std::to_string(list.size(list.sequence)) + " items"; },
        [](const StructRef&) { return std::string(); }, [](auto* value) { return JsonWriter().value(*value).text(); }};
    for (const Watched& watched : game.watched()) {
        for_each_path(watched.state, [&](const std::string& path, const FieldInfo&, const ValueRef& value) {
            // An optional has the same path as the value in it, so report the optional itself only when it is empty.
            const auto* list = std::get_if<SequenceRef>(&value);
            const bool filled =
                list != nullptr && list->kind == SequenceRef::Kind::optional && list->size(list->sequence) > 0;
            if (!std::holds_alternative<StructRef>(value) && !filled) {
                visit(watched.name + "." + path, std::visit(text_of, value));
            }
        });
    }
}

Result<std::unique_ptr<Recorder>> Recorder::open(const std::string& path, const std::string& source,
                                                 const GameOptions& options) {
    if (holds_something_else(path)) {
        return Error{path + ": this file is not a recording, and so is not overwritten"};
    }
    JsonWriter json;
    json.begin_object().field("gambol_recording", recording_version).field("source", source);
    json.field("seed", options.seed).field("level", options.level).end_object();
    if (const Result<void> begun = io::write_file(path, json.text() + "\n"); !begun) {
        return begun.error();
    }
    auto recorder = std::make_unique<Recorder>();
    recorder->path_ = path;
    recorder->file_.open(path, std::ios::binary | std::ios::app);
    return recorder;
}

void Recorder::frame(const Devices& devices, double seconds, const Run& run) {
    JsonWriter json;
    json.begin_object()
        .field("screen", devices.screen)
        .field("pointer", devices.pointer)
        .field("gamepads", devices.gamepads);
    json.field("debug", run.debug);
    write_pose("head", devices.tracked.head, json);
    write_pose("left_hand", devices.tracked.left_hand, json);
    write_pose("right_hand", devices.tracked.right_hand, json);
    if (devices.tracked.time) {
        json.field("display_time", *devices.tracked.time);
    }
    if (json.end_object().text() != setting_) {
        setting_ = json.text();
        write(setting_);
    }
    json.clear();
    json.begin_object().field("frame", seconds).key("controls").begin_array();
    for (const Devices::Change& change : devices.changes()) {
        json.begin_array().value(name_of(change.control)).value(change.value).value(change.gamepad).end_array();
    }
    write(json.end_array().end_object().text());
}

void Recorder::step(const Game& game) {
    JsonWriter json;
    json.begin_object().field("step", std::to_string(game.state_hash())).key("changed").begin_object();
    for_each_watched(game, [&](const std::string& path, const std::string& text) {
        if (std::exchange(fields_[path], text) != text) {
            json.field(path, text);
        }
    });
    write(json.end_object().end_object().text());
}

void Recorder::restart() { write(R"({"restart":true})"); }

void Recorder::tune(const std::string& preset) {
    write(JsonWriter().begin_object().field("preset", preset).end_object().text());
}

void Recorder::bind(const input::InputMap& map) {
    write(JsonWriter().begin_object().field("bindings", io::to_toml(map)).end_object().text());
}

Result<void> Recorder::flush() {
    if (!file_.flush()) {
        return Error{path_ + ": the recording stopped: " + std::strerror(errno)};
    }
    // Stop while there is still room for one more frame, so that the file stays small enough to load.
    if (static_cast<std::size_t>(file_.tellp()) > max_recording_bytes - 32 * max_line_bytes) {
        return Error{path_ + ": the recording stopped, near the limit of 1 GiB"};
    }
    return {};
}

std::string_view Recording::text_from(std::size_t start) const {
    return std::string_view(text_).substr(start, text_.find_first_of("\r\n", start) - start);
}

Result<Recording> Recording::load(const std::string& path) {
    Result<std::string> text = io::read_text(path, max_recording_bytes);
    if (!text) {
        return text.error();
    }
    Recording recording;
    recording.path_ = path;
    recording.text_ = std::move(*text);
    const auto next_from = [&](std::size_t start) { return recording.text_.find_first_not_of(" \t\r\n", start); };
    for (std::size_t start = next_from(0); start != std::string::npos;) {
        const std::string_view written = recording.text_from(start);
        const std::size_t index = recording.size();
        recording.lines_.push_back({static_cast<std::uint32_t>(start)});
        if (written.size() > max_line_bytes || (index == 0 && written.find(line_keys[0]) == std::string::npos)) {
            return recording.locate(
                index, {index == 0 ? "this is not a Gambol recording" : "this line is longer than the limit of 1 MiB"});
        }
        const Result<Line> line = LineReader(written).read();
        if (!line && index > 0 && start + written.size() == recording.text_.size()) {
            recording.lines_.pop_back();
        } else if (!line || (line->kind == Kind::header) != (index == 0)) {
            return recording.locate(index,
                                    line ? Error{"a recording has one header, which comes first"} : line.error());
        } else {
            recording.lines_.back().kind = line->kind;
        }
        start = next_from(start + written.size());
    }
    if (recording.lines_.empty()) {
        return Error{path + ": the file is empty"};
    }
    recording.header_ = recording.line(0);
    recording.header_.text = relocated(recording.source(), path);
    recording.header_.options.level = relocated(recording.options().level, path);
    return recording;
}

std::size_t Recording::count(Kind kind) const { return std::ranges::count(lines_, kind, &Place::kind); }

Recording::Line Recording::line(std::size_t index) const { return *LineReader(text_from(lines_[index].start)).read(); }

Error Recording::locate(std::size_t index, const Error& cause) const {
    const auto number = 1 + std::count(text_.begin(), text_.begin() + lines_[index].start, '\n');
    return {path_ + ":" + std::to_string(number) + ": " + cause.message, cause.field};
}

}  // namespace gambol::app
