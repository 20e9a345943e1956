#include "shell/replay.hpp"

#include <nlohmann/json.hpp>

#include <gambol/io/toml.hpp>

#include "shell/presets.hpp"

namespace gambol::app {
namespace {

/// Writers spell one number in several ways, such as -0 and -0.0, so texts that differ are compared as JSON.
bool is_same_value(const std::string& recorded, const std::string& replayed) {
    if (recorded == replayed) {
        return true;
    }
    const auto parsed = [](const std::string& text) { return nlohmann::json::parse(text, nullptr, false); };
    const nlohmann::json value = parsed(recorded);
    return !value.is_discarded() && value == parsed(replayed);
}

}  // namespace

using Kind = Recording::Kind;

Result<Replay> Replay::load(const std::string& path) {
    Result<Recording> recording = Recording::load(path);
    if (!recording) {
        return recording.error();
    }
    Replay replay;
    replay.frames_ = recording->count(Kind::frame);
    replay.recording_ = std::move(*recording);
    return replay;
}

Result<void> Replay::start(const GameEntry& entry) {
    entry_ = entry;
    devices_ = {};
    next_line_ = 1;
    open_frame_.reset();
    frames_played_ = 0;
    steps_played_ = 0;
    run_.reset();
    const Result<void> made = restart();
    return made ? made : recording_.locate(0, made.error());
}

Result<void> Replay::restart() {
    Result<std::unique_ptr<Game>> game = start_game(entry_, recording_.options());
    if (!game) {
        return game.error();
    }
    const bool debug = run_ && run_->debug;
    run_ = std::make_unique<Run>(std::move(*game));
    run_->debug = debug;
    return {};
}

Result<void> Replay::apply_line(const Recording::Line& line) {
    if (line.kind == Kind::frame) {
        devices_.forget_changes();
        for (const Devices::Change& change : line.changes) {
            devices_.report(change);
        }
        run_->begin_frame(devices_, line.seconds);
        open_frame_ = line.seconds;
    } else if (line.kind == Kind::restart) {
        return restart();
    } else if (line.kind == Kind::setting) {
        devices_.append(line.setting);
        run_->debug = line.debug;
    } else if (line.kind == Kind::release) {
        run_->release_controls();
    } else if (line.kind == Kind::preset) {
        return apply_preset_text(line.text, run_->game());
    } else if (line.kind == Kind::bindings && run_->game().mapper() != nullptr) {
        const Result<io::Document> document = io::parse_toml(line.text, "bindings");
        input::InputMap map;
        if (Result<void> read = document ? document->read(map) : document.error(); !read) {
            return read;
        }
        run_->game().mapper()->set_map(std::move(map));
    }
    return {};
}

Result<void> Replay::begin_frame() {
    for (; !open_frame_; ++next_line_) {
        if (const Result<void> applied = apply_line(recording_.line(next_line_)); !applied) {
            return recording_.locate(next_line_, applied.error());
        }
    }
    return {};
}

bool Replay::step_is_next() const {
    return next_line_ < recording_.size() && recording_.kind(next_line_) == Kind::step;
}

void Replay::compare(const Recording::Line& step) {
    for (const auto& [path, text] : step.fields) {
        fields_[path] = text;
    }
    for_each_watched(run_->game(), [&](const std::string& path, const std::string& text) {
        const auto recorded = fields_.find(path);
        if (!divergence_ && recorded != fields_.end() && !is_same_value(recorded->second, text)) {
            divergence_ = {steps_played_, path, recorded->second, text};
        }
    });
    const std::string hash = std::to_string(run_->game().state_hash());
    if (steps_played_ == 1 && recording_.version() < recording_version) {
        compares_hashes_ = hash == step.text;
    }
    if (!divergence_ && compares_hashes_ && hash != step.text) {
        divergence_ = {steps_played_, "", "hash " + step.text, "hash " + hash};
    }
}

bool Replay::next_step(Feedback& feedback) {
    if (!run_->next_step(feedback)) {
        return false;
    }
    ++steps_played_;
    // A recording may end before the steps of its last frame.
    if (steps_played_ > steps_compared_ && !divergence_ && next_line_ < recording_.size()) {
        steps_compared_ = steps_played_;
        if (step_is_next()) {
            compare(recording_.line(next_line_));
        } else {
            divergence_ = {steps_played_, "", "no step", "one"};
        }
    }
    next_line_ += step_is_next() ? 1 : 0;
    return true;
}

Result<double> Replay::advance(Feedback& feedback) {
    if (finished()) {
        return 0.0;
    }
    if (const Result<void> begun = begin_frame(); !begun) {
        return begun.error();
    }
    while (next_step(feedback)) {
    }
    if (step_is_next() && !divergence_) {
        divergence_ = {steps_played_ + 1, "", "a step", "none"};
    }
    run_->end_frame(feedback);
    ++frames_played_;
    return std::exchange(open_frame_, std::nullopt).value_or(0.0);
}

Result<void> Replay::step(Feedback& feedback) {
    while (!finished()) {
        if (Result<void> begun = begin_frame(); !begun || next_step(feedback)) {
            return begun;
        }
        static_cast<void>(advance(feedback));  // The frame has begun, so this cannot fail.
    }
    return {};
}

}  // namespace gambol::app
