#include "bench/behaviour.hpp"

#include "bench/scene_fixture.hpp"
#include "common/json_writer.hpp"

#ifdef GAMBOL_BENCH_JOLT
#include "bench/jolt/virtual_runners.hpp"
#endif
#ifdef GAMBOL_BENCH_BULLET
#include "bench/bullet/walk.hpp"
#endif

namespace gambol::app {
namespace {

std::string fault_of(const Controller& controller, const FaultScene& scene) {
    const auto play = [&](bool favours_quality, bool moves_before_world) {
        SceneFixture fixture(controller);
        fixture.course.favours_quality = favours_quality;
        fixture.moves_before_world = moves_before_world;
        scene.play(fixture);
        return fixture.fault();
    };
    const std::string fault = play(true, false);
    const bool passes_otherwise = !fault.empty() && controller.has_other_setups &&
                                  (play(true, true).empty() || play(false, false).empty() || play(false, true).empty());
    return passes_otherwise ? "" : fault;
}

}  // namespace

SceneFixture::SceneFixture(const Controller& tested)
    : controller(tested), course{.settings = settings_for({})}, stage_(*make_stage(tested.backend)) {
    course.settings.step_height = 0.3f;
}

BodyId SceneFixture::add(const ColliderDescription& collider, Motion motion) {
    if (motion == Motion::fixed) {
        course.audit.add(collider);
    }
    return *stage_->add({collider, motion});
}

void SceneFixture::start(const Position& feet, float settling) {
    body_.reset();
    stage_->step(course.dt);
    course.starts = {{feet}};
    body_ = controller.make(course, *stage_);
    body_->reset();
    run(settling, {});
}

void SceneFixture::run(float seconds, character::Input input, const std::function<void()>& after_each) {
    for (long step = std::lround(seconds / course.dt); step > 0 && fault_.empty(); --step) {
        last_feet_ = feet();
        if (before_each) {
            before_each();
        }
        if (moves_before_world) {
            body_->drive(input);
        }
        stage_->step(course.dt);
        if (!moves_before_world) {
            body_->drive(input);
        }
        input.jump = false;
        if (after_each) {
            after_each();
        }
    }
}

void SceneFixture::require(bool holds, const std::string& otherwise) {
    if (!holds && fault_.empty()) {
        fault_ = otherwise;
    }
}

void SceneFixture::require_within(double value, double low, double high, const std::string& what,
                                  const std::string& unit) {
    if (!(value >= low && value <= high)) {
        require(false, what + " " + number_text(static_cast<float>(std::round(value * 1e4) / 1e4)) + " " + unit);
    }
}

void SceneFixture::require_no_overlap() {
    const mover::Parts parts = colliding_parts(course.settings, course.settings.height);
    require_within(course.audit.depth(parts, pose()), 0.0, overlap_tolerance, "overlaps by");
}

std::vector<Controller> built_controllers() {
    return {
        {.name = "Gambol",
         .backend = default_backend(),
         .make = [](const Course& course, Stage& stage) -> std::unique_ptr<Runners> {
             return std::make_unique<OurRunners>(course, stage.world());
         }},
#ifdef GAMBOL_BENCH_JOLT
        {.name = jolt_peer_name,
         .backend = Backend::jolt,
         .make = [](const Course& course,
                    Stage& stage) { return make_virtual_runners(course, static_cast<JoltStage&>(stage)); },
         .has_other_setups = true},
#endif
#ifdef GAMBOL_BENCH_BULLET
        {.name = bullet_peer_name,
         .backend = Backend::bullet,
         .make = [](const Course& course,
                    Stage& stage) { return make_bullet_runners(course, static_cast<BulletStage&>(stage)); },
         .takes_parts = false},
#endif
    };
}

BehaviourTable compare_behaviour(std::span<const Controller> controllers) {
    BehaviourTable table;
    for (const Controller& controller : controllers) {
        table.controllers.push_back(controller.name);
    }
    for (const FaultScene& scene : fault_scenes()) {
        table.rows.push_back({std::string(scene.name)});
        for (const Controller& controller : controllers) {
            table.rows.back().faults.push_back(fault_of(controller, scene));
        }
    }
    return table;
}

std::string behaviour_markdown(const BehaviourTable& table) {
    std::string text = "| Scene |";
    std::string rule = "|---|";
    for (const std::string& name : table.controllers) {
        text += " " + name + " |";
        rule += "---|";
    }
    text += "\n" + rule + "\n";
    for (const BehaviourTable::Row& row : table.rows) {
        text += "| " + row.scene + " |";
        for (const std::string& fault : row.faults) {
            text += fault.empty() ? " passes |" : " **fails**: " + fault + " |";
        }
        text += "\n";
    }
    return text;
}

std::string behaviour_json(const BehaviourTable& table) {
    JsonWriter json;
    json.begin_array();
    for (const BehaviourTable::Row& row : table.rows) {
        for (std::size_t index = 0; index < row.faults.size(); ++index) {
            json.begin_object().field("scene", row.scene).field("controller", table.controllers[index]);
            json.field("passed", row.faults[index].empty());
            if (!row.faults[index].empty()) {
                json.field("fault", row.faults[index]);
            }
            json.end_object();
        }
    }
    return json.end_array().text() + "\n";
}

}  // namespace gambol::app
