#include "shell/window/hud_renderer.hpp"

#include <algorithm>
#include <array>

#include <imgui.h>
#include <imgui_internal.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <gambol/core/fields.hpp>
#include <gambol/io/files.hpp>

#include "shell/window/shaders.hpp"

namespace gambol::app {
namespace {

/// Loads DejaVu Sans from where the common distributions keep it, or else enlarges ImGui's built-in font.
ImFont* add_font(float pixels, bool bold) {
    // Latin, punctuation, arrows, mathematical signs, shapes, and a tick and a cross.
    static constexpr std::array<ImWchar, 17> ranges{0x20,   0x17f,  0x2010, 0x2026, 0x2190, 0x2195,
                                                    0x2212, 0x2212, 0x25a0, 0x25cf, 0x2605, 0x2606,
                                                    0x2665, 0x2665, 0x2713, 0x2717, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.OversampleH = pixels < 30.0f ? 2 : 1;
    config.SizePixels = pixels;
    for (const char* folder : {"truetype/dejavu", "dejavu-sans-fonts", "dejavu", "TTF", "truetype"}) {
        const std::string path =
            std::string("/usr/share/fonts/") + folder + (bold ? "/DejaVuSans-Bold.ttf" : "/DejaVuSans.ttf");
        if (io::file_exists(path)) {
            return atlas.AddFontFromFileTTF(path.c_str(), pixels, &config, ranges.data());
        }
    }
    return atlas.AddFontDefault(&config);
}

ImU32 packed(Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a}); }

glm::mat4 from_pixels(int width, int height) {
    return glm::ortho(0.0f, static_cast<float>(width), static_cast<float>(height), 0.0f);
}

/// Splits `text` at newlines, and wraps it at `wrap` pixels unless that is 0.
std::vector<std::string_view> break_lines(std::string_view text, const ImFont& font, float size, float wrap) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t length = std::min(text.find('\n'), text.size());
        if (wrap > 0.0f && length > 0) {
            const char* start = &text.front();
            length = std::max<std::size_t>(
                font.CalcWordWrapPositionA(size / font.FontSize, start, start + length, wrap) - start, 1);
        }
        lines.push_back(text.substr(0, length));
        text.remove_prefix(length);
        text.remove_prefix(text.starts_with('\n') || text.starts_with(' ') ? 1 : 0);
    }
    return lines;
}

}  // namespace

HudRenderer::HudRenderer() : program_(std::string(shaders::flat_vertex), std::string(shaders::flat_fragment)) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->TexGlyphPadding = 4;
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
    fonts_ = {add_font(17.0f, false), add_font(24.0f, false), add_font(40.0f, false), add_font(56.0f, true)};

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    glBindTexture(GL_TEXTURE_2D, glyphs_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
    gl::filter_linearly(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -1.0f);
    glGenerateMipmap(GL_TEXTURE_2D);
    io.Fonts->ClearTexData();
}

HudRenderer::~HudRenderer() { ImGui::DestroyContext(); }

void HudRenderer::add_text(const Hud::Text& text, float scale, ImDrawList& list) const {
    constexpr float heading_size = 28.0f;
    const TextStyle& style = text.style;
    const float size = style.size * scale;
    const auto fitting =
        std::find_if(fonts_.begin(), fonts_.end() - 2, [&](ImFont* font) { return font->FontSize >= size; });
    const ImFont& font = style.size >= heading_size ? *fonts_.back() : **fitting;
    const std::vector<std::string_view> lines = break_lines(text.text, font, size, style.wrap * scale);
    const auto width_of = [&](std::string_view line) {
        return font.CalcTextSizeA(size, FLT_MAX, 0.0f, line.data(), line.data() + line.size()).x;
    };
    const float leftward = 0.5f * static_cast<float>(style.align);
    Vec2 top = text.top * scale;

    if (style.backing.a > 0.0f && !lines.empty()) {
        float width = 0.0f;
        for (const std::string_view line : lines) {
            width = std::max(width, width_of(line));
        }
        const float left = top.x - width * leftward;
        const float bottom = top.y + size * static_cast<float>(lines.size());
        list.AddRectFilled({left - size * 0.7f, top.y - size * 0.35f},
                           {left + width + size * 0.7f, bottom + size * 0.4f}, packed(style.backing), size * 0.45f);
    }
    for (const std::string_view line : lines) {
        const auto add = [&](float offset, Color color) {
            list.AddText(&font, size, {top.x - width_of(line) * leftward + offset, top.y + offset}, packed(color),
                         line.data(), line.data() + line.size());
        };
        if (style.backing.a <= 0.0f && style.color.r + style.color.g + style.color.b > 1.0f) {
            add(std::ceil(size / 30.0f), faded(palette::ink, 0.65f * style.color.a));
        }
        add(0.0f, style.color);
        top.y += size;
    }
}

void HudRenderer::paint(const Hud& hud, float scale, const glm::mat4& to_clip) {
    ImDrawListSharedData shared;
    shared.TexUvWhitePixel = ImGui::GetIO().Fonts->TexUvWhitePixel;
    shared.InitialFlags =
        ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill | ImDrawListFlags_AllowVtxOffset;
    shared.SetCircleTessellationMaxError(0.2f);
    ImDrawList list(&shared);
    list._ResetForNewFrame();
    list.PushClipRect({-1e5f, -1e5f}, {1e5f, 1e5f});

    const auto at = [scale](Vec2 point) { return ImVec2{point.x * scale, point.y * scale}; };
    const Overloaded add{
        [&](const Hud::Text& text) { add_text(text, scale, list); },
        [&](const Hud::Panel& panel) {
            const ImVec2 from = at(panel.rect.corner);
            const ImVec2 to = at(panel.rect.corner + panel.rect.size);
            if (panel.outline > 0.0f) {
                list.AddRect(from, to, packed(panel.color), panel.rounding * scale, 0, panel.outline * scale);
            } else {
                list.AddRectFilled(from, to, packed(panel.color), panel.rounding * scale);
            }
        },
        [&](const Hud::Circle& circle) {
            if (circle.outline <= 0.0f) {
                list.AddCircleFilled(at(circle.center), circle.radius * scale, packed(circle.color));
            } else {
                list.PathArcTo(at(circle.center), circle.radius * scale, -0.5f * pi, 1.5f * pi, 48);
                list.PathStroke(packed(circle.color), 0, circle.outline * scale);
            }
        },
        [&](const Hud::Line& line) { list.AddLine(at(line.a), at(line.b), packed(line.color), line.width * scale); },
        [&](const Hud::Wedge& wedge) {
            // ImGui smooths the edges of clockwise shapes only.
            const Vec2 first = wedge.b - wedge.a;
            const Vec2 second = wedge.c - wedge.a;
            const bool clockwise = first.x * second.y > first.y * second.x;
            list.AddTriangleFilled(at(wedge.a), at(clockwise ? wedge.b : wedge.c), at(clockwise ? wedge.c : wedge.b),
                                   packed(wedge.color));
        }};
    for (const auto& item : hud.items) {
        std::visit(add, item);
    }
    submit(list, to_clip, 0);
}

void HudRenderer::submit(const ImDrawList& list, const glm::mat4& to_clip, int clip_height) {
    static_assert(sizeof(ImDrawVert) == 20 && sizeof(ImDrawIdx) == 2);
    program_.use();
    program_.set("to_clip", to_clip);
    glBindTexture(GL_TEXTURE_2D, glyphs_.id());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl::enable(GL_SCISSOR_TEST, clip_height > 0);
    glDisable(GL_CULL_FACE);
    geometry_.set_vertices(list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes());
    geometry_.set_indices(list.IdxBuffer.Data, list.IdxBuffer.size_in_bytes());
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const glm::ivec4 clip(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z, command.ClipRect.w);
        glScissor(clip.x, clip_height - clip.w, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* first = reinterpret_cast<const void*>(command.IdxOffset * sizeof(ImDrawIdx));
        glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_SHORT, first,
                                 static_cast<GLint>(command.VtxOffset));
    }
    glDisable(GL_SCISSOR_TEST);
}

void HudRenderer::paint_screen(const Hud& hud, int width, int height) {
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    paint(hud, static_cast<float>(height) / hud.size.y, from_pixels(width, height));
}

void HudRenderer::paint_sign(const Hud& hud, const glm::mat4& to_clip) { paint(hud, 1.0f, to_clip); }

void HudRenderer::paint_imgui(int width, int height) {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        submit(*data.CmdLists[index], from_pixels(width, height), height);
    }
}

}  // namespace gambol::app
