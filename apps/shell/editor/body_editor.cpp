#include "shell/editor/body_editor.hpp"

#include <algorithm>

#include "common/warn.hpp"
#include "fit/fit.hpp"
#include "fit/model.hpp"
#include "shell/editor/part_handles.hpp"

namespace gambol::app {
namespace {

using character::Assembly;

/// s. The fit is measured this long after the last change, because it is too slow to measure on every frame of a drag.
constexpr float measure_pause = 0.3f;

Aabb bounds_of(const MeshShape& surfaces) {
    Aabb bounds = empty_aabb;
    for (const Vec3 vertex : surfaces.vertices) {
        bounds = merged(bounds, vertex);
    }
    return bounds;
}

/// Returns the spacing (m) of the lines on the floor, which is a power of ten that suits the model's size.
float cell_for(const Aabb& bounds) {
    constexpr float least_cells_across = 2.0f;
    return std::pow(10.0f, std::floor(std::log10(length(bounds.max - bounds.min) / least_cells_across)));
}

Workbench::Setup bench_for(const Aabb& bounds) {
    const float cell = cell_for(bounds);
    return {.last_command = EditCommand::try_out,
            .grids = {rounded(0.01f * cell), rounded(0.05f * cell), rounded(0.1f * cell), 0.0f},
            .distance = 1.1f * length(bounds.max - bounds.min),
            .help = "Esc menu"};
}

}  // namespace

void visit_fields(FitSettings& settings, FieldVisitor& field) {
    field({"parts", "", between(1, mover::max_parts), "The Fit button makes this many capsules."}, settings.parts);
    field({"slack", "m", between(0, 1000),
           "Each fitted capsule is made this much thinner, which lets the model stick out."},
          settings.slack);
}

BodyEditor::BodyEditor(const io::Level& model, MeshShape surfaces, std::string file, const FitSettings& fit)
    : surfaces_(std::move(surfaces)),
      bounds_(bounds_of(surfaces_)),
      fit_(fit),
      document_(std::move(file)),
      bench_(bench_for(bounds_)) {
    Scene scene;
    LevelLook(model).draw(scene);
    model_ = std::move(scene.instances);
    for (Scene::Instance& piece : model_) {
        piece.material.grid = 0.0f;
    }
}

Result<std::unique_ptr<Game>> BodyEditor::make(const std::string& model, const std::string& file,
                                               const FitSettings& fit, const GameOptions& options) {
    const Result<io::Level> level = io::load_level(model, {}, io::LevelContents::visuals);
    if (!level) {
        return level.error();
    }
    for (const std::string& warning : level->warnings) {
        warn(warning);
    }
    MeshShape surfaces = surfaces_of(*level);
    if (const Result<std::vector<Capsule>> fits = fit_capsules(surfaces, 1); !fits) {
        return Error{model + ": " + fits.error().message};
    }
    auto editor = std::make_unique<BodyEditor>(*level, std::move(surfaces), file, fit);
    Result<void> ready = editor->trial_.build(options.level, editor->bounds_);
    ready = ready ? editor->document_.load(editor->trial_.player.settings) : ready;
    if (ready && editor->document_.assembly().parts.empty()) {
        ready = editor->fit();
    }
    return ready ? Result<std::unique_ptr<Game>>(std::move(editor)) : ready.error();
}

Result<void> BodyEditor::fit() {
    const Result<std::vector<Capsule>> capsules = fit_capsules(surfaces_, fit_.parts, fit_.slack);
    if (!capsules) {
        return capsules.error();
    }
    Assembly assembly{.sockets = document_.assembly().sockets};
    for (const Capsule& capsule : *capsules) {
        assembly.parts.push_back(part_of(rounded_outward(capsule)));
    }
    selected_.reset();
    return document_.change(std::move(assembly), false);
}

Result<void> BodyEditor::add(const Capsule& capsule) {
    Assembly assembly = document_.assembly();
    assembly.parts.push_back(part_of({rounded(capsule.a), rounded(capsule.b), rounded(capsule.radius)}));
    Result<void> added = document_.change(std::move(assembly), false);
    selected_ = added ? document_.assembly().parts.size() - 1 : selected_;
    return added;
}

void BodyEditor::report(const Result<void>& result, const std::string& done) {
    bench_.message = result ? done : result.error().message;
}

void BodyEditor::run(EditCommand command) {
    const mover::Parts capsules = document_.capsules();
    if (command == EditCommand::add) {
        constexpr float fraction_of_model = 0.06f;
        const float radius = fraction_of_model * length(bounds_.max - bounds_.min);
        const Vec3 center = to_vec3(bench_.center());
        report(add({center - unit_y * (2.0f * radius), center + unit_y * (2.0f * radius), radius}), "Added a part");
    } else if (command == EditCommand::mirror && selected_) {
        const auto mirrored = [](Vec3 point) { return Vec3{-point.x, point.y, point.z}; };
        const Capsule& capsule = capsules[*selected_];
        report(add({mirrored(capsule.a), mirrored(capsule.b), capsule.radius}), "Added its mirror image");
    } else if (command == EditCommand::remove && selected_) {
        Assembly assembly = document_.assembly();
        assembly.parts.erase(assembly.parts.begin() + static_cast<std::ptrdiff_t>(*selected_));
        const Result<void> removed = document_.change(std::move(assembly), false);
        report(removed, "Deleted a part");
        selected_ = removed ? std::nullopt : selected_;
    } else if (command == EditCommand::next && !capsules.empty()) {
        selected_ = selected_ ? (*selected_ + 1) % capsules.size() : 0;
    } else if (command == EditCommand::undo) {
        bench_.message = document_.undo() ? "Undone" : "There is nothing to undo";
    } else if (command == EditCommand::redo) {
        bench_.message = document_.redo() ? "Redone" : "There is nothing to redo";
    } else if (command == EditCommand::save) {
        report(document_.save(), "Saved " + document_.file().path());
    } else if (command == EditCommand::fit) {
        report(fit(), "Fitted anew. Undo brings the old parts back");
    } else if (command == EditCommand::try_out) {
        const Result<void> started = trial_.start(capsules);
        report(started, "");
        is_trying_ = static_cast<bool>(started);
    }
}

void BodyEditor::select_at(const PickRay& sight) {
    // The nearest part under the pointer comes first, and each further click takes the next.
    const mover::Parts capsules = document_.capsules();
    std::vector<std::pair<float, std::size_t>> under;
    for (std::size_t index = 0; index < capsules.size(); ++index) {
        if (const std::optional<float> depth = distance_to(capsules[index], sight)) {
            under.emplace_back(*depth, index);
        }
    }
    std::ranges::sort(under);
    const auto current = std::ranges::find_if(under, [&](const auto& each) { return each.second == selected_; });
    const auto next = current == under.end() || current + 1 == under.end() ? under.begin() : current + 1;
    selected_ = under.empty() ? std::nullopt : std::optional(next->second);
}

void BodyEditor::commit(bool by_drag) {
    Assembly assembly = document_.assembly();
    if (!selected_ || hash_fields(draft_) == hash_fields(assembly.parts[*selected_])) {
        return;
    }
    const character::Part before = std::exchange(assembly.parts[*selected_], draft_);
    if (!before.name.empty() && !draft_.name.empty()) {
        // When a part is renamed, its children follow the new name.
        const auto follow_name = [&](auto& item) {
            item.parent = item.parent == before.name ? draft_.name : item.parent;
        };
        std::ranges::for_each(assembly.parts, follow_name);
        std::ranges::for_each(assembly.sockets, follow_name);
    }
    report(document_.change(std::move(assembly), bench_.continues_change(by_drag)), "");
}

void BodyEditor::refresh(float dt) {
    const mover::Parts capsules = document_.capsules();
    selected_ = selected_ < capsules.size() ? selected_ : std::nullopt;
    bench_.handles.clear();
    if (selected_) {
        draft_ = document_.assembly().parts[*selected_];
        bench_.handles = part_handles(capsules[*selected_], bench_);
    }
    since_change_ += dt;
    if (const std::uint64_t hash = hash_fields(document_.assembly()); std::exchange(last_hash_, hash) != hash) {
        since_change_ = 0.0f;
        bench_.notes.clear();
    }
    if (bench_.notes.empty() && !capsules.empty() && !bench_.is_dragging() && since_change_ > measure_pause) {
        const FitQuality quality = measure_fit(surfaces_, capsules);
        bench_.notes = {"The model sticks out of the parts by " + fixed_text(quality.model_outside, 3) +
                        " m, and the parts stick out of the model by " + fixed_text(quality.parts_outside, 3) + " m."};
    }
}

void BodyEditor::edit(const Devices& devices, float dt) {
    const Workbench::Request request = bench_.update(devices, dt);
    if (request.drag && selected_) {
        draft_ = dragged(grabbed_, *selected_, *request.drag, bench_.grid());
    }
    commit(request.drag.has_value());
    if (document_.file().take_change()) {
        report(document_.load(trial_.player.settings), "Reloaded " + document_.file().path());
    }
    selected_ = selected_ < document_.assembly().parts.size() ? selected_ : std::nullopt;
    if (request.grabs) {
        grabbed_ = document_.assembly();
    } else if (request.command) {
        run(*request.command);
    } else if (request.click) {
        select_at(*request.click);
    }
    refresh(dt);
}

void BodyEditor::update(const Devices& devices, float dt) {
    screen_ = devices.screen;
    if (!is_trying_) {
        edit(devices, dt);
    } else if (devices.pressed(Control::key_t)) {
        is_trying_ = false;
    } else {
        trial_.player.controls.update(devices, dt);
    }
}

void BodyEditor::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    if (is_trying_) {
        trial_.step(dt, feedback);
    }
}

void BodyEditor::follow(const FrameInfo& frame, float dt) {
    bench_.follow(to_position(center_of(bounds_)), screen_);
    if (is_trying_) {
        trial_.player.follow(trial_.world(), frame, dt);
    }
}

void BodyEditor::draw_body(const Pose& pose, Scene& scene) const {
    for (const Scene::Instance& piece : model_) {
        const Pose placed{to_world(pose, to_vec3(piece.pose.position)), pose.rotation * piece.pose.rotation};
        scene.mesh(piece.mesh, placed, piece.material);
    }
    const mover::Parts capsules = document_.capsules();
    for (std::size_t index = 0; index < capsules.size(); ++index) {
        const Capsule& capsule = capsules[index];
        const Color color = index == selected_ && !is_trying_ ? palette::yellow : palette::green;
        scene.wire_capsule(pose, capsule, color);
        if (!is_trying_) {
            scene.capsule(to_world(pose, capsule.a), to_world(pose, capsule.b), capsule.radius, {faded(color, 0.22f)});
        }
    }
}

void BodyEditor::draw_grid(Scene& scene) const {
    const float cell = cell_for(bounds_);
    const Vec3 size = bounds_.max - bounds_.min;
    const int count = static_cast<int>(length(size) / cell) + 1;
    const float reach = cell * static_cast<float>(count);
    for (int line = -count; line <= count; ++line) {
        const float across = cell * static_cast<float>(line);
        scene.line({-reach, 0.0, across}, {reach, 0.0, across}, line == 0 ? axis_color(0) : palette::slate);
        scene.line({across, 0.0, -reach}, {across, 0.0, reach}, line == 0 ? axis_color(2) : palette::slate);
    }
    scene.label({0.0, 0.0, bounds_.min.z - 0.15f * length(size)}, "Forward", 0.04f * length(size));
}

void BodyEditor::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    if (is_trying_) {
        trial_.draw(frame, scene, hud);
        draw_body(trial_.player.figure.pose(frame.blend), scene);
        return;
    }
    constexpr Color backdrop = rgb(0x39445a);
    scene.sky = {.zenith = backdrop, .horizon = backdrop, .below = backdrop, .fog_distance = 0.0f, .clouds = 0.0f};
    scene.views.push_back(bench_.view());
    draw_grid(scene);
    draw_body({}, scene);
    bench_.draw(has_unsaved_changes(), scene, hud);
}

std::uint64_t BodyEditor::state_hash() const { return trial_.player.hash(hash_fields(document_.assembly())); }

std::vector<Reading> BodyEditor::readings() const {
    return readings_at(trial_.player.state.pose.position, {{"parts", document_.assembly().parts.size()},
                                                           {"trying", is_trying_},
                                                           {"selected", selected_ ? *selected_ + 1 : 0}});
}

std::vector<Tunable> BodyEditor::tunables() {
    return trial_.player.controls.tunables({{"fit", struct_ref(fit_)}, tunable("character", trial_.player.settings)});
}

std::optional<Watched> BodyEditor::inspected() {
    return selected_ && !is_trying_ ? std::optional(Watched{"part", struct_ref(draft_)}) : std::nullopt;
}

GameEntry body_editor_entry(const std::string& model, const std::string& file, const FitSettings& fit) {
    return {
        .name = "body",
        .title = io::stem_of(file),
        .summary = "Edits the capsules of a body.",
        .controls = std::string(player_controls).append("Fly\t{fly}\nRespawn\t{respawn}\nTry, or edit again\tT\t\n"),
        .make = [=](const GameOptions& options) { return BodyEditor::make(model, file, fit, options); },
        // The shell must not restart the editor when the level is exported, or unsaved changes would be lost.
        .reloads_itself = true};
}

}  // namespace gambol::app
