// Times one camera update among 10,000 volumes against the same update among 10.

#include <gambol/camera/camera.hpp>

#include "bench/harness.hpp"

namespace gambol::app {
namespace {

constexpr int cameras = 64;
constexpr int rooms_visited = 10;
constexpr Vec3 room_size{24.0f, 12.0f, 4.0f};
constexpr float frame_time = 1.0f / 60.0f;

/// Cameras that run to and fro through one row of ten rooms, in the middle of a wall of `columns` by `rows` of them.
class RoomRunners final : public Contender {
public:
    [[nodiscard]] Result<void> build(int columns, int rows) {
        std::vector<camera::Volume> rooms;
        for (int row = -rows / 2; row < rows - rows / 2; ++row) {
            for (int column = -columns / 2; column < columns - columns / 2; ++column) {
                rooms.push_back({.center = {(column + 0.5) * room_size.x, row * double{room_size.y}, 0.0},
                                 .size = room_size,
                                 .closed = camera::four_sides,
                                 .transition = column % 2 == 0 ? camera::Transition::smooth : camera::Transition::cut});
            }
        }
        return volumes_.assign(rooms);
    }

    void reset() override {
        states_ = {};
        crossings_ = 0;
    }

    void step(int index) override {
        constexpr double span = rooms_visited * room_size.x - 1.0;
        for (int runner = 0; runner < cameras; ++runner) {
            const double travelled = std::fmod(2.0 * span * runner / cameras + 0.1 * index, 2.0 * span);
            const camera::Input input{.target = {std::abs(travelled - span) - 0.5 * span, -4.0, 0.0},
                                      .body = {unit_y * 0.3f, unit_y * 1.5f, 0.3f}};
            EventBuffer<camera::VolumeChanged, 4> events;
            update(settings_, input, volumes_, frame_time, states_[runner], events);
            crossings_ += events.size();
        }
    }

    [[nodiscard]] double crossings() const { return static_cast<double>(crossings_); }

private:
    camera::Settings settings_{.dead_zone = {0.1f, 0.2f}, .look_ahead = {0.3f, 0.0f, 0.0f}, .position_lag_speed = 8.0f};
    camera::VolumeSet volumes_;
    std::array<camera::State, cameras> states_{};
    std::size_t crossings_ = 0;
};

}  // namespace

Result<BenchRow> bench_camera(const BenchInput& input) {
    RoomRunners many;
    RoomRunners few;
    for (const Result<void>& built : {many.build(100, 100), few.build(rooms_visited, 1)}) {
        if (!built) {
            return built.error();
        }
    }
    const Comparison times =
        compare({.runs = input.runs, .steps = input.quick ? 60 : 600, .bodies = cameras}, many, few);
    BenchRow row = make_row("the same among 10 volumes", times);
    row.figures.push_back({"among_10_volumes_us", times.peer.mean_us});
    row.figures.push_back({"among_10000_volumes_us", times.ours.mean_us});
    require_agreement("crossings", many.crossings(), few.crossings(), 0.0, row);
    return row;
}

}  // namespace gambol::app
