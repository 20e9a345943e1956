#include "shell/scenario_game.hpp"

#include <algorithm>

#include "shell/kit/debug_drawing.hpp"
#include "shell/kit/figure.hpp"
#include "shell/kit/level_look.hpp"
#include "shell/kit/third_person.hpp"
#include "sim/simulation.hpp"

namespace gambol::app {
namespace {

input::InputMap scenario_bindings() {
    input::InputMap map = player_bindings();
    add_button("traverse", Control::key_e, Control::pad_west, map);
    add_button("restart", Control::key_r, Control::pad_back, map);
    add_button("switch_camera", Control::key_v, Control::pad_north, map);
    return map;
}

/// Converts the status of any kind of player to a character state, which a figure and a camera can follow.
character::State as_character(const sim::PlayerStatus& status) {
    const Names modes = choice_names(character::Mode{});
    const auto mode = std::find(modes.begin(), modes.end(), status.mode);
    return {.pose = status.pose,
            .velocity = status.velocity,
            .mode = mode == modes.end() ? character::Mode::walking : static_cast<character::Mode>(mode - modes.begin()),
            .height = status.height,
            .ground = {.body = BodyId{status.grounded ? 1U : 0U}},
            .up = status.up,
            .visual_offset = status.visual_offset};
}

class ScenarioGame final : public Game {
public:
    ScenarioGame(sim::Simulation simulation, LevelLook level, std::string title);

    [[nodiscard]] ClockSettings clock() const override {
        const auto rate = static_cast<float>(simulation_.rate());
        return {.rate = rate, .max_steps = std::max(static_cast<int>(rate / 8.0f), 2)};
    }
    void update(const Devices& devices, float dt) override { controls_.update(devices, dt); }
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override {
        controls_.follow(body_, figure_.pose(frame.blend).position, world(), frame, dt);
    }
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] std::uint64_t state_hash() const override { return simulation_.state_hash(); }
    [[nodiscard]] std::vector<Reading> readings() const override {
        return readings_at(body_.pose.position, {{"scripted", scripted_}});
    }
    [[nodiscard]] std::vector<Watched> watched() const override { return {{"player", read_only_ref(body_)}}; }
    [[nodiscard]] std::vector<Tunable> tunables() override { return controls_.tunables(); }
    [[nodiscard]] input::Mapper* mapper() override { return &controls_.mapper; }

    [[nodiscard]] std::vector<Figure*> figures() override { return {&figure_}; }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float blend) override {
        return CameraSubject{figure_.pose(blend).position, body_.up, &world(),
                             uses_file_camera() ? nullptr : &controls_,
                             simulation_.level() ? simulation_.level()->path : ""};
    }

private:
    [[nodiscard]] const World& world() const { return simulation_.stage().world(); }
    [[nodiscard]] bool uses_file_camera() const { return simulation_.camera() != nullptr && !orbiting_; }
    [[nodiscard]] sim::Controls read_controls(float dt);
    void look_at_player();
    /// Starts to draw the bodies that appeared as this step began.
    void show_bodies(std::int64_t step);
    /// Returns the state of a craft's rider, or else of the player.
    [[nodiscard]] character::State figure_state() const;

    sim::Simulation simulation_;
    std::string title_;
    LevelLook level_;
    Props props_{simulation_.stage()};
    ThirdPerson controls_{scenario_bindings()};
    Figure figure_;
    character::Settings shape_;
    character::State body_;
    bool has_own_body_ = false;  ///< The player is drawn as one of the scenario's bodies.
    Interpolated<Pose> camera_pose_;
    bool scripted_;
    bool orbiting_ = false;
};

ScenarioGame::ScenarioGame(sim::Simulation simulation, LevelLook level, std::string title)
    : simulation_(std::move(simulation)),
      title_(std::move(title)),
      level_(std::move(level)),
      scripted_(!simulation_.inputs().empty()) {
    const sim::PlayerStatus status = simulation_.player().status();
    has_own_body_ = std::ranges::any_of(simulation_.bodies(),
                                        [&](const sim::SceneBody& body) { return body.id && body.id == status.body; });
    show_bodies(0);
    shape_.height = std::max(status.height, 0.1f);
    look_at_player();
    controls_.camera.distance *= has_own_body_ ? 2.0f : 1.0f;
    for (const Capsule& part : status.parts) {
        const float reach = std::max(length(part.a), length(part.b)) + part.radius;
        controls_.camera.distance = std::max(controls_.camera.distance, 2.7f * reach);
    }
    if (status.body) {
        controls_.filter.ignored = {status.body};
    }
    controls_.reset(status.pose);
    figure_.reset(figure_state());
}

void ScenarioGame::show_bodies(std::int64_t step) {
    const BodyId own = simulation_.player().status().body;
    for (const sim::SceneBody& body : simulation_.bodies()) {
        const bool in_level = simulation_.level() && body.color && body.description.motion == Motion::fixed;
        if (body.id && body.first_step == step && !in_level) {
            const Material material = body.id == own
                                          ? Material{palette::orange}
                                          : material_for(body.description.collider.surface, body.description.motion);
            props_.show(body.id, body.description, material);
        }
    }
}

character::State ScenarioGame::figure_state() const {
    const sim::Player* rider = simulation_.player().rider();
    return rider != nullptr ? as_character(rider->status()) : body_;
}

void ScenarioGame::look_at_player() {
    const sim::PlayerStatus status = simulation_.player().status();
    body_ = as_character(status);
    body_.crouched = status.height < 0.75f * shape_.height;
    shape_.radius = status.root.radius;
    shape_.parts.clear();
    if (status.parts.size() != 1 || status.parts.front() != status.root) {
        for (const Capsule& part : status.parts) {
            (void)shape_.parts.push_back(part);
        }
    }
}

sim::Controls ScenarioGame::read_controls(float dt) {
    character::Input input = controls_.read(body_, dt);
    const input::Mapper& mapper = controls_.mapper;
    const Vec2 stick = mapper["move"].value;
    if (body_.mode >= character::Mode::climbing) {
        input.move = clamp_length(right_of(body_.pose.rotation) * stick.x + body_.up * stick.y, 1.0f);
    } else if (uses_file_camera()) {
        const Vec3 level = camera::view_relative(camera_pose_.current.rotation, body_.up, stick);
        input.move = clamp_length(level + body_.up * dot(input.move, body_.up), 1.0f);
    }
    return {.move = input.move,
            .control_rotation = input.control_rotation,
            .jump = input.jump_held,
            .crouch = input.crouch,
            .sprint = input.sprint,
            .traverse = mapper["traverse"].down(),
            .drop_through = input.drop_through,
            .jump_pressed = input.jump,
            .traverse_pressed = mapper["traverse"].pressed()};
}

void ScenarioGame::step(const Devices& /*devices*/, float dt, Feedback& feedback) {
    const sim::Controls wanted = read_controls(dt);
    feedback.restart = feedback.restart || controls_.mapper["restart"].pressed();
    orbiting_ = orbiting_ != controls_.mapper["switch_camera"].pressed();
    scripted_ = scripted_ && !simulation_.finished() && wanted.move == Vec3{} && !wanted.jump && !wanted.traverse;
    scripted_ ? simulation_.step() : simulation_.step(wanted);

    for (const sim::Event& event : simulation_.events()) {
        feedback.count(event.type);
    }
    look_at_player();
    figure_.step(simulation_.player().rider() != nullptr ? character::Settings{} : shape_, figure_state(), {}, world(),
                 dt, feedback);
    if (simulation_.steps_done() > 1) {
        show_bodies(simulation_.steps_done() - 1);
    }
    props_.follow();
    if (const sim::Camera* camera = simulation_.camera()) {
        simulation_.steps_done() == 1 ? camera_pose_.reset(camera->view().pose)
                                      : camera_pose_.push(camera->view().pose);
    }
}

void ScenarioGame::draw(const FrameInfo& frame, Scene& scene, Hud& hud) const {
    const bool through_file = uses_file_camera() && simulation_.steps_done() > 0;
    scene.views.push_back(through_file
                              ? view_of({camera_pose_.at(frame.blend), simulation_.camera()->view().lens, frame.aspect})
                              : controls_.view());
    if (simulation_.level()) {
        level_.draw(scene);
    }
    for (const auto& [node, offset] : simulation_.level_offsets()) {
        level_.draw_node(node, offset, scene);
    }
    props_.draw(frame.blend, scene);
    if (!has_own_body_ || simulation_.player().rider() != nullptr) {
        figure_.draw(world(), frame.blend, through_file ? 1.0f : controls_.body_opacity(), scene);
    }
    if (frame.debug) {
        draw_character_debug(shape_, body_, figure_.pose(frame.blend), world(), scene, hud);
    }
    hud.note({36.0f, 31.0f}, title_ + "   " + clock_text(simulation_.time()));
    const input::Mapper& mapper = controls_.mapper;
    std::string hint = scripted_ ? "Following the file's input: move to take over"
                                 : hint_text(mapper, {{"move"}, {"jump"}, {"traverse", "climb or vault"}});
    hint.append("    ").append(simulation_.camera() != nullptr
                                   ? hint_text(mapper, {{"restart"}, {"switch_camera", "camera"}})
                                   : hint_text(mapper, {{"restart"}}));
    hud.hint(hint);
}

}  // namespace

GameEntry scenario_entry(const std::string& path) {
    const auto make = [path](const GameOptions&) -> Result<std::unique_ptr<Game>> {
        Result<sim::Simulation> simulation = sim::Simulation::load(path);
        if (!simulation) {
            return simulation.error();
        }
        // The simulation loads only colliders, so load the level again for its visuals.
        const Result<io::Level> level = simulation->level()
                                            ? io::load_level(simulation->level()->path, {}, io::LevelContents::visuals)
                                            : io::Level{};
        if (!level) {
            return level.error();
        }
        std::set<std::size_t> moved;
        for (const auto& [node, offset] : simulation->level_offsets()) {
            moved.insert(node);
        }
        return std::unique_ptr<Game>(
            std::make_unique<ScenarioGame>(std::move(*simulation), LevelLook(*level, moved), io::stem_of(path)));
    };
    return {"scenario", io::stem_of(path), "A scenario file.",
            std::string(player_controls)
                .append("Climb, vault\t{traverse}\nRestart\t{restart}\nSwitch camera\t{switch_camera}\n"),
            make};
}

}  // namespace gambol::app
