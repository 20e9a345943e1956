#pragma once

#include <gambol/character/state.hpp>

namespace gambol::test {

/// One field of each type that a codec holds. The fuzzer's kept packets are of this layout.
struct EveryField {
    bool flag = false;
    std::int32_t count = 0;
    std::uint32_t tick = 0;
    BodyId body{};
    float share = 0.5f;
    double time = 0.0;
    Vec2 stick{};
    Pose pose{};
    character::Replaced choice = character::Replaced::nothing;
    std::optional<Vec3> velocity{};
    std::array<FixedVector<Position, 3>, 2> paths{};
};

inline void visit_fields(EveryField& all, FieldVisitor& field) {
    field({"flag"}, all.flag);
    field({"count", "", between(-1000, 1000)}, all.count);
    field({"tick"}, all.tick);
    field({"body"}, all.body);
    field({"share", "", strictly_between(0, 0.7)}, all.share);
    field({"time", "s"}, all.time);
    field({"stick"}, all.stick);
    field({"pose"}, all.pose);
    field({"choice"}, all.choice);
    field({"velocity", "m/s"}, all.velocity);
    field({"paths", "m"}, all.paths);
}

}  // namespace gambol::test
