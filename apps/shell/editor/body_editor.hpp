#pragma once

#include "shell/editor/body_document.hpp"
#include "shell/editor/body_trial.hpp"
#include "shell/editor/workbench.hpp"

namespace gambol::app {

struct FitSettings {
    std::int32_t parts = 4;
    float slack = 0.0f;  ///< m
};

void visit_fields(FitSettings& settings, FieldVisitor& field);

/// Fits capsules to a model, lets them be dragged into place, and tries the body out.
class BodyEditor final : public Game {
public:
    /// If the file has no parts yet, the editor starts by fitting some.
    [[nodiscard]] static Result<std::unique_ptr<Game>> make(const std::string& model, const std::string& file,
                                                            const FitSettings& fit, const GameOptions& options);
    BodyEditor(const io::Level& model, MeshShape surfaces, std::string file, const FitSettings& fit);

    void update(const Devices& devices, float dt) override;
    void step(const Devices& devices, float dt, Feedback& feedback) override;
    void follow(const FrameInfo& frame, float dt) override;
    void draw(const FrameInfo& frame, Scene& scene, Hud& hud) const override;

    [[nodiscard]] std::uint64_t state_hash() const override;
    [[nodiscard]] std::vector<Reading> readings() const override;
    [[nodiscard]] std::vector<Tunable> tunables() override;
    [[nodiscard]] std::optional<Watched> inspected() override;
    [[nodiscard]] bool has_unsaved_changes() const override { return document_.has_unsaved_changes(); }
    [[nodiscard]] std::optional<CameraSubject> camera_subject(float /*blend*/) override { return std::nullopt; }
    [[nodiscard]] input::Mapper* mapper() override { return &trial_.player.controls.mapper; }
    [[nodiscard]] Focus focus() const override { return is_trying_ ? Focus::play : Focus::editor; }

    [[nodiscard]] const BodyDocument& document() const { return document_; }
    [[nodiscard]] const Workbench& bench() const { return bench_; }

private:
    void edit(const Devices& devices, float dt);
    void run(EditCommand command);
    void report(const Result<void>& result, const std::string& done);
    [[nodiscard]] Result<void> fit();
    [[nodiscard]] Result<void> add(const Capsule& capsule);
    void select_at(const PickRay& sight);
    void commit(bool by_drag);
    void refresh(float dt);
    void draw_body(const Pose& pose, Scene& scene) const;
    void draw_grid(Scene& scene) const;

    MeshShape surfaces_;
    Aabb bounds_;
    std::vector<Scene::Instance> model_;  ///< In the body's frame.
    FitSettings fit_;
    BodyDocument document_;
    Workbench bench_;
    BodyTrial trial_;
    bool is_trying_ = false;

    std::optional<std::size_t> selected_;  ///< An index into the parts.
    character::Part draft_;                ///< A copy of that part, which the panel edits.
    character::Assembly grabbed_;          ///< The assembly when the drag began.
    std::uint64_t last_hash_ = 0;          ///< The assembly's hash a frame ago.
    float since_change_ = 0.0f;            ///< s
    Vec2 screen_ = Hud{}.size;
};

/// Returns the editor for the model at `model`, whose parts are stored in `file`. The body is tried out in
/// `GameOptions::level`, if that is given.
[[nodiscard]] GameEntry body_editor_entry(const std::string& model, const std::string& file,
                                          const FitSettings& fit = {});

}  // namespace gambol::app
