#include "check/camera_walk.hpp"

#include <algorithm>
#include <map>

namespace gambol::check {
namespace {

enum class CameraFault : std::uint8_t { in_wall, off_screen, hidden };

/// s that a camera gets to catch up with a player who has stopped, and the updates that this is split into.
constexpr float settle_time = 2.0f;
constexpr int settle_updates = 8;

class CameraWalker {
public:
    CameraWalker(const Subject& subject, const ReachabilityGraph& graph)
        : subject_(&subject), graph_(&graph), explorer_(subject), walls_(subject.camera.probe_filter) {
        walls_.none_of |= tag::no_camera;
    }

    std::vector<Finding> run() {
        std::vector<std::vector<std::size_t>> onward(graph_->places.size());
        for (std::size_t place = 1; place < onward.size(); ++place) {
            onward[graph_->places[place].way.from].push_back(place);
        }
        // The walk is depth first, so that few camera states are held at once.
        for (std::vector<std::pair<std::size_t, camera::State>> open{{0, {}}}; !open.empty();) {
            auto [place, camera] = open.back();
            open.pop_back();
            walk_to(place, camera);
            for (const std::size_t next : onward[place]) {
                open.emplace_back(next, camera);
            }
        }
        std::vector<Finding> findings;
        findings.reserve(sightings_.size());
        for (const auto& [key, sighting] : sightings_) {
            findings.push_back(finding_of(key.first, key.second, sighting));
        }
        return findings;
    }

private:
    struct Sighting {
        std::size_t place = 0;  ///< The earliest in the reachability graph whose way shows it, which has a short route.
        Position player{};
        Position camera{};
        std::size_t last_place = 0;
        std::size_t places = 0;
    };

    [[nodiscard]] const World& world() const { return explorer_.world(); }
    [[nodiscard]] bool is_occluded(const Position& a, const Position& b) const {
        return world().cast_ray({a, b - a}, walls_).has_value();
    }

    camera::Output follow(const character::State& body, float dt, camera::State& camera) const {
        const float radius = subject_->settings.body.radius;
        const camera::Input input{.target = body.pose.position,
                                  .body = {body.up * radius, body.up * (body.height - radius), radius},
                                  .up = body.up,
                                  .world = &world()};
        return update(subject_->camera, input, subject_->volumes, dt, camera);
    }

    /// A camera with a collision test keeps itself out of walls, so only a camera without one is checked.
    [[nodiscard]] bool is_in_wall(const camera::Output& output, const std::optional<Position>& last) const {
        const camera::Volume* volume = subject_->volumes.find(output.volume);
        const bool collides = volume == nullptr ? subject_->camera.collision_test
                                                : volume->mobility == camera::Mobility::movable &&
                                                      volume->collision_test.value_or(subject_->camera.collision_test);
        const camera::View& view = output.base;
        if (collides || view.lens.projection == camera::Projection::orthographic) {
            return false;
        }
        const auto is_cut_off = [&](const Position& point) { return is_occluded(view.pose.position, point); };
        return std::ranges::any_of(corners_at(view, view.lens.near_plane), is_cut_off) ||
               (last && !output.cut && is_cut_off(*last));
    }

    [[nodiscard]] std::optional<CameraFault> visibility_fault(const camera::View& view,
                                                              const character::State& body) const {
        const Vec3 across = right_of(view.pose.rotation) * (0.9f * subject_->settings.body.radius);
        const Vec3 along = body.up * (0.4f * body.height);
        CameraFault fault = CameraFault::off_screen;
        for (const Vec3 offset : {Vec3{}, along, -along, across, -across}) {
            const Position point = center_of(body) + offset;
            const std::optional<Vec2> seen = to_screen(view, point);
            if (seen && std::max(std::abs(seen->x), std::abs(seen->y)) <= 1.0f) {
                if (!is_occluded(point_at(view, *seen, view.lens.near_plane), point)) {
                    return std::nullopt;
                }
                fault = CameraFault::hidden;
            }
        }
        return fault;
    }

    void note(CameraFault fault, std::size_t place, const camera::Output& output, const Position& player) {
        // Outside its volumes, a level says nothing of its camera.
        if (!output.volume && !subject_->has_camera_table) {
            return;
        }
        Sighting& sighting = sightings_[{output.volume, fault}];
        if (sighting.places == 0 || place < sighting.place) {
            sighting = {place, player, output.base.pose.position, sighting.last_place, sighting.places};
        }
        sighting.places += sighting.places == 0 || sighting.last_place != place ? 1 : 0;
        sighting.last_place = place;
    }

    void walk_to(std::size_t place, camera::State& camera) {
        const Place& end = graph_->places[place];
        explorer_.set_moment(end.moment);
        if (end.way.start) {
            camera = {};
        }
        const auto watch = [&](const character::State& body, float dt) {
            const std::optional last = camera.started ? std::optional(camera.base.pose.position) : std::nullopt;
            const camera::Output output = follow(body, dt, camera);
            if (is_in_wall(output, last)) {
                note(CameraFault::in_wall, place, output, body.pose.position);
            }
            return output;
        };
        explorer_.replay(end.way.start ? Explorer::state_at(end.way.start->pose) : graph_->places[end.way.from].state,
                         end.way.inputs,
                         [&](const character::State& body) { watch(body, static_cast<float>(1.0 / subject_->rate)); });
        camera::Output settled;
        for (int count = 0; count < settle_updates; ++count) {
            settled = watch(end.state.body, settle_time / settle_updates);
        }
        // From inside a wall everything is hidden, and one finding is enough.
        if (const auto fault = visibility_fault(settled.view, end.state.body);
            fault && !is_in_wall(settled, std::nullopt)) {
            note(*fault, place, settled, end.position());
        }
    }

    [[nodiscard]] Finding finding_of(camera::VolumeId id, CameraFault fault, const Sighting& sighting) const {
        const camera::Volume* volume = subject_->volumes.find(id);
        std::string message = volume != nullptr ? "The camera of \"" + volume->name + "\"" : "The camera";
        message += fault == CameraFault::in_wall
                       ? " enters a wall at " + place_text(sighting.camera) + " with the player"
                   : fault == CameraFault::off_screen ? " has the player off the screen"
                                                      : " has the player hidden behind a wall";
        message += " at " + place_text(sighting.player);
        message += sighting.places > 1 ? " (" + std::to_string(sighting.places) + " places)." : ".";
        Route route = graph_->route_to(sighting.place);
        route.inputs.push_back({.steps = static_cast<int>(std::ceil(settle_time * subject_->rate))});
        return {Fault::camera, sighting.player, std::move(message), std::move(route)};
    }

    const Subject* subject_;
    const ReachabilityGraph* graph_;
    Explorer explorer_;
    QueryFilter walls_;
    std::map<std::pair<camera::VolumeId, CameraFault>, Sighting> sightings_;
};

}  // namespace

std::vector<Finding> walk_cameras(const Subject& subject, const ReachabilityGraph& graph) {
    if (graph.places.empty() || (subject.volumes.size() == 0 && !subject.has_camera_table)) {
        return {};
    }
    return CameraWalker(subject, graph).run();
}

}  // namespace gambol::check
