#include "shell/editor/volume_editor.hpp"

#include <algorithm>
#include <utility>

#include <gambol/camera/debug.hpp>

namespace gambol::app {
namespace {

using camera::Mark;
using camera::PlacedVolume;
using camera::Volume;

constexpr float smallest_size = 0.05f;  ///< m
/// A box's sides are labelled only if its size is at least this fraction of its distance. On a smaller box the labels
/// would crowd the handles.
constexpr float least_labelled_size = 0.2f;
constexpr Vec3 new_size{8.0f, 6.0f, 4.0f};  ///< m

/// The move and rotate handles use the parent's axes.
std::vector<Handle> handles_of(const PlacedVolume& placed, Tool tool, float arm) {
    const Position& center = placed.pose.position;
    if (tool != Tool::resize) {
        return axis_handles(tool, {center, placed.pose.rotation * inverse(placed.volume->rotation)}, arm);
    }
    std::vector<Handle> handles;
    for (const camera::Side side : camera::all_sides) {
        const int axis = axis_of(side);
        const Vec3 outward = rotate(placed.pose.rotation, unit_along(axis) * sign_of(side));
        const Vec3 to_side = outward * (0.5f * placed.volume->size[axis]);
        handles.push_back({tool, static_cast<int>(side), center + to_side, outward, to_side, axis_color(axis)});
    }
    return handles;
}

/// Unless `grid` (m) is 0, a move puts the box's low side on the grid, and a size is a whole number of cells.
Volume dragged(Volume volume, const Workbench::Drag& drag, float grid) {
    const Handle& handle = drag.handle;
    const float distance = dot(drag.offset, handle.direction);
    if (handle.tool == Tool::move) {
        const float reach = rotated(Aabb{volume.size * -0.5f, volume.size * 0.5f}, volume.rotation).max[handle.id];
        double& center = *std::array{&volume.center.x, &volume.center.y, &volume.center.z}[handle.id];
        // Rounding to a tenth of a millimetre keeps the saved numbers short.
        center = std::round((snapped(center + distance - reach, grid) + reach) * 1e4) / 1e4;
    } else if (handle.tool == Tool::resize) {
        const auto side = static_cast<camera::Side>(handle.id);
        const int axis = axis_of(side);
        const float size =
            std::max({static_cast<float>(snapped(volume.size[axis] + distance, grid)), grid, smallest_size});
        volume.center +=
            rotate(volume.rotation, unit_along(axis)) * (0.5f * sign_of(side) * (size - volume.size[axis]));
        volume.size[axis] = size;
    } else {
        const Quat turn = from_axis_angle(unit_along(handle.id), angle_of(handle, drag.offset, grid > 0.0f));
        volume.rotation = normalized(turn * volume.rotation);
    }
    return volume;
}

bool passes_through(const PickRay& sight, const PlacedVolume& placed) {
    const Vec3 start = to_local(placed.pose, sight.origin);
    const Vec3 direction = unrotate(placed.pose.rotation, sight.direction);
    float enter = 0.0f;
    float leave = 1e30f;
    for (int axis = 0; axis < 3; ++axis) {
        const float speed = std::copysign(std::max(std::abs(direction[axis]), 1e-9f), direction[axis]);
        const float spread = 0.5f * placed.volume->size[axis] / std::abs(speed);
        enter = std::max(enter, -start[axis] / speed - spread);
        leave = std::min(leave, -start[axis] / speed + spread);
    }
    return enter <= leave;
}

/// Returns the pose of `body`, or the identity if there is no such body.
Pose frame_of(BodyId body, const camera::Parents& parents) {
    if (const auto drawn = std::ranges::find(parents.poses, body, &camera::ParentPose::body);
        drawn != parents.poses.end()) {
        return drawn->pose;
    }
    const std::optional<Collider> collider = parents.world != nullptr ? parents.world->find(body) : std::nullopt;
    return collider ? collider->pose : Pose{};
}

/// A setting that the panel has just switched on starts at the camera's own value, so that the view does not jump.
void start_overrides(const camera::Settings& settings, const Volume& before, Volume& after) {
    const auto start = [&](auto setting, const auto& value) {
        if (after.*setting && !(before.*setting)) {
            after.*setting = value;
        }
    };
    start(&Volume::offset, settings.offset);
    start(&Volume::focal_point, settings.focal_point);
    start(&Volume::roll, settings.roll);
    start(&Volume::projection, settings.projection);
    start(&Volume::fov, settings.fov);
    start(&Volume::ortho_width, settings.ortho_width);
    start(&Volume::dead_zone, settings.dead_zone);
    start(&Volume::soft_zone, settings.soft_zone.value_or(Vec2{1.0f, 1.0f}));
    start(&Volume::look_ahead, settings.look_ahead);
    start(&Volume::dimensions, settings.dimensions);
    start(&Volume::smooth_speed, settings.smooth_speed);
    start(&Volume::easing, settings.easing);
    start(&Volume::exponent, settings.exponent);
    start(&Volume::steps, settings.steps);
    start(&Volume::noise_move, settings.noise_move);
    start(&Volume::noise_turn, settings.noise_turn);
    start(&Volume::noise_frequency, settings.noise_frequency);
    start(&Volume::collision_test, settings.collision_test);
}

/// Lines go into the scene. Labels go on the HUD, where they stay readable at any distance.
class VolumeDebugSink final : public camera::DebugSink {
public:
    VolumeDebugSink(const View& view, Scene& scene, Hud& hud) : view_(view), scene_(scene), hud_(hud) {}

    bool selected = false;
    bool labels_sides = false;

    void line(const Position& from, const Position& to, Mark mark) override { scene_.line(from, to, color_of(mark)); }

    void label(const Position& at, std::string_view text, Mark mark) override {
        const bool is_name = mark == Mark::box || mark == Mark::active_box;
        if (const ScreenPoint spot = project(view_, hud_.size, at); spot.visible && (is_name || labels_sides)) {
            hud_.text(spot.point + Vec2{0.0f, 16.0f}, std::string(text),
                      {is_name ? 18.0f : 15.0f, color_of(mark), Align::center, 0.0f, faded(palette::ink, 0.75f)});
        }
    }

private:
    [[nodiscard]] Color color_of(Mark mark) const {
        switch (mark) {
            case Mark::box: return selected ? palette::yellow : palette::white;
            case Mark::active_box: return selected ? palette::yellow : rgb(0x5ce1ff);
            case Mark::open_side: return palette::green;
            case Mark::closed_side: return rgb(0xff6a60);
            case Mark::frustum: return rgb(0xff4fd8);
            case Mark::lag: return palette::orange;
            default: return palette::violet;
        }
    }

    const View& view_;
    Scene& scene_;
    Hud& hud_;
};

}  // namespace

void VolumeEditor::start_anew() {
    selected_.clear();
    checked_revision_ = -1;
}

void VolumeEditor::run(EditCommand command, const VolumeCamera& camera) {
    VolumeLayout& layout = *camera.layout;
    const auto report = [&](const Result<void>& result, const std::string& done) {
        bench.message = result ? done : result.error().message;
    };
    if (command == EditCommand::add) {
        // The new volume gets a higher priority than the one around it, so that it takes effect at once.
        const Volume* around = layout.set().find(camera.state->volume);
        const Position& center = bench.center();
        const float grid = bench.grid();
        selected_ = unused_name(layout);
        const Volume volume{.name = selected_,
                            .center = {snapped(center.x, grid), snapped(center.y, grid), snapped(center.z, grid)},
                            .size = new_size,
                            .priority = around != nullptr ? std::min(around->priority, 1'000'000) + 1 : 0};
        report(layout.change(selected_, volume, false), "Added \"" + selected_ + "\"");
    } else if (command == EditCommand::remove && !selected_.empty()) {
        report(layout.change(selected_, std::nullopt, false), "Deleted \"" + selected_ + "\"");
    } else if (command == EditCommand::undo) {
        bench.message = layout.undo() ? "Undone" : "There is nothing to undo";
    } else if (command == EditCommand::redo) {
        bench.message = layout.redo() ? "Redone" : "There is nothing to redo";
    } else if (command == EditCommand::save) {
        report(layout.save(), "Saved " + layout.file().path());
    } else if (const std::vector<camera::VolumeId> ids = layout.set().ids();
               command == EditCommand::next && !ids.empty()) {
        const auto after = std::ranges::upper_bound(ids, layout.id_of(selected_));
        const camera::VolumeId next = after == ids.end() ? ids.front() : *after;
        selected_ = layout.set().find(next)->name;
        if (const std::optional<PlacedVolume> placed = layout.set().place(next, camera.parents)) {
            bench.look_at(placed->pose.position);
        }
    }
}

void VolumeEditor::select_at(const PickRay& sight, const VolumeCamera& camera) {
    // The smallest box under the pointer comes first, and each further click takes the next.
    const camera::VolumeSet& volumes = camera.layout->set();
    std::vector<const Volume*> under;
    for (const camera::VolumeId id : volumes.ids()) {
        if (const auto placed = volumes.place(id, camera.parents); placed && passes_through(sight, *placed)) {
            under.push_back(placed->volume);
        }
    }
    std::ranges::sort(under, {}, [](const Volume* each) {
        return std::pair(each->size.x * each->size.y * each->size.z, each->name);
    });
    const auto current = std::ranges::find(under, selected_, &Volume::name);
    const auto next = current == under.end() || current + 1 == under.end() ? under.begin() : current + 1;
    selected_ = under.empty() ? "" : (*next)->name;
}

void VolumeEditor::commit(const VolumeCamera& camera, bool by_drag) {
    VolumeLayout& layout = *camera.layout;
    const std::optional<PlacedVolume> placed = layout.set().place(layout.id_of(selected_), camera.parents);
    if (!placed || hash_fields(draft_) == draft_hash_) {
        return;
    }
    start_overrides(*camera.settings, *placed->volume, draft_);
    if (draft_.parent_name != placed->volume->parent_name) {
        // A new parent does not move the box.
        const Pose frame = frame_of(layout.body_named(draft_.parent_name), camera.parents);
        draft_.center = to_position(to_local(frame, placed->pose.position));
        draft_.rotation = normalized(inverse(frame.rotation) * placed->pose.rotation);
    }
    const Result<void> changed = layout.change(selected_, draft_, bench.continues_change(by_drag));
    bench.message = changed ? "" : changed.error().message;
    selected_ = changed ? draft_.name : selected_;
}

void VolumeEditor::refresh(const VolumeCamera& camera) {
    const VolumeLayout& layout = *camera.layout;
    bench.handles.clear();
    if (const std::optional<PlacedVolume> placed = layout.set().place(layout.id_of(selected_), camera.parents)) {
        draft_ = *placed->volume;
        draft_hash_ = hash_fields(draft_);
        bench.handles = handles_of(*placed, bench.tool(), bench.arm_at(placed->pose.position));
    } else {
        selected_.clear();
    }
    if (std::exchange(checked_revision_, layout.revision()) != layout.revision()) {
        bench.notes.clear();
        for (const camera::LayoutWarning& warning : check_layout(*camera.settings, layout.set(), camera.parents)) {
            bench.notes.push_back("Warning: " + warning.message);
        }
        unsaved_ = layout.has_unsaved_changes();
    }
}

void VolumeEditor::update(const Devices& devices, const VolumeCamera& camera, float dt) {
    const Workbench::Request request = bench.update(devices, dt);
    if (request.drag) {
        draft_ = dragged(grabbed_, *request.drag, bench.grid());
    }
    commit(camera, request.drag.has_value());
    if (request.grabs) {
        grabbed_ = draft_;
    } else if (request.command) {
        run(*request.command, camera);
    } else if (request.click) {
        select_at(*request.click, camera);
    }
    refresh(camera);
}

void VolumeEditor::draw(const VolumeCamera& camera, Scene& scene, Hud& hud) const {
    const camera::VolumeSet& volumes = camera.layout->set();
    const camera::VolumeId selected = camera.layout->id_of(selected_);
    const camera::VolumeId active = camera.state->volume;
    const Vec3 reach = splat(4.0f * distance(bench.center(), bench.view().pose.position));
    VolumeDebugSink sink(bench.view(), scene, hud);
    volumes.search({bench.center() - reach, bench.center() + reach}, camera.parents, [&](const PlacedVolume& placed) {
        sink.selected = placed.id == selected;
        const Vec3 size = placed.volume->size;
        const float seen_size = std::min(size.x, size.y) / distance(placed.pose.position, bench.view().pose.position);
        sink.labels_sides = placed.id == (selected ? selected : active) && seen_size > least_labelled_size;
        draw_volume(*camera.settings, placed, placed.id == active, sink);
    });
    if (camera.state->started) {
        draw_camera(*camera.settings, volumes, *camera.state, sink);
    }
    bench.draw(unsaved_, scene, hud);
}

}  // namespace gambol::app
