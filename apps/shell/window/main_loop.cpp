#include "shell/window/main_loop.hpp"

#include <cstdio>

#include <SDL3/SDL.h>

#include "shell/window/renderer.hpp"
#include "shell/window/sdl_input.hpp"
#include "shell/window/speakers.hpp"
#include "shell/window/tuning_panel.hpp"
#include "shell/window/window.hpp"

namespace gambol::app {
namespace {

/// ns. This limits the frame rate when there is no vsync.
constexpr Uint64 shortest_frame = 1'000'000'000 / 250;

/// The objects that depend on the window's OpenGL context.
struct Graphics {
    Renderer renderer;
    TuningPanel panel;
};

class MainLoop {
public:
    MainLoop(Window& window, std::unique_ptr<Session> session) : window_(&window), session_(std::move(session)) {
        session_->default_quality = Window::draws_in_software() ? Quality::low : Quality::high;
    }

    [[nodiscard]] const Session& session() const { return *session_; }

    /// Runs one frame, and returns false when the program should end.
    bool frame(double seconds) {
        const RenderTarget target = window_->target();
        devices_.forget_changes();
        devices_.screen = {hud_height * static_cast<float>(target.width) / static_cast<float>(target.height),
                           hud_height};
        if (!read_events(target)) {
            return false;
        }
        if (ExternalDisplay* display = session_->display()) {
            poll(*display);
        }
        Feedback feedback;
        session_->frame(devices_, seconds, feedback);
        if (session_->screen() == Session::Screen::ended) {
            return false;
        }
        draw(target, seconds);
        speakers_.play(feedback.voices, listener(), session_->preferences().volume);
        for (const Feedback::Rumble& rumble : feedback.rumbles) {
            if (session_->preferences().rumble) {
                input_.rumble(rumble);
            }
        }
        update_window();
        return true;
    }

private:
    [[nodiscard]] bool paced_elsewhere() {
        return session_->display() != nullptr && session_->display()->paces_frames();
    }

    [[nodiscard]] bool paused() const { return session_->screen() == Session::Screen::paused; }

    /// The shell's own menus sound the same in slow motion and under water.
    [[nodiscard]] Listener listener() const {
        const View view = scene_.views.empty() ? View{} : scene_.views.front();
        return paused() ? Listener{view.pose} : Listener{view.pose, scene_.time_scale, view.underwater.has_value()};
    }

    void poll(ExternalDisplay& display) {
        // The window was open before the game was chosen, so its context may be too old for the game's display.
        if (display.least_gl_version() > window_->gl_version()) {
            graphics_.reset();
            window_->ask_for(display.least_gl_version());
            graphics_ = std::make_unique<Graphics>();
            waits_for_monitor_.reset();
        }
        display.poll(devices_);
        if (display.asks_to_pause()) {
            session_->pause();
        }
    }

    bool read_events(const RenderTarget& target) {
        const float density = SDL_GetWindowPixelDensity(window_->handle());
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT && session_->may_leave()) {
                return false;
            }
            if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST && session_->captures_mouse() && !paced_elsewhere()) {
                session_->pause();
            }
            if (session_->tuning && graphics_->panel.handle(event, density)) {
                continue;
            }
            // With the panel open the mouse is a pointer, and looks around only while its right button is down.
            if (event.type == SDL_EVENT_MOUSE_MOTION && session_->tuning && !devices_.down(Control::mouse_right) &&
                session_->game()->focus() == Focus::play) {
                event.motion.xrel = event.motion.yrel = 0.0f;
            }
            input_.handle(event, hud_height * density / static_cast<float>(target.height), devices_);
        }
        return true;
    }

    void draw(const RenderTarget& target, double seconds) {
        session_->draw(scene_, hud_);
        Renderer& renderer = graphics_->renderer;
        renderer.quality = session_->quality();
        renderer.time += paused() ? 0.0 : seconds * scene_.time_scale;
        // Skip the display of a game that began in this frame, since it has not been polled yet.
        if (ExternalDisplay* display = session_->opened_display()) {
            display->present(scene_, paused() ? &session_->menu() : nullptr,
                             {[&](const View& view, int eye, const RenderTarget& image) {
                                  renderer.draw_eye(scene_, view, eye, image);
                              },
                              [&](const Hud& hud, const RenderTarget& image) { renderer.draw_panel(hud, image); }});
        }
        renderer.draw(scene_, hud_, target);
        if (session_->tuning) {
            graphics_->panel.list(*session_, target.width, target.height, static_cast<float>(seconds));
            renderer.hud_renderer().paint_imgui(target.width, target.height);
        }
        if (devices_.pressed(Control::key_f12)) {
            save_screenshot(target);
        }
        SDL_GL_SwapWindow(window_->handle());
    }

    void save_screenshot(const RenderTarget& target) {
        std::string path;
        for (int number = 1; path.empty() || io::file_exists(path); ++number) {
            path = "gambol-" + std::to_string(number) + ".png";
        }
        const Result<void> saved = save_png(Window::read(target), path);
        session_->notify(saved ? "Saved " + path : saved.error().message);
    }

    void update_window() {
        SDL_Window* window = window_->handle();
        const auto changed = [](std::optional<bool>& known, bool wanted) {
            return std::exchange(known, wanted) != wanted;
        };
        if (changed(captured_, session_->captures_mouse())) {
            SDL_SetWindowRelativeMouseMode(window, *captured_);
        }
        if (changed(fullscreen_, session_->preferences().fullscreen)) {
            SDL_SetWindowFullscreen(window, *fullscreen_);
        }
        if (changed(waits_for_monitor_, !paced_elsewhere())) {
            SDL_GL_SetSwapInterval(*waits_for_monitor_ ? 1 : 0);
        }
        if (changed(typing_, session_->tuning && TuningPanel::typing())) {
            *typing_ ? SDL_StartTextInput(window) : SDL_StopTextInput(window);
        }
        const std::string title = session_->game() == nullptr ? "Gambol" : "Gambol: " + session_->entry().title;
        if (title != SDL_GetWindowTitle(window)) {
            SDL_SetWindowTitle(window, title.c_str());
        }
    }

    Window* window_;
    std::unique_ptr<Graphics> graphics_ = std::make_unique<Graphics>();
    SdlInput input_;
    Speakers speakers_;
    std::unique_ptr<Session> session_;
    Devices devices_;
    Scene scene_;
    Hud hud_;
    std::optional<bool> captured_;
    std::optional<bool> fullscreen_ = false;
    std::optional<bool> waits_for_monitor_;
    std::optional<bool> typing_ = false;
};

}  // namespace

Result<void> run_in_window(std::unique_ptr<Session> session, const WindowOptions& options) {
    const Result<std::unique_ptr<Window>> window = Window::open(options.width, options.height, false);
    if (!window) {
        return window.error();
    }
    MainLoop loop(**window, std::move(session));
    double seconds = 0.0;
    for (Uint64 start = SDL_GetTicksNS(); loop.frame(seconds);) {
        if (options.status) {
            std::puts(loop.session().status().c_str());
            std::fflush(stdout);
        }
        if (const Uint64 spent = SDL_GetTicksNS() - start; spent < shortest_frame) {
            SDL_DelayNS(shortest_frame - spent);
        }
        const Uint64 now = SDL_GetTicksNS();
        seconds = static_cast<double>(now - std::exchange(start, now)) * 1e-9;
    }
    return {};
}

}  // namespace gambol::app
