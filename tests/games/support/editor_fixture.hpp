#pragma once

#include <filesystem>

#include "games/support/session_fixture.hpp"
#include "shell/editor/camera_editing.hpp"

namespace gambol::test {

/// A session in which an editor is worked by pointer and keys. It is the camera editor unless `bench` is overridden.
class EditorFixture : public SessionFixture {
protected:
    [[nodiscard]] virtual const app::Workbench& bench() { return session->camera_editing()->editor().bench; }

    void start(const app::GameEntry& entry, const app::GameOptions& options = {}) {
        session = std::make_unique<app::Session>(app::SessionOptions{});
        ASSERT_TRUE(succeeded(session->start(entry, options)));
        wait(2);
    }

    void press_with_ctrl(input::Control key) {
        devices.set(input::Control::key_left_ctrl, 1.0f);
        press(key);
        devices.set(input::Control::key_left_ctrl, 0.0f);
        wait(1);
    }

    void point_at(const Position& point) { devices.pointer = project(bench().view(), devices.screen, point).point; }

    void click_on(const Position& point) {
        point_at(point);
        press(input::Control::mouse_left);
    }

    [[nodiscard]] app::Handle handle(int id) { return *std::ranges::find(bench().handles, id, &app::Handle::id); }

    /// `offset` is in metres and world axes.
    void drag(int id, Vec3 offset) {
        const Position from = handle(id).point;
        for (const float fraction : {0.0f, 0.0f, 0.5f, 1.0f}) {
            point_at(from + offset * fraction);
            devices.set(input::Control::mouse_left, 1.0f);
            wait(1);
        }
        devices.set(input::Control::mouse_left, 0.0f);
        wait(1);
    }

    /// Along the handle's own line.
    void drag(int id, float distance) { drag(id, handle(id).direction * distance); }

    /// What the panel would edit.
    template <class Item> [[nodiscard]] Item* selection() {
        const std::optional<app::Watched> inspected = session->inspected();
        return inspected ? static_cast<Item*>(inspected->state.object) : nullptr;
    }

    /// Saves a file as another program would, some time after the last.
    void save(const std::string& name, const std::string& text) {
        const std::string path = folder.write(name, text);
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(++saves_));
        wait(1);
    }

    [[nodiscard]] static std::string text_in(const std::string& path) { return *io::read_text(path, io::mebibyte); }

    [[nodiscard]] double reading(const std::string& name) {
        const std::vector<app::Reading> readings = session->game()->readings();
        return std::ranges::find(readings, name, &app::Reading::name)->value;
    }

    [[nodiscard]] app::Scene drawn() const {
        app::Scene scene;
        app::Hud hud;
        session->draw(scene, hud);
        return scene;
    }

    /// Whether the HUD, or a sign in the scene, has these words.
    [[nodiscard]] bool shows(const std::string& words) const {
        app::Scene scene;
        app::Hud hud;
        session->draw(scene, hud);
        for (const app::Scene::Sign& sign : scene.signs) {
            hud.items.insert(hud.items.end(), sign.face.items.begin(), sign.face.items.end());
        }
        return std::ranges::any_of(hud.items, [&](const auto& item) {
            const auto* text = std::get_if<app::Hud::Text>(&item);
            return text != nullptr && text->text.find(words) != std::string::npos;
        });
    }

private:
    int saves_ = 0;
};

}  // namespace gambol::test
