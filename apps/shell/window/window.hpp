#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shell/game.hpp"

struct SDL_Window;
struct SDL_GLContextState;

namespace gambol::app {

/// Pixels from the top left, as red, green and blue bytes.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes{};
};

[[nodiscard]] Result<void> save_png(const Picture& picture, const std::string& path);

/// Whether there is a desktop to open a window on.
[[nodiscard]] bool has_display();

/// SDL's video, with one window whose OpenGL context is current: 3.3 at first. Only one may exist at a time.
class Window {
public:
    /// A hidden window needs no desktop.
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(int width, int height, bool hidden);

    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Returns the newest version that has been asked for. Some drivers give exactly that, and others their newest.
    [[nodiscard]] GlVersion gl_version() const { return gl_version_; }
    /// Replaces the context, and so loses every OpenGL object. If the driver has no such version, the old one stays.
    void ask_for(GlVersion version);

    [[nodiscard]] SDL_Window* handle() const { return window_; }
    /// The window's own framebuffer, at its present size.
    [[nodiscard]] RenderTarget target() const;
    /// Returns whether the driver is a software rasteriser.
    [[nodiscard]] static bool draws_in_software();
    [[nodiscard]] static Picture read(const RenderTarget& target);

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContextState* context_ = nullptr;
    GlVersion gl_version_;
};

}  // namespace gambol::app
