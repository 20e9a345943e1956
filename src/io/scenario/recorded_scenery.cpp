// Turns the geometry that a world reports back into shapes, and the poses that were recorded into paths.

#include <algorithm>
#include <map>

#include "io/scenario/recorded_step.hpp"

namespace gambol::io {
namespace {

/// m, and radians. A waypoint that lies this near to the even motion between its neighbours is left out.
constexpr float waypoint_tolerance = 1e-5f;
/// Around the axis of a cone or a tapered capsule, for which a scenario has no shape.
constexpr int taper_segments = 24;
/// From pole to pole of each end of a tapered capsule. Its rings of points must fit one convex shape.
constexpr std::array<Vec2, 6> half_circle{
    {{0, -1}, {0.6f, -0.8f}, {0.96f, -0.28f}, {0.96f, 0.28f}, {0.6f, 0.8f}, {0, 1}}};
constexpr std::size_t max_convex_points = 256;

struct PoseSample {
    std::size_t step = 0;
    const Collider* collider = nullptr;
};

struct ShapedPiece {
    Shape shape{};
    Pose offset{};  ///< In the body's frame.
};

/// Builds a mesh in which triangles share their corners.
class VertexWelder {
public:
    void add(const Triangle& triangle) {
        mesh.triangles.push_back({index_of(triangle.a), index_of(triangle.b), index_of(triangle.c)});
    }

    MeshShape mesh;

private:
    std::uint32_t index_of(Vec3 corner) {
        const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
        const auto [found, is_new] = known_.try_emplace({corner.x, corner.y, corner.z}, next);
        if (is_new) {
            mesh.vertices.push_back(corner);
        }
        return found->second;
    }

    std::map<std::array<float, 3>, std::uint32_t> known_;
};

/// Points around the axis of a solid, which is Y, at each (radius, height) of `rings`.
ConvexShape revolved(const std::vector<Vec2>& rings) {
    ConvexShape hull;
    for (const Vec2 ring : rings) {
        for (int segment = 0; segment < (ring.x > 0.0f ? taper_segments : 1); ++segment) {
            const Quat turn = from_axis_angle(unit_y, 2.0f * pi * static_cast<float>(segment) / taper_segments);
            hull.points.push_back(rotate(turn, {ring.x, ring.y, 0.0f}));
        }
    }
    return hull;
}

Pose pose_along(Vec3 a, Vec3 b) {
    return {to_position(mix(a, b, 0.5f)), rotation_between(unit_y, normalized(b - a, unit_y))};
}

/// Keeps the solids that it is given, and the triangles that touch one of some boxes.
class PieceCollector final : public GeometrySink {
public:
    PieceCollector(const World& world, const Collider& collider, std::span<const Aabb> boxes)
        : world_(world), collider_(collider), boxes_(boxes) {}

    [[nodiscard]] std::vector<ShapedPiece> take() && {
        if (!surface_.mesh.triangles.empty()) {
            keep(std::move(surface_.mesh));
        }
        return std::move(pieces_);
    }

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            const Aabb own = box_around(triangle);
            if (std::ranges::any_of(boxes_, [&](const Aabb& box) { return overlaps(box, own); })) {
                surface_.add(triangle);
                add_material((triangle.a + triangle.b + triangle.c) / 3.0f);
            }
        }
    }

    void convex(std::span<const Triangle> faces) override {
        VertexWelder pool;
        std::ranges::for_each(faces, [&](const Triangle& face) { pool.add(face); });
        std::vector<Vec3>& corners = pool.mesh.vertices;
        const auto mirrors_first = [&](Vec3 corner) { return abs_each(corner) == abs_each(corners.front()); };
        if (corners.size() == 8 && std::ranges::all_of(corners, mirrors_first)) {
            keep(BoxShape{abs_each(corners.front()) * 2.0f});
        } else if (corners.size() <= max_convex_points) {
            keep(ConvexShape{std::move(corners)});
        } else {
            triangles(faces);
        }
    }

    void round(const RoundSolid& solid) override {
        const float half = 0.5f * length(solid.b - solid.a);
        const Pose offset = pose_along(solid.a, solid.b);
        if (half == 0.0f) {
            keep(SphereShape{std::max(solid.radius_a, solid.radius_b)}, offset);
        } else if (solid.radius_a == solid.radius_b) {
            keep(CapsuleShape{solid.radius_a, 2.0f * (half + solid.radius_a)}, offset);
        } else {
            std::vector<Vec2> rings;
            for (const Vec2 way : half_circle) {
                rings.push_back(Vec2{0, -half} + way * solid.radius_a);
                rings.push_back(Vec2{0, half} + way * solid.radius_b);
            }
            keep(revolved(rings), offset);
        }
    }

    void cylinder(const CylinderSolid& solid) override {
        const float half = 0.5f * length(solid.b - solid.a);
        const Pose offset = pose_along(solid.a, solid.b);
        if (solid.radius_a == solid.radius_b) {
            keep(CylinderShape{solid.radius_a, 2.0f * half}, offset);
        } else {
            keep(revolved({{solid.radius_a, -half}, {solid.radius_b, half}}), offset);
        }
    }

private:
    template <class Kind> void keep(Kind shape, const Pose& offset = {}) {
        ShapedPiece& piece = pieces_.emplace_back();
        piece.shape.emplace<Kind>(std::move(shape));
        piece.offset = offset;
    }

    void add_material(Vec3 point) {
        if (!collider_.surface_varies) {
            return;
        }
        const Surface surface = world_.surface_at(collider_, to_world(collider_.pose, point));
        const TriangleMaterial material{surface.friction, surface.material};
        std::vector<TriangleMaterial>& known = surface_.mesh.materials;
        const auto found = std::ranges::find(known, material);
        surface_.mesh.triangle_materials.push_back(static_cast<std::uint32_t>(found - known.begin()));
        if (found == known.end()) {
            known.push_back(material);
        }
    }

    const World& world_;
    const Collider& collider_;
    std::span<const Aabb> boxes_;
    VertexWelder surface_;
    std::vector<ShapedPiece> pieces_;
};

std::vector<ShapedPiece> pieces_seen(RecordedSteps steps, std::span<const PoseSample> samples, const Collider& now,
                                     const World& world) {
    std::vector<Aabb> boxes;
    Aabb whole = empty_aabb;
    for (const PoseSample& sample : samples) {
        boxes.push_back(to_local(sample.collider->pose, steps[sample.step]->reach));
        whole = merged(whole, boxes.back());
    }
    PieceCollector collector(world, now, boxes);
    world.geometry(now, whole, collector);
    return std::move(collector).take();
}

/// The surface of a solid whose body has several: that of its outermost point along its own Y.
Surface surface_of_piece(const ShapedPiece& piece, const Collider& now, const Surface& own, const World& world) {
    if (!now.surface_varies || std::holds_alternative<MeshShape>(piece.shape)) {
        return own;
    }
    constexpr int segments = 4;
    const Vec3 top = std::ranges::max(tessellate(piece.shape, splat(1.0f), segments).vertices, {}, &Vec3::y);
    const Surface found = world.surface_at(now, to_world(now.pose, to_vec3(to_world(piece.offset, top))));
    return with_material(own, {found.friction, found.material});
}

Pose placed_in(const Pose& frame, const Pose& offset) {
    return {to_world(frame, to_vec3(offset.position)), frame.rotation * offset.rotation};
}

bool is_same_place(const Pose& a, const Pose& b) {
    return distance(a.position, b.position) <= waypoint_tolerance &&
           length(to_rotation_vector(a.rotation * inverse(b.rotation))) <= waypoint_tolerance;
}

/// Leaves out the first of `points`, which is where the body starts, and each that even motion would pass anyway.
std::vector<Waypoint> thinned(const std::vector<Waypoint>& points) {
    const auto is_even = [&](std::size_t from, std::size_t to) {
        return std::all_of(&points[from + 1], &points[to], [&](const Waypoint& point) {
            const double fraction = (point.time - points[from].time) / (points[to].time - points[from].time);
            return is_same_place(point.pose, mix(points[from].pose, points[to].pose, static_cast<float>(fraction)));
        });
    };
    std::vector<Waypoint> path;
    for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
        if (to + 1 == points.size() || !is_even(from, to + 1)) {
            path.push_back(points[to]);
            from = to;
        }
    }
    return path;
}

/// A collider's pose is where it ended the tick, and its velocity is how it got there.
Pose pose_as_tick_began(const Collider& collider, float dt) {
    return {collider.pose.position - collider.linear_velocity * dt,
            normalized(from_rotation_vector(collider.angular_velocity * -dt) * collider.pose.rotation)};
}

/// A dynamic body of one solid is simulated by the scenario. Any other body that moved follows its recorded path.
void add_motion(RecordedSteps steps, std::span<const PoseSample> samples, double rate, const Pose& offset,
                bool simulated, ScenarioBody& body) {
    const Collider& first = *samples.front().collider;
    const double began = static_cast<double>(samples.front().step) / rate;
    body.collider.pose = placed_in(pose_as_tick_began(first, steps[samples.front().step]->dt), offset);
    if (simulated) {
        body.mass = first.mass;
        body.velocity = velocity_at(first, placed_in(first.pose, offset).position);
        body.angular_velocity = first.angular_velocity * degrees(1.0f);
        body.appears = began;
        return;
    }
    std::vector<Waypoint> points{{began, body.collider.pose}};
    for (const PoseSample& sample : samples) {
        points.push_back({static_cast<double>(sample.step + 1) / rate, placed_in(sample.collider->pose, offset)});
    }
    body.appears = began;
    if (std::ranges::any_of(points,
                            [&](const Waypoint& point) { return !is_same_place(point.pose, points[0].pose); })) {
        body.path = thinned(points);
    }
}

}  // namespace

std::vector<ScenarioBody> recorded_scenery(RecordedSteps steps, double rate, const World& world) {
    std::map<BodyId, std::vector<PoseSample>> seen;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        for (const Collider& collider : steps[step]->nearby) {
            seen[collider.id].push_back({step, &collider});
        }
    }
    std::vector<ScenarioBody> bodies;
    for (const auto& [id, samples] : seen) {
        const std::optional<Collider> now = world.find(id);
        if (!now) {
            continue;
        }
        const Collider& first = *samples.front().collider;
        std::vector<ShapedPiece> pieces = pieces_seen(steps, samples, *now, world);
        for (ShapedPiece& piece : pieces) {
            const bool simulated = first.motion == Motion::dynamic && pieces.size() == 1 &&
                                   !std::holds_alternative<MeshShape>(piece.shape) && !is_zone(first.surface);
            Surface surface = surface_of_piece(piece, *now, first.surface, world);
            surface.velocity = unrotate(piece.offset.rotation, surface.velocity);
            ScenarioBody body{.collider = {.shape = std::move(piece.shape), .surface = surface, .layer = first.layer},
                              .name = "body " + std::to_string(id.value)};
            // A state keeps places in a body's frame, so only a piece in that very frame can stand for the body.
            body.id = is_same_place(piece.offset, {}) ? id : BodyId{};
            add_motion(steps, samples, rate, piece.offset, simulated, body);
            // What has been in its place all along is there from the start, wherever the character then was.
            body.appears = body.path.empty() && body.velocity == Vec3{} && !simulated ? 0.0 : body.appears;
            if (validate(body.collider)) {  // A solid too thin for its hull to be made again is left out.
                bodies.push_back(std::move(body));
            }
        }
    }
    return bodies;
}

}  // namespace gambol::io
