#include "shell/editor/level_cameras.hpp"

#include <gambol/core/easing.hpp>
#include <gambol/io/camera_volumes.hpp>

#include "common/warn.hpp"

namespace gambol::app {
namespace {

constexpr float takeover_time = 0.6f;  ///< s
constexpr float body_radius = 0.3f;    ///< m, of the body that enters volumes.
constexpr float body_height = 1.8f;    ///< m
/// Far above the ids that any back end gives out.
constexpr std::uint64_t first_parent_id = std::uint64_t{1} << 62U;

}  // namespace

LevelCameras::LevelCameras(std::string level, std::string camera_file)
    : level_(std::move(level)), layout_(std::move(camera_file)) {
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
    camera::update(settings_, input, layout_.set(), dt, state_);
    if (const camera::Volume* volume = layout_.set().find(state_.volume)) {
        cuts_ = volume->transition == camera::Transition::cut || volume->projection == camera::Projection::orthographic;
    }
    share_ = move_toward(share_, is_in_volume() ? 1.0f : 0.0f, cuts_ ? 1.0f : dt / takeover_time);
    // While nobody sees through it, the camera starts afresh, so that it is in place as soon as a volume is entered.
    state_.started = share_ > 0.0f;
}

View LevelCameras::view(const View& own, const CameraSubject& subject) const {
    if (share_ == 0.0f) {
        return own;
    }
    View view = view_of(state_.view);
    view.area = own.area;
    view.shadow_focus = distance(view.pose.position, subject.target);
    if (share_ == 1.0f) {
        return view;
    }
    const float share = smooth_step(share_);
    view.pose = mix(own.pose, view.pose, share);
    for (float Frustum::* side : {&Frustum::left, &Frustum::right, &Frustum::bottom, &Frustum::top}) {
        view.frustum.*side = mix(own.frustum.*side, view.frustum.*side, share);
    }
    // Both ends of the blend are clear of walls, but the way between them need not be.
    const Position head = subject.target + subject.up * (body_height - body_radius);
    const Vec3 boom = view.pose.position - head;
    if (const std::optional<Hit> wall =
            subject.world != nullptr ? subject.world->cast_ray({head, boom}, {}) : std::nullopt) {
        view.pose.position = wall->point + wall->normal * settings_.probe_radius;
    }
    return view;
}

}  // namespace gambol::app
