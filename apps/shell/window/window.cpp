#include "shell/window/window.hpp"

#include <algorithm>
#include <utility>

#include <SDL3/SDL.h>
#include <epoxy/gl.h>

#include <gambol/io/files.hpp>

namespace gambol::app {

Result<void> save_png(const Picture& picture, const std::string& path) {
    std::vector<std::uint8_t> bytes = picture.bytes;
    SDL_Surface* surface =
        SDL_CreateSurfaceFrom(picture.width, picture.height, SDL_PIXELFORMAT_RGB24, bytes.data(), picture.width * 3);
    SDL_IOStream* memory = SDL_IOFromDynamicMem();
    Result<void> saved;
    if (SDL_SavePNG_IO(surface, memory, false)) {
        const void* png =
            SDL_GetPointerProperty(SDL_GetIOProperties(memory), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, nullptr);
        saved = io::write_file(path, {static_cast<const char*>(png), static_cast<std::size_t>(SDL_GetIOSize(memory))});
    } else {
        saved = Error{path + ": " + SDL_GetError()};
    }
    SDL_CloseIO(memory);
    SDL_DestroySurface(surface);
    return saved;
}

bool has_display() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        return false;
    }
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool visible = driver != "offscreen" && driver != "dummy" && driver != "evdev";
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return visible;
}

Result<std::unique_ptr<Window>> Window::open(int width, int height, bool hidden) {
    const auto failure = [](const char* what) { return Error{std::string(what) + ": " + SDL_GetError()}; };
    SDL_SetAppMetadata("Gambol", nullptr, nullptr);
    // SDL turns Ctrl+C into an event, which only a visible window reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, hidden ? "1" : "0");
    if (hidden && !has_display()) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    auto window = std::make_unique<Window>();
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        return failure("no video driver could start");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    const SDL_WindowFlags flags = hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    window->window_ = SDL_CreateWindow("Gambol", width, height, SDL_WINDOW_OPENGL | flags);
    if (window->window_ == nullptr) {
        return failure("no OpenGL window could be opened");
    }
    window->ask_for({});
    if (window->context_ == nullptr) {
        return failure("OpenGL 3.3 is not available");
    }
    return window;
}

void Window::ask_for(GlVersion version) {
    gl_version_ = version;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version.major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version.minor);
    if (SDL_GLContext made = SDL_GL_CreateContext(window_)) {
        if (SDL_GLContext replaced = std::exchange(context_, made)) {
            SDL_GL_DestroyContext(replaced);
        }
    }
}

Window::~Window() {
    if (context_ != nullptr) {
        SDL_GL_DestroyContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

RenderTarget Window::target() const {
    RenderTarget target;
    SDL_GetWindowSizeInPixels(window_, &target.width, &target.height);
    return {0, std::max(target.width, 1), std::max(target.height, 1)};
}

bool Window::draws_in_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

Picture Window::read(const RenderTarget& target) {
    const std::ptrdiff_t row = std::ptrdiff_t{target.width} * 3;
    Picture picture{target.width, target.height, std::vector<std::uint8_t>(row * target.height)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target.width, target.height, GL_RGB, GL_UNSIGNED_BYTE, picture.bytes.data());
    for (int y = 0; y < target.height / 2; ++y) {
        const auto top = picture.bytes.begin() + y * row;
        std::swap_ranges(top, top + row, picture.bytes.end() - (y + 1) * row);
    }
    return picture;
}

}  // namespace gambol::app
