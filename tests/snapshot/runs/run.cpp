#include "snapshot/runs/run.hpp"

#include <cstdio>
#include <cstdlib>

#include <gambol/core/portable_math.hpp>
#include <gambol/core/random.hpp>

namespace gambol::test {

Run::Run(app::Backend backend, int ticks, std::vector<std::string> goals)
    : length(ticks), stage(*app::make_stage(backend)), goals_(std::move(goals)) {}

void Run::step() {
    advance();
    ++tick;
    for (const Piece& piece : pieces) {
        hash = hash_fields(piece.fields(), hash);
    }
}

std::string Run::missed_goals() const {
    std::string missed;
    for (const std::string& goal : goals_) {
        if (!deeds_.contains(goal)) {
            missed.append(" ").append(goal);
        }
    }
    return missed;
}

float Run::exposed_dt() {
    float dt = tick_time;
    if (meddler != nullptr) {
        (*meddler)({"dt"}, dt);
    }
    return dt;
}

void Run::note(std::string_view deed, bool done) {
    if (done && !deeds_.contains(deed)) {
        deeds_.emplace(deed);
    }
}

float Run::wave(float rate) const { return portable::sin(static_cast<float>(tick) * tick_time * rate); }

BodyId Run::add(const app::BodyDescription& body) {
    const Result<BodyId> added = stage->add(body);
    if (!added) {
        std::fprintf(stderr, "a run's scene was refused: %s\n", added.error().message.c_str());
        std::abort();
    }
    return *added;
}

BodyId Run::add_block(const Position& min, const Position& max, Tags tags) {
    return add({{BoxShape{max - min}, {mix(min, max, 0.5f)}, {.tags = tags}}});
}

BodyId Run::add_terrain(const Position& corner, float spacing, float height) {
    HeightFieldShape terrain{.side = 8, .spacing = spacing};
    Random random{1};
    for (std::uint32_t sample = 0; sample < terrain.side * terrain.side; ++sample) {
        terrain.heights.push_back(random.between(0.0f, height));
    }
    return add({{terrain, {corner}}});
}

}  // namespace gambol::test
