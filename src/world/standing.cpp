// Finds where a player can stand in a level that does not say. Vertical lines on a grid are crossed with the level's
// triangles; the crossings with headroom are floors, and neighbouring floors that can be walked between form areas.

#include "world/standing.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <gambol/world/queries.hpp>

#include "world/each_triangle.hpp"

namespace gambol {
namespace {

constexpr float min_floor_normal_y = 0.7f;   ///< A slope of about 45 degrees.
constexpr float min_start_normal_y = 0.97f;  ///< About 14 degrees. A start is steeper only if it must be.
constexpr float step_height = 0.35f;         ///< m
constexpr std::int32_t max_rows = 4096;
constexpr std::size_t max_crossings = 100'000;

/// Where one line of the grid meets a triangle.
struct Crossing {
    std::int32_t column = 0;  ///< The line's row times `row_length`, plus its place in the row.
    float height = 0.0f;      ///< m above the level's lowest corner.
    float upward = 0.0f;      ///< The Y of the triangle's unit normal.
};

constexpr std::int32_t row_length = max_rows + 2;

struct Floor {
    Crossing at{};
    bool is_roof = false;  ///< Open to the sky, with another floor below it.
    FixedVector<std::uint32_t, 4> neighbours{};
    int area = -1;
    int room = 0;  ///< How many lines of the grid it is from a wall or an edge.
};

class FloorMap {
public:
    FloorMap(const StandingQuery& query, const World& world)
        : world_(world), radius_(query.radius), height_(query.height), origin_(query.bounds.min) {
        const auto each_triangle = [&](FunctionRef<void(const Triangle&)> report) {
            for (const ColliderDescription* solid : query.solids) {
                for_each_triangle(*solid, origin_, report);
            }
        };
        double shadow = 0.0;
        each_triangle([&](const Triangle& triangle) { shadow += 0.5 * std::abs(area_normal(triangle).y); });
        const Vec3 size = query.bounds.max - query.bounds.min;
        spacing_ = std::max(
            {0.25f, static_cast<float>(std::sqrt(shadow / max_crossings)), size.x / max_rows, size.z / max_rows});
        each_triangle([&](const Triangle& triangle) { cross_with_grid(triangle); });
        std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
            return std::tie(a.column, a.height, a.upward) < std::tie(b.column, b.height, b.upward);
        });
    }

    /// With `trust_winding`, the top of a ceiling is no floor, and neither is the inside of a closed mesh.
    std::vector<Position> places(std::size_t count, bool trust_winding) {
        find_floors(trust_winding);
        link_floors();
        measure_room();
        for (std::vector<std::uint32_t>& area : areas()) {
            if (std::vector<Position> found = spread_over(std::move(area), count); !found.empty()) {
                return found;
            }
        }
        return {};
    }

private:
    /// The lines lie off round numbers, on which walls and the diagonals of quads tend to lie.
    static constexpr float x_phase = 0.47f;
    static constexpr float z_phase = 0.41f;

    [[nodiscard]] std::int32_t first_line_after(float coordinate, float phase) const {
        return static_cast<std::int32_t>(std::clamp<float>(std::ceil(coordinate / spacing_ - phase), 0, max_rows));
    }

    void cross_with_grid(const Triangle& triangle) {
        const float upward = normalized(area_normal(triangle)).y;
        const Aabb box = box_around(triangle);
        const std::int32_t end_row = std::abs(upward) < 1e-3f ? 0 : first_line_after(box.max.z, z_phase);
        for (std::int32_t row = first_line_after(box.min.z, z_phase); row < end_row; ++row) {
            const float z = (static_cast<float>(row) + z_phase) * spacing_;
            FixedVector<Vec3, 3> ends;
            for (const auto& [a, b] :
                 {std::pair{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}) {
                if ((a.z <= z) != (b.z <= z)) {
                    ends.push_back(mix(a, b, (z - a.z) / (b.z - a.z)));
                }
            }
            if (ends.size() < 2 || ends[0].x == ends[1].x) {
                continue;
            }
            const auto [left, right] = std::minmax(ends[0], ends[1], [](Vec3 a, Vec3 b) { return a.x < b.x; });
            for (std::int32_t line = first_line_after(left.x, x_phase);
                 line < first_line_after(right.x, x_phase) && crossings_.size() < 20 * max_crossings; ++line) {
                const float fraction = ((static_cast<float>(line) + x_phase) * spacing_ - left.x) / (right.x - left.x);
                crossings_.push_back({row * row_length + line, mix(left.y, right.y, saturate(fraction)), upward});
            }
        }
    }

    void find_floors(bool trust_winding) {
        floors_.clear();
        bool is_covered = false;  // By the bottom of a box that stands on this very surface.
        for (std::size_t index = 0; index < crossings_.size(); ++index) {
            const Crossing& here = crossings_[index];
            const bool is_top = index + 1 == crossings_.size() || crossings_[index + 1].column != here.column;
            const Crossing& above = is_top ? here : crossings_[index + 1];
            const bool has_headroom = is_top || above.height - here.height >= height_;
            const bool is_outside = here.upward > 0.0f && (is_top || (above.upward < 0.0f && !is_covered));
            if (std::abs(here.upward) >= min_floor_normal_y && has_headroom && (is_outside || !trust_winding)) {
                floors_.push_back({here, is_top && !floors_.empty() && floors_.back().at.column == here.column});
            }
            is_covered = !is_top && here.upward < 0.0f && above.height - here.height < 1e-3f;
        }
    }

    [[nodiscard]] Position position_of(const Floor& floor) const {
        const std::div_t cell = std::div(floor.at.column, row_length);
        return origin_ + Vec3{(static_cast<float>(cell.rem) + x_phase) * spacing_, floor.at.height,
                              (static_cast<float>(cell.quot) + z_phase) * spacing_};
    }

    /// Links each floor to the next along X and along Z, where no wall is between.
    void link_floors() {
        const float rise = spacing_ + step_height;
        for (std::uint32_t index = 0; index < floors_.size(); ++index) {
            Floor& from = floors_[index];
            for (const std::int32_t column : {from.at.column + 1, from.at.column + row_length}) {
                const auto to = std::partition_point(floors_.begin(), floors_.end(), [&](const Floor& floor) {
                    return std::pair{floor.at.column, floor.at.height} < std::pair{column, from.at.height - rise};
                });
                if (to == floors_.end() || to->at.column != column || to->at.height > from.at.height + rise ||
                    to->neighbours.full() || from.neighbours.full()) {
                    continue;
                }
                const Position knee = position_of(from) + unit_y * std::min(2.0f * step_height, 0.5f * height_);
                if (!world_.cast_ray({knee, position_of(*to) - position_of(from)}, {})) {
                    from.neighbours.push_back(static_cast<std::uint32_t>(to - floors_.begin()));
                    to->neighbours.push_back(index);
                }
            }
        }
    }

    /// Adds to `queue` every floor that can be reached from it through floors that `claim` takes.
    void flood(std::vector<std::uint32_t>& queue, FunctionRef<bool(const Floor& from, Floor& to)> claim) {
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const Floor& from = floors_[queue[next]];
            for (const std::uint32_t neighbour : from.neighbours) {
                if (claim(from, floors_[neighbour])) {
                    queue.push_back(neighbour);
                }
            }
        }
    }

    void measure_room() {
        std::vector<std::uint32_t> queue;
        for (std::uint32_t index = 0; index < floors_.size(); ++index) {
            if (!floors_[index].neighbours.full()) {
                floors_[index].room = 1;
                queue.push_back(index);
            }
        }
        flood(queue, [](const Floor& from, Floor& to) { return to.room == 0 && (to.room = from.room + 1) > 0; });
    }

    /// The largest first. A building's roof is larger than its rooms, so it counts for little.
    std::vector<std::vector<std::uint32_t>> areas() {
        std::vector<std::pair<int, std::vector<std::uint32_t>>> scored;
        for (std::uint32_t index = 0; index < floors_.size(); ++index) {
            if (floors_[index].area < 0) {
                floors_[index].area = static_cast<int>(scored.size());
                std::vector<std::uint32_t> members{index};
                flood(members, [](const Floor& from, Floor& to) { return to.area < 0 && (to.area = from.area) >= 0; });
                const int score = std::accumulate(members.begin(), members.end(), 0, [&](int sum, std::uint32_t one) {
                    return sum + (floors_[one].is_roof ? 1 : 10);
                });
                scored.emplace_back(-score, std::move(members));
            }
        }
        std::sort(scored.begin(), scored.end());
        std::vector<std::vector<std::uint32_t>> sorted(scored.size());
        std::transform(scored.begin(), scored.end(), sorted.begin(), [](auto& area) { return std::move(area.second); });
        return sorted;
    }

    /// Where the feet go so that the capsule just clears the floor, if it fits there.
    [[nodiscard]] std::optional<Position> feet_on(const Floor& floor) const {
        const Position feet = position_of(floor) + unit_y * (radius_ / std::abs(floor.at.upward) - radius_ + 0.02f);
        const Capsule body{unit_y * radius_, unit_y * std::max(height_ - radius_, radius_), radius_};
        return deepest_overlap(world_, feet, body) ? std::nullopt : std::optional(feet);
    }

    /// Takes the roomiest floor, and then always the one farthest from those taken.
    [[nodiscard]] std::vector<Position> spread_over(std::vector<std::uint32_t> area, std::size_t count) const {
        const auto merit = [&](std::uint32_t index) {
            return std::pair{std::abs(floors_[index].at.upward) >= min_start_normal_y, floors_[index].room};
        };
        std::stable_sort(area.begin(), area.end(), [&](auto a, auto b) { return merit(a) > merit(b); });
        // Edges and slopes are used only where there is nothing better.
        const auto good =
            std::find_if(area.begin(), area.end(), [&](auto one) { return merit(one) < std::pair{true, 3}; });
        area.erase(static_cast<std::size_t>(good - area.begin()) > 4 * count ? good : area.end(), area.end());

        std::vector<Position> places;
        std::vector<float> gaps(area.size(), std::numeric_limits<float>::max());
        for (std::size_t next = 0; places.size() < count && next < area.size() && gaps[next] > 0.0f;) {
            gaps[next] = 0.0f;
            if (const std::optional<Position> feet = feet_on(floors_[area[next]])) {
                places.push_back(*feet);
                for (std::size_t index = 0; index < area.size(); ++index) {
                    gaps[index] = std::min(gaps[index], distance(*feet, position_of(floors_[area[index]])));
                }
            }
            next = places.empty() ? next + 1 : std::max_element(gaps.begin(), gaps.end()) - gaps.begin();
        }
        return places;
    }

    const World& world_;
    float radius_;
    float height_;
    Position origin_;
    float spacing_ = 0.0f;  ///< m between the lines of the grid.
    std::vector<Crossing> crossings_;
    std::vector<Floor> floors_;  ///< In the order of `crossings_`.
};

}  // namespace

std::vector<Position> find_standing_places(const StandingQuery& query, const World& world) {
    FloorMap map(query, world);
    const std::vector<Position> places = map.places(query.count, true);
    return places.empty() ? map.places(query.count, false) : places;
}

}  // namespace gambol
