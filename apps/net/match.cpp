#include "net/match.hpp"

#include <algorithm>

#include <gambol/core/random.hpp>
#include <gambol/world/queries.hpp>

#include "stage/jolt_stage.hpp"

namespace gambol::app::net {
namespace {

constexpr double sunk_below = -3.0;    ///< m. A dynamic body that gets this low comes back.
constexpr float drop_height = 4.0f;    ///< m above its home.
constexpr float lane_width = 0.9f;     ///< m
constexpr double fastest_turn = 45.0;  ///< rad/s. Aiming turns a body about as fast, when its target is behind it.
constexpr Bounds everywhere{{-1e6, -1e6, -1e6}, {1e6, 1e6, 1e6}};

struct Livery {
    std::string_view name;
    Color color;
};

constexpr std::array<Livery, max_players> liveries{{{"Orange", palette::orange},
                                                    {"Blue", palette::blue},
                                                    {"Green", palette::green},
                                                    {"Violet", palette::violet},
                                                    {"Red", palette::red},
                                                    {"Teal", palette::teal},
                                                    {"Yellow", palette::yellow},
                                                    {"White", palette::chalk}}};

/// A hash of each collider's pose, surface and triangles. It tells two levels apart, whatever their
/// files' names.
class LevelHash final : public GeometrySink {
public:
    explicit LevelHash(const World& world) {
        constexpr Aabb whole{splat(-1e6f), splat(1e6f)};
        world.colliders(everywhere, {.include = Include::both}, [&](const Collider& collider) {
            seed_ = hash_fields(collider.surface, hash_fields(collider.pose, collider.id.value));
            world.geometry(collider, whole, *this);
        });
    }

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            add({triangle.a, triangle.b, triangle.c});
        }
    }
    void convex(std::span<const Triangle> faces) override { triangles(faces); }
    void round(const RoundSolid& solid) override { add({solid.a, solid.b, {solid.radius_a, solid.radius_b}}); }
    void cylinder(const CylinderSolid& solid) override { add({solid.a, solid.b, {solid.radius_a, solid.radius_b, 1}}); }

    std::uint64_t sum = 0;  ///< So the order does not matter.

private:
    void add(const std::array<Vec3, 3>& points) {
        std::uint64_t hash = seed_;
        for (const auto bits : std::bit_cast<std::array<std::uint32_t, 9>>(points)) {
            hash = hash_combine(hash, bits);
        }
        sum += hash;
    }

    std::uint64_t seed_ = 0;
};

}  // namespace

void visit_fields(Command& command, FieldVisitor& field) {
    field({"move", "", between(-1, 1)}, command.move);
    field({"turn", "rad/s", between(-fastest_turn, fastest_turn)}, command.turn);
    field({"control_rotation"}, command.control_rotation);
    field({"jump_held"}, command.jump_held);
    field({"crouch"}, command.crouch);
    field({"sprint"}, command.sprint);
    field({"drop_through"}, command.drop_through);
    field({"jump"}, command.jump);
    field({"traverse"}, command.traverse);
    field({"dash"}, command.dash);
    field({"fly"}, command.fly);
    field({"respawn"}, command.respawn);
}

void visit_fields(PlayerState& state, FieldVisitor& field) {
    field({"character"}, state.character);
    field({"spawns"}, state.spawns);
    field({"race_start"}, state.race_start);
    field({"checkpoints"}, state.checkpoints);
    field({"race_ticks"}, state.race_ticks);
    field({"wants_rematch"}, state.wants_rematch);
    field({"markers"}, state.markers);
    field({"entered_pad"}, state.entered_pad);
    field({"dynamic_bodies"}, state.dynamic_bodies);
}

Command command_of(const character::Settings& settings, const character::Input& input) {
    return {.move = input.move,
            .turn = input.turn,
            .control_rotation = settings.facing == character::Facing::control ? input.control_rotation : std::nullopt,
            .jump_held = input.jump_held,
            .crouch = input.crouch,
            .sprint = input.sprint,
            .drop_through = input.drop_through,
            .jump = input.jump,
            .traverse = input.traverse};
}

character::Input input_of(const Command& command, PlayerId player) {
    return {.move = command.move,
            .jump = command.jump,
            .jump_held = command.jump_held,
            .crouch = command.crouch,
            .sprint = command.sprint,
            .traverse = command.traverse,
            .drop_through = command.drop_through,
            .control_rotation = command.control_rotation,
            .self = character::Crowd::id_of(player)};
}

Command still_held(const Command& last) {
    return {.move = last.move,
            .control_rotation = last.control_rotation,
            .jump_held = last.jump_held,
            .crouch = last.crouch,
            .sprint = last.sprint,
            .drop_through = last.drop_through};
}

Color color_of(PlayerId player) { return liveries.at(player).color; }
std::string name_of_player(PlayerId player) { return std::string(liveries.at(player).name); }

Match::Match(std::unique_ptr<Game> game, Stage& stage, std::vector<MovingPlatform> platforms)
    : game_(std::move(game)),
      stage_(&stage),
      crowd_(stage.world()),
      physics_(static_cast<JoltStage&>(stage).system()),
      platforms_(std::move(platforms)) {
    level().colliders(everywhere, {}, [this](const Collider& collider) {
        if (collider.motion == Motion::dynamic) {
            dynamic_bodies_.push_back(collider.id);
        }
    });
    std::ranges::sort(dynamic_bodies_);
    for (const BodyId body : dynamic_bodies_) {
        homes_.push_back(physics_.state_of(body).pose);
    }
}

void Match::move_world(Tick tick) {
    const double seconds = tick / double{tick_rate};
    // Coming from the tick before gives a platform its velocity as well as its pose.
    for (const MovingPlatform& platform : platforms_) {
        stage_->teleport(platform.body, pose_at(platform, seconds - tick_time));
    }
    move_platforms(platforms_, seconds, tick_time, *stage_);
    for (std::size_t index = 0; index < dynamic_bodies_.size(); ++index) {
        if (physics_.state_of(dynamic_bodies_[index]).pose.position.y < sunk_below) {
            const Pose& home = homes_[index];
            physics_.set_state(dynamic_bodies_[index], {{home.position + unit_y * drop_height, home.rotation}});
        }
    }
    stage_->step(tick_time);
}

void Match::read_dynamic_bodies(PlayerState& state) const {
    state.dynamic_bodies.clear();
    for (const BodyId body : dynamic_bodies_) {
        state.dynamic_bodies.push_back(physics_.state_of(body));
    }
}

void Match::write_dynamic_bodies(const PlayerState& state) {
    for (std::size_t index = 0; index < std::min(state.dynamic_bodies.size(), dynamic_bodies_.size()); ++index) {
        physics_.set_state(dynamic_bodies_[index], state.dynamic_bodies[index]);
    }
}

Pose Match::lane_of(PlayerId player, const Pose& start) const {
    const PlayerId lanes_out = (player + 1) / 2;
    const float side = player % 2 == 0 ? -1.0f : 1.0f;
    const Vec3 aside = right_of(start.rotation) * (side * lane_width * static_cast<float>(lanes_out));
    const Vec3 to_middle = up_of(start.rotation) * (0.5f * body().height);
    const bool fits = !cast_sphere(level(), {start.position + to_middle, aside}, body().radius) &&
                      level().cast_ray({start.position + aside + to_middle, to_middle * -2.0f}, {});
    return fits ? Pose{start.position + aside, start.rotation} : start;
}

void Match::apply(const character::Output& output) {
    for (const Impulse& impulse : output.impulses) {
        stage_->apply(impulse);
    }
}

Names match_names() {
    static constexpr std::string_view names[] = {"parkour", "explore"};
    return names;
}

Result<std::unique_ptr<Match>> make_match(std::string_view name, const GameOptions& options) {
    if (std::ranges::count(match_names(), name) == 0) {
        return Error{"\"" + std::string(name) + "\" cannot be played over a network; parkour and explore can"};
    }
    Result<std::unique_ptr<Match>> match = name == "parkour" ? make_race(options) : make_explore_match(options);
    if (!match) {
        return match;
    }
    const Result<rollback::Protocol> protocol = rollback::Protocol::create<Command, PlayerState, character::Event>(
        {.game = std::string(name),
         .rules_hash = hash_combine((*match)->settings_hash(), LevelHash((*match)->level()).sum),
         .tick_rate = tick_rate,
         .max_players = max_players});
    if (!protocol) {
        return protocol.error();
    }
    (*match)->protocol_ = *protocol;
    (*match)->has_costume_ = !options.character.empty();
    return match;
}

}  // namespace gambol::app::net
