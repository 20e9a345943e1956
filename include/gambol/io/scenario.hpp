#pragma once

// The scenery of a scenario file, for `gambol sim` to read and for tools to write. docs/files.md gives the format.

#include <optional>
#include <string>
#include <vector>

#include <gambol/world/shape.hpp>

namespace gambol::io {

/// The version and the limits that readers and writers of scenario files agree on.
struct ScenarioFormat {
    static constexpr int version = 1;
    static constexpr double max_rate = 10'000;                ///< Steps a second.
    static constexpr Range coordinates = between(-1e7, 1e7);  ///< m
    static constexpr Range velocities = between(-1e4, 1e4);   ///< m/s
};

/// Holds a dynamic body to the world, free only to turn about one axis.
struct ScenarioHinge {
    Vec3 pivot{};  ///< m
    Vec3 axis = unit_z;
    float min_angle = -180.0f;  ///< degrees
    float max_angle = 180.0f;   ///< degrees
};

/// Where a platform is at one time. It moves evenly from each to the next.
struct Waypoint {
    double time = 0.0;  ///< s
    Pose pose{};
};

/// One `[[box]]`, `[[sphere]]` or other entry of scenery.
struct ScenarioBody {
    ColliderDescription collider{};
    std::string name{};
    std::optional<float> mass{};  ///< kg
    Vec3 velocity{};              ///< m/s
    Vec3 angular_velocity{};      ///< degrees/s
    std::optional<ScenarioHinge> hinge{};
    std::vector<Waypoint> path{};
    double appears = 0.0;  ///< s
    BodyId id{};
    std::optional<Vec3> color{};
};

/// A `ScenarioBody` whose shape is a `Kind`, with the keys that a file gives it.
template <class Kind> struct ScenarioEntry {
    ScenarioEntry();
    /// `whole` must have a shape of this kind.
    explicit ScenarioEntry(ScenarioBody whole);

    /// The body, or the key that does not fit with the others. Its shape is left to `validate`.
    [[nodiscard]] Result<ScenarioBody> resolved() const;
    void visit(FieldVisitor& field);

    /// The name of its list in a file, such as "box".
    [[nodiscard]] static std::string table();
    /// The keys that an entry must have, as `ReadOptions::required` takes them.
    [[nodiscard]] static std::vector<std::string> required();

    friend void visit_fields(ScenarioEntry& entry, FieldVisitor& field) { entry.visit(field); }

private:
    ScenarioBody body_;
    std::int32_t layer_ = 0;
    std::vector<std::array<std::uint32_t, 2>> holes_;  ///< Of a height field: the x and z of samples.
};

void visit_fields(ScenarioHinge& hinge, FieldVisitor& field);
void visit_fields(Waypoint& waypoint, FieldVisitor& field);

/// The body as an entry of its shape's list, to append to a scenario file.
[[nodiscard]] std::string to_scenario_toml(const ScenarioBody& body);

}  // namespace gambol::io
