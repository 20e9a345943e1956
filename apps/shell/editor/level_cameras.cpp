#include "shell/editor/level_cameras.hpp"

#include <gambol/io/camera_volumes.hpp>

#include "common/warn.hpp"
#include "shell/kit/third_person.hpp"

namespace gambol::app {
namespace {

constexpr float takeover_time = 0.6f;  ///< s
constexpr float body_radius = 0.3f;    ///< m, the radius of the body that enters volumes.
constexpr float body_height = 1.8f;    ///< m
constexpr std::uint32_t own_camera = 1;
/// This is far above the ids that any back end assigns.
constexpr std::uint64_t first_parent_id = std::uint64_t{1} << 62U;

}  // namespace

LevelCameras::LevelCameras(std::string level, std::string camera_file)
    : level_(std::move(level)), layout_(std::move(camera_file)), volume_camera_id_(own_camera + 1) {
    settings_.offset = {0.0f, 2.2f, 11.0f};
    settings_.focal_point = {0.0f, 1.4f, 0.0f};
    settings_.fov = 50.0f;
    settings_.position_lag_speed = 6.0f;
    settings_.collision_test = true;
}

Result<void> LevelCameras::read_level() {
    const Result<io::Level> level = io::load_level(level_);
    std::vector<std::string> warnings;
    Result<VolumeLayout::Volumes> volumes = level ? io::camera_volumes_in(*level, warnings) : level.error();
    if (!volumes) {
        return volumes.error();
    }
    for (const std::string& warning : warnings) {
        warn(warning);
    }
    in_level_ = *std::move(volumes);
    bodies_.clear();
    parents_.clear();
    for (const io::LevelCollider& collider : level->colliders) {
        parents_.push_back({BodyId{first_parent_id + parents_.size()}, collider.description.pose});
        bodies_.emplace(collider.name, parents_.back().body);
    }
    return {};
}

Result<void> LevelCameras::reload() {
    const long long stamp = file_stamp(level_);
    const bool is_first = !level_stamp_;
    // Some programs remove a file before they write it again.
    const bool exported = std::exchange(level_stamp_, stamp) != stamp && stamp != 0;
    if (!layout_.file().take_change() && !exported && !is_first) {
        return {};
    }
    if (exported || !level_read_) {
        level_read_ = read_level();
    }
    if (!level_read_) {
        return level_read_;
    }
    Result<VolumeLayout::Volumes> on_disk = io::load_camera_file(layout_.file().path(), in_level_);
    return on_disk ? layout_.load(in_level_, *std::move(on_disk), bodies_) : on_disk.error();
}

void LevelCameras::follow(const CameraSubject& subject, float aspect, float dt) {
    const camera::Input input{.target = subject.target,
                              .body = {subject.up * body_radius, subject.up * (body_height - body_radius), body_radius},
                              .up = subject.up,
                              .aspect = aspect,
                              .world = subject.world,
                              .parent_poses = parents_};
    // Outside volumes the camera restarts on each frame, so that it is already in place when the player enters one.
    state_.started = is_in_volume();
    const camera::Shot inside = shot_of(camera::update(settings_, input, layout_.set(), dt, state_));
    if (subject.controls != nullptr && subject.world != nullptr) {
        direct(subject, inside, dt);
    } else {
        shown_ = is_in_volume() ? std::optional(inside) : std::nullopt;
    }
}

void LevelCameras::direct(const CameraSubject& subject, const camera::Shot& inside, float dt) {
    ThirdPerson& controls = *subject.controls;
    if (const camera::Volume* volume = layout_.set().find(state_.volume)) {
        director_settings_.blend_time = volume->transition == camera::Transition::cut ? 0.0f : takeover_time;
    }
    volume_camera_id_ += is_in_volume() && director_.live != volume_camera_id_ ? 1 : 0;
    const std::array<camera::Candidate, 2> cameras{{{own_camera, 0, controls.shot()}, {volume_camera_id_, 1, inside}}};
    const std::span<const camera::Candidate> all(cameras);
    if (director_.layers.empty()) {
        // Start the director on the game's camera, so that a volume that is created around the player also blends in.
        (void)update(director_settings_, {all.first(1)}, *subject.world, 0.0f, director_);
    }
    const camera::DirectorInput input{all.first(is_in_volume() ? 2 : 1), subject.up, controls.filter};
    const camera::Shot shot = update(director_settings_, input, *subject.world, dt, director_);
    const bool is_own = director_.live == own_camera && !is_blending(director_) && director_.boom.pulled_in == 0.0f &&
                        director_.boom.slide == Vec3{};
    shown_ = is_own ? std::nullopt : std::optional(shot);
    controls.set_body_opacity(shot.target_opacity);
}

View LevelCameras::view(const View& own, const CameraSubject& subject) const {
    if (!shown_) {
        return own;
    }
    View view = view_of(*shown_);
    view.area = own.area;
    view.shadow_focus = distance(view.pose.position, subject.target);
    return view;
}

}  // namespace gambol::app
