#include <algorithm>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "check/findings.hpp"

namespace gambol::check {
namespace {

constexpr float longest_side = 1000.0f;  ///< Pixels.
constexpr float margin = 50.0f;
constexpr float shortest_wall = 1.0f;  ///< m

// Red, green and blue, 0..255.
constexpr Vec3 background{27, 34, 48};
constexpr Vec3 wall_color{8, 10, 16};
constexpr Vec3 white{255, 255, 255};
constexpr Vec3 low_ground{38, 120, 150};
constexpr Vec3 high_ground{190, 235, 150};
constexpr Vec3 goal_color{255, 207, 74};
/// Indexed by `Fault`.
constexpr std::array<Vec3, 4> fault_colors{{{232, 84, 78}, {170, 110, 240}, {235, 130, 30}, {74, 143, 231}}};

/// The digits, 3 pixels by 5: an octal digit for each row, from the top.
constexpr std::array<unsigned, 10> digits{075557, 026227, 071747, 071717, 055711,
                                          074717, 074757, 071111, 075757, 075717};

class Map {
public:
    explicit Map(const Bounds& bounds) : corner_(bounds.min) {
        const Vec3 size = max_each(bounds.max - bounds.min, splat(1.0f));
        scale_ = longest_side / std::max(size.x, size.z);
        width_ = static_cast<int>(size.x * scale_ + 2.0f * margin);
        height_ = static_cast<int>(size.z * scale_ + 2.0f * margin);
        pixels_.assign(static_cast<std::size_t>(width_) * height_, background);
        tops_.assign(pixels_.size(), -3e38f);
    }

    /// X and Z are pixels, and Y is metres above the bottom.
    [[nodiscard]] Vec3 project(const Position& point) const {
        return multiply_each(point - corner_, {scale_, 1.0f, scale_}) + Vec3{margin, 0.0f, margin};
    }
    [[nodiscard]] float scale() const { return scale_; }

    /// The highest surface below `tallest` metres shows, shaded by its height.
    void floor(Vec3 a, Vec3 b, Vec3 c, float tallest) {
        const float area = cross(b - a, c - a).y;
        if (!(area > 1e-6f)) {
            return;
        }
        each_pixel(min_each(min_each(a, b), c), max_each(max_each(a, b), c), [&](Vec3 point, std::size_t index) {
            const Vec3 weights =
                Vec3{cross(b - point, c - point).y, cross(c - point, a - point).y, cross(a - point, b - point).y} /
                area;
            const float top = dot(weights, {a.y, b.y, c.y});
            if (std::min({weights.x, weights.y, weights.z}) >= -1e-4f && top > tops_[index] && top <= tallest) {
                tops_[index] = top;
                pixels_[index] = mix(Vec3{58, 66, 82}, Vec3{135, 142, 156}, saturate(top / tallest));
            }
        });
    }

    /// Draws a steep triangle that reaches below `tallest` metres as a line.
    void wall(Vec3 a, Vec3 b, Vec3 c, float tallest) {
        const Vec3 size = max_each(max_each(a, b), c) - min_each(min_each(a, b), c);
        const float long_side = std::max(size.x, size.z);
        const bool is_thin = std::abs(cross(b - a, c - a).y) <= long_side;
        if (!is_thin || size.y < shortest_wall || std::min({a.y, b.y, c.y}) >= tallest) {
            return;
        }
        const int axis = size.x > size.z ? 0 : 2;
        const auto [from, to] = std::minmax({a, b, c}, [&](Vec3 p, Vec3 q) { return p[axis] < q[axis]; });
        for (int pixel = 0; pixel < static_cast<int>(long_side); ++pixel) {
            disc(mix(from, to, static_cast<float>(pixel) / long_side), 0.6f, wall_color);
        }
    }

    void disc(Vec3 center, float radius, Vec3 color) {
        each_pixel(center - splat(radius + 1.0f), center + splat(radius + 1.0f), [&](Vec3 point, std::size_t index) {
            pixels_[index] =
                mix(pixels_[index], color, saturate(radius + 0.5f - length(flatten(point - center, unit_y))));
        });
    }

    void badge(Vec3 center, std::size_t number, Vec3 color) {
        constexpr float dot_size = 3.0f;
        const std::string text = std::to_string(number);
        const float half_width = dot_size * (2.0f * static_cast<float>(text.size()) - 0.5f);
        disc(center, half_width + 10.0f, white);
        disc(center, half_width + 8.0f, color);
        const Vec3 half{half_width, 0.0f, 2.5f * dot_size};
        each_pixel(center - half - splat(1.0f), center + half, [&](Vec3 point, std::size_t index) {
            const Vec3 at = (point - center + half) / dot_size;
            const auto column = static_cast<std::size_t>(std::max(at.x, 0.0f));
            const auto row = static_cast<std::size_t>(std::max(at.z, 0.0f));
            if (at.x >= 0.0f && at.z >= 0.0f && row < 5 && column % 4 < 3 && column / 4 < text.size() &&
                ((digits[text[column / 4] - '0'] >> (14 - 3 * row - column % 4)) & 1U) != 0) {
                pixels_[index] = white;
            }
        });
    }

    [[nodiscard]] std::string png() const {
        std::vector<std::uint8_t> bytes;
        for (const Vec3 pixel : pixels_) {
            bytes.insert(bytes.end(), {static_cast<std::uint8_t>(pixel.x), static_cast<std::uint8_t>(pixel.y),
                                       static_cast<std::uint8_t>(pixel.z)});
        }
        std::string file;
        const auto append = [](void* text, void* data, int size) {
            static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
        };
        stbi_write_png_to_func(append, &file, width_, height_, 3, bytes.data(), 0);
        return file;
    }

private:
    template <class Visit> void each_pixel(Vec3 min, Vec3 max, const Visit& visit) {
        const auto held = [](float value, int size) {
            return static_cast<int>(std::clamp(value, 0.0f, static_cast<float>(size)));
        };
        for (int z = held(min.z, height_); z < held(max.z + 1.0f, height_); ++z) {
            for (int x = held(min.x, width_); x < held(max.x + 1.0f, width_); ++x) {
                visit(Vec3{static_cast<float>(x) + 0.5f, 0.0f, static_cast<float>(z) + 0.5f},
                      static_cast<std::size_t>(z) * width_ + x);
            }
        }
    }

    Position corner_;
    float scale_ = 1.0f;  ///< Pixels a metre.
    int width_ = 0;
    int height_ = 0;
    std::vector<Vec3> pixels_;
    std::vector<float> tops_;
};

}  // namespace

std::string draw_map(const Subject& subject, const ReachabilityGraph& graph, std::span<const Finding> findings) {
    Aabb shown{{}, subject.bounds.max - subject.bounds.min};
    // Roofs that are out of reach would hide the floors.
    double highest = graph.places.empty() ? subject.bounds.max.y : subject.bounds.min.y;
    for (const Place& place : graph.places) {
        highest = std::max(highest, subject.upright(place.position()).y);
    }
    const auto tallest = static_cast<float>(highest - subject.bounds.min.y + 1.0);
    for (const Finding& finding : findings) {
        shown = merged(shown, flatten(subject.upright(finding.place) - subject.bounds.min, unit_y));
    }
    Map map({subject.bounds.min + shown.min, subject.bounds.min + shown.max});
    const auto project = [&](const Position& point) { return map.project(subject.upright(point)); };
    for (const auto draw : {&Map::floor, &Map::wall}) {
        for (const sim::SceneBody& body : subject.bodies) {
            const ColliderDescription& collider = body.description.collider;
            const MeshShape mesh = is_zone(collider.surface) ? MeshShape{} : tessellate(collider.shape, collider.scale);
            const auto corner = [&](std::uint32_t index) {
                return project(to_world(collider.pose, mesh.vertices[index]));
            };
            for (const auto& [a, b, c] : mesh.triangles) {
                (map.*draw)(corner(a), corner(b), corner(c), tallest);
            }
        }
    }

    const float dot_size = std::clamp(0.3f * graph.spacing * map.scale(), 1.0f, 8.0f);
    std::vector<Vec3> places(graph.places.size());
    std::ranges::transform(graph.places, places.begin(), [&](const Place& place) { return project(place.position()); });
    std::ranges::sort(places, {}, &Vec3::y);
    for (const Vec3 place : places) {
        map.disc(
            place, dot_size,
            mix(low_ground, high_ground, (place.y - places.front().y) / (places.back().y - places.front().y + 1.0f)));
    }
    for (const Fall& fall : graph.falls) {
        map.disc(project(fall.at), dot_size, fault_colors[0]);
    }
    for (const std::vector<std::size_t>& trap : graph.traps) {
        for (const std::size_t place : trap) {
            map.disc(project(graph.places[place].position()), dot_size, fault_colors[1]);
        }
    }
    const auto pin = [&](const Position& place, Vec3 color) {
        map.disc(project(place), 12.0f, background);
        map.disc(project(place), 9.0f, color);
    };
    for (const Goal& goal : subject.goals) {
        pin(goal.place, goal_color);
    }
    pin(subject.start.position, white);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        map.badge(project(findings[index].place), index + 1,
                  fault_colors[static_cast<std::size_t>(findings[index].fault)]);
    }
    return map.png();
}

}  // namespace gambol::check
